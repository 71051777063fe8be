package bpmnlint

import (
	"slices"

	"caselint/rules"
)

var conditionalFlows = &rules.Rule{
	Name:     "conditional-flows",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.BPMN,
	Summary:  "A flow has no condition, although another out of the same node has one or is the default.",
	Why: "A flow with no condition is always open. Out of an exclusive gateway it hides the flows after it and the " +
		"default; elsewhere it is taken beside them.",
	Covers: []string{"bpmnlint:conditional-flows"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <exclusiveGateway id="decide"/>
  <task id="ship"/>
  <task id="reject"/>
  <sequenceFlow id="decide-ship" sourceRef="decide" targetRef="ship">
    <conditionExpression>approved</conditionExpression>
  </sequenceFlow>
  <sequenceFlow id="decide-reject" sourceRef="decide" targetRef="reject"/>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <exclusiveGateway id="decide" default="decide-reject"/>
  <task id="ship"/>
  <task id="reject"/>
  <sequenceFlow id="decide-ship" sourceRef="decide" targetRef="ship">
    <conditionExpression>approved</conditionExpression>
  </sequenceFlow>
  <sequenceFlow id="decide-reject" sourceRef="decide" targetRef="reject"/>
</process>
`},
	Check: checkConditionalFlows,
}

func checkConditionalFlows(p *rules.Pass) {
	for _, n := range p.BPMN.Nodes {
		if n.Default == nil && !slices.ContainsFunc(n.Outgoing, hasCondition) {
			continue
		}
		for _, flow := range n.Outgoing {
			if isPlain(flow) {
				p.Reportf(&flow.Element, "%s has no condition, although %s chooses between its flows", flow.Mention(), n.Mention()).
					Helpf("give it a condition, or make it the default flow")
			}
		}
	}
}
