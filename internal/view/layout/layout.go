// Package layout arranges a directed graph in columns from left to right, with edges at right angles.
// It knows sizes, not notations. Sizes in whole pixels give places in whole pixels.
// docs/diagrams.md describes the steps.
package layout

import "math"

// Node is a box to place.
type Node struct {
	Size
	Axis   float64 // how far below its top edges meet it
	Spread float64 // how far below Axis they may fan out; with 0 they share one point
	Lane   int     // less than Graph.Lanes, if there are lanes
}

// Edge joins two nodes. It leaves on the right and arrives on the left, unless [Backward] says that it runs back.
type Edge struct {
	From, To int
	Label    Size
	// Weight is how much the edge wants to run forwards, straight and on top.
	Weight int
	// FromPort and ToPort, if not 0, stand in for the Axis of the node at that end.
	FromPort, ToPort float64
}

// Graph is what [Arrange] takes.
type Graph struct {
	Nodes []Node
	Edges []Edge
	// Lanes is the number of horizontal bands that the nodes keep to, or 0.
	Lanes int
	// MaxSpan is the number of columns that an edge may span. A longer one, like one from a node
	// to itself, is cut, and each part ends at a tag. That bounds the work for each edge.
	MaxSpan int
	// Row is the width up to which a chain is not wrapped. A large graph gets wider rows, to keep the shape of a screen.
	Row float64
	// Tag gives the size of a tag that names a node.
	Tag func(node int) Size
}

// Route is the way of an edge.
type Route struct {
	Points []Point
	Label  Rect
	Cut    *Cut
}

// Cut is the rest of an edge whose [Route.Points] end at a tag.
type Cut struct {
	ToTag   Rect    // names the target
	FromTag Rect    // names the source
	Points  []Point // from FromTag to the target
}

// Result has a box for each node and a route for each edge, all between the origin and Size.
type Result struct {
	Size
	Nodes  []Rect
	Routes []Route
	Lanes  []float64 // the height of each lane
}

// Distances, in pixels.
const (
	nodeGap      = 26 // between boxes in a column
	lineGap      = 12 // between a line and its neighbour in a column
	trackGap     = 10 // between upright lines
	channelWidth = 16 // the least between a column of nodes and one of labels
	lanePadding  = 22
	partGap      = 44 // between rows, and between unconnected parts
)

// Arrange lays a graph out. No two boxes, labels or tags overlap, and no edge runs through one.
func Arrange(g Graph) Result {
	d := newDrawing(g)
	if g.Lanes > 0 {
		whole := newPart(d, indices(len(d.nodes)), indices(len(d.edges)))
		whole.place()
		return d.result(Size{whole.width, whole.height}, whole.laneHeights)
	}
	parts := d.parts()
	area := 0.0
	for _, p := range parts {
		p.place()
		area += (p.width + partGap) * (p.height + partGap)
	}
	limit := max(g.Row, math.Sqrt(area*pageShape))
	for _, p := range parts {
		p.wrap(limit)
	}
	return d.result(pack(parts, limit), nil)
}

// pageShape is the width of a screen over its height.
const pageShape = 1.7

// pack puts the parts on shelves, in order.
func pack(parts []*part, limit float64) Size {
	var size Size
	var at Point
	for _, p := range parts {
		if at.X > 0 && at.X+p.width > max(limit, size.W) {
			at = Point{0, size.H + partGap}
		}
		p.move(at)
		size = Size{max(size.W, at.X+p.width), max(size.H, at.Y+p.height)}
		at.X += p.width + partGap
	}
	return size
}

func indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}
