package svg

import (
	"slices"
	"strconv"

	"caselint/internal/view/diagram"
	"caselint/internal/view/layout"
	"caselint/internal/view/typeset"
	"caselint/model"
)

// The forms of a badge. A line has one only for what tests missed; for the rest its width speaks.
const (
	formDisc = "disc" // an icon
	formPill = "pill" // an icon and a word, ending at its spot
	formLine = "line"
)

// spots says where an element's badges go.
type spots struct {
	form                          string // or "" if it has none
	state, tokens, finding, count layout.Point
}

func shapeSpots(s *diagram.Shape, note string) spots {
	b := s.Box
	if s.Kind == diagram.Event || s.Kind == diagram.Gateway {
		b = b.Grown(-b.W / 10)
	}
	at := spots{
		form: formDisc, state: layout.Point{X: b.Right() - 2, Y: b.Y + 2}, finding: layout.Point{X: b.X, Y: b.Y},
		tokens: layout.Point{X: b.X + 2, Y: b.Bottom() - 2}, count: layout.Point{X: b.Centre().X, Y: b.Y - 2},
	}
	switch s.Kind {
	case diagram.Stage:
		at.form, at.state = formPill, layout.Point{X: b.Right() - 8, Y: b.Y - 1}
		at.count = layout.Point{X: b.Centre().X, Y: b.Bottom() + 4}
	case diagram.Task:
		at.state, at.finding = layout.Point{X: b.Right() - 12, Y: b.Y + 12.5}, layout.Point{X: b.X - 6, Y: b.Y + 12.5}
		half := noteWidth(note) / 2 // it stays within the card if the name leaves room
		at.count = layout.Point{X: b.Right() - half, Y: at.state.Y}
		if len(s.Texts) > 0 {
			at.count.X = max(at.count.X, s.Texts[0].Box.Right()+4+half)
		}
	case diagram.Event, diagram.Gateway:
		at.count.Y = s.Box.Y - 10
	case diagram.Ending: // it shares the key of its line
		at.form = ""
	default:
	}
	return at
}

// edgeSpots puts the badges of a line on its first long piece, clear of its label.
// The lines of a gateway often leave it together, so there the search starts from the other end.
func edgeSpots(e *diagram.Edge) spots {
	const long, beside = 60, 24
	line := slices.Clone(e.Lines[0])
	if e.From != nil && e.From.Kind == diagram.Gateway {
		slices.Reverse(line)
	}
	var piece layout.Rect
	for i := 1; i < len(line) && piece.W+piece.H < long; i++ {
		if next := layout.Around(line[i-1], line[i]); next.W+next.H > piece.W+piece.H {
			piece = next
		}
	}
	at := piece.Centre()
	for _, text := range e.Texts {
		switch label := text.Box; {
		case !label.Overlaps(layout.Rect{X: at.X, Y: at.Y}.Grown(badgeRadius)):
		case label.X-2*beside > piece.X:
			at.X = label.X - beside
		case label.Bottom() <= at.Y:
			at.Y = label.Bottom() + badgeRadius + 1
		}
	}
	count := at
	if piece.H < badgeRadius && piece.W < long && len(e.Texts) == 0 { // a count would hide so short a line
		count.Y -= 2*badgeRadius + 6
	}
	return spots{form: formLine, state: at, tokens: at, finding: at, count: count}
}

const (
	badgeRadius = 9
	mostTokens  = 9 // that are told apart
)

type badge struct {
	name, colour string
	glyph        diagram.Glyph
}

func allBadges() []badge {
	return []badge{
		{string(model.Active), "blue", diagram.Play}, {string(model.Running), "blue", diagram.Play},
		{string(model.Completed), "green", diagram.Tick}, {string(model.Exited), "amber", diagram.Leave},
		{string(model.Cancelled), "grey", diagram.Stop}, {string(model.Skipped), "grey", diagram.Skip},
		{string(model.Failed), "red", diagram.Lightning}, {string(diagram.Taken), "green", diagram.Tick},
		{string(diagram.Covered), "green", diagram.Tick}, {string(diagram.Partial), "amber", diagram.Half},
		{string(diagram.Missed), "red", diagram.Dash},
		{"error", "red", diagram.Stop}, {"warning", "amber", diagram.Alert}, {"info", "blue", diagram.Info},
	}
}

// Badges defines the badges: disc-NAME for each state and severity, pill-NAME with its word, and tokens-1 to tokens-9.
func Badges() string {
	var w writer
	w.WriteString("<defs>\n")
	for _, b := range allBadges() {
		disc := layout.Rect{}.Grown(badgeRadius)
		w.printf(`<g id="disc-%s" class="badge %s">`, b.name, b.colour)
		w.rect("", disc, badgeRadius)
		w.glyph("", b.glyph, disc.Grown(-3.5))

		width := badgeFont().Width(b.name) + 28
		pill := layout.Rect{X: -width, Y: -badgeRadius, W: width, H: 2 * badgeRadius}
		w.printf(`</g><g id="pill-%s" class="badge %s">`, b.name, b.colour)
		w.rect("", pill, badgeRadius)
		w.glyph("", b.glyph, disc.Grown(-3.5).Moved(layout.Point{X: pill.X + 12}))
		w.printf(`<text x="%s" y="4">%s</text></g>`+"\n", number(pill.X+21), b.name)
	}
	for count := 1; count <= mostTokens; count++ {
		text := strconv.Itoa(count)
		if count == mostTokens {
			text += "+"
		}
		w.note(` id="tokens-`+strconv.Itoa(count)+`" class="badge blue"`, text, layout.Point{})
	}
	w.WriteString("</defs>\n")
	return w.String()
}

func badgeFont() typeset.Font { return typeset.Font{Size: 11, Bold: true} }

func noteWidth(text string) float64 { return max(2*badgeRadius, badgeFont().Width(text)+10) }

func (w *writer) note(attributes, text string, at layout.Point) {
	width := noteWidth(text)
	w.printf("<g%s>", attributes)
	w.rect("", layout.Rect{X: at.X - width/2, Y: at.Y - badgeRadius, W: width, H: 2 * badgeRadius}, badgeRadius)
	w.printf(`<text x="%s" y="%s" text-anchor="middle">%s</text></g>`+"\n", number(at.X), number(at.Y+4), escape(text))
}

func (w *writer) badges(mark diagram.Mark, at spots) {
	if at.form == "" {
		return
	}
	use := func(id string, at layout.Point) {
		w.printf(`<use href="#%s" x="%s" y="%s"/>`+"\n", id, number(at.X), number(at.Y))
	}
	switch {
	case mark.State == "":
	case at.form != formLine:
		use(at.form+"-"+string(mark.State), at.state)
	case mark.State == diagram.Missed || mark.State == diagram.Partial:
		use(formDisc+"-"+string(mark.State), at.state)
	}
	if mark.Note != "" {
		w.note(` class="badge"`, mark.Note, at.count)
	}
	if mark.Tokens > 0 {
		use("tokens-"+strconv.Itoa(min(mark.Tokens, mostTokens)), at.tokens)
	}
	if mark.Severity != "" {
		use(formDisc+"-"+mark.Severity, at.finding)
	}
}
