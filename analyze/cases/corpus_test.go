package cases_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"caselint/analyze"
	"caselint/analyze/cases"
	"caselint/internal/corpus"
	"caselint/parse"
)

// blocking are the kinds of labelled defect that keep a case from closing.
var blocking = []string{
	"no-case-completion", "no-stages", "no-required-task", "required-exit-uncaught", "required-exit-catch-never-closes", "required-stage-cannot-complete",
	"required-task-no-entry", "required-stage-can-be-skipped", "terminal-stage-never-closes", "empty-rule", "unknown-node-type",
}

func TestCorpusVerdictsAgreeWithLabels(t *testing.T) {
	want := map[string]analyze.Verdict{"vigilance-q": analyze.Sound}
	for _, row := range corpus.Table(t, "maestro/LABELS.tsv") {
		switch name := filepath.Base(filepath.Dir(row["file"])); {
		case row["defect_kind"] == "clean":
			want[name] = analyze.Sound
		case row["confidence"] == "high" && slices.Contains(blocking, row["defect_kind"]):
			want[name] = analyze.Unsound
		}
	}
	for _, path := range corpus.Files(t, "maestro/case", "caseplan.json") {
		name := filepath.Base(filepath.Dir(path))
		t.Run(name, func(t *testing.T) {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			plan := parse.Model(path, data).Plan
			verdict := cases.Explore(plan, analyze.Options{}).Verdict()
			if labelled, ok := want[name]; verdict == analyze.Inconclusive || ok && verdict != labelled {
				t.Errorf("the verdict is %s, and the label says %q", verdict, labelled)
			}
			if compared, sameBlame := compareSearches(t, plan, 20_000); compared && !sameBlame {
				t.Error("the reductions change what is blamed")
			}
		})
	}
}
