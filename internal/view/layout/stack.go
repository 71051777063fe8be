package layout

import (
	"cmp"
	"math"
	"slices"
)

// block is a run of cells that are joined by straight segments, and so move up and down together.
type block struct {
	cells   []*cell
	y       float64
	waiting int // cells whose upper neighbour has no place yet
}

// stack gives every cell its y. It is Brandes and Köpf's method with ports and one alignment:
// straighten what can be straight, push it all up, then let each block settle near its neighbours.
func (p *part) stack() {
	blocks := p.topDown(p.align())
	for _, b := range blocks {
		ceiling, _ := p.room(b)
		b.moveTo(max(ceiling, -b.cells[0].Axis))
	}
	for range 2 {
		for _, b := range slices.Backward(blocks) {
			p.settle(b)
		}
		for _, b := range blocks {
			p.settle(b)
		}
	}
	p.stackLanes()
}

func (p *part) align() []*block {
	var blocks []*block
	for i, column := range p.columns {
		for _, c := range column {
			if c.block == nil {
				c.block = &block{}
				blocks = append(blocks, c.block)
			}
			c.block.cells = append(c.block.cells, c)
		}
		if i+1 < len(p.columns) {
			for _, s := range straightest(p.between(i), len(p.columns[i+1])) {
				s.right.block, s.right.offset = s.left.block, s.left.offset+s.left.port-s.right.port
			}
		}
	}
	return blocks
}

// straightest picks the heaviest set of segments that neither cross nor share a cell:
// an increasing subsequence, found with a Fenwick tree over the places on the right.
func straightest(segments []*segment, places int) []*segment {
	type choice struct {
		segment *segment
		worth   float64
		before  *choice
	}
	tree := make([]*choice, places+1)
	bestAbove := func(place int) *choice {
		best := &choice{}
		for ; place > 0; place &= place - 1 {
			if c := tree[place]; c != nil && c.worth > best.worth {
				best = c
			}
		}
		return best
	}
	slices.SortFunc(segments, func(a, b *segment) int {
		return cmp.Or(a.left.place-b.left.place, b.right.place-a.right.place)
	})
	for _, s := range segments {
		if s.left.Lane != s.right.Lane {
			continue
		}
		before := bestAbove(s.right.place)
		next := &choice{s, before.worth + s.worth(), before}
		for at := s.right.place + 1; at <= places; at += at & -at {
			if tree[at] == nil || tree[at].worth < next.worth {
				tree[at] = next
			}
		}
	}
	var picked []*segment
	for c := bestAbove(places); c.segment != nil; c = c.before {
		picked = append(picked, c.segment)
	}
	return picked
}

// worth is how much it matters that a segment is straight. Of equals, the upper one matters more.
func (s *segment) worth() float64 {
	worth := float64(1+s.weight) + 0.5/float64(1+s.left.place+s.right.place)
	if !s.left.solid && !s.right.solid {
		worth += 8
	}
	return worth
}

// topDown orders the blocks so that each follows those above it.
func (p *part) topDown(blocks []*block) []*block {
	ordered := make([]*block, 0, len(blocks))
	for _, b := range blocks {
		for _, c := range b.cells {
			if p.neighbour(c, -1) != nil {
				b.waiting++
			}
		}
		if b.waiting == 0 {
			ordered = append(ordered, b)
		}
	}
	for i := 0; i < len(ordered); i++ {
		for _, c := range ordered[i].cells {
			if below := p.neighbour(c, 1); below != nil {
				if below.block.waiting--; below.block.waiting == 0 {
					ordered = append(ordered, below.block)
				}
			}
		}
	}
	return ordered
}

// neighbour returns the cell above (-1) or below (1) in the same lane, or nil.
func (p *part) neighbour(c *cell, step int) *cell {
	column := p.columns[c.column]
	if at := c.place + step; at >= 0 && at < len(column) && column[at].Lane == c.Lane {
		return column[at]
	}
	return nil
}

func gap(a, b *cell) float64 {
	if a.solid && b.solid {
		return nodeGap
	}
	if a.solid || b.solid {
		return (nodeGap + lineGap) / 2
	}
	return lineGap
}

// room returns the least and the greatest y that the block's neighbours leave it.
func (p *part) room(b *block) (ceiling, floor float64) {
	ceiling, floor = math.Inf(-1), math.Inf(1)
	for _, c := range b.cells {
		if above := p.neighbour(c, -1); above != nil {
			ceiling = max(ceiling, above.y+above.H+gap(above, c)-c.offset)
		}
		if below := p.neighbour(c, 1); below != nil {
			floor = min(floor, below.y-gap(c, below)-c.H-c.offset)
		}
	}
	return ceiling, floor
}

func (b *block) moveTo(y float64) {
	b.y = y
	for _, c := range b.cells {
		c.y = y + c.offset
	}
}

// settle moves a block towards the median of the levels at which its other edges would be straight.
func (p *part) settle(b *block) {
	var wishes []float64
	for _, c := range b.cells {
		for _, side := range [][]*segment{c.in, c.out} {
			for _, s := range side {
				if far := s.far(c); far.block != b && far.Lane == c.Lane {
					wishes = append(wishes, b.y+far.level()-s.near(c).level())
				}
			}
		}
	}
	if len(wishes) > 0 {
		slices.Sort(wishes)
		ceiling, floor := p.room(b)
		b.moveTo(max(ceiling, min(floor, wishes[(len(wishes)-1)/2])))
	}
}

// emptyLane is the least height of a lane.
const emptyLane = 100

// stackLanes puts the lanes, each laid out by itself, below one another.
func (p *part) stackLanes() {
	extents := make([]Rect, max(1, p.graph.Lanes))
	for _, column := range p.columns {
		for _, c := range column {
			extents[c.Lane] = extents[c.Lane].Union(Rect{0, c.y, 1, c.H})
		}
	}
	shifts := make([]float64, len(extents))
	for lane, extent := range extents {
		height := extent.H
		if p.graph.Lanes > 0 {
			height = max(emptyLane, height+2*lanePadding)
			p.laneHeights = append(p.laneHeights, height)
		}
		shifts[lane] = p.height + math.Floor((height-extent.H)/2) - extent.Y
		p.height += height
	}
	for _, column := range p.columns {
		for _, c := range column {
			c.y += shifts[c.Lane]
		}
	}
}
