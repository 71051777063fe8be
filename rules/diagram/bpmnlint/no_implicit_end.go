package bpmnlint

import (
	"caselint/model"
	"caselint/rules"
)

var noImplicitEnd = &rules.Rule{
	Name:     "no-implicit-end",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.BPMN,
	Summary:  "A node other than an end event has no outgoing flow.",
	Why:      "The path ends there silently. Readers cannot tell whether that is meant or a flow was forgotten.",
	Covers:   []string{"bpmnlint:no-implicit-end"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <task id="ship"/>
  <sequenceFlow id="start-ship" sourceRef="start" targetRef="ship"/>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <task id="ship"/>
  <sequenceFlow id="start-ship" sourceRef="start" targetRef="ship"/>
  <endEvent id="end"/>
  <sequenceFlow id="ship-end" sourceRef="ship" targetRef="end"/>
</process>
`},
	Check: checkNoImplicitEnd,
}

func checkNoImplicitEnd(p *rules.Pass) {
	associated := map[*model.Element]bool{}
	for _, a := range p.BPMN.Artifacts {
		associated[a.Source] = true
	}
	for _, n := range p.BPMN.Nodes {
		jumps := n.Kind == model.IntermediateThrowEvent && isOnly(n, model.LinkEvent)
		compensates := n.Kind == model.BoundaryEvent && isOnly(n, model.CompensateEvent) && (n.Compensator != nil || associated[&n.Element])
		if len(n.Outgoing) == 0 && n.Kind != model.EndEvent && !standsAlone(n) && !jumps && !compensates {
			p.Reportf(&n.Element, "no flow leaves %s", n.Mention()).Helpf("lead it on, if only to an end event")
		}
	}
}
