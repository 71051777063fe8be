package diagram

import (
	"caselint/model"
	"caselint/rules"
)

var invalidConnection = &rules.Rule{
	Name:     "invalid-connection",
	Severity: rules.Warning,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "A sequence flow joins nodes that may not be joined.",
	Why: "No flow may leave an end event, a link throw or a compensation boundary, or enter a start, boundary or link catch event. " +
		"An event-based gateway leads only to what " +
		"can wait for an event. Maestro also warns of a flow from a node to itself, and wants an event-based gateway " +
		"between an activity and catch events.",
	Covers: []string{"B39:INVALID_CONNECTION", "B39:INVALID_CONNECTION_TYPE"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <task id="ship"/>
  <sequenceFlow id="start-ship" sourceRef="start" targetRef="ship"/>
  <sequenceFlow id="ship-start" sourceRef="ship" targetRef="start"/>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <task id="ship"/>
  <endEvent id="end"/>
  <sequenceFlow id="start-ship" sourceRef="start" targetRef="ship"/>
  <sequenceFlow id="ship-end" sourceRef="ship" targetRef="end"/>
</process>
`},
	Check: checkInvalidConnection,
}

func checkInvalidConnection(p *rules.Pass) {
	for _, flow := range p.BPMN.Flows {
		if flow.Source == nil || flow.Target == nil {
			continue
		}
		fault, help := connectionFault(flow.Source, flow.Target)
		if fault == "" && p.BPMN.Profile == model.ProfileMaestro {
			fault, help = maestroConnectionFault(flow.Source, flow.Target)
		}
		if fault != "" {
			p.Reportf(&flow.Element, "%s %s", flow.Mention(), fault).Helpf("%s", help)
		}
	}
}

func connectionFault(source, target *model.FlowNode) (fault, help string) {
	switch {
	case source.Kind == model.EndEvent:
		return "leaves an end event", "remove the flow, or make the event an intermediate one"
	case target.Kind == model.StartEvent:
		return "enters a start event", "lead it to a gateway after the start event"
	case target.Kind == model.BoundaryEvent:
		return "enters a boundary event", "lead it to the activity"
	case source.Kind == model.IntermediateThrowEvent && isOnly(source, model.LinkEvent):
		return "leaves a link throw event, whose token goes on at the link's catch", "let the flow leave the link catch event"
	case target.Kind == model.IntermediateCatchEvent && isOnly(target, model.LinkEvent):
		return "enters a link catch event, which only its link throw reaches", "lead it to the node after the catch event"
	case source.Kind == model.BoundaryEvent && isOnly(source, model.CompensateEvent):
		return "leaves a compensation boundary event, which hands on no token", "join the event to its handler by an association"
	case source.Kind == model.EventBasedGateway && target.Kind != model.IntermediateCatchEvent && target.Kind != model.ReceiveTask:
		return "leads from an event-based gateway to a node that waits for no event", "put a catch event first on that branch"
	default:
		return "", ""
	}
}

func isOnly(n *model.FlowNode, kind model.EventKind) bool {
	return len(n.Events) == 1 && n.Events[0].Kind == kind
}

func maestroConnectionFault(source, target *model.FlowNode) (fault, help string) {
	switch {
	case source == target:
		return "leads from a node to itself, which Maestro does not allow", "loop back through a gateway"
	case source.Kind == model.EventBasedGateway && target.Kind == model.ReceiveTask:
		return "leads from an event-based gateway to a task, which Maestro does not allow", "use a message catch event"
	case target.Kind == model.EventBasedGateway && !source.Kind.IsActivity():
		return "enters an event-based gateway, which Maestro allows only from an activity", "put a task before the gateway"
	default:
		return "", ""
	}
}
