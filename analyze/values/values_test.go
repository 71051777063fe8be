package values

import (
	"strings"
	"testing"

	"caselint/expr"
	"caselint/model"
)

func compile(text string) *expr.Expr {
	if strings.HasPrefix(text, "=") {
		return expr.Compile(expr.Maestro, text)
	}
	return expr.Compile(expr.CEL, text)
}

// tableOf reads conditions, and assignments written as "name := value", separated by semicolons.
func tableOf(t *testing.T, texts string) *Table {
	t.Helper()
	var conditions []*expr.Expr
	var assignments [][2]string
	for text := range strings.SplitSeq(texts, "; ") {
		if name, value, ok := strings.Cut(text, " := "); ok {
			assignments = append(assignments, [2]string{name, value})
		} else if conditions = append(conditions, compile(text)); compile(text).Opaque != "" {
			t.Fatalf("%s is opaque", text)
		}
	}
	table := New(conditions)
	for _, a := range assignments {
		table.Assign(a[0], compile(a[1]))
	}
	return table
}

// show marks a value in doubt with ?, and ends a sample with an ellipsis.
func show(d Domain) string {
	var words []string
	for _, r := range d.Values {
		words = append(words, asJSON(r.Value)+strings.Repeat("?", min(len(r.Assumes), 1)))
	}
	if d.Sample {
		words = append(words, "…")
	}
	return strings.Join(words, " ")
}

func TestOf(t *testing.T) {
	untyped, text, whole := model.Shape{}, model.Shape{Type: model.TypeString}, model.Shape{Type: model.TypeInt}
	for _, c := range []struct {
		conditions string
		shape      model.Shape
		want       string
	}{
		{`x > 500`, untyped, `100 1000`},
		{`x > 5; x < 5`, untyped, `1 5 10`},
		{`x > 0.9`, model.Shape{Type: model.TypeNumber, Min: new(0.0), Max: new(1.0)}, `0.5 0.95`},
		{`x > 1; x < 2`, whole, `0 5`},
		{`x > 0; x == 0`, whole, `0 1 -1`},
		{`x > 5`, model.Shape{Type: model.TypeInt, Max: new(3.0)}, `1`},
		{`2 * x + 1 == 8`, untyped, `1 3.5`},
		{`x + y > 100`, untyped, `50 100 200 …`},
		{`=js:vars.x == true`, whole, `0 1 2`},
		{`x > y`, untyped, `1 2`},
		{`y > 500; y := x`, untyped, `100 1000`},
		{`y == 500; y := x + 100`, untyped, `100 400 500`},
		{`x == "a"`, model.Shape{Values: []any{"b", "c"}}, `"b" "c"`},
		{`x == "deny"`, text, `"deny" "other"`},
		{`x == "approve"; x == "other"`, text, `"approve" "other" "another"?`},
		{`=js:vars.x`, text, `"other" ""?`},
		{`=js:vars.x`, untyped, `true false`},
		{`x != null`, text, `"other"`},
		{`x != null`, untyped, `"other" null?`},
		{`y > 1`, untyped, `"other"`},
		{`=js:Number(vars.x) >= 5`, text, `"1" "10"`},
		{`x.contains("a"); x.contains("o")`, untyped, `"a" "o" "a o" "unlisted"`},
		{`=js:vars.x && vars.x.a.b === 1`, untyped, `{"a":{"b":0}} {"a":{"b":1}}`},
		{`has(x.a) && x.a`, untyped, `{"a":true} {"a":false} {}?`},
		{`x.a == 1`, model.Shape{Type: model.TypeObject, Properties: map[string]*model.Shape{"a": {Values: []any{7.0}}}}, `{"a":7}`},
		{`=js:JSON.parse(vars.x).ok`, text, `"{\"ok\":true}" "{\"ok\":false}"`},
		{`size(x) > 0`, untyped, `[] ["item"]`},
		{`"a" in x`, untyped, `["a"] []`},
		{`x.exists(i, i > 5)`, untyped, `[] [1] [10] …`},
		{`=js:typeof vars.x === "string"`, untyped, `"other" 1?`},
	} {
		if got := show(tableOf(t, c.conditions).Of("x", c.shape)); got != c.want {
			t.Errorf("%s\n got: %s\nwant: %s", c.conditions, got, c.want)
		}
	}
}

func TestDoubtIsExplained(t *testing.T) {
	d := tableOf(t, `x.d == "approve"; x.d == "reject"`).Of("x", model.Shape{})
	if got, want := d.Values[2].Assumes, `x.d can be something other than "approve" or "reject"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDeclaredValuesReachWhatIsComparedWithThem(t *testing.T) {
	table := tableOf(t, `x == limit`)
	table.Declare("limit", model.Shape{Values: []any{"gold"}})
	if got := show(table.Of("x", model.Shape{})); !strings.HasPrefix(got, `"gold" "other"`) {
		t.Errorf("got %s", got)
	}
}

func TestManyPropertiesGiveASample(t *testing.T) {
	for _, texts := range []string{"x." + strings.Join(strings.Split("abcdefghijklmnopqrst", ""), " && x."), `x.a.v > 1; x := x.a; x := x.b`} {
		if d := tableOf(t, texts).Of("x", model.Shape{}); !d.Sample || len(d.Values) > maxCombinations {
			t.Errorf("%s: %d values, sample %v", texts, len(d.Values), d.Sample)
		}
	}
}

func TestSaturate(t *testing.T) {
	for texts, want := range map[string]map[any]any{
		`x < 3; x := x + 1`:          {3.0: 3.0, 4.0: 4.0, 9.0: 4.0, -9.0: -9.0, "text": "text"},
		`x > 0; x := x - 1`:          {9.0: 9.0, -9.0: -1.0},
		`y > 20; y := x; x := x + 1`: {20.0: 20.0, 99.0: 21.0},
		`x > 2.5`:                    {2.7: 2.7, 99.0: 3.0, -99.0: 2.0},
	} {
		d := tableOf(t, texts).Of("x", model.Shape{})
		for value, saturated := range want {
			if got := d.Saturate(value); got != saturated {
				t.Errorf("%s: %v became %v, want %v", texts, value, got, saturated)
			}
		}
	}
}

func TestMerge(t *testing.T) {
	shape := model.Shape{Values: []any{"a", "b", "c", "d"}}
	for texts, want := range map[string]string{
		`x in ["a", "b"]`: `"a" "c"`, `x == "c" && y > 1`: `"a" "c"`, `x == y`: `"a" "b" "c" "d"`, `y := x`: `"a" "b" "c" "d"`, `y`: `"a"`,
	} {
		table := tableOf(t, texts)
		if got := show(table.Merge("x", table.Of("x", shape))); got != want {
			t.Errorf("%s: got %s, want %s", texts, got, want)
		}
	}
}
