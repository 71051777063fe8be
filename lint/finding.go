package lint

import (
	"iter"
	"slices"

	"caselint/analyze"
	"caselint/model"
	"caselint/rules"
	"caselint/runtime"
)

// Report is the result of checking several models.
type Report struct {
	Files []*File
	// Others holds findings that lie in no model, such as a stale suppression in a config file.
	Others []Finding
	// Errors says which inputs could not be checked, and why.
	Errors []error
}

// Findings yields every finding: file by file, and from the top of each.
func (r *Report) Findings() iter.Seq[*Finding] {
	return func(yield func(*Finding) bool) {
		each := func(findings []Finding) bool {
			for i := range findings {
				if !yield(&findings[i]) {
					return false
				}
			}
			return true
		}
		for _, file := range r.Files {
			if !each(file.Findings) {
				return
			}
		}
		each(r.Others)
	}
}

// Count returns the number of findings of one severity.
func (r *Report) Count(severity rules.Severity) (n int) {
	for finding := range r.Findings() {
		if finding.Severity == severity {
			n++
		}
	}
	return n
}

// File is the result of checking one model.
type File struct {
	Path    string          `json:"path"` // with forward slashes
	Kind    string          `json:"kind"` // "case" or "bpmn"
	Verdict analyze.Verdict `json:"verdict"`
	States  int             `json:"states"`
	// Suppressed counts the findings that suppressions silenced, and Known those that a baseline holds.
	Suppressed int `json:"suppressed,omitempty"`
	Known      int `json:"known,omitempty"`

	Findings []Finding `json:"-"`
	// Identity is what the model calls itself, which does not change when its file is moved.
	Identity string `json:"-"`
	// Needed lists the config's suppressions that silenced a finding here, or might have in a fuller check.
	Needed []*Suppression `json:"-"`
	// Document is the model as it was read. [Paths] and [CheckAll] keep it only on request.
	Document *model.Document `json:"-"`
	// Runtime holds the options with which the witnesses replay. It is kept with Document.
	Runtime runtime.Options `json:"-"`
}

// Finding is one defect.
type Finding struct {
	Rule     string         `json:"rule"`
	Severity rules.Severity `json:"severity"`
	File     string         `json:"file"`
	Place
	Element string `json:"element"` // the id of the element to change; in YAML its name
	Message string `json:"message"` // the cause
	Help    string `json:"help"`    // the fix
	Related []Note `json:"related"`
	// Assumes lists what must be so for the finding to be true.
	Assumes []string `json:"assumes"`
	// Witness is a run that shows the defect, and Story tells that run to people.
	Witness *model.Scenario `json:"witness,omitempty"`
	Story   []Note          `json:"story,omitempty"`
	Fixes   []Fix           `json:"fixes,omitempty"`

	Excerpt    Excerpt     `json:"-"`
	Definition *rules.Rule `json:"-"`
}

// Repairable reports whether [Mend] has a repair for the finding.
func (f *Finding) Repairable() bool {
	return slices.ContainsFunc(f.Fixes, func(fix Fix) bool { return !fix.ChangesBehaviour })
}

// Place is a range of a file. Lines and columns count from 1, columns in characters; the end is just past the range.
type Place struct {
	Line      int `json:"line"`
	Column    int `json:"column"`
	EndLine   int `json:"endLine"`
	EndColumn int `json:"endColumn"`
	// Span is the same range in the text of [File.Document].
	Span model.Span `json:"-"`
}

// Note is a sentence about a place. In a story, a step that is about no element has line 0.
type Note struct {
	Place
	Message string `json:"message"`
}

// Fix is a repair.
type Fix struct {
	Title string `json:"title"`
	// ChangesBehaviour marks a suggestion: it is known to remove the finding, but only the author can tell if it is right.
	ChangesBehaviour bool   `json:"changesBehaviour"`
	Edits            []Edit `json:"edits"`
}

// Edit replaces a range of a file.
type Edit struct {
	Place
	NewText string `json:"newText"`
}

// Excerpt is the first line of a finding's place, or a window of it with "…" at the cuts if it is long.
type Excerpt struct{ Before, Marked, After string }
