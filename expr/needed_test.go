package expr_test

import (
	"testing"

	"caselint/expr"
)

func TestFirstNeededFollowsShortCircuits(t *testing.T) {
	open := expr.Unknown{}
	for language, text := range map[expr.Language]string{expr.CEL: "a || b && c", expr.Maestro: "=js:vars.a || vars.b && vars.c"} {
		for _, test := range []struct {
			vars []any
			want int
		}{
			{[]any{open, open, open}, 0},
			{[]any{true, open, open}, -1},
			{[]any{false, open, open}, 1},
			{[]any{false, false, open}, -1},
			{[]any{false, true, open}, 2},
		} {
			if got := expr.Compile(language, text).FirstNeeded(test.vars); got != test.want {
				t.Errorf("%s with %v needs variable %d, want %d", text, test.vars, got, test.want)
			}
		}
	}
}
