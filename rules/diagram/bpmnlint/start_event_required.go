package bpmnlint

import (
	"caselint/model"
	"caselint/rules"
)

var startEventRequired = &rules.Rule{
	Name:     "start-event-required",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.BPMN,
	Summary:  "A process or subprocess has no start event.",
	Why:      "Without one, every node that has no incoming flow starts at once, and many engines refuse the model.",
	Covers:   []string{"bpmnlint:start-event-required"},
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
	Check: checkStartEventRequired,
}

func checkStartEventRequired(p *rules.Pass) {
	for _, scope := range p.BPMN.Scopes {
		if lacks(scope, model.StartEvent) {
			p.Reportf(scope.Element, "%s has no start event", scope.Mention()).Helpf("add one, and connect it")
		}
	}
}
