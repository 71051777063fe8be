package process

import (
	"cmp"
	"math"
	"slices"

	"caselint/internal/view/diagram"
	"caselint/internal/view/layout"
	"caselint/model"
)

// addEdges draws the file's lines, and a straight one for each flow between two of the nodes that has none.
func (s *sheet) addEdges(edges []model.DiagramEdge, nodes []*model.FlowNode) {
	for i := range edges {
		s.addEdge(&edges[i])
	}
	for _, n := range nodes {
		for _, flow := range n.Outgoing {
			if s.edges[&flow.Element] == nil {
				s.addEdge(&model.DiagramEdge{Drawn: model.Drawn{Element: &flow.Element, Item: flow}})
			}
		}
	}
}

func (s *sheet) addEdge(di *model.DiagramEdge) {
	line := make([]layout.Point, len(di.Waypoints))
	for i, p := range di.Waypoints {
		line[i] = layout.Point{X: near(p.X), Y: near(p.Y)}
	}
	if _, isRest := di.Item.(restOfLine); isRest {
		edge := s.edges[di.Element]
		edge.Lines = append(edge.Lines, trimEnd(line, edge.To))
		return
	}
	edge := s.newEdge(di.Item)
	if edge == nil {
		return
	}
	if line = slices.Compact(line); len(line) < 2 {
		if edge.From == nil || edge.To == nil {
			return
		}
		line = []layout.Point{edge.From.Box.Centre(), edge.To.Box.Centre()}
	}
	slices.Reverse(line)
	line = trimEnd(line, edge.From)
	slices.Reverse(line)
	edge.Key, edge.Lines = s.key(di.Element), [][]layout.Point{trimEnd(line, edge.To)}
	s.edges[di.Element], s.Edges = edge, append(s.Edges, edge)
	s.labelEdge(edge, di.Label)
}

func (s *sheet) newEdge(item any) *diagram.Edge {
	switch item := item.(type) {
	case *model.SequenceFlow:
		edge := &diagram.Edge{Kind: diagram.Flow, Name: item.Name, From: s.nodeShape(item.Source), To: s.nodeShape(item.Target), Head: diagram.Arrow}
		if item.IsDefault() {
			edge.Tail = diagram.Slash
		} else if item.Condition != nil && item.Source != nil && item.Source.Kind.IsActivity() {
			edge.Tail = diagram.Diamond
		}
		return edge
	case *model.MessageFlow:
		return &diagram.Edge{
			Kind: diagram.Message, Name: item.Name, From: s.shapes[endElement(item.Source)], To: s.shapes[endElement(item.Target)],
			Tail: diagram.Ring, Head: diagram.HollowArrow,
		}
	case *model.Artifact:
		edge := &diagram.Edge{Kind: diagram.Association, From: s.shapeOf(item.Source), To: s.shapeOf(item.Target)}
		if item.Kind != model.Association || item.Direction == "One" || item.Direction == "Both" {
			edge.Head = diagram.OpenArrow
		}
		if item.Direction == "Both" {
			edge.Tail = diagram.OpenArrow
		}
		return edge
	default:
		return nil
	}
}

func (s *sheet) shapeOf(e *model.Element) *diagram.Shape {
	return cmp.Or(s.shapes[e], s.shapes[s.owners[e]])
}

func (s *sheet) nodeShape(n *model.FlowNode) *diagram.Shape {
	if n == nil {
		return nil
	}
	return s.shapes[&n.Element]
}

func endElement(end model.MessageEnd) *model.Element {
	switch {
	case end.Node != nil:
		return &end.Node.Element
	case end.Pool != nil:
		return &end.Pool.Element
	default:
		return nil
	}
}

// trimEnd stops a line at the outline of the shape that it ends in, where its arrow can be seen.
func trimEnd(line []layout.Point, shape *diagram.Shape) []layout.Point {
	if shape == nil {
		return line
	}
	last := len(line) - 1
	for last >= 0 && holds(shape, line[last]) {
		last--
	}
	if last < 0 || last == len(line)-1 {
		return line
	}
	outside, inside := line[last], line[last+1]
	for math.Hypot(outside.X-inside.X, outside.Y-inside.Y) > 0.1 {
		if middle := (layout.Point{X: (outside.X + inside.X) / 2, Y: (outside.Y + inside.Y) / 2}); holds(shape, middle) {
			inside = middle
		} else {
			outside = middle
		}
	}
	return append(line[:last+1], inside)
}

func holds(shape *diagram.Shape, p layout.Point) bool {
	centre := shape.Box.Centre()
	x, y := math.Abs(p.X-centre.X)/(shape.Box.W/2), math.Abs(p.Y-centre.Y)/(shape.Box.H/2)
	switch shape.Kind {
	case diagram.Event:
		return x*x+y*y < 1
	case diagram.Gateway:
		return x+y < 1
	default:
		return max(x, y) < 1
	}
}
