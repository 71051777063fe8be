package term

import (
	"errors"
	"strings"
	"testing"
)

func TestSafe(t *testing.T) {
	for text, want := range map[string]string{
		"審査 ok":             "審査 ok",
		"two\r\n\tlines":    "two lines",
		"\x1b[31mred":       `\u001b[31mred`,
		"c1 \u009b":         `c1 \u009b`,
		"raw \x9b":          "raw \ufffd",
		"turn \u202e round": `turn \u202e round`,
	} {
		if got := Safe(text); got != want {
			t.Errorf("Safe(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestWidthCountsCells(t *testing.T) {
	if got := Width("a審査e\u0301"); got != 6 {
		t.Errorf("Width = %d, want 6", got)
	}
	if got := Pad("審査", 5); got != "審査 " {
		t.Errorf("Pad = %q", got)
	}
}

func TestColourFollowsTheEnvironment(t *testing.T) {
	for _, test := range []struct {
		no, force string
		want      bool
	}{{"", "", false}, {"", "1", true}, {"", "0", false}, {"1", "1", false}} {
		t.Setenv("NO_COLOR", test.no)
		t.Setenv("FORCE_COLOR", test.force)
		if got := For(&strings.Builder{}).Bad("x") != "x"; got != test.want {
			t.Errorf("NO_COLOR=%q FORCE_COLOR=%q: colour is %v", test.no, test.force, got)
		}
	}
}

func TestPrintErrorIndentsLaterLines(t *testing.T) {
	t.Setenv("NO_COLOR", "1")
	var out strings.Builder
	PrintError(&out, errors.New("one\n\n\ttwo\x07"))
	if want := "caselint: one\n          two\\u0007\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
