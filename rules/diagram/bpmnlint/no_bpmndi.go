package bpmnlint

import (
	"caselint/model"
	"caselint/rules"
)

var noBpmndi = &rules.Rule{
	Name:     "no-bpmndi",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.BPMN,
	Summary:  "An element has no shape or edge in the diagram.",
	Why:      "An engine runs it, but modelling tools do not show it, so the picture is not the process.",
	Covers:   []string{"bpmnlint:no-bpmndi"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <task id="ship"/>
  <task id="bill"/>
</process>
<bpmndi:BPMNDiagram>
  <bpmndi:BPMNPlane bpmnElement="order">
    <bpmndi:BPMNShape bpmnElement="ship"><dc:Bounds x="0" y="0" width="100" height="80"/></bpmndi:BPMNShape>
  </bpmndi:BPMNPlane>
</bpmndi:BPMNDiagram>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <task id="ship"/>
  <task id="bill"/>
</process>
<bpmndi:BPMNDiagram>
  <bpmndi:BPMNPlane bpmnElement="order">
    <bpmndi:BPMNShape bpmnElement="ship"><dc:Bounds x="0" y="0" width="100" height="80"/></bpmndi:BPMNShape>
    <bpmndi:BPMNShape bpmnElement="bill"><dc:Bounds x="150" y="0" width="100" height="80"/></bpmndi:BPMNShape>
  </bpmndi:BPMNPlane>
</bpmndi:BPMNDiagram>
`},
	Check: checkNoBpmndi,
}

func checkNoBpmndi(p *rules.Pass) {
	drawn := map[string]bool{}
	for _, diagram := range p.BPMN.Diagrams {
		for _, shape := range diagram.Shapes {
			if shape.Element != nil {
				drawn[shape.Element.ID] = true
			}
		}
		for _, edge := range diagram.Edges {
			if edge.Element != nil {
				drawn[edge.Element.ID] = true
			}
		}
	}
	eachVisible(p.BPMN, func(e *model.Element, item any) {
		if !drawn[e.ID] {
			p.Reportf(e, "%s is not in the diagram", mention(model.Drawn{Element: e, Item: item})).Helpf("draw it, or delete it")
		}
	})
}

// eachVisible visits the elements that a diagram should show.
func eachVisible(defs *model.Definitions, visit func(e *model.Element, item any)) {
	for _, n := range defs.Nodes {
		visit(&n.Element, n)
	}
	for _, flow := range defs.Flows {
		visit(&flow.Element, flow)
	}
	for _, pool := range defs.Pools {
		visit(&pool.Element, pool)
	}
	for _, flow := range defs.MessageFlows {
		visit(&flow.Element, flow)
	}
	for _, a := range defs.Artifacts {
		if a.Kind != model.DataInputAssociation && a.Kind != model.DataOutputAssociation {
			visit(&a.Element, a)
		}
	}
	for _, data := range defs.Data {
		if data.Kind == model.DataObjectReference || data.Kind == model.DataStoreReference {
			visit(&data.Element, data)
		}
	}
	for _, scope := range defs.Scopes {
		eachLane(scope.Lanes, func(lane *model.Lane) { visit(&lane.Element, lane) })
	}
}
