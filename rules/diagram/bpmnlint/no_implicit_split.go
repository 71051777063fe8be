package bpmnlint

import "caselint/rules"

var noImplicitSplit = &rules.Rule{
	Name:     "no-implicit-split",
	Severity: rules.Warning,
	Preset:   rules.All,
	Formats:  rules.BPMN,
	Summary:  "Several flows with no condition leave an activity or event.",
	Why:      "All of them are taken at once, which readers easily mistake for a choice. A parallel gateway shows it.",
	Covers:   []string{"bpmnlint:no-implicit-split"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <task id="pack"/>
  <task id="bill"/>
  <sequenceFlow id="start-pack" sourceRef="start" targetRef="pack"/>
  <sequenceFlow id="start-bill" sourceRef="start" targetRef="bill"/>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <task id="pack"/>
  <task id="bill"/>
  <parallelGateway id="split"/>
  <sequenceFlow id="start-split" sourceRef="start" targetRef="split"/>
  <sequenceFlow id="split-pack" sourceRef="split" targetRef="pack"/>
  <sequenceFlow id="split-bill" sourceRef="split" targetRef="bill"/>
</process>
`},
	Check: checkNoImplicitSplit,
}

func checkNoImplicitSplit(p *rules.Pass) {
	for _, n := range p.BPMN.Nodes {
		plain := 0
		for _, flow := range n.Outgoing {
			if isPlain(flow) {
				plain++
			}
		}
		if plain > 1 && !n.Kind.IsGateway() {
			p.Reportf(&n.Element, "%s starts %d paths at once, with no gateway", n.Mention(), plain).Helpf("split them in a gateway after it")
		}
	}
}
