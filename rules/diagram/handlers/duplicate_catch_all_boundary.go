package handlers

import "caselint/rules"

var duplicateCatchAllBoundary = &rules.Rule{
	Name:     "duplicate-catch-all-boundary",
	Severity: rules.Error,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "Two boundary events of one activity catch all errors.",
	Why: "One handler takes each error, so the second never fires, and Maestro refuses the model. A boundary event catches " +
		"all errors if it names none, or one that has no code.",
	Covers: []string{"B19b", "B39:MULTIPLE_CATCH_ALL_BOUNDARY_EVENTS_ON_TASK"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <serviceTask id="pay"/>
  <boundaryEvent id="alert" attachedToRef="pay"><errorEventDefinition/></boundaryEvent>
  <boundaryEvent id="refund" attachedToRef="pay"><errorEventDefinition/></boundaryEvent>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<error id="declined" errorCode="DECLINED"/>
<process id="order">
  <serviceTask id="pay"/>
  <boundaryEvent id="alert" attachedToRef="pay"><errorEventDefinition/></boundaryEvent>
  <boundaryEvent id="refund" attachedToRef="pay"><errorEventDefinition errorRef="declined"/></boundaryEvent>
</process>
`},
	Check: checkDuplicateCatchAllBoundary,
}

func checkDuplicateCatchAllBoundary(p *rules.Pass) {
	for _, n := range p.BPMN.Nodes {
		reportRepeatedErrors(p, errorBoundaries(n), true, n)
	}
}
