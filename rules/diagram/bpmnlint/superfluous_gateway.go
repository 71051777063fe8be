package bpmnlint

import "caselint/rules"

var superfluousGateway = &rules.Rule{
	Name:     "superfluous-gateway",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.BPMN,
	Summary:  "A gateway has one flow in and one flow out.",
	Why:      "It neither splits nor joins. Often a branch was lost in an edit.",
	Covers:   []string{"bpmnlint:superfluous-gateway"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <exclusiveGateway id="decide"/>
  <endEvent id="end"/>
  <sequenceFlow id="start-decide" sourceRef="start" targetRef="decide"/>
  <sequenceFlow id="decide-end" sourceRef="decide" targetRef="end"/>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <endEvent id="end"/>
  <sequenceFlow id="start-end" sourceRef="start" targetRef="end"/>
</process>
`},
	Check: checkSuperfluousGateway,
}

func checkSuperfluousGateway(p *rules.Pass) {
	for _, n := range p.BPMN.Nodes {
		if n.Kind.IsGateway() && len(n.Incoming) == 1 && len(n.Outgoing) == 1 {
			p.Reportf(&n.Element, "%s neither splits nor joins", n.Mention()).
				Helpf("add the missing branch, or remove the gateway")
		}
	}
}
