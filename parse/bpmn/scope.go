package bpmn

import (
	"caselint/model"
	"caselint/parse/xmlread"
)

func (p *parser) process() {
	scope := p.newScope(new(model.Element), nil)
	scope.Executable = p.flag("isExecutable", false)
	p.defs.Processes = append(p.defs.Processes, scope)
	for depth := p.begin(scope.Element, scope); p.child(scope.Element, depth); {
		switch p.name() {
		case "extensionElements":
			for p.Child(depth + 1) {
				p.scopeExtension(scope)
			}
		case "property":
			p.data(scope, nil)
		case "ioSpecification":
			p.inputsAndOutputs(scope, nil)
		default:
			p.scopeChild(scope)
		}
	}
}

func (p *parser) newScope(element *model.Element, node *model.FlowNode) *model.Scope {
	scope := &model.Scope{Element: element, Index: len(p.defs.Scopes), Node: node}
	if node != nil {
		scope.Parent = node.Scope
	}
	p.defs.Scopes = append(p.defs.Scopes, scope)
	return scope
}

// scopeChild reads a child that processes and subprocesses have in common.
func (p *parser) scopeChild(scope *model.Scope) {
	switch name := p.name(); name {
	case "sequenceFlow":
		p.sequenceFlow(scope)
	case "laneSet":
		scope.Lanes = p.laneSet(scope.Lanes)
	case "association", "group", "textAnnotation":
		scope.Artifacts = append(scope.Artifacts, p.artifact())
	case "dataObject", "dataObjectReference", "dataStoreReference":
		p.data(scope, nil)
	case "completionCondition":
		scope.Completion = p.expression()
	default:
		if kind, ok := flowKind(name); ok {
			p.node(kind, scope)
		} else {
			p.other()
		}
	}
}

type flowEnds struct{ source, target xmlread.Value }

func (p *parser) sequenceFlow(scope *model.Scope) {
	flow := p.flows.next()
	flow.Index, flow.Scope = len(p.defs.Flows), scope
	p.defs.Flows = append(p.defs.Flows, flow)
	scope.Flows = append(scope.Flows, flow)
	ends := p.pairs.next()
	ends.source, ends.target = p.Attr("sourceRef"), p.Attr("targetRef")
	p.ends = append(p.ends, ends)
	for depth := p.begin(&flow.Element, flow); p.child(&flow.Element, depth); {
		if p.name() == "conditionExpression" {
			flow.Condition = p.expression()
			flow.BlankCondition = flow.Condition == nil
		}
	}
}

// laneSet appends the lanes of the current lane set.
func (p *parser) laneSet(lanes []*model.Lane) []*model.Lane {
	set := new(model.Element)
	for depth := p.begin(set, nil); p.child(set, depth); {
		if p.name() == "lane" {
			lanes = append(lanes, p.lane())
		}
	}
	return lanes
}

func (p *parser) lane() *model.Lane {
	lane := new(model.Lane)
	var members []xmlread.Value
	for depth := p.begin(&lane.Element, lane); p.child(&lane.Element, depth); {
		switch p.name() {
		case "flowNodeRef":
			members = append(members, p.Text())
		case "childLaneSet":
			lane.Lanes = p.laneSet(lane.Lanes)
		}
	}
	p.later(func() {
		for _, ref := range members {
			if node, ok := p.findDrawn(ref, "lane").Item.(*model.FlowNode); ok {
				lane.Nodes = append(lane.Nodes, node)
			}
		}
	})
	return lane
}

// artifact reads an annotation, a group or an association of any kind.
func (p *parser) artifact() *model.Artifact {
	a := &model.Artifact{Kind: model.ArtifactKind(p.Local), Direction: p.Attr("associationDirection").Text}
	p.defs.Artifacts = append(p.defs.Artifacts, a)
	source, target, category := p.Attr("sourceRef"), p.Attr("targetRef"), p.Attr("categoryValueRef")
	for depth := p.begin(&a.Element, a); p.child(&a.Element, depth); {
		switch p.name() {
		case "text":
			a.Name = p.Text().Text
		case "sourceRef":
			source = p.Text()
		case "targetRef":
			target = p.Text()
		}
	}
	p.later(func() {
		if caption, ok := p.find(category.Text).Item.(categoryValue); ok {
			a.Name = string(caption)
		}
		from, to := p.findDrawn(source, "association"), p.findDrawn(target, "association")
		a.Source, a.Target = from.Element, to.Element
		if a.Kind == model.Association {
			linkCompensation(from.Item, to.Item)
			linkCompensation(to.Item, from.Item)
		}
	})
	return a
}

// linkCompensation gives a compensation boundary event the activity that an association joins it to (B33).
// One that is marked as a compensation handler wins over one that is not.
func linkCompensation(from, to any) {
	boundary, _ := from.(*model.FlowNode)
	handler, _ := to.(*model.FlowNode)
	if boundary == nil || handler == nil || boundary.Kind != model.BoundaryEvent || !handler.Kind.IsActivity() || handler.Scope == nil {
		return
	}
	if boundary.Event(model.CompensateEvent) != nil && (boundary.Compensator == nil || !boundary.Compensator.ForCompensation) {
		boundary.Compensator = handler
	}
}
