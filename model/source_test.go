package model

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"
)

func TestPositionsMatchAPlainCountAndLeadBack(t *testing.T) {
	pieces := []string{"a", "審", "😀", "\n", "\r", "\r\n", strings.Repeat("é", 300)}
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		source := &Source{}
		for range random.IntN(20) {
			source.Text += pieces[random.IntN(len(pieces))]
		}
		want := Position{1, 1, 1}
		for at, r := range source.Text + " " {
			offset := int32(at)
			if got := source.Position(offset); got != want {
				t.Fatalf("seed %d: offset %d is at %v, want %v", seed, at, got, want)
			}
			insideBreak := r == '\n' && strings.HasSuffix(source.Text[:at], "\r")
			if !insideBreak && (source.Offset(want.Line, want.Column) != offset || source.OffsetUTF16(want.Line, want.UTF16Column) != offset) {
				t.Fatalf("seed %d: %v does not lead back to offset %d", seed, want, at)
			}
			if r == '\n' || r == '\r' && !strings.HasPrefix(source.Text[at:], "\r\n") {
				want = Position{want.Line + 1, 1, 1}
			} else {
				want = Position{want.Line, want.Column + 1, want.UTF16Column + utf16.RuneLen(r)}
			}
		}
	}
}
