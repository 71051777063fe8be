package bpmnlint

import (
	"caselint/model"
	"caselint/rules"
)

var eventBasedGateway = &rules.Rule{
	Name:     "event-based-gateway",
	Severity: rules.Warning,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "An event-based gateway has fewer than two flows out, or one with a condition.",
	Why: "The gateway lets the first of several events decide. With one event there is no race, and conditions on its " +
		"flows are not allowed.",
	Covers: []string{"bpmnlint:event-based-gateway"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <eventBasedGateway id="wait"/>
  <receiveTask id="paid"/>
  <sequenceFlow id="wait-paid" sourceRef="wait" targetRef="paid"/>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <eventBasedGateway id="wait"/>
  <receiveTask id="paid"/>
  <sequenceFlow id="wait-paid" sourceRef="wait" targetRef="paid"/>
  <receiveTask id="cancelled"/>
  <sequenceFlow id="wait-cancelled" sourceRef="wait" targetRef="cancelled"/>
</process>
`},
	Check: checkEventBasedGateway,
}

func checkEventBasedGateway(p *rules.Pass) {
	for _, n := range p.BPMN.Nodes {
		if n.Kind != model.EventBasedGateway {
			continue
		}
		if len(n.Outgoing) < 2 {
			p.Reportf(&n.Element, "%s has fewer than two events to wait for", n.Mention()).
				Helpf("add the other events, or remove the gateway")
		}
		for _, flow := range n.Outgoing {
			if hasCondition(flow) {
				p.Reportf(&flow.Element, "%s has a condition, but it leaves %s", flow.Mention(), n.Mention()).
					Helpf("remove the condition: the first event to occur decides")
			}
		}
	}
}
