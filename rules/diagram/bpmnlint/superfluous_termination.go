package bpmnlint

import (
	"slices"

	"caselint/model"
	"caselint/rules"
)

var superfluousTermination = &rules.Rule{
	Name:     "superfluous-termination",
	Severity: rules.Warning,
	Preset:   rules.All,
	Formats:  rules.BPMN,
	Summary:  "The only ending of a scope is a terminate end event.",
	Why: "Terminating is for stopping other paths. Where all paths lead to the one ending, a plain end event usually says " +
		"the same.",
	Covers: []string{"bpmnlint:superfluous-termination"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <endEvent id="end"><terminateEventDefinition/></endEvent>
  <sequenceFlow id="start-end" sourceRef="start" targetRef="end"/>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <endEvent id="end"/>
  <sequenceFlow id="start-end" sourceRef="start" targetRef="end"/>
</process>
`},
	Check: checkSuperfluousTermination,
}

func checkSuperfluousTermination(p *rules.Pass) {
	for _, scope := range p.BPMN.Scopes {
		var ends []*model.FlowNode
		for _, n := range scope.Nodes {
			if len(n.Outgoing) == 0 && !isInterruptingHandler(n) {
				ends = append(ends, n)
			}
		}
		if len(ends) == 1 && ends[0].Kind == model.EndEvent && ends[0].Event(model.TerminateEvent) != nil {
			p.Reportf(&ends[0].Element, "%s terminates %s, which has no other ending", ends[0].Mention(), scope.Mention()).
				Helpf("use a plain end event, unless parallel paths race to this one")
		}
	}
}

func isInterruptingHandler(n *model.FlowNode) bool {
	return n.TriggeredByEvent && slices.ContainsFunc(n.Body.StartEvents(), func(start *model.FlowNode) bool { return start.Interrupting })
}
