package process

import (
	"math"

	"caselint/internal/view/layout"
	"caselint/internal/view/typeset"
	"caselint/model"
)

// figure is what the layout sees as one box: a shape with its label, its boundary events,
// and the room in which lines turn. Flows that run back pass above the shape; those of boundary events, below.
type figure struct {
	model.Drawn
	size       layout.Size
	box, label layout.Rect
	boundaries []boundary
	body       *piece
	at         layout.Point // once it is placed
}

type boundary struct {
	node       *model.FlowNode
	box, label layout.Rect
	port       float64
}

const (
	eventSize   = 36
	gatewaySize = 50
	titleRoom   = 40 // above the content of a subprocess
	// The levels of flows that leave and arrive backwards, and the room that they take above a shape.
	portBackOut, portBackIn = 1, 11
	headroom                = 28
)

// newFigure puts a shape below the headroom, and its label below that.
func newFigure(element *model.Element, item any, size layout.Size, label string) *figure {
	block := labelBlock(label)
	f := &figure{Drawn: model.Drawn{Element: element, Item: item}}
	f.size = layout.Size{W: max(size.W, block.W), H: headroom + size.H}
	f.box = layout.Rect{X: math.Floor((f.size.W - size.W) / 2), Y: headroom, W: size.W, H: size.H}
	if block.H > 0 {
		f.label = layout.Rect{X: (f.size.W - block.W) / 2, Y: f.size.H + labelGap, W: block.W, H: block.H}
		f.size.H = f.label.Bottom()
	}
	return f
}

func nodeFigure(n *model.FlowNode, depth int) *figure {
	switch {
	case n.Kind.IsEvent():
		return newFigure(&n.Element, n, layout.Size{W: eventSize, H: eventSize}, n.Name)
	case n.Kind.IsGateway():
		return newFigure(&n.Element, n, layout.Size{W: gatewaySize, H: gatewaySize}, n.Name)
	}
	font := typeset.Font{Size: nameSize}
	width := max(110, min(font.WidestWord(n.Name)+12, 200))
	size := layout.Size{W: width, H: max(70, font.Wrap(n.Name, width-6, labelLines).H+40)}
	var body *piece
	if n.Body != nil && len(n.Body.Nodes) > 0 && depth < deepestOpen {
		body = arrange(n.Body, depth+1, lineLength)
		size = layout.Size{W: max(body.W+2*inset, 160), H: body.H + titleRoom + inset}
	}
	size.W = max(size.W, float64(len(n.Boundaries))*(eventSize+8)+inset)
	f := newFigure(&n.Element, n, size, "")
	f.body = body
	f.attach(n)
	return f
}

// attach sets the boundary events on the lower side, from the right. The flow of each turns below that of the one before.
func (f *figure) attach(n *model.FlowNode) {
	x := f.box.Right() - eventSize - 8
	for _, event := range n.Boundaries {
		if event.Scope != n.Scope {
			continue
		}
		block := labelBlock(event.Name)
		b := boundary{node: event, box: layout.Rect{X: x, Y: f.box.Bottom() - eventSize/2, W: eventSize, H: eventSize}}
		top := max(f.size.H, b.box.Bottom()) + 2
		b.label = layout.Rect{X: b.box.Centre().X + 6, Y: top, W: block.W, H: block.H}
		b.port = top + max(block.H+2, 12)
		f.size = layout.Size{W: max(f.size.W, b.label.Right()), H: b.port + 1}
		f.boundaries, x = append(f.boundaries, b), x-eventSize-8
	}
}

func dataFigure(data *model.DataElement) *figure {
	name := data.Name
	if name == "" && data.Refers != nil {
		name = data.Refers.Name
	}
	if data.Kind == model.DataStoreReference {
		return newFigure(&data.Element, data, layout.Size{W: 50, H: 50}, name)
	}
	return newFigure(&data.Element, data, layout.Size{W: 36, H: 50}, name)
}

func annotationFigure(artifact *model.Artifact) *figure {
	block := typeset.Font{Size: labelSize}.Wrap(artifact.Name, 150, labelLines)
	return newFigure(&artifact.Element, artifact, layout.Size{W: block.W + 12, H: block.H + 12}, "")
}

func (f *figure) axis() float64 { return math.Floor(f.box.Centre().Y) }

func (f *figure) boundary(element *model.Element) *boundary {
	for i := range f.boundaries {
		if &f.boundaries[i].node.Element == element {
			return &f.boundaries[i]
		}
	}
	return nil
}

// port returns the level at which a line of one of the figure's elements crosses its side.
func (f *figure) port(element *model.Element, isFlow, backward, leaves bool) float64 {
	_, isNode := f.Item.(*model.FlowNode)
	switch b := f.boundary(element); {
	case b != nil:
		return b.port
	case backward && leaves:
		return portBackOut
	case backward:
		return portBackIn
	case !isFlow && isNode:
		return f.axis() + math.Floor(min(f.box.H/3, 20))
	default:
		return f.axis()
	}
}

// approach returns the two points by which a line gets from inside an element to the level of its port.
func (f *figure) approach(element *model.Element, port float64) []layout.Point {
	inside := f.box.Centre()
	switch b := f.boundary(element); {
	case b != nil:
		inside = b.box.Centre()
	case port == portBackOut && f.box.W > gatewaySize:
		inside.X -= 12
	case port == portBackIn && f.box.W > gatewaySize:
		inside.X += 12
	case port > headroom:
		inside.Y = port
	}
	points := []layout.Point{inside, {X: inside.X, Y: port}}
	layout.Move(points, f.at)
	return points
}

func (f *figure) draw(p *piece) {
	p.addShape(f.Element, f.Item, f.box.Moved(f.at), f.label.Moved(f.at))
	if f.body != nil {
		p.include(f.body, layout.Point{X: f.at.X + f.box.X + inset, Y: f.at.Y + f.box.Y + titleRoom})
	}
	for _, b := range f.boundaries {
		p.addShape(&b.node.Element, b.node, b.box.Moved(f.at), b.label.Moved(f.at))
	}
}
