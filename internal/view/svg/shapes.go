package svg

import (
	"strings"

	"caselint/internal/view/diagram"
	"caselint/internal/view/layout"
)

const corner = 10

func (w *writer) shape(s *diagram.Shape, mark diagram.Mark, at spots) {
	classes := "shape " + string(s.Kind)
	for bit, class := range []string{"thick", "double", "dashed", "dotted"} {
		if s.Outline&(1<<bit) != 0 {
			classes += " " + class
		}
	}
	w.open(classes, strings.TrimPrefix(s.Name+", "+s.Role, ", "), s.Key, mark, at)
	w.outline("body", s.Kind, s.Box)
	if s.Outline&diagram.Double != 0 {
		w.outline("rim", s.Kind, s.Box.Grown(-min(3, s.Box.W/4, s.Box.H/4)))
	}
	w.details(s)
	for _, icon := range s.Icons {
		w.glyph(iconClass(s, icon), icon.Glyph, icon.Box)
	}
	for _, text := range s.Texts {
		w.text(text)
	}
	w.WriteString("</g>\n")
}

func iconClass(s *diagram.Shape, icon diagram.Icon) string {
	switch {
	case icon.Filled && icon.Glyph == diagram.Envelope: // its flap must still show
		return "icon inverse"
	case icon.Filled:
		return "icon filled"
	case s.Kind == diagram.Gateway: // its glyphs are enlarged, and their lines with them
		return "icon fine"
	default:
		return "icon"
	}
}

func (w *writer) outline(class string, kind diagram.Kind, b layout.Rect) {
	centre := b.Centre()
	switch kind {
	case diagram.Event:
		w.printf(`<circle class="%s" cx="%s" cy="%s" r="%s"/>`, class, number(centre.X), number(centre.Y), number(min(b.W, b.H)/2))
	case diagram.Gateway:
		w.path(class, "M", centre.X, b.Y, "L", b.Right(), centre.Y, centre.X, b.Bottom(), b.X, centre.Y, "z")
	case diagram.Annotation:
		w.path(class, "M", b.X+12, b.Y, "h-12V", b.Bottom(), "h12")
	case diagram.DataObject:
		w.path(class, "M", b.X, b.Y, "H", b.Right()-fold(b), "l", fold(b), fold(b), "V", b.Bottom(), "H", b.X, "z")
	case diagram.DataStore:
		w.path(class, "M", b.X, b.Y+lid(b), "a", b.W/2, lid(b), "0 0 1", b.W, "0V", b.Bottom()-lid(b), "a", b.W/2, lid(b), "0 0 1", -b.W, "0z")
	case diagram.Tag:
		w.path(class, "M", b.X, b.Y, "H", b.Right()-8, "L", b.Right(), centre.Y, b.Right()-8, b.Bottom(), "H", b.X, "z")
	case diagram.Pool, diagram.Lane:
		w.rect(class, b, 0)
	case diagram.Trigger, diagram.Ending:
		w.rect(class, b, 15)
	case diagram.Task:
		w.rect(class, b, corner/2)
	default:
		w.rect(class, b, corner)
	}
}

func fold(page layout.Rect) float64 { return min(page.W, page.H) / 3 }
func lid(store layout.Rect) float64 { return store.H / 8 }

// details draws what lies between a shape's outline and its content.
func (w *writer) details(s *diagram.Shape) {
	b := s.Box
	switch s.Kind {
	case diagram.Stage:
		band, r := s.Band.Grown(-1.2), corner-1.2
		w.path("band", "M", band.X, band.Bottom(), "V", band.Y+r, "a", r, r, "0 0 1", r, -r, "H", band.Right()-r, "a", r, r, "0 0 1", r, r, "V", band.Bottom(), "z")
	case diagram.Pool:
		if s.Band.W > 0 {
			w.rect("band", s.Band, 0)
			w.rect("rim", s.Band, 0)
		}
	case diagram.DataObject:
		w.path("rim", "M", b.Right()-fold(b), b.Y, "v", fold(b), "h", fold(b))
	case diagram.DataStore:
		for ring := range 3 {
			w.path("rim", "M", b.X, b.Y+lid(b)*(1+0.7*float64(ring)), "a", b.W/2, lid(b), "0 0 0", b.W, "0")
		}
	default:
	}
}

func (w *writer) rect(class string, b layout.Rect, radius float64) {
	w.printf(`<rect class="%s" x="%s" y="%s" width="%s" height="%s" rx="%s"/>`, class, number(b.X), number(b.Y), number(b.W), number(b.H), number(radius))
}

// path draws path data that is given as commands and numbers.
func (w *writer) path(class string, data ...any) {
	w.printf(`<path class="%s" d="`, class)
	for i, item := range data {
		if i > 0 {
			w.WriteByte(' ')
		}
		switch item := item.(type) {
		case float64:
			w.WriteString(number(item))
		case string:
			w.WriteString(item)
		}
	}
	w.WriteString(`"/>`)
}
