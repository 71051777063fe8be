package tree

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"caselint/model"
)

func read(path, text string) (*model.Source, *model.Node, []model.Problem) {
	src := &model.Source{Path: path, Text: text}
	root, problems := Parse(src)
	return src, root, problems
}

func TestSpansAndValues(t *testing.T) {
	for _, c := range []struct {
		path, text, raw string
		value           any
	}{
		{"a.json", `{"é": 1, "k": "a\n\u00e9" }`, `"a\n\u00e9"`, "a\né"},
		{"a.json", `{"k": [ -1.5e1, true, null, {} ] }`, `[ -1.5e1, true, null, {} ]`, []any{-15.0, true, nil, map[string]any{}}},
		{"a.yaml", "é: 1\r\nk: one\r\n  two # note\r\nz: 1", "one\r\n  two", "one two"},
		{"a.yaml", "k: 'it''s' # '", "'it''s'", "it's"},
		{"a.yaml", `k: "a\"b"`, `"a\"b"`, `a"b`},
		{"a.yaml", "k: >- # note\n  a\n  b\n\nz: 1", ">- # note\n  a\n  b", "a b"},
		{"a.yaml", "k: [a, {b: 0x10}, # ]\n  ]\nz: 1", "[a, {b: 0x10}, # ]\n  ]", []any{"a", map[string]any{"b": 16.0}}},
		{"a.yaml", "k:\n  - a: 1\n    b:\nz: 1", "- a: 1\n    b:", []any{map[string]any{"a": 1.0, "b": nil}}},
		{"a.yaml", "k: &x !!str 12", "12", "12"},
		{"a.yaml", "a: \"x\u2028y\"\nk: 2031-02-03", "2031-02-03", "2031-02-03"},
		{"a.yaml", "a: &x {p: 1, q: 2}\nk: {<<: *x, q: 3}", "{<<: *x, q: 3}", map[string]any{"p": 1.0, "q": 3.0}},
		{"a.yaml", "---\na: &x [1]\nk: *x\n---\n", "*x", []any{1.0}},
	} {
		src, root, problems := read(c.path, c.text)
		k := root.Get("k")
		if len(problems) > 0 || k == nil {
			t.Fatalf("%q: %v", c.text, problems)
		}
		if raw := src.Slice(k.Span); raw != c.raw || !reflect.DeepEqual(k.Value(), c.value) || strings.Trim(src.Slice(k.KeySpan), `"`) != "k" {
			t.Errorf("%q: read %#v from %q", c.text, k.Value(), raw)
		}
	}
}

func TestProblems(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x]\n"
	for i := 1; i < 20; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d, *a%[2]d]\n", i, i-1)
	}
	for _, c := range []struct {
		path, text string
		want       []string // the beginning of each problem
		survivor   string   // a key that is still read
	}{
		{"a.json", " ", []string{"1:1 the file is empty"}, ""},
		{"a.json", "{\"a\": [1,],\n// note\n\"b\": 2\n\"c\": 3, \"a\": 4,}", []string{
			"1:9 JSON allows no comma", "2:1 JSON has no comments", "3:7 a comma is missing", "4:15 JSON allows no comma", `4:9 the key "a"`,
		}, "c"},
		{"a.json", `{"a": {"b": 1, "c": "x`, []string{"1:23 the file ends"}, "a"},
		{"a.json", `{"a": 1} {}`, []string{"1:10 there is more text"}, "a"},
		{"a.json", `{"a": 1, "b": 'x'}`, []string{"1:15 invalid character"}, "a"},
		{"a.json", "{\n<<<<<<< HEAD\n", []string{"2:1 the file holds the markers"}, ""},
		{"a.json", strings.Repeat("[", 5000), []string{"1:202 values are nested deeper"}, ""},
		{"a.yaml", "a: 1\nb: x ? y : z\nc:\n\t- 1\nd: 1\n", []string{"2:10 a key cannot start", "4:1 YAML does not allow tabs"}, "d"},
		{"a.yaml", "z: 0\na:\n  - b: 1\n    c: 2\n    d: 2\n   e: 3\nf: 1", []string{"6:4 did not find expected"}, "f"},
		{"a.yaml", "z: 0\na: [1, 2\nb: 3\n", []string{"2:1 did not find expected ','"}, "b"},
		{"a.yaml", "a: 1\nb: \"x\nc: 3\n", []string{"2:1 a quoted string"}, "c"},
		{"a.yaml", "a: 1\nb: *x\nc: 3\n", []string{"2:1 unknown anchor"}, "c"},
		{"a.yaml", "a: !done\nb: ! done", []string{"1:4 YAML reads a leading !", "2:4 YAML reads a leading !"}, "a"},
		{"a.yaml", "a:\u00A01\nb: 2", []string{"1:3 a no-break space"}, "a"},
		{"a.yaml", "```yaml\na: 1\n```\n", []string{"1:1 this line is the fence", "3:1 this line is the fence"}, "a"},
		{"a.json", "```json\n{}\n```\n", []string{"1:1 this line is the fence"}, ""},
		{"a.yaml", "a: 1\na: 2", []string{`2:1 the key "a"`}, "a"},
		{"a.yaml", "a: 1\n---\nb: 2", []string{"3:1 the file holds a second"}, "a"},
		{"a.yaml", "a: &x [*x]", []string{"1:8 the alias *x"}, "a"},
		{"a.yaml", bomb, []string{"10:10 the file holds more than the limit"}, ""},
		{"a.yaml", "a: &a " + strings.Repeat("x", 1<<20) + "\nb: [*a, *a, *a, *a, *a]", []string{"2:21 aliases expand"}, ""},
		{"a.yaml", strings.Repeat(" ", MaxYAMLSize+1), []string{"1:1 the file is larger"}, ""},
	} {
		src, root, problems := read(c.path, c.text)
		var got []string
		for _, problem := range problems {
			at := src.Position(problem.Span.Start)
			got = append(got, fmt.Sprintf("%d:%d %s", at.Line, at.Column, problem.Message))
		}
		matches := len(got) == len(c.want)
		for i := 0; matches && i < len(got); i++ {
			matches = strings.HasPrefix(got[i], c.want[i])
		}
		if !matches || c.survivor != "" && root.Get(c.survivor) == nil {
			t.Errorf("%.60q: got %q and %v, want %q and the key %q", c.text, got, root.Value(), c.want, c.survivor)
		}
	}
}

