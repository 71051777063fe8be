package layout

import (
	"cmp"
	"math"
	"slices"
)

// part is a piece of the drawing in columns. Nodes stand in the even columns and labels in the odd
// ones, and an edge has a cell in every column that it passes, so nothing can overlap.
type part struct {
	*drawing
	members []int // nodes
	links   []int // edges
	cells   map[int]*cell
	chains  [][]*segment // of each link, from left to right
	columns [][]*cell

	starts        []float64 // the x of each column
	width, height float64
	laneHeights   []float64
}

// cell is what a node, a label or a passing edge takes up of a column.
type cell struct {
	Node
	solid   bool // a node
	column  int
	place   int // in its column
	in, out []*segment
	x, y    float64
	block   *block
	offset  float64 // of its top from its block's y
}

// segment is the piece of an edge between two neighbouring columns.
type segment struct {
	left, right end
	weight      int
	track       float64 // the x of its upright piece
}

type end struct {
	*cell
	port float64 // below the cell's top
}

func (e end) level() float64 { return e.y + e.port }

// key orders the ends in a column from top to bottom.
func (e end) key() float64 { return float64(e.place) + (e.port-e.Axis)/(2*e.H+2) }

func newPart(d *drawing, members, links []int) *part {
	p := &part{drawing: d, members: members, links: links, cells: make(map[int]*cell, len(members))}
	first, last := math.MaxInt, math.MinInt
	for _, n := range members {
		first, last = min(first, d.ranks[n]), max(last, d.ranks[n])
	}
	if len(members) > 0 {
		p.columns = make([][]*cell, 2*(last-first)+1)
	}
	for _, n := range members {
		p.cells[n] = &cell{Node: d.nodes[n], solid: true, column: 2 * (d.ranks[n] - first), place: -1}
	}
	for _, i := range links {
		p.chains = append(p.chains, p.chain(d.edges[i]))
	}
	p.fillColumns()
	return p
}

// labelLift is the room between a label and the line below it.
const labelLift = 3

func (p *part) chain(e Edge) []*segment {
	from, to := p.cells[e.From], p.cells[e.To]
	left, last := end{from, cmp.Or(e.FromPort, from.Axis)}, end{to, cmp.Or(e.ToPort, to.Axis)}
	labelColumn := from.column + 1
	if from.column > to.column {
		left, last, labelColumn = last, left, from.column-1
	}
	chain := make([]*segment, 0, last.column-left.column)
	for left.cell != last.cell {
		right := last
		if column := left.column + 1; column < last.column {
			right = end{cell: &cell{Node: Node{Lane: from.Lane}, column: column, place: -1}}
			if column == labelColumn && e.Label.H > 0 {
				right.Size = Size{e.Label.W, e.Label.H + labelLift}
				right.Axis, right.port = right.H, right.H
			}
		}
		s := &segment{left: left, right: right, weight: e.Weight}
		left.out, right.in = append(left.out, s), append(right.in, s)
		chain, left = append(chain, s), right
	}
	return chain
}

// fillColumns gives the cells their first order: depth first, heavy edges on top.
func (p *part) fillColumns() {
	var visit func(*cell)
	visit = func(c *cell) {
		if c.place >= 0 {
			return
		}
		c.place = len(p.columns[c.column])
		p.columns[c.column] = append(p.columns[c.column], c)
		slices.SortStableFunc(c.out, func(a, b *segment) int {
			return cmp.Or(cmp.Compare(a.left.port, b.left.port), cmp.Compare(b.weight, a.weight))
		})
		for _, s := range c.out {
			visit(s.right.cell)
		}
	}
	for _, n := range p.members {
		if len(p.cells[n].in) == 0 {
			visit(p.cells[n])
		}
	}
	for _, column := range p.columns {
		slices.SortStableFunc(column, func(a, b *cell) int { return a.Lane - b.Lane })
		number(column)
	}
}

func number(column []*cell) {
	for i, c := range column {
		c.place = i
	}
}

// between lists the segments from a column to the next.
func (p *part) between(column int) []*segment {
	var all []*segment
	for _, c := range p.columns[column] {
		all = append(all, c.out...)
	}
	return all
}

// place lays the part out as one row at the origin.
func (p *part) place() {
	p.order()
	p.fanOut()
	p.stack()
	p.snapPorts()
	p.spaceColumns()
	for _, n := range p.members {
		c := p.cells[n]
		p.boxes[n] = Rect{c.x, c.y, c.W, c.H}
	}
	for i, link := range p.links {
		p.routes[link] = trace(p.chains[i])
	}
}

func (p *part) move(by Point) {
	for _, n := range p.members {
		p.boxes[n] = p.boxes[n].Moved(by)
	}
	for _, i := range p.links {
		route := &p.routes[i]
		Move(route.Points, by)
		if route.Label.H > 0 {
			route.Label = route.Label.Moved(by)
		}
	}
}
