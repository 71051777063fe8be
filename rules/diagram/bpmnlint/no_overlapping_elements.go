package bpmnlint

import (
	"maps"

	"caselint/model"
	"caselint/rules"
)

var noOverlappingElements = &rules.Rule{
	Name:     "no-overlapping-elements",
	Severity: rules.Warning,
	Preset:   rules.All,
	Formats:  rules.BPMN,
	Summary:  "A shape overlaps another, or lies outside its pool or subprocess.",
	Why:      "A hidden shape still runs, and one drawn outside its container seems to belong elsewhere.",
	Covers:   []string{"bpmnlint:no-overlapping-elements"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <task id="ship"/>
  <task id="bill"/>
</process>
<bpmndi:BPMNDiagram>
  <bpmndi:BPMNPlane bpmnElement="order">
    <bpmndi:BPMNShape bpmnElement="ship"><dc:Bounds x="0" y="0" width="100" height="80"/></bpmndi:BPMNShape>
    <bpmndi:BPMNShape bpmnElement="bill"><dc:Bounds x="50" y="0" width="100" height="80"/></bpmndi:BPMNShape>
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
	Check: checkNoOverlappingElements,
}

func checkNoOverlappingElements(p *rules.Pass) {
	shapes := shapeIndex{}
	eachShape(p.BPMN, func(shape *model.DiagramShape) { shapes[shape.Element] = shape })
	for _, collaboration := range p.BPMN.Collaborations {
		var pools []*model.DiagramShape
		for _, pool := range collaboration.Pools {
			pools = shapes.appendOf(pools, &pool.Element)
		}
		reportCollisions(p, pools, nil)
	}
	for _, scope := range p.BPMN.Scopes {
		var children []*model.DiagramShape
		for _, n := range scope.Nodes {
			children = shapes.appendOf(children, &n.Element)
		}
		for _, data := range scope.Data {
			if data.Kind == model.DataObject || data.Kind == model.DataObjectReference || data.Kind == model.DataStoreReference {
				children = shapes.appendOf(children, &data.Element)
			}
		}
		reportCollisions(p, children, shapes.frameOf(scope))
	}
}

type shapeIndex map[*model.Element]*model.DiagramShape

func (s shapeIndex) appendOf(list []*model.DiagramShape, e *model.Element) []*model.DiagramShape {
	if shape := s[e]; shape != nil {
		return append(list, shape)
	}
	return list
}

// frameOf returns the pool or expanded subprocess that is drawn around a scope, or nil.
func (s shapeIndex) frameOf(scope *model.Scope) *model.DiagramShape {
	if scope.Pool != nil {
		return s[&scope.Pool.Element]
	}
	if shape := s[scope.Element]; scope.Node != nil && shape != nil && shape.Expanded {
		return shape
	}
	return nil
}

func reportCollisions(p *rules.Pass, siblings []*model.DiagramShape, frame *model.DiagramShape) {
	// A boundary event may overlap its activity, so the two form a family. It may not overlap another boundary event.
	var all, boundaries []box
	for _, shape := range siblings {
		b := box{shape, shape.Element}
		if n, ok := shape.Item.(*model.FlowNode); ok && n.AttachedTo != nil {
			boundaries = append(boundaries, b)
			b.family = &n.AttachedTo.Element
		}
		all = append(all, b)
	}
	partners := overlaps(all)
	maps.Copy(partners, overlaps(boundaries))
	for _, shape := range siblings {
		data, _ := shape.Item.(*model.DataElement)
		mayLieOutside := data != nil && data.Kind == model.DataStoreReference
		if other := partners[shape]; other != nil {
			p.Reportf(shape.Element, "%s overlaps %s", mention(shape.Drawn), mention(other.Drawn)).Helpf("move them apart")
		} else if frame != nil && !mayLieOutside && !contains(frame.Bounds, shape.Bounds) {
			p.Reportf(shape.Element, "%s is not wholly inside %s", mention(shape.Drawn), mention(frame.Drawn)).
				Helpf("move it inside, or enlarge the frame")
		}
	}
}

func contains(outer, inner model.Bounds) bool {
	return outer.X <= inner.X && inner.X+inner.Width <= outer.X+outer.Width &&
		outer.Y <= inner.Y && inner.Y+inner.Height <= outer.Y+outer.Height
}
