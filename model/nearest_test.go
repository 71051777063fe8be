package model

import "testing"

func TestNearest(t *testing.T) {
	known := []string{"if", "when", "required", "Fraud hold", "entry", "reentry"}
	for name, want := range map[string]string{
		"whne": "when", "REQUIRED": "required", "requird": "required", "fraudhold": "Fraud hold",
		"re-entry": "reentry", "iff": "if", "x": "", "": "", "description": "",
	} {
		if got := Nearest(name, known); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", name, got, want)
		}
	}
}
