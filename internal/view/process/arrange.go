package process

import (
	"caselint/internal/view/diagram"
	"caselint/internal/view/layout"
	"caselint/model"
)

const (
	// maxSpan is the number of columns that a flow may span before it is cut.
	maxSpan = 24
	// deepestOpen is how many subprocesses are drawn inside one another. Deeper ones get sheets of their own.
	deepestOpen = 3
	lineLength  = 1500 // of a row of the layout
	defaultDrop = 12   // keeps the mark of a default flow off the other flows of its source
	inset       = 24   // between a pool or subprocess and its content
)

// The items of a made-up diagram that stand for no element.
type (
	tag        string   // a shape that names the far end of a cut flow
	restOfLine struct{} // the second part of that flow
)

// piece is a made-up diagram that reaches from the origin to its size.
type piece struct {
	model.Diagram
	layout.Size
}

func bounds(r layout.Rect) model.Bounds { return model.Bounds{X: r.X, Y: r.Y, Width: r.W, Height: r.H} }

func (p *piece) addShape(element *model.Element, item any, box, label layout.Rect) {
	p.Shapes = append(p.Shapes, model.DiagramShape{
		Drawn: model.Drawn{Element: element, Item: item}, HasBounds: true, Bounds: bounds(box), Label: bounds(label),
	})
}

func (p *piece) addEdge(drawn model.Drawn, line []layout.Point, label layout.Rect) {
	edge := model.DiagramEdge{Drawn: drawn, Label: bounds(label)}
	for _, point := range layout.Straighten(line) {
		edge.Waypoints = append(edge.Waypoints, model.Point(point))
	}
	p.Edges = append(p.Edges, edge)
}

// include moves the content of another piece into this one.
func (p *piece) include(inner *piece, at layout.Point) {
	for _, shape := range inner.Shapes {
		shape.Bounds, shape.Label = bounds(rect(shape.Bounds).Moved(at)), bounds(rect(shape.Label).Moved(at))
		p.Shapes = append(p.Shapes, shape)
	}
	for _, edge := range inner.Edges {
		for i, point := range edge.Waypoints {
			edge.Waypoints[i] = model.Point{X: point.X + at.X, Y: point.Y + at.Y}
		}
		edge.Label = bounds(rect(edge.Label).Moved(at))
		p.Edges = append(p.Edges, edge)
	}
}

// arrangeScope makes up the diagram of a process or subprocess.
func arrangeScope(scope *model.Scope) *model.Diagram { return &arrange(scope, 0, lineLength).Diagram }

// arranger holds the graph of one scope.
type arranger struct {
	figures []*figure
	places  map[*model.Element]int // the figure of each element; a boundary event is in its host's
	edges   []layout.Edge
	lines   []line
}

// line is a flow or an association, with the elements at its ends.
type line struct {
	model.Drawn
	from, to *model.Element
}

func arrange(scope *model.Scope, depth int, row float64) *piece {
	a := &arranger{places: map[*model.Element]int{}}
	a.addFigures(scope, depth)
	a.addLines(scope)
	for i, backward := range layout.Backward(len(a.figures), a.edges) {
		a.dock(i, backward)
	}
	lanes := newLanes(scope.Lanes)
	graph := layout.Graph{Row: row, Edges: a.edges, Lanes: lanes.count, MaxSpan: maxSpan, Tag: func(n int) layout.Size {
		return diagram.NewTag(a.figures[n].Element.Label()).Box.Size()
	}}
	for _, f := range a.figures {
		graph.Nodes = append(graph.Nodes, layout.Node{Size: f.size, Axis: f.axis(), Lane: lanes.of[f.Element]})
	}
	result := layout.Arrange(graph)

	content := &piece{Size: result.Size}
	for i, f := range a.figures {
		f.at = layout.Point{X: result.Nodes[i].X, Y: result.Nodes[i].Y}
		f.draw(content)
	}
	for i, route := range result.Routes {
		a.drawLine(content, i, route)
	}
	return lanes.frame(content, result.Lanes)
}

