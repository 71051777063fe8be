package layout

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// row is a run of columns that goes on one line of the picture.
type row struct {
	first, last int       // columns
	start, end  float64   // its x before wrapping
	levels      []float64 // of the edges that go on to the next row, from the top
	shift       Point
	bottom      float64 // after wrapping
}

const (
	// mostWrapped is the number of edges that may go round from one row to the next.
	mostWrapped = 4
	// overrun is how much wider than the limit a row may be to avoid a stub of a last row.
	overrun = 1.35
)

// wrap breaks a part that is wider than the limit into rows, like lines of text.
// The edges at a break go round, below the row, without crossing each other.
func (p *part) wrap(limit float64) {
	rows := p.breakRows(limit)
	if len(rows) == 1 {
		return
	}
	margin := 0.0
	for _, r := range rows {
		margin = max(margin, channelWidth+float64(len(r.levels))*trackGap)
	}
	p.width, p.height = 0, 0
	for i := range rows {
		r := &rows[i]
		extent := p.extent(r)
		r.shift = Point{margin - r.start, p.height - extent.Y}
		r.bottom = p.height + extent.H
		p.width = max(p.width, r.end-r.start+2*margin)
		p.height = r.bottom + partGap + float64(len(r.levels))*trackGap
	}
	p.height = rows[len(rows)-1].bottom
	for _, n := range p.members {
		p.boxes[n] = p.boxes[n].Moved(rows[rowAt(rows, p.boxes[n].X)].shift)
	}
	for _, i := range p.links {
		route := &p.routes[i]
		route.Points = wrapLine(rows, route.Points)
		if route.Label.H > 0 {
			route.Label = route.Label.Moved(rows[rowAt(rows, route.Label.X)].shift)
		}
	}
}

// breakRows ends each row before a column of nodes: of those in its last stretch, the one that the fewest edges enter.
func (p *part) breakRows(limit float64) []row {
	var rows []row
	current := row{}
	for p.width-current.start > limit*overrun {
		even := (p.width - current.start) / math.Ceil((p.width-current.start)/limit)
		best, least := 0, math.Inf(1)
		for column := current.first + 2; column < len(p.columns); column += 2 {
			width := p.starts[column] - current.start
			if width > limit*overrun && best > 0 {
				break
			}
			edges := len(p.between(column - 1))
			if cost := float64(edges) + 5*math.Abs(width-even)/even; edges <= mostWrapped && width > even/2 && cost < least {
				best, least = column, cost
			}
		}
		if best == 0 || p.width-p.starts[best] < (p.starts[best]-current.start)/3 {
			break
		}
		current.last, current.end = best-1, p.starts[best]
		for _, s := range p.between(best - 1) {
			current.levels = append(current.levels, s.right.level())
		}
		slices.Sort(current.levels)
		current.levels = slices.Compact(current.levels)
		rows, current = append(rows, current), row{first: best, start: p.starts[best]}
	}
	current.last, current.end = len(p.columns)-1, p.width
	return append(rows, current)
}

// extent returns a box as high as all that is in the row.
func (p *part) extent(r *row) Rect {
	var extent Rect
	for _, column := range p.columns[r.first : r.last+1] {
		for _, c := range column {
			extent = extent.Union(Rect{0, c.y, 1, c.H})
		}
	}
	for _, level := range r.levels {
		extent = extent.Union(Rect{0, level, 1, 0})
	}
	return extent
}

func rowAt(rows []row, x float64) int {
	return sort.Search(len(rows), func(i int) bool { return rows[i].start > x }) - 1
}

// wrapLine moves a line that runs from left to right into the rows.
func wrapLine(rows []row, points []Point) []Point {
	var wrapped []Point
	at := rowAt(rows, points[0].X)
	for _, p := range points {
		for ; at < rowAt(rows, p.X); at++ {
			r, next := rows[at], rows[at+1]
			inner, _ := slices.BinarySearchFunc(r.levels, p.Y, cmp.Compare)
			outer := float64(len(r.levels)-1-inner) * trackGap
			right := r.end + r.shift.X + outer
			left := next.start + next.shift.X - channelWidth - trackGap/2 - float64(inner)*trackGap
			gutter := r.bottom + partGap/2 + outer
			wrapped = append(wrapped,
				Point{right, p.Y + r.shift.Y}, Point{right, gutter}, Point{left, gutter}, Point{left, p.Y + next.shift.Y})
		}
		wrapped = append(wrapped, Point{p.X + rows[at].shift.X, p.Y + rows[at].shift.Y})
	}
	return wrapped
}
