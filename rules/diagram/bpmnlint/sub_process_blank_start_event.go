package bpmnlint

import (
	"caselint/model"
	"caselint/rules"
)

var subProcessBlankStartEvent = &rules.Rule{
	Name:     "sub-process-blank-start-event",
	Severity: rules.Error,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "The start event of an ordinary subprocess has a trigger.",
	Why:      "The flow into the subprocess starts it, so BPMN allows no trigger there, and engines refuse the model.",
	Covers:   []string{"bpmnlint:sub-process-blank-start-event", "B39:START_EVENT_WITH_DEFINITION_IN_SUBPROCESS"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <subProcess id="fulfil">
    <startEvent id="begin"><messageEventDefinition/></startEvent>
  </subProcess>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <subProcess id="fulfil">
    <startEvent id="begin"/>
  </subProcess>
</process>
`},
	Check: checkSubProcessBlankStartEvent,
}

func checkSubProcessBlankStartEvent(p *rules.Pass) {
	for _, n := range p.BPMN.Nodes {
		if n.Kind == model.StartEvent && len(n.Events) > 0 && n.Scope.Node != nil && !n.Scope.IsEventSubprocess() {
			p.Reportf(&n.Element, "%s has a trigger (%s), but %s is no event subprocess, so nothing listens for it", n.Mention(), n.Events[0].Kind, n.Scope.Mention()).
				Helpf(`make it an event subprocess with triggeredByEvent="true", or wait in a catch event after a blank start`)
		}
	}
}
