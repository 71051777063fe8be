package diagram

import (
	"caselint/model"
	"caselint/rules"
)

var misplacedEvent = &rules.Rule{
	Name:     "misplaced-event",
	Severity: rules.Warning,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "An event has a kind of trigger or result that BPMN does not allow in its place.",
	Why: "Nothing can throw a timer, and nothing outside a process can raise an error that starts it. Engines refuse such " +
		"an event, or it never fires.",
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <intermediateThrowEvent id="fail"><terminateEventDefinition/></intermediateThrowEvent>
  <sequenceFlow id="start-fail" sourceRef="start" targetRef="fail"/>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <endEvent id="fail"><terminateEventDefinition/></endEvent>
  <sequenceFlow id="start-fail" sourceRef="start" targetRef="fail"/>
</process>
`},
	Check: checkMisplacedEvent,
}

func checkMisplacedEvent(p *rules.Pass) {
	for _, n := range p.BPMN.Nodes {
		if !n.Kind.IsEvent() {
			continue
		}
		if len(n.Events) == 0 && (n.AttachedTo != nil || n.Kind == model.IntermediateCatchEvent && p.BPMN.Runs(n.Scope)) {
			p.Reportf(&n.Element, "%s has no trigger", n.Mention()).Helpf("say what it waits for, such as a message or a timer")
		}
		for _, event := range n.Events {
			if places, allowed := placesOf(event.Kind, n); !allowed {
				d := p.Reportf(&n.Element, "%s is of the kind %q, which BPMN does not allow there", n.Mention(), event.Kind).
					Helpf("use that kind only on %s", places)
				d.Subsumes = []rules.Key{{Rule: invalidTimer.Name, Element: n.ID}, {Rule: missingEventReference.Name, Element: n.ID}}
			}
		}
	}
}

// placesOf says where BPMN allows a kind of definition, and whether the event is such a place.
func placesOf(kind model.EventKind, n *model.FlowNode) (places string, allowed bool) {
	// A trigger on the start of an ordinary subprocess is sub-process-blank-start-event's to report.
	handles := n.Kind == model.BoundaryEvent || n.Kind == model.StartEvent && n.Scope.Node != nil
	switch kind {
	case model.TimerEvent, model.ConditionalEvent:
		return "start, catch and boundary events", !n.Kind.IsThrow()
	case model.ErrorEvent:
		return "end and boundary events, and the start of an event subprocess", handles || n.Kind == model.EndEvent
	case model.EscalationEvent, model.CompensateEvent:
		return "throw, end and boundary events, and the start of an event subprocess", handles || n.Kind.IsThrow()
	case model.LinkEvent:
		return "intermediate events", n.Kind == model.IntermediateCatchEvent || n.Kind == model.IntermediateThrowEvent
	case model.TerminateEvent:
		return "end events", n.Kind == model.EndEvent
	case model.CancelEvent:
		return "the end and boundary events of a transaction", cancelsTransaction(n)
	default:
		return "", true
	}
}

func cancelsTransaction(n *model.FlowNode) bool {
	if n.Kind == model.BoundaryEvent {
		return n.AttachedTo == nil || n.AttachedTo.Kind == model.Transaction
	}
	for around := n.Scope.Node; around != nil && n.Kind == model.EndEvent; around = around.Scope.Node {
		if around.Kind == model.Transaction {
			return true
		}
	}
	return false
}
