package layout

// Point is a place; y grows downwards.
type Point struct{ X, Y float64 }

// Size is a width and a height.
type Size struct{ W, H float64 }

// Rect is a box, by its top left corner. The zero value stands for no box.
type Rect struct{ X, Y, W, H float64 }

// Size is the size of the box.
func (r Rect) Size() Size { return Size{r.W, r.H} }

// Right is the x of the right side.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom is the y of the lower side.
func (r Rect) Bottom() float64 { return r.Y + r.H }

// Centre is the middle of the box.
func (r Rect) Centre() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Moved returns the box shifted by an offset.
func (r Rect) Moved(by Point) Rect { return Rect{r.X + by.X, r.Y + by.Y, r.W, r.H} }

// Grown returns the box with a margin on every side.
func (r Rect) Grown(by float64) Rect { return Rect{r.X - by, r.Y - by, r.W + 2*by, r.H + 2*by} }

// Overlaps reports whether the insides of two boxes meet.
func (r Rect) Overlaps(o Rect) bool {
	return r.X < o.Right() && o.X < r.Right() && r.Y < o.Bottom() && o.Y < r.Bottom()
}

// Union returns the smallest box that holds both.
func (r Rect) Union(o Rect) Rect {
	if r == (Rect{}) {
		return o
	}
	if o == (Rect{}) {
		return r
	}
	x, y := min(r.X, o.X), min(r.Y, o.Y)
	return Rect{x, y, max(r.Right(), o.Right()) - x, max(r.Bottom(), o.Bottom()) - y}
}

// Around returns the box of a line through the points, one pixel wide.
func Around(points ...Point) Rect {
	var box Rect
	for _, p := range points {
		box = box.Union(Rect{X: p.X, Y: p.Y}.Grown(0.5))
	}
	return box
}

// Move shifts points in place.
func Move(points []Point, by Point) {
	for i := range points {
		points[i].X += by.X
		points[i].Y += by.Y
	}
}

// Straighten drops, in place, the points of a line at which it does not turn.
func Straighten(points []Point) []Point {
	kept := points[:0]
	for _, p := range points {
		n := len(kept)
		switch {
		case n > 0 && kept[n-1] == p:
		case n > 1 && (kept[n-2].X == p.X && kept[n-1].X == p.X || kept[n-2].Y == p.Y && kept[n-1].Y == p.Y):
			kept[n-1] = p
		default:
			kept = append(kept, p)
		}
	}
	return kept
}
