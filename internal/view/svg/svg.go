// Package svg writes a diagram as SVG. It uses no style attribute and no script, so a strict page can hold it.
package svg

import (
	"bytes"
	_ "embed" // the style sheets
	"fmt"
	"html"
	"math"
	"strconv"
	"strings"

	"caselint/internal/view/diagram"
	"caselint/internal/view/layout"
	"caselint/internal/view/typeset"
)

var (
	//go:embed colours.css
	colours string
	//go:embed diagram.css
	rules string
)

const (
	margin    = 28
	titleRoom = 34
)

// Style is the CSS that [Sheet] and [Badges] need. Its colours are variables that follow the page's color-scheme.
func Style() string { return ":root {\n" + colours + "}\n" + rules }

// plainStyle is [Style] with the colours written out, for the many SVG viewers that know no variables.
func plainStyle() string {
	var light, dark []string
	for line := range strings.Lines(colours) {
		name, pair, _ := strings.Cut(line, ": light-dark(")
		first, second, _ := strings.Cut(strings.TrimRight(pair, ");\r\n"), ", ")
		light, dark = append(light, "var("+name+")", first), append(dark, "var("+name+")", second)
	}
	return strings.NewReplacer(light...).Replace(rules) +
		"@media (prefers-color-scheme: dark) {\n" + strings.NewReplacer(dark...).Replace(rules) + "}\n"
}

// File returns an SVG file with all the sheets below one another, and the caption, if there is one, above them.
func File(d *diagram.Diagram, marks diagram.Marks, caption string) []byte {
	var body writer
	var size layout.Size
	heading := func(text string, font typeset.Font) {
		block := font.Wrap(text, max(size.W, 900), 3)
		body.text(diagram.TextAt(block, margin, size.H+margin/2))
		size = layout.Size{W: max(size.W, block.W+2*margin), H: size.H + max(titleRoom, block.H+margin/2)}
	}
	if caption != "" {
		heading(caption, typeset.Font{Size: 14})
	}
	for _, sheet := range d.Sheets {
		if len(d.Sheets) > 1 {
			heading(sheet.Title, typeset.Font{Size: 16, Bold: true})
		}
		bounds := sheet.Bounds().Grown(margin)
		body.printf(`<g transform="translate(%s %s)">`+"\n", number(-bounds.X), number(size.H-bounds.Y))
		body.sheet(sheet, marks)
		body.WriteString("</g>\n")
		size = layout.Size{W: max(size.W, bounds.W), H: size.H + bounds.H}
	}
	var w writer
	width, height := number(max(size.W, margin)), number(max(size.H, margin))
	w.printf(`<svg xmlns="http://www.w3.org/2000/svg" class="diagram" role="img" width="%s" height="%s" viewBox="0 0 %[1]s %[2]s">`+"\n", width, height)
	w.printf("<title>%s</title>\n<style>\n%s</style>\n", escape(d.Title), plainStyle())
	if len(marks) > 0 {
		w.WriteString(Badges())
	}
	w.printf(`<rect class="paper" width="%s" height="%s"/>`+"\n%s</svg>\n", width, height, body.Bytes())
	return w.Bytes()
}

// Sheet returns one sheet as an element for a page. Each shape and line has its key in data-key.
func Sheet(sheet *diagram.Sheet, marks diagram.Marks) []byte {
	var w writer
	b := sheet.Bounds().Grown(margin)
	w.printf(`<svg class="diagram" role="graphics-document" aria-label="%s" viewBox="%s %s %s %s">`+"\n",
		escape(sheet.Title), number(b.X), number(b.Y), number(b.W), number(b.H))
	w.sheet(sheet, marks)
	w.WriteString("</svg>\n")
	return w.Bytes()
}

type writer struct{ bytes.Buffer }

func (w *writer) printf(format string, args ...any) { fmt.Fprintf(&w.Buffer, format, args...) }

func escape(text string) string { return html.EscapeString(typeset.Clean(text)) }

func number(v float64) string { return strconv.FormatFloat(math.Round(v*10)/10+0, 'f', -1, 64) }

func (w *writer) sheet(sheet *diagram.Sheet, marks diagram.Marks) {
	var badges writer
	shapes := func(backdrops bool) {
		for _, shape := range sheet.Shapes {
			if shape.Kind.IsBackdrop() == backdrops {
				spots := shapeSpots(shape, marks[shape.Key].Note)
				w.shape(shape, marks[shape.Key], spots)
				badges.badges(marks[shape.Key], spots)
			}
		}
	}
	shapes(true)
	for _, edge := range sheet.Edges {
		spots := edgeSpots(edge)
		w.edge(edge, marks[edge.Key], spots)
		badges.badges(marks[edge.Key], spots)
	}
	shapes(false)
	w.printf("<g aria-hidden=\"true\">\n%s</g>\n", badges.Bytes())
}

// open begins the group of a shape or line. Its title is a tooltip, and its name to a screen reader.
func (w *writer) open(classes, title string, key diagram.Key, mark diagram.Mark, at spots) {
	if mark.State != "" {
		classes += " is-" + string(mark.State)
		title += "; " + string(mark.State)
	}
	if mark.Heat > 0 {
		classes += " heat-" + number(math.Ceil(mark.Heat*4))
	}
	for _, more := range []string{mark.Note, mark.Severity} {
		if more != "" {
			title += "; " + more
		}
	}
	w.printf(`<g class="%s" role="img"`, classes)
	if key != 0 {
		w.printf(` data-key="%d"`, key)
	}
	if key != 0 && at.form != "" {
		w.printf(` data-spots="%s %s %s %s %s"`, at.form, number(at.state.X), number(at.state.Y), number(at.tokens.X), number(at.tokens.Y))
	}
	w.printf("><title>%s</title>", escape(title))
}

func (w *writer) text(t diagram.Text) {
	if len(t.Lines) == 0 {
		return
	}
	x, top := t.Box.X, t.Box.Y
	w.printf(`<text font-size="%s"`, number(t.Font.Size))
	if t.Centred {
		centre := t.Box.Centre()
		x, top = centre.X, centre.Y-t.H/2
		w.WriteString(` text-anchor="middle"`)
		if t.Upright {
			w.printf(` transform="rotate(-90 %s %s)"`, number(centre.X), number(centre.Y))
		}
	}
	if t.Font.Bold {
		w.WriteString(` font-weight="bold"`)
	}
	if t.Muted {
		w.WriteString(` class="muted"`)
	}
	w.WriteByte('>')
	const baseline = 0.35 // ems below the middle of a line
	for i, line := range t.Lines {
		y := top + (float64(i)+0.5)*t.Font.LineHeight() + baseline*t.Font.Size
		w.printf(`<tspan x="%s" y="%s">%s</tspan>`, number(x), number(y), escape(line))
	}
	w.WriteString("</text>")
}

// glyph draws path data for a square of 16 in a box.
func (w *writer) glyph(class string, glyph diagram.Glyph, box layout.Rect) {
	w.printf(`<path class="%s" transform="translate(%s %s) scale(%.3g)" d="%s"/>`, class, number(box.X), number(box.Y), box.W/16, glyph)
}
