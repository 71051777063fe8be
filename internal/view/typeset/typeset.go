// Package typeset measures and wraps text without a font file, for fonts that have Helvetica's widths.
package typeset

import (
	"math"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Font is a size in pixels and a weight.
type Font struct {
	Size float64
	Bold bool
}

// LineHeight is the distance between two baselines.
func (f Font) LineHeight() float64 { return math.Round(f.Size * 1.25) }

// Width is the width of one line of text in pixels.
func (f Font) Width(text string) float64 {
	total := 0.0
	for _, r := range text {
		total += f.advance(r)
	}
	return total
}

// asciiWidths holds the advances from space to tilde, in thousandths of an em.
var asciiWidths = [...]uint16{
	278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278,
	556, 556, 556, 556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556,
	1015, 667, 667, 722, 722, 667, 611, 778, 722, 278, 500, 667, 556, 833, 722, 778,
	667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469, 556,
	333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556,
	556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
}

// boldExtra is what bold type adds to a letter, in ems.
const boldExtra = 0.05

func (f Font) advance(r rune) float64 {
	var em float64
	switch {
	case r >= ' ' && r <= '~':
		em = float64(asciiWidths[r-' ']) / 1000
	case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		return 0
	case unicode.Is(unicode.So, r): // emoji and other pictures
		return 1.25 * f.Size
	case isWide(r), unicode.In(r, unicode.P, unicode.S):
		return f.Size
	case unicode.IsUpper(r):
		em = 0.76
	default:
		em = 0.6
	}
	if f.Bold {
		em += boldExtra
	}
	return em * f.Size
}

func isWide(r rune) bool {
	if r < 0x1100 {
		return false
	}
	kind := width.LookupRune(r).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth
}

// Clean puts text on one line: every run of white space or control characters becomes one space.
// Invalid UTF-8, and the characters that XML forbids or that reorder their neighbours, go too.
func Clean(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "\uFFFD"), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF || r > 0x2000 && unicode.Is(unicode.Bidi_Control, r)
	}), " ")
}
