package bpmnlint

import (
	"caselint/model"
	"caselint/rules"
)

var noImplicitStart = &rules.Rule{
	Name:     "no-implicit-start",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.BPMN,
	Summary:  "A node other than a start event has no incoming flow.",
	Why:      "Beside a start event it never runs. Without one it starts with the process, which the diagram does not show.",
	Covers:   []string{"bpmnlint:no-implicit-start"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <task id="ship"/>
  <endEvent id="end"/>
  <sequenceFlow id="ship-end" sourceRef="ship" targetRef="end"/>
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
	Check: checkNoImplicitStart,
}

func checkNoImplicitStart(p *rules.Pass) {
	for _, n := range p.BPMN.Nodes {
		triggered := n.Kind == model.StartEvent || n.Kind == model.BoundaryEvent ||
			n.Kind == model.IntermediateCatchEvent && isOnly(n, model.LinkEvent)
		if len(n.Incoming) == 0 && !triggered && !standsAlone(n) {
			p.Reportf(&n.Element, "no flow leads to %s", n.Mention()).Helpf("connect it to the step before it, or to a start event")
		}
	}
}
