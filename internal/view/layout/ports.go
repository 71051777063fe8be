package layout

import (
	"cmp"
	"math"
	"slices"
)

// sides yields the edges at each side of each node that lets them fan out.
func (p *part) sides(yield func(*cell, []*segment) bool) {
	for _, n := range p.members {
		if c := p.cells[n]; c.Spread > 0 && (!yield(c, c.in) || !yield(c, c.out)) {
			return
		}
	}
}

// fanOut gives each edge at a side its own port, as far from the one before as their labels need, if there is room.
func (p *part) fanOut() {
	for c, side := range p.sides {
		slices.SortStableFunc(side, func(a, b *segment) int { return cmp.Compare(a.far(c).place, b.far(c).place) })
		drops := make([]float64, len(side))
		for i := 1; i < len(side); i++ {
			drops[i] = drops[i-1] + side[i].far(c).H + lineGap
		}
		for i, s := range side {
			if drops[len(side)-1] > c.Spread {
				drops[i] = math.Floor(c.Spread * float64(i) / float64(len(side)-1))
			}
			s.near(c).port = c.Axis + drops[i]
		}
	}
}

// snapPorts slides a port to the level of its edge wherever that saves two bends.
func (p *part) snapPorts() {
	for c, side := range p.sides {
		for i, s := range slices.Backward(side) {
			highest, lowest := c.Axis, c.Axis+c.Spread
			if i > 0 {
				highest = side[i-1].near(c).port + trackGap
			}
			if i+1 < len(side) {
				lowest = side[i+1].near(c).port - trackGap
			}
			if port := s.far(c).level() - c.y; highest <= port && port <= lowest {
				s.near(c).port = port
			}
		}
	}
}
