package bpmnlint

import "caselint/rules"

var noGatewayJoinFork = &rules.Rule{
	Name:     "no-gateway-join-fork",
	Severity: rules.Warning,
	Preset:   rules.All,
	Formats:  rules.BPMN,
	Summary:  "A gateway both joins and splits.",
	Why:      "Two gateways in a row are easier to read, and to change one at a time.",
	Covers:   []string{"bpmnlint:no-gateway-join-fork"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <task id="pack"/>
  <task id="bill"/>
  <parallelGateway id="join"/>
  <task id="ship"/>
  <task id="notify"/>
  <sequenceFlow id="pack-join" sourceRef="pack" targetRef="join"/>
  <sequenceFlow id="bill-join" sourceRef="bill" targetRef="join"/>
  <sequenceFlow id="join-ship" sourceRef="join" targetRef="ship"/>
  <sequenceFlow id="join-notify" sourceRef="join" targetRef="notify"/>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <task id="pack"/>
  <task id="bill"/>
  <parallelGateway id="join"/>
  <parallelGateway id="split"/>
  <task id="ship"/>
  <task id="notify"/>
  <sequenceFlow id="pack-join" sourceRef="pack" targetRef="join"/>
  <sequenceFlow id="bill-join" sourceRef="bill" targetRef="join"/>
  <sequenceFlow id="join-split" sourceRef="join" targetRef="split"/>
  <sequenceFlow id="split-ship" sourceRef="split" targetRef="ship"/>
  <sequenceFlow id="split-notify" sourceRef="split" targetRef="notify"/>
</process>
`},
	Check: checkNoGatewayJoinFork,
}

func checkNoGatewayJoinFork(p *rules.Pass) {
	for _, n := range p.BPMN.Nodes {
		if n.Kind.IsGateway() && len(n.Incoming) > 1 && len(n.Outgoing) > 1 {
			p.Reportf(&n.Element, "%s both joins and splits", n.Mention()).
				Helpf("use one gateway to join and another to split")
		}
	}
}
