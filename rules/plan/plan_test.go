package plan_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"caselint/internal/corpus"
	"caselint/lint"
	"caselint/lint/files"
	"caselint/model"
	"caselint/parse"
	"caselint/rules"
)

const (
	maestroExample = "../../examples/expense/caseplan.json"
	yamlExample    = "../../examples/claim.case.yaml"
)

func read(tb testing.TB, path string) string { return string(corpus.Read(tb, path)) }

// strictly is the input for the rules of the strict preset that need no search.
func strictly(path, text string) lint.Input {
	return lint.Input{Path: path, Data: []byte(text), Quick: true, Config: &lint.Config{Preset: rules.Strict}}
}

func findings(tb testing.TB, in lint.Input) []string {
	tb.Helper()
	file, err := lint.Check(tb.Context(), in)
	if err != nil {
		tb.Fatalf("%v in\n%s", err, in.Data)
	}
	var all []string
	for _, f := range file.Findings {
		all = append(all, f.Severity.String()+" "+f.Rule+" "+f.Element+": "+f.Message+"; "+f.Help)
	}
	return all
}

// slip is one change to a clean example.
type slip struct {
	from, to string
	// want has a line for each finding: "severity rule element", then optionally ": " and a part of its message or help.
	want string
	// mended is what stands in place of `to` after --fix: undone, another text, or "" if nothing is repaired.
	mended string
}

const undone = "as it was"

func checkSlips(t *testing.T, path string, slips []slip) {
	clean := read(t, path)
	if found := findings(t, strictly(path, clean)); len(found) > 0 {
		t.Fatalf("the example is not clean: %q", found)
	}
	for _, s := range slips {
		if !strings.Contains(clean, s.from) {
			t.Fatalf("the example does not hold %s", s.from)
		}
		in := strictly(path, strings.Replace(clean, s.from, s.to, 1))
		found := findings(t, in)
		if !slices.EqualFunc(found, slices.Collect(strings.Lines(s.want)), func(got, want string) bool {
			head, part, _ := strings.Cut(strings.TrimSpace(want), ": ")
			return strings.HasPrefix(got, head+":") && strings.Contains(got, part)
		}) {
			t.Errorf("with %s\n got: %s\nwant: %s", s.to, strings.Join(found, "\n      "), s.want)
		}
		mended, err := lint.Mend(t.Context(), in)
		if s.mended == undone {
			s.mended = s.from
		}
		if err != nil || (mended != nil) != (s.mended != "") || mended != nil && mended.After != strings.Replace(clean, s.from, s.mended, 1) {
			t.Errorf("with %s the repair is not %q: %v %.3000v", s.to, s.mended, err, mended)
		}
	}
}

func TestCleanPlansOfTheCorpusHaveNoError(t *testing.T) {
	for _, row := range corpus.Table(t, "maestro/LABELS.tsv") {
		if row["defect_kind"] != "clean" && !strings.Contains(row["file"], "vigilance-q") {
			continue
		}
		path := corpus.Path(t, "maestro/"+row["file"])
		for _, finding := range findings(t, strictly(path, read(t, path))) {
			if strings.HasPrefix(finding, "error") {
				t.Errorf("%s: %s", row["file"], finding)
			}
		}
	}
}

func TestStaleCompiledPlansOfTheCorpus(t *testing.T) {
	isStale := func(plan, compiled string) bool {
		in := strictly("caseplan.json", read(t, corpus.Path(t, "maestro/case/"+plan+"/caseplan.json")))
		in.Folder = files.NewFolder(func() []string { return nil }, func(name string) ([]byte, error) {
			return os.ReadFile(corpus.Path(t, "maestro/case/"+compiled+"/"+name))
		})
		return slices.ContainsFunc(findings(t, in), func(f string) bool { return strings.Contains(f, "stale-compiled-plan") })
	}
	for _, path := range corpus.Files(t, "maestro/case", "caseplan.json.bpmn") {
		// The author of this one removed an exit, and PAIRS.tsv notes that the compiled rules still hold it.
		if name := filepath.Base(filepath.Dir(path)); isStale(name, name) != (name == "cascadecare-master-0cd24d4") {
			t.Errorf("%s is judged wrongly", name)
		}
	}
	for _, pair := range [][2]string{
		{"cascadecare-master-f19e80d", "cascadecare-master-e3c0963"}, {"cascadecare-grandchild-ec74ffd", "cascadecare-grandchild-c0cca82"},
	} {
		if !isStale(pair[0], pair[1]) {
			t.Errorf("%s is not stale beside %s", pair[1], pair[0])
		}
	}
}

// checkAnyInput insists that no rule panics, and that repairs leave a whole file whole.
func checkAnyInput(t *testing.T, path, text string) {
	in := strictly(path, text)
	findings(t, in)
	mended, err := lint.Mend(t.Context(), in)
	if err != nil && utf8.ValidString(text) || mended != nil && parse.Model(path, mended.Data).Broken && !parse.Model(path, in.Data).Broken {
		t.Fatalf("the repair fails or breaks the file: %v\n%s", err, text)
	}
}

func valueSpans(n *model.Node) []model.Span {
	spans := []model.Span{n.Span}
	for i := range n.Children {
		spans = append(spans, valueSpans(&n.Children[i])...)
	}
	return spans
}

func TestValuesOfTheWrongKind(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, path := range []string{maestroExample, yamlExample} {
		clean := read(t, path)
		spans := valueSpans(parse.Model(path, []byte(clean)).Plan.Raw)
		for _, span := range spans {
			other := spans[random.IntN(len(spans))]
			values := []string{"null", "true", "7", `""`, `"="`, "[]", "{}", "[1]", "[[{}]]", "[{}]", clean[other.Start:other.End]}
			for _, i := range random.Perm(len(values))[:4] {
				checkAnyInput(t, path, clean[:span.Start]+values[i]+clean[span.End:])
			}
		}
	}
}

func FuzzLintAndMend(f *testing.F) {
	f.Add(read(f, maestroExample))
	f.Add(read(f, yamlExample))
	f.Fuzz(func(t *testing.T, text string) { checkAnyInput(t, "plan", text) })
}

func BenchmarkLargestPlan(b *testing.B) {
	path := corpus.Path(b, "maestro/case/onboarding-f8456ce/caseplan.json")
	in := lint.Input{Path: path, Data: []byte(read(b, path)), Quick: true}
	compiled := []byte(read(b, path+".bpmn"))
	in.Folder = files.NewFolder(func() []string { return nil }, func(string) ([]byte, error) { return compiled, nil })
	for b.Loop() {
		findings(b, in)
	}
}
