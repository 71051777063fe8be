package diagram_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"caselint/internal/corpus"
	"caselint/model"
	"caselint/parse/bpmn"
	"caselint/rules"
	"caselint/rules/diagram"
	"caselint/rules/diagram/bpmnlint"
	"caselint/rules/diagram/handlers"
	"caselint/rules/diagram/maestro"
)

func check(doc *model.Document, upTo rules.Preset) (found []*rules.Diagnostic) {
	pass := &rules.Pass{Document: doc}
	for _, rule := range slices.Concat(diagram.Rules, handlers.Rules, maestro.Rules, bpmnlint.Rules) {
		if rule.Preset <= upTo {
			found = append(found, pass.Run(rule)...)
		}
	}
	return found
}

func severity(d *rules.Diagnostic) rules.Severity {
	switch {
	case len(d.Assumes) > 0:
		return min(d.Rule.Severity, rules.Warning)
	case d.AtMost != rules.Off:
		return min(d.Rule.Severity, d.AtMost)
	default:
		return d.Rule.Severity
	}
}

func fixtures(tb testing.TB) []string {
	tb.Helper()
	paths, err := filepath.Glob("testdata/*.xml")
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no fixtures: %v", err)
	}
	return paths
}

// TestFixtures holds the recommended rules to the comments in testdata: a line has the findings
// that its `<!-- error RULE -->` and `<!-- warning RULE -->` name, and no others.
func TestFixtures(t *testing.T) {
	expectation := regexp.MustCompile(`<!-- ((?:error|warning) [a-z-]+) -->`)
	for _, path := range fixtures(t) {
		doc := bpmn.Parse(path, corpus.Read(t, path))
		if len(doc.Problems) > 0 {
			t.Fatalf("%s: %+v", path, doc.Problems)
		}
		got := map[int][]string{}
		for _, d := range check(doc, rules.Recommended) {
			line := doc.Source.Position(d.Span.Start).Line
			got[line] = append(got[line], severity(d).String()+" "+d.Rule.Name)
		}
		for i, text := range strings.Split(doc.Source.Text, "\n") {
			var want []string
			for _, match := range expectation.FindAllStringSubmatch(text, -1) {
				want = append(want, match[1])
			}
			if !slices.Equal(got[i+1], want) {
				t.Errorf("%s:%d: got %q, want %q", path, i+1, got[i+1], want)
			}
		}
	}
}

func TestReferenceModelsHaveNoError(t *testing.T) {
	for _, path := range corpus.Files(t, "bpmn/miwg/Reference", ".bpmn") {
		doc := bpmn.Parse(path, corpus.Read(t, path))
		for _, problem := range doc.Problems {
			t.Errorf("%s: %s", path, problem.Message)
		}
		for _, d := range check(doc, rules.Recommended) {
			if severity(d) == rules.Error {
				t.Errorf("%s: %s: %s", path, d.Rule.Name, d.Message)
			}
		}
	}
}

func FuzzRules(f *testing.F) {
	for _, path := range fixtures(f) {
		f.Add(corpus.Read(f, path))
	}
	for _, rule := range bpmnlint.Rules {
		_, text := rule.Bad.File()
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		doc := bpmn.Parse("fuzz.bpmn", data)
		if doc.Broken {
			return
		}
		for _, d := range check(doc, rules.All) {
			if d.Help == "" || d.Span.Start >= d.Span.End || int(d.Span.End) > len(doc.Source.Text) {
				t.Errorf("%s has the span %v and the help %q", d.Rule.Name, d.Span, d.Help)
			}
		}
	})
}
