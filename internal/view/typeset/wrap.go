package typeset

import (
	"cmp"
	"math"
	"strings"
	"unicode"
)

// Block is wrapped text with its size.
type Block struct {
	Font  Font
	Lines []string
	W, H  float64
}

// Wrap breaks text into at most maxLines lines, none wider than limit. What does not fit ends in an ellipsis.
func (f Font) Wrap(text string, limit float64, maxLines int) Block {
	block := Block{Font: f}
	for rest := Clean(text); rest != ""; {
		end := f.lineEnd(rest, limit, true)
		line := rest[:end]
		if end < len(rest) && len(block.Lines)+1 >= maxLines {
			line = strings.TrimRight(rest[:f.lineEnd(rest, limit-f.Width("…"), false)], " ") + "…"
			end = len(rest)
		}
		block.add(strings.TrimRight(line, " "))
		rest = strings.TrimLeft(rest[end:], " ")
	}
	return block
}

// Append adds the lines of another block of the same font.
func (b *Block) Append(other Block) {
	b.Font = other.Font
	for _, line := range other.Lines {
		b.add(line)
	}
}

func (b *Block) add(line string) {
	b.Lines = append(b.Lines, line)
	b.W = max(b.W, math.Ceil(b.Font.Width(line)))
	b.H += b.Font.LineHeight()
}

// smallestSize is the size below which Fit shortens text instead of shrinking it.
const smallestSize = 8

// Fit wraps text into a box, in smaller type if it would otherwise be shortened or have a word broken.
func (f Font) Fit(text string, w, h float64) Block {
	text = Clean(text)
	for ; f.Size > smallestSize; f.Size-- {
		if block := f.Wrap(text, w, math.MaxInt); block.H <= h && f.WidestWord(text) <= w {
			return block
		}
	}
	return f.Wrap(text, w, int(h/f.LineHeight()))
}

// WidestWord is the least width at which Wrap breaks no word.
func (f Font) WidestWord(text string) float64 {
	var widest, word float64
	previous := ' '
	for _, r := range text {
		if breakBetween(previous, r) == goodBreak {
			word = 0
		}
		if r != ' ' {
			word += f.advance(r)
		}
		widest, previous = max(widest, word), r
	}
	return math.Ceil(widest)
}

// lineEnd returns how many bytes of text go on one line: at least one character.
func (f Font) lineEnd(text string, limit float64, atBreak bool) int {
	var last breaks
	var used float64
	var previous rune
	for at, r := range text {
		if at > 0 {
			last[breakBetween(previous, r)] = at
		}
		advance := f.advance(r)
		if used += advance; used > limit && at > 0 && r != ' ' && advance > 0 {
			if atBreak {
				return f.bestBreak(text, at, last, limit)
			}
			return at
		}
		previous = r
	}
	return len(text)
}

// lookAhead is how many bytes of a word past the end of a line are measured.
const lookAhead = 64

// bestBreak picks where to end a line that is full at a byte. A word that must be broken anyway starts on this line.
func (f Font) bestBreak(text string, full int, last breaks, limit float64) int {
	if at := last[goodBreak]; at > 0 {
		word, _, _ := strings.Cut(text[at:min(len(text), full+lookAhead)], " ")
		if f.WidestWord(word) <= limit || last[fairBreak] < at {
			return at
		}
	}
	return cmp.Or(last[fairBreak], last[poorBreak], full)
}

// breaks holds the latest place of each quality.
type breaks [goodBreak + 1]int

type breakQuality uint8

const (
	noBreak   breakQuality = iota
	poorBreak              // between the words of a camel-case name
	fairBreak              // after punctuation
	goodBreak
)

// Japanese typesetting keeps these characters from the start and from the end of a line.
const (
	neverFirst = "、。，．・：；？！ー）」』】〕〉》ぁぃぅぇぉっゃゅょァィゥェォッャュョ々,.)"
	neverLast  = "（「『【〔〈《("
)

func breakBetween(before, after rune) breakQuality {
	switch {
	case before == ' ', (before == '-' || before == '/') && unicode.IsLetter(after):
		return goodBreak
	case isWide(before) || isWide(after):
		if strings.ContainsRune(neverFirst, after) || strings.ContainsRune(neverLast, before) || unicode.IsMark(after) {
			return noBreak
		}
		return goodBreak
	case strings.ContainsRune("._(,=&|<>", before) && (unicode.IsLetter(after) || after == '"' || after == '\''):
		return fairBreak
	case unicode.IsLower(before) && unicode.IsUpper(after):
		return poorBreak
	default:
		return noBreak
	}
}
