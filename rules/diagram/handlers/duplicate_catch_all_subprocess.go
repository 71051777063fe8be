package handlers

import (
	"caselint/model"
	"caselint/rules"
)

var duplicateCatchAllSubprocess = &rules.Rule{
	Name:     "duplicate-catch-all-subprocess",
	Severity: rules.Error,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "Two event subprocesses of one scope catch all errors.",
	Why: "One handler takes each error, so the second never runs, and Maestro refuses the model. A start event catches all " +
		"errors if it names none, or one that has no code.",
	Covers: []string{"B19a", "B39:MULTIPLE_CATCH_ALL_ERROR_EVENT_SUBPROCESS"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <serviceTask id="pay"/>
  <subProcess id="alert" triggeredByEvent="true">
    <startEvent id="alertStart"><errorEventDefinition/></startEvent>
  </subProcess>
  <subProcess id="refund" triggeredByEvent="true">
    <startEvent id="refundStart"><errorEventDefinition/></startEvent>
  </subProcess>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<error id="declined" errorCode="DECLINED"/>
<process id="order">
  <serviceTask id="pay"/>
  <subProcess id="alert" triggeredByEvent="true">
    <startEvent id="alertStart"><errorEventDefinition/></startEvent>
  </subProcess>
  <subProcess id="refund" triggeredByEvent="true">
    <startEvent id="refundStart"><errorEventDefinition errorRef="declined"/></startEvent>
  </subProcess>
</process>
`},
	Check: checkDuplicateCatchAllSubprocess,
}

func checkDuplicateCatchAllSubprocess(p *rules.Pass) {
	for _, scope := range p.BPMN.Scopes {
		reportRepeatedErrors(p, eventSubprocesses(scope, model.ErrorEvent), true, scope)
	}
}
