package text

import (
	"strings"
	"testing"
)

func TestDecodeAndEncodeAgain(t *testing.T) {
	for _, c := range []struct{ name, declared, data string }{
		{"plain", "", "é\r\n"},
		{"declared UTF-8", "utf-8", "é\r\n"},
		{"mark overrules the declaration", "ISO-8859-1", "\uFEFFé\r\n"},
		{"UTF-16LE", "", "\xFF\xFE\xE9\x00\r\x00\n\x00"},
		{"UTF-16BE", "UTF-16", "\xFE\xFF\x00\xE9\x00\r\x00\n"},
		{"Windows", "windows-1252", "\xE9\r\n"},
	} {
		src, problem := DecodeAs("f", []byte(c.data), c.declared)
		if problem != nil || src.Text != "é\r\n" {
			t.Errorf("%s: got %q, %v", c.name, src.Text, problem)
		}
		if data, err := Encode(src, src.Text); err != nil || string(data) != c.data {
			t.Errorf("%s: saved as %q, %v", c.name, data, err)
		}
	}
}

func TestDecodeRefuses(t *testing.T) {
	for _, c := range []struct {
		declared, data, want string
		at                   int32
	}{
		{"", "caf\xE9", "0xE9 is not valid UTF-8", 3},
		{"", "{\x00}\x00", "UTF-16 with no byte-order mark", 1},
		{"klingon", "x", `"klingon" is not supported`, 0},
		{"", strings.Repeat(" ", MaxSize+1), "limit of 64 MiB", 0},
	} {
		_, problem := DecodeAs("f", []byte(c.data), c.declared)
		if problem == nil || !strings.Contains(problem.Message, c.want) || problem.Span.Start != c.at {
			t.Errorf("got %+v, want %q at %d", problem, c.want, c.at)
		}
	}
}

func TestEncodeRefusesWhatTheEncodingLacks(t *testing.T) {
	src, _ := DecodeAs("f", []byte("x"), "ISO-8859-1")
	if _, err := Encode(src, "退"); err == nil {
		t.Error("a character was lost without an error")
	}
}
