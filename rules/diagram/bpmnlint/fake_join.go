package bpmnlint

import "caselint/rules"

var fakeJoin = &rules.Rule{
	Name:     "fake-join",
	Severity: rules.Warning,
	Preset:   rules.All,
	Formats:  rules.BPMN,
	Summary:  "Several flows lead into an activity or event.",
	Why:      "It looks like a join but waits for nothing: the node runs once for each token. A gateway shows which is meant.",
	Covers:   []string{"bpmnlint:fake-join", "B39:FAKE_JOIN"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <task id="pack"/>
  <task id="bill"/>
  <task id="ship"/>
  <sequenceFlow id="pack-ship" sourceRef="pack" targetRef="ship"/>
  <sequenceFlow id="bill-ship" sourceRef="bill" targetRef="ship"/>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <task id="pack"/>
  <task id="bill"/>
  <task id="ship"/>
  <parallelGateway id="join"/>
  <sequenceFlow id="pack-join" sourceRef="pack" targetRef="join"/>
  <sequenceFlow id="bill-join" sourceRef="bill" targetRef="join"/>
  <sequenceFlow id="join-ship" sourceRef="join" targetRef="ship"/>
</process>
`},
	Check: checkFakeJoin,
}

func checkFakeJoin(p *rules.Pass) {
	for _, n := range p.BPMN.Nodes {
		if !n.Kind.IsGateway() && len(n.Incoming) > 1 {
			p.Reportf(&n.Element, "%d flows lead into %s, which runs once for each token", len(n.Incoming), n.Mention()).
				Helpf("join them in a gateway before it")
		}
	}
}
