// Package plan draws a case plan. A plan has no lines of its own: they are read off its rules.
package plan

import (
	"caselint/internal/view/diagram"
	"caselint/internal/view/layout"
	"caselint/internal/view/typeset"
	"caselint/model"
)

const (
	maxSpan    = 9    // the number of columns that a line may span before it is cut
	lineLength = 1100 // about as wide as the page shows at full size
)

// The weights of lines. The path on which all goes well is the heaviest, and so runs straight along the top.
const (
	weightAside = iota
	weightForward
	weightMain = 4
)

// drawing is the graph of a plan. The first nodes are its stages, in order.
type drawing struct {
	*model.Plan
	diagram *diagram.Diagram
	nodes   []node
	links   []link

	start, selection int                       // nodes, or model.None until they are needed
	onLine           map[*model.Condition]bool // the ends of stages that a line shows; cards list the others
	lastRequired     []int                     // see finalStages
}

// node is a shape at the origin, with those inside it.
type node struct {
	shapes []*diagram.Shape
	layout.Node
}

type link struct {
	from, to    int
	kind        diagram.EdgeKind
	label       []string
	weight      int
	rule        *model.Condition // whose firing takes the line
	alternative int              // the number of that rule's group
}

// Draw lays a plan out on one sheet.
func Draw(p *model.Plan) *diagram.Diagram {
	d := &drawing{
		Plan: p, diagram: &diagram.Diagram{Title: p.Label(), ByDefault: map[diagram.Key][]diagram.Key{}}, nodes: make([]node, len(p.Stages)),
		start: model.None, selection: model.None, onLine: map[*model.Condition]bool{},
	}
	d.linkAll()
	for i := range p.Stages {
		d.nodes[i] = d.card(i)
	}
	d.diagram.Sheets = []*diagram.Sheet{d.arrange()}
	return d.diagram
}

func (d *drawing) tag(n int) *diagram.Shape { return diagram.NewTag(d.nodes[n].shapes[0].Name) }

func (d *drawing) arrange() *diagram.Sheet {
	graph := layout.Graph{Row: lineLength, MaxSpan: maxSpan, Tag: func(n int) layout.Size { return d.tag(n).Box.Size() }}
	for _, n := range d.nodes {
		graph.Nodes = append(graph.Nodes, n.Node)
	}
	labels := make([]typeset.Block, len(d.links))
	for i, l := range d.links {
		labels[i] = labelBlock(l.label)
		graph.Edges = append(graph.Edges, layout.Edge{From: l.from, To: l.to, Weight: l.weight, Label: layout.Size{W: labels[i].W, H: labels[i].H}})
	}
	result := layout.Arrange(graph)

	sheet := &diagram.Sheet{Title: d.diagram.Title}
	place := func(box layout.Rect, shapes ...*diagram.Shape) {
		for _, shape := range shapes {
			shape.Move(layout.Point{X: box.X, Y: box.Y})
		}
		sheet.Shapes = append(sheet.Shapes, shapes...)
	}
	for i, n := range d.nodes {
		place(result.Nodes[i], n.shapes...)
	}
	for i, route := range result.Routes {
		edge := d.edge(d.links[i])
		edge.Lines = [][]layout.Point{route.Points}
		if labels[i].H > 0 {
			edge.Texts = []diagram.Text{diagram.TextIn(labels[i], route.Label)}
		}
		if route.Cut != nil {
			edge.Lines = append(edge.Lines, route.Cut.Points)
			place(route.Cut.ToTag, d.tag(d.links[i].to))
			place(route.Cut.FromTag, d.tag(d.links[i].from))
		}
		sheet.Edges = append(sheet.Edges, edge)
	}
	return sheet
}

func (d *drawing) edge(l link) *diagram.Edge {
	edge := &diagram.Edge{Kind: l.kind, Name: sentence(l.label...), From: d.nodes[l.from].shapes[0], To: d.nodes[l.to].shapes[0], Head: diagram.Arrow}
	if l.kind == diagram.Interrupt {
		edge.Head = diagram.DoubleArrow
	}
	span := l.rule.Span
	if l.rule.Implicit { // its span is its owner's
		span = model.Span{}
	}
	edge.Key = d.diagram.Add(edge.From.Name+" → "+edge.To.Name, span)
	edge.Alternative = l.alternative
	var entered diagram.Key
	if edge.To.Kind == diagram.Ending {
		edge.To.Key = edge.Key
	} else {
		entered = edge.To.Key
	}
	if l.rule.Implicit {
		d.diagram.ByDefault[entered] = append(d.diagram.ByDefault[entered], edge.Key)
		if entered != 0 { // each is a rule of its own
			edge.Alternative = int(edge.Key)
		}
	}
	return edge
}

func labelBlock(parts []string) typeset.Block {
	const narrow, wide, fewLines, mostLines = 132, 200, 2, 8
	font, width := typeset.Font{Size: 11}, float64(narrow)
	for _, part := range parts {
		width = max(width, min(wide, max(font.WidestWord(part)+font.Width("if  "), font.Width(part)/fewLines)))
	}
	var block typeset.Block
	for _, part := range parts {
		block.Append(font.Wrap(part, width, mostLines))
	}
	return block
}
