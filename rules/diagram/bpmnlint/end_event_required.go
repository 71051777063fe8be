package bpmnlint

import (
	"caselint/model"
	"caselint/rules"
)

var endEventRequired = &rules.Rule{
	Name:     "end-event-required",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.BPMN,
	Summary:  "A process or subprocess has no end event.",
	Why:      "Without one, readers must work out where the work stops, and cannot tell an ending from a forgotten flow.",
	Covers:   []string{"bpmnlint:end-event-required"},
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
	Check: checkEndEventRequired,
}

func checkEndEventRequired(p *rules.Pass) {
	for _, scope := range p.BPMN.Scopes {
		if lacks(scope, model.EndEvent) {
			p.Reportf(scope.Element, "%s has no end event", scope.Mention()).Helpf("add one, and connect it")
		}
	}
}
