package process

import (
	"math"

	"caselint/internal/view/layout"
)

// obstacles is a grid of what is drawn. Its limits keep the work for each label constant.
type obstacles map[[2]int][]obstacle

type obstacle struct {
	layout.Rect
	weight float64
}

const (
	squareSize    = 160
	mostSquares   = 64 // that one obstacle is entered in
	mostPerSquare = 64
)

func squares(box layout.Rect) func(func([2]int, layout.Rect) bool) {
	return func(yield func([2]int, layout.Rect) bool) {
		count := 0
		for x := math.Floor(box.X / squareSize); x*squareSize < box.Right(); x++ {
			for y := math.Floor(box.Y / squareSize); y*squareSize < box.Bottom(); y++ {
				square := layout.Rect{X: x * squareSize, Y: y * squareSize, W: squareSize, H: squareSize}
				if count++; count > mostSquares || !yield([2]int{int(x), int(y)}, common(box, square)) {
					return
				}
			}
		}
	}
}

func (o obstacles) add(box layout.Rect, weight float64) {
	for square, part := range squares(box) {
		if len(o[square]) < mostPerSquare {
			o[square] = append(o[square], obstacle{part, weight})
		}
	}
}

func (o obstacles) cost(box layout.Rect) float64 {
	total := 0.0
	for square := range squares(box) {
		for _, other := range o[square] {
			both := common(box, other.Rect)
			total += both.W * both.H * other.weight
		}
	}
	return total
}

// common returns the part that two boxes share, which may have no area.
func common(a, b layout.Rect) layout.Rect {
	x, y := max(a.X, b.X), max(a.Y, b.Y)
	return layout.Rect{X: x, Y: y, W: max(0, min(a.Right(), b.Right())-x), H: max(0, min(a.Bottom(), b.Bottom())-y)}
}
