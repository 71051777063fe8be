package layout

import (
	"math"
	"slices"
)

// drawing is the graph with its long edges cut. Tags are nodes, and the second halves
// of cut edges are edges; both follow those of the graph.
type drawing struct {
	graph  Graph
	nodes  []Node
	edges  []Edge
	ranks  []int
	halves map[int]int // a cut edge's second half

	boxes  []Rect
	routes []Route
}

func newDrawing(g Graph) *drawing {
	d := &drawing{graph: g, nodes: slices.Clone(g.Nodes), edges: slices.Clone(g.Edges), halves: map[int]int{}}
	d.ranks = rank(len(g.Nodes), g.Edges)
	for i, e := range g.Edges {
		if span := d.ranks[e.To] - d.ranks[e.From]; span == 0 || max(span, -span) > g.MaxSpan {
			d.cut(i, span < 0)
		}
	}
	d.boxes, d.routes = make([]Rect, len(d.nodes)), make([]Route, len(d.edges))
	return d
}

func (d *drawing) cut(i int, backward bool) {
	e := d.edges[i]
	step := 1
	if backward {
		step = -1
	}
	tag := func(names, beside, step int) int {
		size := d.graph.Tag(names)
		d.nodes = append(d.nodes, Node{Size: size, Axis: math.Floor(size.H / 2), Lane: d.nodes[beside].Lane})
		d.ranks = append(d.ranks, d.ranks[beside]+step)
		return len(d.nodes) - 1
	}
	d.edges[i] = Edge{From: e.From, To: tag(e.To, e.From, step), Label: e.Label, FromPort: e.FromPort}
	d.halves[i] = len(d.edges)
	d.edges = append(d.edges, Edge{From: tag(e.From, e.To, -step), To: e.To, ToPort: e.ToPort})
}

// parts splits the drawing into its connected parts, in the order of their first nodes.
func (d *drawing) parts() []*part {
	leader := indices(len(d.nodes))
	find := func(n int) int {
		for leader[n] != n {
			leader[n] = leader[leader[n]]
			n = leader[n]
		}
		return n
	}
	for _, e := range d.edges {
		a, b := find(e.From), find(e.To)
		leader[max(a, b)] = min(a, b)
	}
	nodes, edges := make([][]int, len(d.nodes)), make([][]int, len(d.nodes))
	for n := range d.nodes {
		nodes[find(n)] = append(nodes[find(n)], n)
	}
	for i, e := range d.edges {
		edges[find(e.From)] = append(edges[find(e.From)], i)
	}
	var parts []*part
	for n := range nodes {
		if len(nodes[n]) > 0 {
			parts = append(parts, newPart(d, nodes[n], edges[n]))
		}
	}
	return parts
}

func (d *drawing) result(size Size, lanes []float64) Result {
	for i := range d.routes {
		d.routes[i].Points = Straighten(d.routes[i].Points)
		if e := d.edges[i]; d.ranks[e.From] > d.ranks[e.To] {
			slices.Reverse(d.routes[i].Points)
		}
	}
	for first, second := range d.halves {
		d.routes[first].Cut = &Cut{
			ToTag: d.boxes[d.edges[first].To], FromTag: d.boxes[d.edges[second].From], Points: d.routes[second].Points,
		}
	}
	return Result{Size: size, Nodes: d.boxes[:len(d.graph.Nodes)], Routes: d.routes[:len(d.graph.Edges)], Lanes: lanes}
}
