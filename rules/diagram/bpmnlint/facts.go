package bpmnlint

import (
	"slices"

	"caselint/model"
)

// hasCondition reports whether the flow is drawn as a conditional one, be the condition blank.
func hasCondition(flow *model.SequenceFlow) bool { return flow.Condition != nil || flow.BlankCondition }

// isPlain reports whether the flow is neither conditional nor a default.
func isPlain(flow *model.SequenceFlow) bool { return !hasCondition(flow) && !flow.IsDefault() }

// isOnly reports whether the event has definitions, and all are of one kind.
func isOnly(n *model.FlowNode, kind model.EventKind) bool {
	return len(n.Events) > 0 && !slices.ContainsFunc(n.Events, func(e model.EventDefinition) bool { return e.Kind != kind })
}

// standsAlone reports whether the node runs without sequence flows.
func standsAlone(n *model.FlowNode) bool {
	return n.TriggeredByEvent || n.ForCompensation || n.Scope.IsAdHoc()
}

// lacks reports whether a scope that needs events has none of a kind.
func lacks(scope *model.Scope, kind model.FlowKind) bool {
	return !scope.IsAdHoc() && !slices.ContainsFunc(scope.Nodes, func(n *model.FlowNode) bool { return n.Kind == kind })
}

// eachLane visits lanes and those inside them.
func eachLane(lanes []*model.Lane, visit func(*model.Lane)) {
	for _, lane := range lanes {
		visit(lane)
		eachLane(lane.Lanes, visit)
	}
}

// eachShape visits the shapes that have a size and that every modeller shows. The others are no-bpmndi's to report.
func eachShape(defs *model.Definitions, visit func(*model.DiagramShape)) {
	for _, diagram := range defs.Diagrams {
		for i := range diagram.Shapes {
			if shape := &diagram.Shapes[i]; shape.Element != nil && shape.HasBounds && !shape.Prefixed && !diagram.Replaced {
				visit(shape)
			}
		}
	}
}

// mention names any drawn element in a message.
func mention(drawn model.Drawn) string {
	noun := "element"
	switch item := drawn.Item.(type) {
	case *model.FlowNode:
		return item.Mention()
	case *model.SequenceFlow:
		return item.Mention()
	case *model.Pool:
		noun = "pool"
	case *model.Lane:
		noun = "lane"
	case *model.MessageFlow:
		noun = "message flow"
	case *model.Artifact:
		noun = string(item.Kind)
	case *model.DataElement:
		noun = string(item.Kind)
	}
	return model.Mention(noun, drawn.Element)
}
