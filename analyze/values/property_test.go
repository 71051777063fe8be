package values

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"caselint/expr"
	"caselint/model"
)

// A subject is a set of variables, with ways to draw their values and tests on them. @ stands before a variable.
type subject struct {
	shapes map[string]model.Shape
	value  *rapid.Generator[any]
	test   *rapid.Generator[string]
}

// template fills each of #, ~ and $ in one of the forms with a number, a comparison and a string.
func template(forms ...string) *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string {
		return strings.NewReplacer(
			"#", fmt.Sprint(float64(rapid.IntRange(-6, 12).Draw(t, "halves"))/2),
			"~", rapid.SampledFrom([]string{"<", "<=", ">", ">=", "==", "!="}).Draw(t, "op"),
			"$", rapid.SampledFrom([]string{`"a"`, `"b"`, `"other"`, `""`}).Draw(t, "literal"),
		).Replace(rapid.SampledFrom(forms).Draw(t, "form"))
	})
}

func subjects() map[string]subject {
	stepped := func(low, high int, step float64) *rapid.Generator[any] {
		return rapid.Map(rapid.IntRange(low, high), func(n int) any { return float64(n) * step })
	}
	word := rapid.SampledFrom([]any{"", "a", "b", "c", "ab", "ba", "bab", "other", "d"})
	number, whole, text := model.Shape{Type: model.TypeNumber}, model.Shape{Type: model.TypeInt}, model.Shape{Type: model.TypeString}
	bounded := model.Shape{Type: model.TypeInt, Min: new(0.0), Max: new(4.0)}
	linear := template("@x ~ #", "# ~ @x", "2 * @x - 1 ~ #", "3 - @x ~ #", "@x / 4 ~ #")
	linked := template("@x ~ @y", "@y ~ @z", "@z ~ @x", "@x ~ #", "@z ~ #")
	return map[string]subject{
		"number":        {map[string]model.Shape{"x": number}, stepped(-100, 200, 0.125), linear},
		"bounded":       {map[string]model.Shape{"x": bounded}, stepped(0, 4, 1), linear},
		"linked":        {map[string]model.Shape{"x": number, "y": number, "z": number}, stepped(-30, 60, 0.125), linked},
		"linked whole":  {map[string]model.Shape{"x": whole, "y": whole, "z": whole}, stepped(-8, 12, 1), linked},
		"strings":       {map[string]model.Shape{"x": text, "y": text}, word, template("@x == $", "@y != $", "@x == @y")},
		"parts of text": {map[string]model.Shape{"x": text}, word, template("@x.startsWith($)", "@x.endsWith($)", "@x.contains($)")},
		"list": {
			map[string]model.Shape{"x": {Type: model.TypeList}},
			rapid.Map(rapid.SliceOfN(word, 0, 8), func(l []any) any { return l }), template("@x.size() ~ #"),
		},
		"object": {
			map[string]model.Shape{"x": {}},
			rapid.Custom(func(t *rapid.T) any {
				return map[string]any{"n": stepped(-30, 60, 0.25).Draw(t, "n"), "in_": map[string]any{"s": word.Draw(t, "s")}}
			}),
			template("@x.n ~ #", "@x.in_.s == $"),
		},
	}
}

func outcomeVector(guards []*expr.Expr, values map[string]any) string {
	var vector []string
	for _, e := range guards {
		var args []any
		for _, name := range e.Vars {
			args = append(args, values[name])
		}
		outcome, err := e.Test(args, nil)
		vector = append(vector, fmt.Sprint(outcome, err != nil))
	}
	return strings.Join(vector, ",")
}

func drawGuards(t *rapid.T, s subject) []*expr.Expr {
	prefix, words := "", strings.NewReplacer("@", "")
	if rapid.Bool().Draw(t, "JavaScript") {
		prefix, words = "=js:", strings.NewReplacer("@", "vars.", ".contains", ".includes", ".size()", ".length")
	}
	var guards []*expr.Expr
	for _, tests := range rapid.SliceOfN(rapid.SliceOfN(s.test, 1, 2), 1, 3).Draw(t, "guards") {
		joiner := rapid.SampledFrom([]string{") && (", ") || !("}).Draw(t, "joiner")
		guards = append(guards, compile(prefix+words.Replace("("+strings.Join(tests, joiner)+")")))
	}
	return guards
}

func TestEveryOutcomeHasARepresentative(t *testing.T) {
	for name, s := range subjects() {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			guards := drawGuards(t, s)
			table := New(guards)
			choices := []map[string]any{{}}
			for _, name := range sortedKeys(s.shapes) {
				d := table.Merge(name, table.Of(name, s.shapes[name]))
				if d.Sample {
					t.Fatalf("%s is only a sample", name)
				}
				var longer []map[string]any
				for _, choice := range choices {
					for _, r := range d.Values {
						longer = append(longer, maps.Clone(choice))
						longer[len(longer)-1][name] = r.Value
					}
				}
				choices = longer
			}
			given := map[string]bool{}
			for _, choice := range choices {
				given[outcomeVector(guards, choice)] = true
			}
			for range 30 {
				values := map[string]any{}
				for _, name := range sortedKeys(s.shapes) {
					values[name] = s.value.Draw(t, name)
				}
				if !given[outcomeVector(guards, values)] {
					t.Fatalf("no representative behaves as %v does: %v", values, choices)
				}
			}
		}))
	}
}
