// Package term helps to write to terminals: colour where it is wanted, and users' text that stays text.
package term

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
)

// Safe returns text that stays on one line and cannot drive a terminal. Each run of line breaks
// and tabs becomes a space; other control characters, and those that reorder text, are spelled out.
func Safe(text string) string {
	if !strings.ContainsFunc(text, unsafe) {
		return text
	}
	var out strings.Builder
	inBreak := false
	for _, r := range text {
		isBreak := r == '\n' || r == '\r' || r == '\t'
		switch {
		case isBreak && inBreak:
		case isBreak:
			out.WriteByte(' ')
		case r != utf8.RuneError && unsafe(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
		inBreak = isBreak
	}
	return out.String()
}

// unsafe includes the replacement character because a byte that is not UTF-8 reads as one.
func unsafe(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}

// cells ignores the locale, so that output is the same everywhere.
var cells = runewidth.Condition{StrictEmojiNeutral: true}

// Width returns the number of terminal cells that safe, uncoloured text takes.
func Width(text string) int { return cells.StringWidth(text) }

// Pad adds spaces after text until it takes that many cells.
func Pad(text string, width int) string { return cells.FillRight(text, width) }

// Count words a number of things: "1 error", "2 errors".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
