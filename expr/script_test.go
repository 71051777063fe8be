package expr

import (
	"reflect"
	"strings"
	"testing"
	"time"
)

func TestRunScript(t *testing.T) {
	now := time.Date(2030, 1, 2, 3, 0, 0, 0, time.UTC)
	for _, c := range [][2]string{
		{`var sum = 0; for (const n of items) sum += n; console.log(sum); return {sum}; // done`, `{"sum": 3}`},
		{`return [new Date(), new Date().getHours()]`, `["2030-01-02T03:00:00.000Z", 3]`},
		{`globalThis.left = 1; Array.prototype.push = null`, `null`},
		{`return [typeof left, typeof [].push, typeof require, typeof process]`, `["undefined", "function", "undefined", "undefined"]`},
	} {
		got, err := RunScript(c[0], map[string]any{"items": []any{1.0, 2.0}}, now)
		if err != nil || !reflect.DeepEqual(got, decode(t, c[1])) {
			t.Errorf("%s = %v, %v; want %s", c[0], got, err, c[1])
		}
	}
	first, _ := RunScript(`return Math.random()`, nil, now)
	if second, err := RunScript(`return Math.random()`, nil, now); first != second || err != nil {
		t.Errorf("random numbers differ between runs: %v, %v, %v", first, second, err)
	}
}

func TestScriptsAreRefused(t *testing.T) {
	for name, c := range map[string][2]string{
		"throw":      {`throw new Error("no")`, "Error: no"},
		"syntax":     {"1;\nreturn )", "line 2"},
		"loop":       {`for (;;);`, "longer than the limit"},
		"regex":      {`return /^(?=a)(a+)+\1$/.test("a".repeat(60) + "b")`, "longer than the limit"},
		"allocation": {`return "a".repeat(2 ** 30).length`, "than the limit"},
		"doubling":   {`for (let l = [1]; ; l = l.concat(l));`, "than the limit"},
		"buffer":     {`return new Uint8Array(2 ** 31).fill(1).length`, "than the limit"},
		"objects":    {`for (const l = []; ; l.push({a: "x".repeat(1000)}));`, "than the limit"},
		"recursion":  {`function f() { return f() } return f()`, "nests calls"},
		"result":     {`return "a".repeat(2 ** 21)`, "too large"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := RunScript(c[0], nil, time.Time{})
			// On a slow machine, a script that would pass another limit can run out of time first.
			outOfTime := name == "result" && err != nil && strings.Contains(err.Error(), "longer than the limit")
			if err == nil || !strings.Contains(err.Error(), c[1]) && !outOfTime {
				t.Errorf("error %v, want one with %q", err, c[1])
			}
			if got, err := RunScript(`return 1`, nil, time.Time{}); got != 1.0 {
				t.Errorf("the next script gave %v, %v", got, err)
			}
		})
	}
}

func TestRun(t *testing.T) {
	vars := map[string]any{"l": []any{1.0, 2.0}}
	for text, want := range map[string]string{
		`=js:vars.l.map(n => n * result.by)`: `[3, 6]`, `=js:Object.keys(vars)`: `["l"]`, `=js:vars.l.length`: `2`,
		`=js:new Error(vars.unset === null).message`: `"true"`,
	} {
		got, err := Compile(Maestro, text).Run(vars, map[string]any{"result": map[string]any{"by": 3.0}}, time.Time{})
		if err != nil || !reflect.DeepEqual(got, decode(t, want)) {
			t.Errorf("%s = %v, %v; want %s", text, got, err, want)
		}
	}
	if e := Compile(FEEL, `=today()`); e.Runnable() {
		t.Error("opaque FEEL was said to be runnable")
	}
}
