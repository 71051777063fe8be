package handlers

import "caselint/rules"

var duplicateErrorBoundary = &rules.Rule{
	Name:     "duplicate-error-boundary",
	Severity: rules.Error,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "Two boundary events of one activity catch the same error code.",
	Why: "One handler takes each error, so the second never fires, and Maestro refuses the model. Codes are compared, not " +
		"the ids of the errors.",
	Covers: []string{"B19b", "B39:DUPLICATE_ERROR_BOUNDARY_EVENT_ON_TASK"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<error id="declined" errorCode="DECLINED"/>
<error id="expired" errorCode="DECLINED"/>
<process id="order">
  <serviceTask id="pay"/>
  <boundaryEvent id="refund" attachedToRef="pay"><errorEventDefinition errorRef="declined"/></boundaryEvent>
  <boundaryEvent id="renew" attachedToRef="pay"><errorEventDefinition errorRef="expired"/></boundaryEvent>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<error id="declined" errorCode="DECLINED"/>
<error id="expired" errorCode="EXPIRED"/>
<process id="order">
  <serviceTask id="pay"/>
  <boundaryEvent id="refund" attachedToRef="pay"><errorEventDefinition errorRef="declined"/></boundaryEvent>
  <boundaryEvent id="renew" attachedToRef="pay"><errorEventDefinition errorRef="expired"/></boundaryEvent>
</process>
`},
	Check: checkDuplicateErrorBoundary,
}

func checkDuplicateErrorBoundary(p *rules.Pass) {
	for _, n := range p.BPMN.Nodes {
		reportRepeatedErrors(p, errorBoundaries(n), false, n)
	}
}
