package lsp

import (
	"slices"
	"strings"

	"caselint/model"
)

// applyChanges makes the changes one after another. Each costs only the lines that it touches and those
// between it and the one before, as a formatter or a replace-all sends thousands at once.
func applyChanges(text string, changes []contentChange) string {
	g := gap{below: reversedLines(text)}
	for _, change := range changes {
		if change.Range == nil {
			g = gap{below: reversedLines(change.Text)}
		} else {
			g.replace(*change.Range, change.Text)
		}
	}
	g.moveTo(len(g.above) + len(g.below))
	return strings.Join(g.above, "")
}

// gap is a text that is parted between two lines. The last line of each half is the one next to the parting.
type gap struct{ above, below []string }

// moveTo leaves that many lines above, or as many as there are.
func (g *gap) moveTo(lines int) {
	move := func(from, to *[]string) {
		last := len(*from) - 1
		*to, *from = append(*to, (*from)[last]), (*from)[:last]
	}
	for len(g.above) > max(lines, 0) {
		move(&g.above, &g.below)
	}
	for len(g.above) < lines && len(g.below) > 0 {
		move(&g.below, &g.above)
	}
}

func (g *gap) replace(at textRange, text string) {
	g.moveTo(max(at.Start.Line, at.End.Line, 0) + 1)
	first := max(0, min(at.Start.Line, len(g.above))-1) // the line before may end in a CR that the new text makes a CRLF
	window := &model.Source{Text: strings.Join(g.above[first:], "")}
	at.Start.Line, at.End.Line = at.Start.Line-first, at.End.Line-first
	if at.End.Line < 0 {
		at.End = at.Start
	}
	span := at.span(window)
	g.above = g.above[:first]
	g.below = append(g.below, reversedLines(window.Text[:span.Start]+text+window.Text[span.End:])...)
}

// reversedLines returns the lines with their breaks, the last first.
func reversedLines(text string) (lines []string) {
	source := &model.Source{Text: text}
	for start := int32(0); int(start) < len(text); {
		end := source.Line(len(lines) + 2).Start
		lines, start = append(lines, text[start:end]), end
	}
	slices.Reverse(lines)
	return lines
}
