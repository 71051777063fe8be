// Package diagram is a picture of a model as plain data: boxes, lines and text, each tied to an element.
// The packages plan and process make one; svg and mermaid write it.
package diagram

import (
	"caselint/internal/view/layout"
	"caselint/internal/view/typeset"
)

// Diagram is all the sheets of one model.
type Diagram struct {
	Title  string
	Sheets []*Sheet
	// ByDefault holds the lines of the rules that a plan does not spell out, which have no place in its
	// file: those into a stage under the stage's key, and those that complete the case under 0.
	ByDefault map[Key][]Key
	Index
}

// Sheet is one drawing. Shapes that hold others come before them.
type Sheet struct {
	Title  string
	Shapes []*Shape
	Edges  []*Edge
}

// Kind is what a shape stands for. It is also the shape's class in SVG.
type Kind string

// The kinds of shape.
const (
	Stage      Kind = "stage"
	Task       Kind = "task" // a row of a stage
	Trigger    Kind = "trigger"
	Ending     Kind = "ending"
	Tag        Kind = "tag" // stands for the far end of a line that was cut
	Event      Kind = "event"
	Gateway    Kind = "gateway"
	Activity   Kind = "activity"
	Subprocess Kind = "subprocess" // an expanded one
	Pool       Kind = "pool"
	Lane       Kind = "lane"
	Group      Kind = "group"
	Annotation Kind = "annotation"
	DataObject Kind = "data-object"
	DataStore  Kind = "data-store"
)

// IsBackdrop reports whether shapes of the kind lie behind lines and other shapes.
func (k Kind) IsBackdrop() bool { return k == Subprocess || k == Pool || k == Lane || k == Group }

// Outline is a set of ways in which a shape's border differs from a plain one.
type Outline uint8

// The ways.
const (
	Thick Outline = 1 << iota
	Double
	Dashed
	Dotted
)

// Shape is a box of any kind.
type Shape struct {
	Key     Key
	Kind    Kind
	Name    string // in full, as the model has it
	Role    string // what it is: "required stage", "timer start event"
	Box     layout.Rect
	Band    layout.Rect // the title's strip of a stage or pool
	Outline Outline
	Texts   []Text
	Icons   []Icon
	Parent  *Shape // the stage, subprocess, lane or pool that holds it
	Host    *Shape // of a boundary event
	Opens   *Sheet // of a collapsed subprocess
}

// Move shifts the shape with its texts and icons.
func (s *Shape) Move(by layout.Point) {
	s.Box = s.Box.Moved(by)
	if s.Band.W > 0 {
		s.Band = s.Band.Moved(by)
	}
	for i := range s.Texts {
		s.Texts[i].Box = s.Texts[i].Box.Moved(by)
	}
	for i := range s.Icons {
		s.Icons[i].Box = s.Icons[i].Box.Moved(by)
	}
}

// Text is wrapped text in its place.
type Text struct {
	typeset.Block
	Box     layout.Rect
	Centred bool
	Muted   bool
	Upright bool // it reads from the bottom up
}

// TextAt sets a block flush left, by its top left corner.
func TextAt(block typeset.Block, x, y float64) Text {
	return Text{Block: block, Box: layout.Rect{X: x, Y: y, W: block.W, H: block.H}}
}

// TextIn centres a block in a box.
func TextIn(block typeset.Block, box layout.Rect) Text {
	text := TextAt(block, box.X+(box.W-block.W)/2, box.Y+(box.H-block.H)/2)
	text.Centred = true
	return text
}

// Icon is a glyph in a square.
type Icon struct {
	Glyph  Glyph
	Box    layout.Rect
	Filled bool
}

// IconAt places a glyph by its centre.
func IconAt(glyph Glyph, centre layout.Point, size float64) Icon {
	return Icon{Glyph: glyph, Box: layout.Rect{X: centre.X, Y: centre.Y}.Grown(size / 2)}
}

// EdgeKind is what a line stands for. It is also the line's class in SVG.
type EdgeKind string

// The kinds of line.
const (
	Flow        EdgeKind = "flow" // a sequence flow; in a plan, what follows a completion or an event
	Exit        EdgeKind = "exit"
	Interrupt   EdgeKind = "interrupt"
	Message     EdgeKind = "message"
	Association EdgeKind = "association"
)

// Tip is a mark at one end of a line.
type Tip uint8

// The tips.
const (
	NoTip Tip = iota
	Arrow
	DoubleArrow
	HollowArrow
	OpenArrow
	Ring
	Diamond // a conditional flow
	Slash   // a default flow
)

// Edge is a line between two shapes. From or To is nil if that end is not drawn.
type Edge struct {
	Key        Key
	Kind       EdgeKind
	Name       string // its label in full
	From, To   *Shape
	Lines      [][]layout.Point // two if it was cut
	Tail, Head Tip
	Texts      []Text
	// Alternative numbers the groups of a plan's rule. The lines of one group are taken together.
	Alternative int
}

// Bounds returns the box of all that is on the sheet.
func (s *Sheet) Bounds() layout.Rect {
	var bounds layout.Rect
	include := func(texts []Text) {
		for _, text := range texts {
			bounds = bounds.Union(text.Box)
		}
	}
	for _, shape := range s.Shapes {
		bounds = bounds.Union(shape.Box)
		include(shape.Texts)
	}
	for _, edge := range s.Edges {
		for _, line := range edge.Lines {
			bounds = bounds.Union(layout.Around(line...))
		}
		include(edge.Texts)
	}
	return bounds
}

// NewTag returns a tag at the origin that names the far end of a cut line.
func NewTag(name string) *Shape {
	block := typeset.Font{Size: 11}.Wrap(name, 120, 2)
	box := layout.Rect{W: block.W + 24, H: block.H + 10}
	return &Shape{Kind: Tag, Name: name, Role: "link", Box: box, Texts: []Text{TextIn(block, box)}}
}
