package bpmnlint

import (
	"caselint/model"
	"caselint/rules"
)

var labelRequired = &rules.Rule{
	Name:     "label-required",
	Severity: rules.Warning,
	Preset:   rules.All,
	Formats:  rules.BPMN,
	Summary:  "A task, event, decision, conditional flow, pool or lane has no name.",
	Why:      "Readers of the diagram, and of findings about it, see only a shape or a generated id.",
	Covers:   []string{"bpmnlint:label-required"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <task id="ship"/>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <task id="ship" name="Ship order"/>
</process>
`},
	Check: checkLabelRequired,
}

func checkLabelRequired(p *rules.Pass) {
	check := func(e *model.Element, item any) {
		if e.Name == "" {
			p.Reportf(e, "%s has no name", mention(model.Drawn{Element: e, Item: item})).Helpf("name it")
		}
	}
	for _, n := range p.BPMN.Nodes {
		if needsLabel(n) {
			check(&n.Element, n)
		}
	}
	for _, flow := range p.BPMN.Flows {
		if hasCondition(flow) {
			check(&flow.Element, flow)
		}
	}
	for _, pool := range p.BPMN.Pools {
		check(&pool.Element, pool)
	}
	for _, scope := range p.BPMN.Scopes {
		eachLane(scope.Lanes, func(lane *model.Lane) { check(&lane.Element, lane) })
	}
}

func needsLabel(n *model.FlowNode) bool {
	if n.Kind.IsGateway() {
		return n.Kind != model.ParallelGateway && n.Kind != model.EventBasedGateway && len(n.Outgoing) > 1
	}
	return !n.Kind.IsSubprocess()
}
