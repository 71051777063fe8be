package svg

import (
	"cmp"
	"math"

	"caselint/internal/view/diagram"
	"caselint/internal/view/layout"
)

const bendRadius = 7

func (w *writer) edge(e *diagram.Edge, mark diagram.Mark, at spots) {
	title := string(e.Kind)
	if e.From != nil && e.To != nil {
		title += " from " + cmp.Or(e.From.Name, e.From.Role) + " to " + cmp.Or(e.To.Name, e.To.Role)
	}
	if e.Name != "" {
		title += ": " + e.Name
	}
	w.open("edge "+string(e.Kind), title, e.Key, mark, at)
	for _, line := range e.Lines {
		w.line(line)
		w.tip(e.Head, line[len(line)-1], line[len(line)-2])
	}
	w.tip(e.Tail, e.Lines[0][0], e.Lines[0][1])
	for _, text := range e.Texts {
		w.text(text)
	}
	w.WriteString("</g>\n")
}

// line draws a line with rounded bends.
func (w *writer) line(points []layout.Point) {
	last := len(points) - 1
	data := []any{"M", points[0].X, points[0].Y}
	for i := 1; i < last; i++ {
		before, after := towards(points[i], points[i-1], bendRadius), towards(points[i], points[i+1], bendRadius)
		data = append(data, "L", before.X, before.Y, "Q", points[i].X, points[i].Y, after.X, after.Y)
	}
	end := towards(points[last], points[last-1], 2) // a thick line must not blunt its arrow
	w.path("line", append(data, "L", end.X, end.Y)...)
}

func distance(a, b layout.Point) float64 { return math.Hypot(b.X-a.X, b.Y-a.Y) }

// towards goes some way from one point to another, but no further than half.
func towards(from, to layout.Point, by float64) layout.Point {
	share := min(0.5, by/distance(from, to))
	return layout.Point{X: from.X + (to.X-from.X)*share, Y: from.Y + (to.Y-from.Y)*share}
}

// tip draws a mark at the end of a line that comes from the left, then turns it into place.
func (w *writer) tip(tip diagram.Tip, at, from layout.Point) {
	if tip == diagram.NoTip {
		return
	}
	look := [...]struct{ class, data string }{
		diagram.Arrow:       {"tip", "M-1 0-10 4.5v-9z"},
		diagram.DoubleArrow: {"tip", "M-1 0-8 4.5v-9zM-8 0-15 4.5v-9z"},
		diagram.HollowArrow: {"tip hollow", "M-1 0-11 5v-10z"},
		diagram.OpenArrow:   {"tip open", "M-9 4.5-1 0-9-4.5"},
		diagram.Ring:        {"tip hollow", "M0 0a4 4 0 1 0 0 .01z"},
		diagram.Diamond:     {"tip hollow", "M0 0-8 4.5-16 0-8-4.5z"},
		diagram.Slash:       {"tip open", "M-6-5-12 5"},
	}[tip]
	angle := math.Atan2(at.Y-from.Y, at.X-from.X) * 180 / math.Pi
	w.printf(`<path class="%s" transform="translate(%s %s) rotate(%s)" d="%s"/>`, look.class, number(at.X), number(at.Y), number(angle), look.data)
}
