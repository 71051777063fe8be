package process

import (
	"caselint/internal/view/layout"
	"caselint/model"
)

// lanes numbers the innermost lanes of a scope from the top.
type lanes struct {
	outermost    []*model.Lane
	of           map[*model.Element]int // the lane of each node
	count, depth int
}

func newLanes(outermost []*model.Lane) *lanes {
	l := &lanes{outermost: outermost, of: map[*model.Element]int{}}
	var number func([]*model.Lane, int)
	number = func(level []*model.Lane, depth int) {
		for _, lane := range level {
			for _, n := range lane.Nodes {
				l.of[&n.Element] = l.count
			}
			if number(lane.Lanes, depth+1); len(lane.Lanes) == 0 {
				l.count, l.depth = l.count+1, max(l.depth, depth)
			}
		}
	}
	number(outermost, 1)
	return l
}

// frame draws the lanes around content that was laid out in them.
func (l *lanes) frame(content *piece, heights []float64) *piece {
	if l.count == 0 {
		return content
	}
	left := float64(l.depth)*bandWidth + inset
	framed := &piece{Size: layout.Size{W: left + content.W + inset, H: content.H}}
	var draw func(level []*model.Lane, x, y float64) float64
	draw = func(level []*model.Lane, x, y float64) float64 {
		for _, lane := range level {
			bottom := draw(lane.Lanes, x+bandWidth, y)
			if len(lane.Lanes) == 0 {
				bottom, heights = y+heights[0], heights[1:]
			}
			framed.addShape(&lane.Element, lane, layout.Rect{X: x, Y: y, W: framed.W - x, H: bottom - y}, layout.Rect{})
			y = bottom
		}
		return y
	}
	draw(l.outermost, 0, 0)
	framed.include(content, layout.Point{X: left})
	return framed
}

const (
	poolGap      = 70
	blackBoxSize = 60
	poolLength   = 4000 // a pool wraps late, as its message flows would cross the other rows
)

// arrangePools makes up the diagram of a whole file: its pools and other processes, below one another.
func arrangePools(defs *model.Definitions) *model.Diagram {
	all := &piece{Size: layout.Size{W: 400}}
	for _, pool := range defs.Pools {
		height := float64(blackBoxSize)
		if process := pool.Process; process != nil && process.Pool == pool {
			margin := float64(inset)
			if len(process.Lanes) > 0 {
				margin = 0
			}
			content := arrange(process, 0, poolLength)
			all.include(content, layout.Point{X: bandWidth + margin, Y: all.H + margin})
			all.W, height = max(all.W, bandWidth+content.W+2*margin), max(height, content.H+2*margin)
		}
		all.addShape(&pool.Element, pool, layout.Rect{Y: all.H, H: height}, layout.Rect{})
		all.H += height + poolGap
	}
	boxes := map[*model.Element]layout.Rect{}
	for i := range all.Shapes {
		shape := &all.Shapes[i]
		if _, isPool := shape.Item.(*model.Pool); isPool {
			shape.Bounds.Width = all.W
		}
	}
	for _, process := range defs.Processes {
		if process.Pool == nil && len(process.Nodes) > 0 {
			content := arrange(process, 0, lineLength)
			all.include(content, layout.Point{Y: all.H})
			all.H += content.H + poolGap
		}
	}
	for _, shape := range all.Shapes {
		if shape.Element != nil {
			boxes[shape.Element] = rect(shape.Bounds)
		}
	}
	for i, flow := range defs.MessageFlows {
		if line := messageLine(flow, boxes, i); line != nil {
			all.addEdge(model.Drawn{Element: &flow.Element, Item: flow}, line, layout.Rect{})
		}
	}
	return &all.Diagram
}

// messageLine runs up or down from the sender, and along the gap beside its pool.
func messageLine(flow *model.MessageFlow, boxes map[*model.Element]layout.Rect, number int) []layout.Point {
	source, hasSource := boxes[endElement(flow.Source)]
	target, hasTarget := boxes[endElement(flow.Target)]
	if !hasSource || !hasTarget {
		return nil
	}
	from, to := source.Centre(), target.Centre()
	side, pool := 1.0, source
	if to.Y < from.Y {
		side = -1
	}
	if flow.Source.Pool != nil {
		pool = boxes[&flow.Source.Pool.Element]
	}
	// A message and its answer must not share a line.
	from.X, to.X = from.X-8*side, to.X-8*side
	if flow.Source.Node == nil {
		from.X = to.X
	} else if flow.Target.Node == nil {
		to.X = from.X
	}
	y := pool.Centre().Y + side*(pool.H/2+15+float64(number%5)*10)
	return []layout.Point{from, {X: from.X, Y: y}, {X: to.X, Y: y}, to}
}
