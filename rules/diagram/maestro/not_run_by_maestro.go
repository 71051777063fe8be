package maestro

import (
	"slices"

	"caselint/model"
	"caselint/rules"
)

var notRunByMaestro = &rules.Rule{
	Name:     "not-run-by-maestro",
	Severity: rules.Warning,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "Maestro can draw this element but does not run it.",
	Why: "The designer offers all of BPMN, and its validator passes these elements, yet the engine supports only a part " +
		"(B35). caselint runs them as BPMN says, so its verdict is not what Maestro will do.",
	Covers: []string{"B35"},
	Bad: rules.Example{Form: rules.MaestroBPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <endEvent id="end"><signalEventDefinition/></endEvent>
  <sequenceFlow id="start-end" sourceRef="start" targetRef="end"/>
</process>
`},
	Good: rules.Example{Form: rules.MaestroBPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <endEvent id="end"><messageEventDefinition/></endEvent>
  <sequenceFlow id="start-end" sourceRef="start" targetRef="end"/>
</process>
`},
	Check: checkNotRunByMaestro,
}

func checkNotRunByMaestro(p *rules.Pass) {
	for _, n := range maestroNodes(p) {
		if what, instead := onlyDrawn(n); what != "" {
			p.Reportf(&n.Element, "Maestro can draw %s, but does not run it", what).Helpf("%s", instead)
		}
	}
}

// onlyDrawn says what about a node Maestro does not run, and what to use instead.
func onlyDrawn(n *model.FlowNode) (what, instead string) {
	switch {
	case n.Kind == model.ComplexGateway:
		return n.Mention(), "use an exclusive, parallel, inclusive or event-based gateway"
	case n.Kind == model.Transaction || n.Kind == model.AdHocSubProcess:
		return n.Mention(), "use an ordinary subprocess"
	case n.Loop != nil && !n.Loop.MultiInstance:
		return "the standard loop of " + n.Mention(), "loop back through a gateway, or make it multi-instance"
	case n.Kind == model.ReceiveTask && n.Instantiate:
		return "instantiating " + n.Mention(), "use a message start event"
	case !n.Kind.IsEvent():
		return "", ""
	case len(n.Events) > 1:
		return n.Mention() + " with several definitions", "use one event for each"
	case len(n.Events) == 1:
		if kinds, names := runnable(n); !slices.Contains(kinds, n.Events[0].Kind) {
			return n.Events[0].Kind.String() + " " + n.Mention(), "use a kind that Maestro runs there: " + names
		}
	}
	return "", ""
}

// runnable returns the definitions that Maestro runs on an event.
func runnable(n *model.FlowNode) (kinds []model.EventKind, names string) {
	switch {
	case n.Kind == model.StartEvent && n.Scope.IsEventSubprocess():
		return []model.EventKind{model.ErrorEvent, model.MessageEvent}, "error or message"
	case n.Kind == model.BoundaryEvent:
		return []model.EventKind{model.ErrorEvent, model.MessageEvent, model.TimerEvent}, "error, message or timer"
	case n.Kind == model.EndEvent:
		return []model.EventKind{model.ErrorEvent, model.MessageEvent, model.TerminateEvent}, "error, message or terminate"
	case n.Kind == model.IntermediateThrowEvent:
		return []model.EventKind{model.MessageEvent}, "message"
	default:
		return []model.EventKind{model.MessageEvent, model.TimerEvent}, "message or timer"
	}
}
