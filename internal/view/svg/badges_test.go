package svg

import (
	"testing"

	"caselint/internal/view/diagram"
	"caselint/internal/view/layout"
)

func TestACountHidesNeitherANameNorAShortLine(t *testing.T) {
	const note = "25000 here"
	row := layout.Rect{W: 180, H: 25}
	for _, nameWidth := range []float64{40, 170} {
		task := &diagram.Shape{Kind: diagram.Task, Box: row, Texts: []diagram.Text{{Box: layout.Rect{W: nameWidth, H: 14}}}}
		left := shapeSpots(task, note).count.X - noteWidth(note)/2
		if fits := nameWidth+noteWidth(note) < row.W; left < nameWidth || fits && left+noteWidth(note) > row.W+1 {
			t.Errorf("beside a name of width %v, the count starts at %v", nameWidth, left)
		}
	}
	if at := edgeSpots(&diagram.Edge{Lines: [][]layout.Point{{{X: 0}, {X: 36}}}}).count; at.Y+badgeRadius >= 0 {
		t.Errorf("the count of a short line is at %v", at)
	}
}
