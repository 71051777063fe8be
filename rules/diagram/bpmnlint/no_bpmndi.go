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
	shown, lost := map[string]bool{}, map[string]string{} // by id; lost says how to bring a shape back
	for _, diagram := range p.BPMN.Diagrams {
		note := func(drawn model.Drawn) {
			switch {
			case drawn.Element == nil:
			case diagram.Replaced:
				lost[drawn.Element.ID] = "give each BPMNPlane a BPMNDiagram of its own: only the last one counts"
			case drawn.Prefixed:
				lost[drawn.Element.ID] = "remove the namespace prefix from the bpmnElement that names it"
			default:
				shown[drawn.Element.ID] = true
			}
		}
		for i := range diagram.Shapes {
			note(diagram.Shapes[i].Drawn)
		}
		for i := range diagram.Edges {
			note(diagram.Edges[i].Drawn)
		}
	}
	eachVisible(p.BPMN, func(e *model.Element, item any) {
		switch drawn := (model.Drawn{Element: e, Item: item}); {
		case shown[e.ID]:
		case lost[e.ID] != "":
			p.Reportf(e, "%s is drawn, but modellers built on bpmn.io do not show it", mention(drawn)).Helpf("%s", lost[e.ID])
		default:
			p.Reportf(e, "%s is not in the diagram", mention(drawn)).Helpf("draw it, or delete it")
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
