package replay

import (
	"slices"
	"strconv"
	"strings"

	"caselint/model"
	"caselint/runtime"
	"caselint/runtime/bpmn"
	"caselint/runtime/bpmn/net"
)

// question is a choice that the model leaves to the person.
type question struct {
	reason  string
	options []model.Event
	several bool // the flows of several options may be taken together
}

// questionAt returns the first choice that a step has left open, or nil. At a split with no
// conditions the runtime does not stop but takes a flow itself, which a person would rather do.
func (s *session) questionAt(step *runtime.Step) *question {
	if halt := step.Undecided; halt != nil {
		return &question{reason: halt.Reason, options: halt.Options}
	}
	for i := range step.Trace {
		entry := &step.Trace[i]
		if split := s.splits[entry.Element]; split != nil && entry.Kind == model.TraceFlowTaken && entry.Action != bpmn.Chosen {
			q := &question{reason: split.Title() + " has no conditions, so the choice is yours", several: split.Split == net.SplitFreeSome}
			for _, flow := range split.Outgoing {
				q.options = append(q.options, model.Event{Type: model.EventChoose, Element: split.ID, Flows: []string{flow.ID}})
			}
			return q
		}
	}
	return nil
}

// settle asks a question, and returns the event that gives the answer.
func (s *session) settle(q *question) (answer model.Event, ok bool) {
	s.printer.Line(0, s.printer.Style.Warn, "%s", q.reason)
	for i := range q.options {
		s.printer.Line(0, nil, "[%d] %s", i+1, runtime.Describe(s.Model.Engine, &q.options[i]))
	}
	prompt := "which?"
	if q.several {
		prompt = "which, one or more?"
	}
	line, _ := s.ask(prompt)
	if answer, ok = q.answer(line); !ok {
		s.printer.Line(0, nil, "none was chosen, so the event is dropped")
	}
	return answer, ok
}

func (q *question) answer(line string) (event model.Event, ok bool) {
	words := strings.Fields(strings.ReplaceAll(line, ",", " "))
	var flows []string
	for _, word := range words {
		number, err := strconv.Atoi(word)
		if err != nil || number < 1 || number > len(q.options) {
			return event, false
		}
		if event = q.options[number-1]; q.several && !slices.Contains(flows, event.Flows[0]) {
			flows = append(flows, event.Flows[0])
		}
	}
	if q.several {
		event.Flows = flows
	}
	return event, len(words) == 1 || len(words) > 1 && q.several
}
