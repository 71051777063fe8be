package rules

import (
	"fmt"

	"caselint/analyze"
	"caselint/model"
)

// Diagnostic is one finding of a rule. Places are byte spans; they become lines only when printed.
type Diagnostic struct {
	Rule *Rule
	Span model.Span
	// Element is the id of the element to change. With the rule it is the key of suppressions and baselines.
	Element string
	Message string // the cause
	Help    string // the fix
	Related []model.Note
	Witness *analyze.Witness
	// Assumes lists what must be so for the finding to be true. With any, it is at most a warning.
	Assumes []string
	// AtMost, unless it is Off, caps the severity of this finding.
	AtMost Severity
	Fixes  []Fix
	// Subsumes names findings that are the same defect or follow from it. Those are not reported beside this one.
	Subsumes []Key
	// FollowsFrom names the finding that is this one's cause. If that is reported, it takes this one's place, witness and related places.
	FollowsFrom Key
}

// Key names the findings of one rule on one element.
type Key struct{ Rule, Element string }

// Fix is a repair, as edits to the file's text.
type Fix struct {
	Title string
	Edits []model.Edit
	// ChangesBehaviour marks a suggestion. --fix never applies one, and it is offered
	// only if linting the edited text shows that the finding is gone.
	ChangesBehaviour bool
}

// Helpf says how to mend the defect.
func (d *Diagnostic) Helpf(format string, args ...any) *Diagnostic {
	d.Help = fmt.Sprintf(format, args...)
	return d
}

// Notef adds a related place.
func (d *Diagnostic) Notef(span model.Span, format string, args ...any) *Diagnostic {
	d.Related = append(d.Related, model.Note{Span: span, Message: fmt.Sprintf(format, args...)})
	return d
}

// Repair adds a mechanical fix that keeps the author's meaning.
func (d *Diagnostic) Repair(title string, edits ...model.Edit) *Diagnostic {
	d.Fixes = append(d.Fixes, Fix{Title: title, Edits: edits})
	return d
}

// Suggest adds a fix that changes behaviour.
func (d *Diagnostic) Suggest(title string, edits ...model.Edit) *Diagnostic {
	d.Fixes = append(d.Fixes, Fix{Title: title, Edits: edits, ChangesBehaviour: true})
	return d
}

// Show attaches the run that shows the defect, and what that run assumes.
func (d *Diagnostic) Show(witness *analyze.Witness) *Diagnostic {
	if witness != nil {
		d.Witness = witness
		d.Assumes = append(d.Assumes, witness.Assumes...)
	}
	return d
}
