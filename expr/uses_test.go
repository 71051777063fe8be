package expr

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func (u Use) summary() string {
	parts := []string{strings.Join(append([]string{u.Var}, u.Path...), "."), u.Op}
	if u.HasConstant {
		parts = append(parts, describe(u.Constant))
	}
	if u.Other != nil {
		parts = append(parts, fmt.Sprintf("%v%s%+g", u.Scale, u.Other.Var, u.Offset))
	}
	if u.Result {
		parts = append(parts, fmt.Sprintf("result %v%+g", u.Scale, u.Offset))
	}
	if u.Folded {
		parts = append(parts, "folded")
	}
	if u.Inexact {
		parts = append(parts, "inexact")
	}
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), " ")
}

func TestUses(t *testing.T) {
	for language, cases := range map[Language]map[string]string{
		CEL: {
			`5 < x AND NOT y`:             `x > 5; y truthy`,
			`tasks["Pay"] == "failed"`:    `tasks.Pay == "failed"`,
			`10 - 2 * x >= 60 * 60`:       `x <= -1795`,
			`x in ["a", "b"] || "c" in l`: `x == "a"; x == "b"; l contains "c"`,
			`has(o.f) && size(o.f) > 2`:   `o.f has; o.f.(length) > 2`,
			`a > b + 10`:                  `a > 1b+10; b < 1a-10`,
			`a + b > 5`:                   `a > 5 inexact; b > 5 inexact`,
			`attempts + 1`:                `attempts result 1+1`,
			`l.exists(i, i.n > 5)`:        `l.(length) > 0 inexact; l.0.n > 5`,
			`x != null`:                   `x != null`,
		},
		Maestro: {
			`=js:vars.a && vars.a.b == 1`:                      `a truthy; a.b == 1`,
			`=js:(vars.a?.b ?? 0) > 5`:                         `a.b > 5`,
			`=js:(vars.a || {}).f !== 'x'`:                     `a truthy; a.f !== "x"`,
			`=js:String(vars.s).trim().toLowerCase() === "ok"`: `s === "ok" folded`,
			`=js:Number(JSON.parse(vars.s).f) < -1`:            `s.(JSON).f < -1`,
			`=js:["a"].includes(vars.s) && vars.l.length`:      `s === "a"; l.(length) result 1+0`,
			`=js:typeof vars.a === "string"`:                   `a typeof "string"`,
			`=js:vars.a === metadata.Id`:                       `a === inexact`,
			`=vars.a == "x"`:                                   `a === "x"`,
		},
		JUEL: {`${!empty l && s.contains("a")}`: `l.(length) == 0; s contains "a"`},
		FEEL: {`=x between 1 and 5`: `x >= 1; x <= 5`},
	} {
		for text, want := range cases {
			var got []string
			for _, use := range Compile(language, text).Uses {
				got = append(got, use.summary())
			}
			if got := strings.Join(got, "; "); got != want {
				t.Errorf("%s\n got: %s\nwant: %s", text, got, want)
			}
		}
	}
}
