package typeset

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestWrap(t *testing.T) {
	for _, c := range []struct {
		text  string
		limit float64
		want  []string
	}{
		{"", 100, nil},
		{"Check  the\r\npolicy", 100, []string{"Check the policy"}},
		{"Check the policy", 50, []string{"Check the", "policy"}},
		{"one two three four five six seven", 40, []string{"one two", "three", "four fi…"}},
		{"ValidatePolicyNumber", 70, []string{"ValidatePolicy", "Number"}},
		{"if result.decisionOfTheBoard", 95, []string{"if result.", "decisionOfTheBoard"}},
		{"保険金の請求", 40, []string{"保険金の", "請求"}},
		{"保険金の、請求", 40, []string{"保険金", "の、請求"}},
		{"保険金「請求」", 40, []string{"保険金", "「請求」"}},
		{"a\x00b\u202ec\xff", 100, []string{"a b c\uFFFD"}},
	} {
		if got := (Font{Size: 10}).Wrap(c.text, c.limit, 3).Lines; !slices.Equal(got, c.want) {
			t.Errorf("Wrap(%q, %v) = %q, want %q", c.text, c.limit, got, c.want)
		}
	}
}

func TestWidth(t *testing.T) {
	font := Font{Size: 10}
	for text, want := range map[string]float64{"請求": 20, "ＡＢ": 20, "ii": 4.44, "e\u0301": 5.56} {
		if got := font.Width(text); math.Abs(got-want) > 0.01 {
			t.Errorf("Width(%q) = %v, want %v", text, got, want)
		}
	}
}

func TestWrapKeepsAllTheTextWithinTheLimit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.OneOf(rapid.String(), rapid.StringOf(rapid.SampledFrom([]rune("aW ._-請、「")))).Draw(t, "text")
		limit := float64(rapid.IntRange(16, 200).Draw(t, "limit"))
		block := Font{Size: 12}.Wrap(text, limit, math.MaxInt)
		if block.W > limit {
			t.Fatalf("%q is wider than %v", block.Lines, limit)
		}
		squeeze := func(s string) string { return strings.ReplaceAll(s, " ", "") }
		if squeeze(strings.Join(block.Lines, "")) != squeeze(Clean(text)) {
			t.Fatalf("%q lost or gained text", block.Lines)
		}
	})
}

func TestFitShrinksBeforeItShortens(t *testing.T) {
	font := Font{Size: 12}
	if block := font.Fit("Send the signed contract", 60, 30); block.Font.Size >= 12 || strings.Join(block.Lines, " ") != "Send the signed contract" {
		t.Errorf("got %+v", block)
	}
	if block := font.Fit(strings.Repeat("word ", 99), 60, 30); block.H > 30 || !strings.HasSuffix(block.Lines[len(block.Lines)-1], "…") {
		t.Errorf("got %+v", block)
	}
}
