package handlers

import (
	"caselint/model"
	"caselint/rules"
)

var nonInterruptingError = &rules.Rule{
	Name:     "non-interrupting-error",
	Severity: rules.Error,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "An error start or boundary event is marked as non-interrupting.",
	Why: "An error always cancels the activity or scope that it leaves. The dashed circle promises that the work goes on, " +
		"and it does not.",
	Covers: []string{"B18"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <subProcess id="log" triggeredByEvent="true">
    <startEvent id="failed" isInterrupting="false"><errorEventDefinition/></startEvent>
  </subProcess>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <subProcess id="log" triggeredByEvent="true">
    <startEvent id="failed"><errorEventDefinition/></startEvent>
  </subProcess>
</process>
`},
	Check: checkNonInterruptingError,
}

func checkNonInterruptingError(p *rules.Pass) {
	for _, n := range p.BPMN.Nodes {
		handles := n.Kind == model.BoundaryEvent || n.Scope.IsEventSubprocess()
		if handles && !n.Interrupting && n.Event(model.ErrorEvent) != nil {
			d := p.Reportf(&n.Element, "%s is marked as non-interrupting, but it catches an error, which always interrupts", n.Mention()).
				Helpf("mark it as interrupting; to let the work go on, send a message in place of the error")
			if len(n.Events) == 1 {
				d.Repair("Mark it as interrupting", model.Edit{Span: n.InterruptingSpan, NewText: "true"})
			}
		}
	}
}
