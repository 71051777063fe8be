package report

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"caselint/analyze"
	"caselint/internal/atomicfile"
	"caselint/lint"
	"caselint/model"
	"caselint/rules"
)

var update = flag.Bool("update", false, "rewrite the expected output")

// sample has every part of a finding, with wide characters, a minified line, and text that looks like markup.
func sample() *lint.Report {
	rule := &rules.Rule{
		Name: "sample-rule", Severity: rules.Error, Formats: rules.Plans, Summary: "A defect.", Why: "It hurts.",
		Bad: rules.Example{Text: "case: Bad\n"}, Good: rules.Example{Text: "case: Good\n"},
	}
	at := func(source *model.Source, text string) model.Span {
		start := strings.Index(source.Text, text)
		return model.SpanOf(start, start+len(text))
	}
	plan := &model.Source{Path: "my plans/a,b.case.yaml", Text: "stages:\n  - {説明: 請求, name: 審査}\n"}
	minified := &model.Source{Path: "x.uis!/p.bpmn", Text: strings.Repeat("<a/>", 50) + `<task id="T"/>` + strings.Repeat("<z/>", 50)}
	stuck := lint.NewFinding(plan, (&rules.Diagnostic{Rule: rule, Span: at(plan, "審査"), Element: "審査", Message: `stage "審査" is stuck`}).
		Helpf("add a rule").Notef(at(plan, "請求"), "related").
		Repair("rename it", model.Edit{Span: at(plan, "審査"), NewText: "Review"}).
		Suggest("add an exit", model.Edit{Span: model.SpanOf(len(plan.Text), len(plan.Text)), NewText: "exit:\n  - when: X\n"}).
		Show(&analyze.Witness{
			Scenario: model.Scenario{Events: []model.Event{{Type: model.EventStart}}, Expect: &model.Expectation{Status: model.StatusStuck}},
			Story:    []analyze.Step{{Text: "The case starts."}, {Text: "It waits.", Span: at(plan, "name")}},
		}), rules.Error)
	hostile := lint.NewFinding(minified, &rules.Diagnostic{
		Rule: rule, Span: at(minified, `id="T"`), Element: "T", Help: "rename it", Assumes: []string{"x is 5"},
		Message: "\x1b[2J<b>*[a](https://example.com) @all | 100%\n::error::x",
	}, rules.Warning)
	return &lint.Report{
		Files: []*lint.File{
			{Path: "clean.bpmn", Kind: "bpmn", Verdict: analyze.Sound, States: 1, Suppressed: 2},
			{Path: plan.Path, Kind: "case", Verdict: analyze.Unsound, States: 4, Findings: []lint.Finding{stuck}},
			{Path: minified.Path, Kind: "bpmn", Verdict: analyze.Unchecked, Findings: []lint.Finding{hostile}},
		},
		Errors: []error{errors.New("cannot read gone.bpmn")},
	}
}

func write(t *testing.T, name string, r *lint.Report) string {
	t.Helper()
	var out strings.Builder
	if err := Formats()[slices.Index(FormatNames(), name)].Write(&out, r, Options{Version: "1.0.0", FailOn: rules.Error}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// matchesGolden compares text with a file, after writing it there under -update.
func matchesGolden(t *testing.T, path, text string) bool {
	t.Helper()
	if *update {
		if err := atomicfile.Write(path, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	want, _ := os.ReadFile(path)
	return text == string(want)
}

func TestFormats(t *testing.T) {
	for _, format := range Formats() {
		if format.NeedsDocuments {
			continue
		}
		got, path := write(t, format.Name, sample()), "testdata/"+format.Name+".golden"
		if !matchesGolden(t, path, got) {
			t.Errorf("%s differs from %s (-update rewrites it):\n%s", format.Name, path, got)
		}
		if strings.Contains(got, "\x1b") {
			t.Errorf("%s lets an escape sequence through", format.Name)
		}
	}
}

// sarifSchema takes the official schema from go-sarif's source. That package's own Validate
// is of no use here: it checks its structs written out again, not the bytes that it was given.
func sarifSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	folder, err := exec.Command("go", "list", "-f", "{{.Dir}}", reflect.TypeFor[sarif.Report]().PkgPath()).Output()
	if err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(folder)), "schema.go"))
	if err != nil {
		t.Fatal(err)
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(source[bytes.IndexByte(source, '`')+1 : bytes.LastIndexByte(source, '`')]))
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	if err := errors.Join(err, compiler.AddResource("sarif.json", document)); err != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile("sarif.json")
}

func TestSARIFFitsTheSchema(t *testing.T) {
	schema := sarifSchema(t)
	for _, r := range []*lint.Report{sample(), {}} {
		log, err := jsonschema.UnmarshalJSON(strings.NewReader(write(t, "sarif", r)))
		if err := errors.Join(err, schema.Validate(log)); err != nil {
			t.Error(err)
		}
	}
	if schema.Validate(map[string]any{"version": "2.1.0"}) == nil {
		t.Error("the schema accepts a log without runs")
	}
}

func TestFingerprintsIgnoreLinesAndTellTwinsApart(t *testing.T) {
	fingerprints := func(lines ...int) (all []string) {
		file := &lint.File{}
		for _, line := range lines {
			file.Findings = append(file.Findings, lint.Finding{Rule: "r", File: "f", Element: "e", Place: lint.Place{Line: line}})
		}
		for a := range annotations(&lint.Report{Files: []*lint.File{file}}) {
			all = append(all, a.fingerprint)
		}
		return all
	}
	if before, after := fingerprints(1, 2), fingerprints(7, 9); !slices.Equal(before, after) || before[0] == before[1] {
		t.Errorf("before %q, after %q", before, after)
	}
}

func TestALongStoryLosesItsMiddle(t *testing.T) {
	steps := make([]lint.Note, 100)
	for i := range steps {
		steps[i].Message = fmt.Sprint("step ", i+1)
	}
	got := story(steps)
	if len(got) != maxStorySteps+1 || got[7] != "  8. step 8" || got[8] != "  …  (76 more steps)" || got[9] != " 85. step 85" || got[maxStorySteps] != "100. step 100" {
		t.Errorf("story = %q", got)
	}
}

func TestMarkdownFitsAComment(t *testing.T) {
	r := sample()
	r.Files[2].Findings = slices.Repeat(r.Files[2].Findings, 2000)
	slices.Reverse(r.Files)
	if got := write(t, "markdown", r); len(got) > 65536 || !strings.Contains(got, "is stuck") || !strings.Contains(got, "more findings") {
		t.Errorf("%d bytes, ending %q", len(got), got[len(got)-100:])
	}
}
