package xmlread

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const known = FirstNamespace

func classify(uri string) Namespace {
	if uri == "urn:known" {
		return known
	}
	return NoNamespace
}

func read(text string) *Reader {
	r := New(text, classify)
	r.Finish()
	return r
}

// malformed has, for each text, the part that the one problem points at and words of its message.
var malformed = []struct{ text, at, message string }{
	{``, ``, "no XML element"},
	{`<a><b></a>`, `</a>`, "found </a> while <b> is still open"},
	{`<a><b></c></a>`, `</c>`, "while <b> is still open"},
	{`<a/></a>`, `</a>`, "closes nothing"},
	{`<a><b>`, `b`, "ends before <b> is closed"},
	{`<a></a`, `</`, "never finished"},
	{`<a x="1"`, `<a`, "never finished"},
	{`<a/><b/>`, `<b`, "follows the end of the root"},
	{`<a/>text`, `t`, "outside the root"},
	{`<![CDATA[x]]><a/>`, `<`, "outside the root"},
	{`<a x="1" x="2"/>`, `x`, "given twice"},
	{`<a x="1"y="2"/>`, `y`, "no space before it"},
	{`<a x=1/>`, `x`, "no value in quotes"},
	{`<a x/>`, `x`, "no value in quotes"},
	{`<a x="1/>`, `x`, "no closing quote"},
	{`<a x="1><b y="2"/></a>`, `"`, `"x" has no closing quote`},
	{`<a x="1 < 2"/>`, `<`, "holds a `<`"},
	{`<a <b/></a>`, `<b`, "expected an attribute"},
	{`<a>1 < 2</a>`, `<`, "starts no tag"},
	{`<a>1 <2</a>`, `<2</a`, "not a valid element name"},
	{`<a:b:c/>`, `<a:b:c`, "not a valid element name"},
	{`<a>x && y</a>`, `&`, "starts no entity"},
	{`<a x="&nbsp;"/>`, `&nbsp;`, "unknown entity"},
	{`<a>&#0;</a>`, `&#0;`, "stands for no character"},
	{`<a>]]></a>`, `]]>`, "ends no CDATA"},
	{`<a><![CDATA[</a>`, `<![CDATA[`, "never closed"},
	{`<a><!--></a>`, `<!--`, "never closed"},
	{`<a><!-- x -- y --></a>`, `--`, "may not hold"},
	{"<a>\x1b</a>", "\x1b", "U+001B"},
	{"<a>\x00</a>", "\x00", "U+0000"},
	{"<a>\xe4</a>", "\xe4", "not valid UTF-8"},
	{"\n<?xml version='1.0'?><a/>", `<?xml`, "not at the very start"},
	{`<?xml version="1.1"?><a/>`, `<?xml version="1.1"?>`, "not a valid XML 1.0 declaration"},
	{`<a><?x </a>`, `<?x`, "never closed"},
	{`<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>`, `<!DOCTYPE`, "entities"},
	{`<a><!DOCTYPE a></a>`, `<!DOCTYPE`, "misplaced"},
	{strings.Repeat("<a>", MaxDepth+1), `<a`, "more than 256 deep"},
}

var wellFormed = []string{
	`<a/>`,
	`<?xml version='1.0' encoding = "utf-8" standalone='no' ?>` + "\r\n<!DOCTYPE a SYSTEM 'a.dtd'><!-- c --><a></a >\n<?done?>",
	`<a x="a > b" y='"' z="]]>"><![CDATA[<&]]><?pi it's > "odd ?><!-- & ]]> --></a>`,
	`<é:名前 xmlns:é="urn:x" xml:lang="ja" é:b-1.x = "&#x1F600;&amp;"/>`,
	strings.Repeat("<a>", MaxDepth) + strings.Repeat("</a>", MaxDepth),
}

func TestMalformedTextGivesOneProblemAtItsCause(t *testing.T) {
	for _, c := range malformed {
		r := read(c.text)
		if !r.Malformed || len(r.Problems) != 1 {
			t.Errorf("%.40q: got %+v", c.text, r.Problems)
			continue
		}
		problem := r.Problems[0]
		if at := c.text[problem.Span.Start:problem.Span.End]; at != c.at || !strings.Contains(problem.Message, c.message) {
			t.Errorf("%.40q: got %q at %q, want %q at %q", c.text, problem.Message, at, c.message, c.at)
		}
	}
}

func TestWellFormedTextGivesNone(t *testing.T) {
	for _, text := range wellFormed {
		if r := read(text); len(r.Problems) > 0 {
			t.Errorf("%.40q: got %+v", text, r.Problems)
		}
	}
}

func TestIndependentProblemsAreAllFound(t *testing.T) {
	if r := read(`<a x="1" x="2"><b>&</a><c y=1 />`); len(r.Problems) != 4 {
		t.Errorf("got %+v", r.Problems)
	}
	if r := read("<a>" + strings.Repeat("& ", 1000) + "</a>"); len(r.Problems) != MaxProblems+1 {
		t.Errorf("got %d problems", len(r.Problems))
	}
}

func TestRepeatAmongManyAttributes(t *testing.T) {
	var tag strings.Builder
	for i := range 2 * fewAttributes {
		fmt.Fprintf(&tag, ` x%d=""`, i)
	}
	if read("<a"+tag.String()+"/>").Malformed || !read("<a"+tag.String()+` x3=""/>`).Malformed {
		t.Error("only the second tag repeats an attribute")
	}
}

func TestPrefixesHoldInsideTheirElement(t *testing.T) {
	r := New(`<a xmlns="urn:known" xmlns:k="urn:known"><k:b xmlns:k="urn:other"/><k:c/><d xmlns=""/><e/><u:f/><u:g/></a>`, classify)
	var got []Namespace
	for r.Child(0); r.Child(1); {
		got = append(got, r.Space)
	}
	r.Finish()
	if want := []Namespace{NoNamespace, known, NoNamespace, known, Undeclared, Undeclared}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if r.Malformed || len(r.Problems) != 1 {
		t.Errorf("an undeclared prefix is one problem, and leaves the rest readable; got %+v", r.Problems)
	}
}

func TestValuesAreDecodedAndPlaced(t *testing.T) {
	const text = "<a x='1\r\n2&#10;&lt;' y='' xmlns:k='urn:known' k:z='3'>\n <![CDATA[a &amp;\r\n]]><skipped>no</skipped>&amp; b \n</a>"
	r := New(text, classify)
	r.Child(0)
	if x := r.Attr("x"); x.Text != "1 2\n<" || text[x.Span.Start:x.Span.End] != "1\r\n2&#10;&lt;" {
		t.Errorf("x is %+v", x)
	}
	if !r.Attr("y").Present() || r.Attr("z").Present() || r.AttrIn(known, "z").Text != "3" {
		t.Error("y is present, and z only in its namespace")
	}
	if got := r.Text(); got.Text != "a &amp;\n& b" || text[got.Span.Start] != 'a' || text[got.Span.End-1] != 'b' {
		t.Errorf("the text is %+v", got)
	}
}
