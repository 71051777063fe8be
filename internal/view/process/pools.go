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
	poolGap       = 70
	narrowestPool = 400
	blackBoxSize  = 60
	poolLength    = 4000 // a pool wraps late, as its message flows would cross the other rows
)

// arrangePools makes up the diagram of a whole file: its pools and other processes, below one another.
func arrangePools(defs *model.Definitions) *model.Diagram {
	all := &piece{Size: layout.Size{W: narrowestPool}}
	contents := make([]*piece, len(defs.Pools))
	for i, pool := range defs.Pools {
		contents[i] = poolContent(pool)
		all.W = max(all.W, bandWidth+contents[i].W)
	}
	for i, content := range contents {
		for j := range content.Shapes {
			shape := &content.Shapes[j]
			if _, isLane := shape.Item.(*model.Lane); isLane && rect(shape.Bounds).Right() == content.W {
				shape.Bounds.Width = all.W - bandWidth - shape.Bounds.X
			}
		}
		all.addShape(&defs.Pools[i].Element, defs.Pools[i], layout.Rect{Y: all.H, W: all.W, H: content.H}, layout.Rect{})
		all.include(content, layout.Point{X: bandWidth, Y: all.H})
		all.H += content.H + poolGap
	}
	for _, process := range defs.Processes {
		if process.Pool == nil && len(process.Nodes) > 0 {
			content := arrange(process, 0, lineLength)
			all.include(content, layout.Point{Y: all.H})
			all.H += content.H + poolGap
		}
	}
	addMessageFlows(all, defs.MessageFlows)
	return &all.Diagram
}

// poolContent lays out what is right of a pool's name.
func poolContent(pool *model.Pool) *piece {
	if pool.Process == nil || pool.Process.Pool != pool {
		return &piece{Size: layout.Size{H: blackBoxSize}}
	}
	content := arrange(pool.Process, 0, poolLength)
	if len(pool.Process.Lanes) > 0 {
		return content
	}
	padded := &piece{Size: layout.Size{W: content.W + 2*inset, H: max(blackBoxSize, content.H+2*inset)}}
	padded.include(content, layout.Point{X: inset, Y: inset})
	return padded
}
