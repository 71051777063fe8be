package runtime

import (
	"cmp"
	"fmt"
	"strings"

	"caselint/model"
)

// Narrate words an entry of the audit trail for people:
// `stage "Intake" exits, by rule "Policy is invalid" on PolicyCheckCompleted, with policyValid = false; action: exit-case`.
func Narrate(e *model.TraceEntry) string {
	text, note := headline(e), e.Note
	switch {
	case e.Kind == model.TraceNote:
		return note
	case e.Kind == model.TraceUnheard, e.Kind == model.TraceOperator:
	case note != "" && (e.Kind == model.TraceTaskCancelled || e.Kind == model.TraceStageExited):
	case e.Kind == model.TraceTaskStarted && len(e.Values) == 0: // every task has a rule, and few are worth a word
	default:
		text += cause(e)
	}
	if note != "" {
		text += ": " + note
	}
	return text
}

func headline(e *model.TraceEntry) string {
	name := strings.Join(strings.Fields(cmp.Or(e.Name, e.Element)), " ")
	switch e.Kind {
	case model.TraceStarted:
		return "the instance starts"
	case model.TraceClosed:
		return "the instance closes as " + e.Action
	case model.TraceFaulted:
		return "the instance faults"
	case model.TraceUnheard:
		return "nothing hears " + cmp.Or(e.Event, name)
	case model.TraceFieldsSet:
		return "variables are set"
	case model.TraceOperator:
		return strings.TrimSuffix(fmt.Sprintf("intervention: %s %q", e.Action, name), ` ""`)
	default:
		return fmt.Sprintf(phrase(e.Kind), name)
	}
}

func phrase(kind model.TraceKind) string {
	switch kind {
	case model.TraceStageEntered:
		return "stage %q is entered"
	case model.TraceStageCompleted:
		return "stage %q completes"
	case model.TraceStageExited:
		return "stage %q exits"
	case model.TraceStageWaiting:
		return "stage %q waits for a person to select the next stage"
	case model.TraceTaskStarted:
		return "task %q starts"
	case model.TraceTaskCompleted:
		return "task %q completes"
	case model.TraceTaskSkipped:
		return "task %q is skipped"
	case model.TraceTaskFailed:
		return "task %q fails"
	case model.TraceTaskCancelled:
		return "task %q is cancelled"
	case model.TraceFlowTaken:
		return "flow %q is taken"
	case model.TraceSLAAtRisk:
		return "the SLA of %q is at risk"
	case model.TraceSLABreached:
		return "the SLA of %q is breached"
	case model.TraceEscalation:
		return "the SLA of %q escalates"
	default:
		return "event %q occurs"
	}
}

// cause gives the rule, event, values and action behind an entry (C32).
func cause(e *model.TraceEntry) string {
	text := ""
	switch words := strings.Fields(e.Rule); {
	case e.Rule == "":
	case e.Kind == model.TraceFlowTaken && e.Rule != "default":
		text = ", on the condition " + strings.Join(words, " ")
	case e.Kind == model.TraceFlowTaken, len(words) > 1 && words[1] == "rule": // with no name of its own, as in "entry rule 2"
		text = ", by " + e.Rule
	default:
		text = fmt.Sprintf(", by rule %q", e.Rule)
	}
	switch {
	case e.Event == "", e.Event == e.Name, e.Kind == model.TraceTaskCompleted:
	case strings.Contains(e.Event, `" `): // a clause
		text += " when " + e.Event
	default:
		text += " on " + e.Event
	}
	if len(e.Values) > 0 {
		text += ", with " + model.FormatValues(e.Values)
	}
	if e.Action != "" && e.Action != string(model.ActionAdvance) && e.Kind != model.TraceClosed {
		text += "; action: " + e.Action
	}
	return text
}