func (a *arranger) addFigures(scope *model.Scope, depth int) {
	add := func(f *figure) {
		a.places[f.Element] = len(a.figures)
		for _, b := range f.boundaries {
			a.places[&b.node.Element] = len(a.figures)
		}
		a.figures = append(a.figures, f)
	}
	// The start events go first, so that the main path is on top.
	for _, starts := range []bool{true, false} {
		for _, n := range scope.Nodes {
			if (n.Kind == model.StartEvent) == starts && (n.AttachedTo == nil || n.AttachedTo.Scope != scope) {
				add(nodeFigure(n, depth))
			}
		}
	}
	for _, data := range scope.Data {
		if data.Kind == model.DataObjectReference || data.Kind == model.DataStoreReference {
			add(dataFigure(data))
		} else if data.Node != nil { // an input or output, whose associations end at its node
			a.places[&data.Element] = a.places[&data.Node.Element]
		}
	}
	for _, artifact := range scope.Artifacts {
		if artifact.Kind == model.TextAnnotation {
			add(annotationFigure(artifact))
		}
	}
}

func (a *arranger) addLines(scope *model.Scope) {
	add := func(l line, edge layout.Edge) {
		var hasFrom, hasTo bool
		edge.From, hasFrom = a.places[l.from]
		edge.To, hasTo = a.places[l.to]
		if hasFrom && hasTo {
			a.edges, a.lines = append(a.edges, edge), append(a.lines, l)
		}
	}
	for _, flow := range scope.Flows {
		if flow.Source != nil && flow.Target != nil {
			block := labelBlock(flow.Name)
			edge := layout.Edge{Label: layout.Size{W: block.W, H: block.H}, Weight: 3}
			if flow.Source.Kind == model.BoundaryEvent {
				edge.Weight = 1
			}
			add(line{model.Drawn{Element: &flow.Element, Item: flow}, &flow.Source.Element, &flow.Target.Element}, edge)
		}
	}
	for _, artifact := range scope.Artifacts {
		add(line{model.Drawn{Element: &artifact.Element, Item: artifact}, artifact.Source, artifact.Target}, layout.Edge{})
	}
}

// dock chooses where a line leaves its source and meets its target.
func (a *arranger) dock(i int, backward bool) {
	edge, l := &a.edges[i], a.lines[i]
	_, isFlow := l.Item.(*model.SequenceFlow)
	edge.FromPort = a.figures[edge.From].port(l.from, isFlow, backward, true)
	if flow, _ := l.Item.(*model.SequenceFlow); isFlow && flow.IsDefault() && edge.FromPort == a.figures[edge.From].axis() {
		edge.FromPort += defaultDrop
	}
	edge.ToPort = a.figures[edge.To].port(l.to, isFlow, backward, false)
}

func (a *arranger) drawLine(p *piece, i int, route layout.Route) {
	edge, l := a.edges[i], a.lines[i]
	from, to := a.figures[edge.From], a.figures[edge.To]
	points := append(from.approach(l.from, edge.FromPort), route.Points...)
	arrival := to.approach(l.to, edge.ToPort)
	arrive := func(line []layout.Point) []layout.Point { return append(line, arrival[1], arrival[0]) }
	if route.Cut == nil {
		p.addEdge(l.Drawn, arrive(points), route.Label)
		return
	}
	p.addEdge(l.Drawn, points, route.Label)
	p.addEdge(model.Drawn{Element: l.Element, Item: restOfLine{}}, arrive(route.Cut.Points), layout.Rect{})
	p.addShape(nil, tag(to.Element.Label()), route.Cut.ToTag, layout.Rect{})
	p.addShape(nil, tag(from.Element.Label()), route.Cut.FromTag, layout.Rect{})
}
