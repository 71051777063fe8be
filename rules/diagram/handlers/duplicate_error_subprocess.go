package handlers

import (
	"caselint/model"
	"caselint/rules"
)

var duplicateErrorSubprocess = &rules.Rule{
	Name:     "duplicate-error-subprocess",
	Severity: rules.Error,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "Two event subprocesses of one scope catch the same error code.",
	Why: "One handler takes each error, so the second never runs, and Maestro refuses the model. Codes are compared, not " +
		"the ids of the errors.",
	Covers: []string{"B19a", "B39:DUPLICATE_ERROR_EVENT_SUBPROCESS"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<error id="declined" errorCode="DECLINED"/>
<error id="expired" errorCode="DECLINED"/>
<process id="order">
  <serviceTask id="pay"/>
  <subProcess id="refund" triggeredByEvent="true">
    <startEvent id="refundStart"><errorEventDefinition errorRef="declined"/></startEvent>
  </subProcess>
  <subProcess id="renew" triggeredByEvent="true">
    <startEvent id="renewStart"><errorEventDefinition errorRef="expired"/></startEvent>
  </subProcess>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<error id="declined" errorCode="DECLINED"/>
<error id="expired" errorCode="EXPIRED"/>
<process id="order">
  <serviceTask id="pay"/>
  <subProcess id="refund" triggeredByEvent="true">
    <startEvent id="refundStart"><errorEventDefinition errorRef="declined"/></startEvent>
  </subProcess>
  <subProcess id="renew" triggeredByEvent="true">
    <startEvent id="renewStart"><errorEventDefinition errorRef="expired"/></startEvent>
  </subProcess>
</process>
`},
	Check: checkDuplicateErrorSubprocess,
}

func checkDuplicateErrorSubprocess(p *rules.Pass) {
	for _, scope := range p.BPMN.Scopes {
		reportRepeatedErrors(p, eventSubprocesses(scope, model.ErrorEvent), false, scope)
	}
}
