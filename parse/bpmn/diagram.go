package bpmn

import (
	"math"
	"strconv"
	"strings"

	"caselint/model"
	"caselint/parse/xmlread"
)

func (p *parser) diagram() {
	var element model.Element
	var planes []*model.Diagram
	p.identify(&element)
	for depth := p.Depth(); p.child(&element, depth); {
		if p.nameIn(nsDiagram) == "BPMNPlane" {
			planes = append(planes, p.plane())
		}
	}
	for i, d := range planes {
		d.Element, d.Replaced = element, i < len(planes)-1
	}
}

func (p *parser) plane() *model.Diagram {
	d := new(model.Diagram)
	p.defs.Diagrams = append(p.defs.Diagrams, d)
	if len(p.defs.Diagrams) == 1 { // which most often shows everything
		d.Shapes = make([]model.DiagramShape, 0, len(p.defs.Nodes)+2*len(p.defs.Pools)+len(p.defs.Data))
		d.Edges = make([]model.DiagramEdge, 0, len(p.defs.Flows)+len(p.defs.MessageFlows)+len(p.defs.Artifacts))
	}
	p.drawn("diagram", func(drawn model.Drawn) { d.Of = drawn.Element })
	for depth := p.Depth(); p.Child(depth); {
		ref := p.Attr("bpmnElement")
		// Diagrams follow the model in nearly every file, so most references can be resolved at once.
		found, known := p.ids[ref.Text]
		drawn := model.Drawn{Element: found.Element, Item: found.Item}
		switch p.nameIn(nsDiagram) {
		case "BPMNShape":
			if index := len(d.Shapes); !known {
				p.drawn("shape", func(drawn model.Drawn) { d.Shapes[index].Drawn = drawn })
			}
			d.Shapes = append(d.Shapes, p.shape(drawn))
		case "BPMNEdge":
			if index := len(d.Edges); !known {
				p.drawn("edge", func(drawn model.Drawn) { d.Edges[index].Drawn = drawn })
			}
			d.Edges = append(d.Edges, p.edge(drawn))
		}
	}
	return d
}

// drawn resolves the current tag's bpmnElement once all ids are known.
func (p *parser) drawn(holder string, set func(model.Drawn)) {
	ref := p.Attr("bpmnElement")
	p.later(func() {
		found := p.findDrawn(ref, holder)
		set(model.Drawn{Element: found.Element, Item: found.Item, Prefixed: found.Element != nil && found.Element.ID != ref.Trimmed().Text})
	})
}

func (p *parser) shape(drawn model.Drawn) model.DiagramShape {
	shape := model.DiagramShape{
		Drawn: drawn, Expanded: p.flag("isExpanded", false), Vertical: !p.flag("isHorizontal", true),
		MarkerVisible: p.flag("isMarkerVisible", false),
	}
	start := p.Start()
	for depth := p.Depth(); p.Child(depth); {
		switch p.Local {
		case "Bounds":
			shape.Bounds, shape.HasBounds = p.bounds()
		case "BPMNLabel":
			shape.Label = p.label()
		}
	}
	shape.Span = p.SpanFrom(start)
	return shape
}

func (p *parser) edge(drawn model.Drawn) model.DiagramEdge {
	edge, start := model.DiagramEdge{Drawn: drawn}, p.Start()
	p.line = p.line[:0]
	for depth := p.Depth(); p.Child(depth); {
		switch p.Local {
		case "waypoint":
			x, _ := coordinate(p.Attr("x"))
			y, _ := coordinate(p.Attr("y"))
			p.line = append(p.line, model.Point{X: x, Y: y})
		case "BPMNLabel":
			edge.Label = p.label()
		}
	}
	edge.Waypoints = p.points.take(len(p.line))
	copy(edge.Waypoints, p.line)
	edge.Span = p.SpanFrom(start)
	return edge
}

func (p *parser) label() (bounds model.Bounds) {
	for depth := p.Depth(); p.Child(depth); {
		if p.Local == "Bounds" {
			bounds, _ = p.bounds()
		}
	}
	return bounds
}

// bounds reads a rectangle, and reports whether it has a size. A missing position is 0.
func (p *parser) bounds() (model.Bounds, bool) {
	x, _ := coordinate(p.Attr("x"))
	y, _ := coordinate(p.Attr("y"))
	width, hasWidth := coordinate(p.Attr("width"))
	height, hasHeight := coordinate(p.Attr("height"))
	return model.Bounds{X: x, Y: y, Width: width, Height: height}, hasWidth && hasHeight
}

// coordinate reads a number of a drawing. Most are small whole numbers, for which ParseFloat is slow.
func coordinate(value xmlread.Value) (float64, bool) {
	const mostDigits = 9
	digits, whole := strings.TrimSuffix(value.Text, ".0"), 0
	for i := range len(digits) {
		if digit := digits[i] - '0'; digit <= 9 && i < mostDigits {
			whole = whole*10 + int(digit)
		} else {
			return finite(strings.TrimSpace(value.Text))
		}
	}
	return float64(whole), digits != ""
}

func finite(text string) (float64, bool) {
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsInf(number, 0) || math.IsNaN(number) {
		return 0, false
	}
	return number, true
}
