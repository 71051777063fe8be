package process

import (
	"math"

	"caselint/internal/view/diagram"
	"caselint/internal/view/layout"
	"caselint/internal/view/typeset"
	"caselint/model"
)

const (
	labelSize  = 11
	labelWidth = 96
	labelLines = 8
	labelGap   = 4
)

// label is a name that stands outside its shape or beside its line.
type label struct {
	texts *[]diagram.Text
	name  string
	given layout.Rect // where the file puts it, if it does
	// around lists other places for a text of some size, the best first.
	around func(w, h float64) []layout.Point
}

func labelBlock(name string) typeset.Block {
	font := typeset.Font{Size: labelSize}
	return font.Wrap(name, max(labelWidth, min(font.WidestWord(name), 2*labelWidth)), labelLines)
}

// settings returns the name wrapped to the file's box for it, if it fits that, and wrapped narrowly.
func (l *label) settings() []typeset.Block {
	usual := labelBlock(l.name)
	font, least := usual.Font, usual.Font.WidestWord(l.name)
	if width := l.given.W + labelGap; l.given.H > 0 && least <= width {
		if fitted := font.Wrap(l.name, width, labelLines); fitted.H <= max(usual.H, l.given.H+labelGap) {
			usual = fitted
		}
	}
	if narrow := font.Wrap(l.name, max(least, usual.W*0.7), labelLines); narrow.W < usual.W && len(narrow.Lines) < labelLines {
		return []typeset.Block{usual, narrow}
	}
	return []typeset.Block{usual}
}

func (s *sheet) labelShape(shape *diagram.Shape, given model.Bounds) {
	box, centre := shape.Box.Grown(labelGap), shape.Box.Centre()
	s.labels = append(s.labels, label{&shape.Texts, shape.Name, rect(given), func(w, h float64) []layout.Point {
		places := []layout.Point{{X: centre.X - w/2, Y: box.Bottom()}, {X: centre.X - w/2, Y: box.Y - h}}
		for _, y := range []float64{shape.Box.Bottom(), shape.Box.Y - h} {
			places = append(places, layout.Point{X: centre.X + 2*labelGap, Y: y}, layout.Point{X: centre.X - 2*labelGap - w, Y: y})
		}
		return append(places, layout.Point{X: box.Right(), Y: centre.Y - h/2}, layout.Point{X: box.X - w, Y: centre.Y - h/2})
	}})
}

// mostPieces is how many pieces of a line are tried for its label.
const mostPieces = 4

func (s *sheet) labelEdge(edge *diagram.Edge, given model.Bounds) {
	line := edge.Lines[0]
	s.labels = append(s.labels, label{&edge.Texts, edge.Name, rect(given), func(w, h float64) (places []layout.Point) {
		for i := 1; i < min(len(line), mostPieces+1); i++ {
			piece := layout.Around(line[i-1], line[i])
			if c := piece.Centre(); piece.W > piece.H {
				places = append(places, layout.Point{X: c.X - w/2, Y: c.Y - labelGap - h}, layout.Point{X: c.X - w/2, Y: c.Y + labelGap})
			} else {
				places = append(places, layout.Point{X: c.X + labelGap, Y: c.Y - h/2}, layout.Point{X: c.X - labelGap - w, Y: c.Y - h/2})
			}
		}
		return places
	}})
}

// What it costs a label to cover a square pixel, and to leave the place that the file gives it.
const (
	coverText   = 3
	coverShape  = 2
	coverLine   = 5
	coverBorder = 2
	moveCost    = 40
)

// placeLabels puts each label where the file says, unless it covers less in another place.
func (s *sheet) placeLabels() {
	taken := s.obstacles()
	for _, l := range s.labels {
		if typeset.Clean(l.name) == "" {
			continue
		}
		var best diagram.Text
		least := math.Inf(1)
		try := func(block typeset.Block, at layout.Point, extra float64) {
			box := layout.Rect{X: at.X, Y: at.Y, W: block.W, H: block.H}
			if extra < least {
				if cost := extra + taken.cost(box); cost < least {
					best, least = diagram.TextIn(block, box), cost
				}
			}
		}
		for i, block := range l.settings() {
			if l.given.W > 0 && l.given.H > 0 {
				try(block, layout.Point{X: l.given.Centre().X - block.W/2, Y: l.given.Y}, float64(i))
			}
			for _, at := range l.around(block.W, block.H) {
				try(block, at, moveCost+float64(i))
			}
		}
		taken.add(best.Box, coverText)
		*l.texts = append(*l.texts, best)
	}
}

func (s *sheet) obstacles() obstacles {
	taken := obstacles{}
	for _, shape := range s.Shapes {
		switch b := shape.Box; {
		case shape.Kind == diagram.Gateway || shape.Kind == diagram.Event:
			taken.add(b.Grown(-b.W/8), coverShape)
		case !shape.Kind.IsBackdrop():
			taken.add(b, coverShape)
		default:
			for _, side := range []layout.Rect{
				{X: b.X, Y: b.Y, W: b.W, H: 1}, {X: b.X, Y: b.Bottom(), W: b.W, H: 1},
				{X: b.X, Y: b.Y, W: 1, H: b.H}, {X: b.Right(), Y: b.Y, W: 1, H: b.H},
			} {
				taken.add(side, coverBorder)
			}
			taken.add(shape.Band, coverShape)
		}
		for _, text := range shape.Texts {
			taken.add(text.Box, coverText)
		}
	}
	for _, edge := range s.Edges {
		for _, line := range edge.Lines {
			for i := 1; i < len(line); i++ {
				if piece := layout.Around(line[i-1], line[i]); min(piece.W, piece.H) < 4 { // upright or level
					taken.add(piece, coverLine/min(piece.W, piece.H))
				}
			}
		}
	}
	return taken
}
