package process

import (
	"math"
	"slices"

	"caselint/internal/view/layout"
	"caselint/model"
)

const (
	sidestep      = 12 // the step by which a message flow looks for a free way past other shapes
	mostSidesteps = 24 // to each side
)

// messageRouter draws message flows into a made-up diagram: up or down to the gap beside the sender's pool, and along it.
type messageRouter struct {
	boxes map[*model.Element]layout.Rect
	taken obstacles
}

func addMessageFlows(all *piece, flows []*model.MessageFlow) {
	if len(flows) == 0 {
		return
	}
	r := messageRouter{map[*model.Element]layout.Rect{}, obstacles{}}
	for _, shape := range all.Shapes {
		if shape.Element != nil {
			r.boxes[shape.Element] = rect(shape.Bounds)
		}
		switch shape.Item.(type) {
		case *model.Pool, *model.Lane:
		default:
			r.taken.add(rect(shape.Bounds).Grown(labelGap), coverShape)
			r.taken.add(rect(shape.Label), coverShape)
		}
	}
	for _, edge := range all.Edges {
		r.taken.add(rect(edge.Label), coverShape)
		for i := 1; i < len(edge.Waypoints); i++ {
			r.avoid(layout.Point(edge.Waypoints[i-1]), layout.Point(edge.Waypoints[i]))
		}
	}
	for i, flow := range flows {
		if line := r.route(flow, i); line != nil {
			all.addEdge(model.Drawn{Element: &flow.Element, Item: flow}, line, layout.Rect{})
		}
	}
}

// avoid keeps later message flows from running along an upright piece of a line.
func (r *messageRouter) avoid(from, to layout.Point) {
	if from.X == to.X {
		r.taken.add(layout.Around(from, to).Grown(labelGap), coverShape)
	}
}

func (r *messageRouter) route(flow *model.MessageFlow, number int) []layout.Point {
	source, hasSource := r.boxes[endElement(flow.Source)]
	target, hasTarget := r.boxes[endElement(flow.Target)]
	if !hasSource || !hasTarget {
		return nil
	}
	down, pool := math.Copysign(1, target.Centre().Y-source.Centre().Y), source
	if flow.Source.Pool != nil {
		pool = r.boxes[&flow.Source.Pool.Element]
	}
	gap := pool.Centre().Y + down*(pool.H+poolGap)/2 + float64(number%5-2)*10
	// Each direction keeps to its own side of the middle, so that a message and its answer share no line.
	leg := func(end model.MessageEnd, box layout.Rect, down, x float64) []layout.Point {
		if end.Node == nil {
			return []layout.Point{{X: x, Y: box.Centre().Y}, {X: x, Y: gap}}
		}
		return r.wayOut(layout.Point{X: x, Y: box.Centre().Y}, box.Centre().Y+down*(box.H/2+sidestep+labelGap), gap)
	}
	var first, second []layout.Point
	if flow.Source.Node == nil {
		second = leg(flow.Target, target, -down, target.Centre().X-8*down)
		first = leg(flow.Source, source, down, second[len(second)-1].X)
	} else {
		first = leg(flow.Source, source, down, source.Centre().X-8*down)
		x := target.Centre().X - 8*down
		if flow.Target.Node == nil {
			x = first[len(first)-1].X
		}
		second = leg(flow.Target, target, -down, x)
	}
	slices.Reverse(second)
	return append(first, second...)
}

// wayOut leads from inside a node to the level of the gap, stepping aside at the level turn if shapes are in the way.
func (r *messageRouter) wayOut(inside layout.Point, turn, gap float64) []layout.Point {
	var best []layout.Point
	least := math.Inf(1)
	for step := 0; step <= 2*mostSidesteps && least > 0; step++ {
		aside := float64((step + 1) / 2 * sidestep)
		x := inside.X + aside*float64(step%2*2-1)
		line := []layout.Point{inside, {X: inside.X, Y: turn}, {X: x, Y: turn}, {X: x, Y: gap}}
		cost := aside/4 + r.taken.cost(layout.Around(line[1], line[2])) + r.taken.cost(layout.Around(line[2], line[3]))
		if cost < least && x > bandWidth {
			best, least = line, cost
		}
	}
	if best == nil {
		return []layout.Point{inside, {X: inside.X, Y: gap}}
	}
	r.avoid(best[2], best[3])
	return best
}