func TestLocate(t *testing.T) {
	for _, text := range []string{
		`{"k": "a === \"\u00e9\ud83d\ude00\\\" && @"}`, "k: a  @", "k: 'a == ''b'' @'", "k: >\n  a &&\n    b\n  @\n", "k: a\r\n   @", "k: \"a\\\n  \\tb @\"",
	} {
		src, root, _ := read("", text)
		k := root.Get("k")
		if got, want := Locate(src, Content(src, k), k.Text, strings.Index(k.Text, "@")), strings.Index(text, "@"); int(got) != want {
			t.Errorf("%q: got %d, want %d", text, got, want)
		}
	}
}

func checkSpans(t *testing.T, src *model.Source, n *model.Node) {
	for _, span := range []model.Span{n.Span, n.KeySpan, Content(src, n)} {
		if span.Start < 0 || span.Start > span.End || int(span.End) > len(src.Text) {
			t.Fatalf("span %v lies outside the text", span)
		}
	}
	if at := Locate(src, Content(src, n), n.Text, len(n.Text)/2); !n.Span.Contains(at) {
		t.Fatalf("offset %d lies outside %v", at, n.Span)
	}
	for i := range n.Children {
		checkSpans(t, src, &n.Children[i])
	}
}

func FuzzJSON(f *testing.F) {
	f.Add(`{"a": [1, -2e3, "x\u00e9", null, true], "b": {"c": {},} /* */ }`)
	f.Fuzz(func(t *testing.T, text string) {
		src, root, problems := read("a.json", strings.ToValidUTF8(text, "?"))
		if root != nil {
			checkSpans(t, src, root)
		}
		var want any
		err := json.Unmarshal([]byte(src.Text), &want)
		if len(problems) == 0 && (!json.Valid([]byte(src.Text)) || err == nil && !reflect.DeepEqual(root.Value(), want)) {
			t.Fatalf("read %#v, but encoding/json gives %#v, %v", root.Value(), want, err)
		}
	})
}

func FuzzYAML(f *testing.F) {
	f.Add("a: &x [1, {b: 'c'}]\nd:\n  - *x\n  - >\n    e\n  - \"f\\n\"\n<<: {g: !!str 1}\n")
	f.Fuzz(func(t *testing.T, text string) {
		src, root, problems := read("a.yaml", strings.ToValidUTF8(text, "?"))
		if root != nil {
			checkSpans(t, src, root)
		} else if len(problems) == 0 {
			t.Fatal("neither a tree nor a problem")
		}
		for _, problem := range problems {
			checkSpans(t, src, &model.Node{Span: problem.Span})
		}
	})
}
