package diagram

import "caselint/rules"

var staleReference = &rules.Rule{
	Name:     "stale-reference",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.BPMN,
	Summary:  "A shape, edge, lane or association names an element that does not exist.",
	Why:      "It has no effect on a run, but modelling tools warn of it, and may not draw the diagram as it was meant.",
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <laneSet>
    <lane id="sales"><flowNodeRef>quote</flowNodeRef></lane>
  </laneSet>
  <task id="ship"/>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <laneSet>
    <lane id="sales"><flowNodeRef>ship</flowNodeRef></lane>
  </laneSet>
  <task id="ship"/>
</process>
`},
	Check: checkStaleReference,
}

func checkStaleReference(p *rules.Pass) {
	for _, stale := range p.BPMN.Stale {
		p.ReportAtf(stale.Span, stale.Name, "this %s refers to %q, but no element has that id", stale.Holder, stale.Name).
			Helpf("remove what is left of the deleted element, or correct the id")
	}
}
