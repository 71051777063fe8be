package bpmnlint

import "caselint/rules"

var eventSubProcessTypedStartEvent = &rules.Rule{
	Name:     "event-sub-process-typed-start-event",
	Severity: rules.Error,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "The start event of an event subprocess has no trigger.",
	Why: "No flow leads into an event subprocess. Only the error, message or other trigger of its start event can start " +
		"it.",
	Covers: []string{"bpmnlint:event-sub-process-typed-start-event", "B39:START_EVENT_WITHOUT_DEFINITION_IN_EVENT_SUBPROCESS"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <subProcess id="recover" triggeredByEvent="true">
    <startEvent id="failed"/>
  </subProcess>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <subProcess id="recover" triggeredByEvent="true">
    <startEvent id="failed"><errorEventDefinition/></startEvent>
  </subProcess>
</process>
`},
	Check: checkEventSubProcessTypedStartEvent,
}

func checkEventSubProcessTypedStartEvent(p *rules.Pass) {
	for _, n := range p.BPMN.Nodes {
		if n.IsBlankStart() && n.Scope.IsEventSubprocess() {
			p.Reportf(&n.Element, "%s has no trigger, so nothing starts %s", n.Mention(), n.Scope.Mention()).
				Helpf("make it an error or message start event, or give it another trigger")
		}
	}
}
