package scenario

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"caselint/analyze"
	"caselint/internal/corpus"
	"caselint/parse"
	"caselint/parse/history"
)

// eachSound runs a test on every sound Maestro model and MIWG reference model.
func eachSound(t *testing.T, test func(*testing.T, *Model)) {
	for _, path := range slices.Concat(corpus.Files(t, "maestro/case", ""), corpus.Files(t, "maestro/bpmn", ".bpmn"), corpus.Files(t, "bpmn/miwg/Reference", ".bpmn")) {
		if !parse.IsModelName(path) {
			continue
		}
		if m, err := Load(path, analyze.Options{}); err == nil && m.Space() != nil && m.Space().Verdict() == analyze.Sound {
			t.Run(filepath.Base(filepath.Dir(path))+"/"+filepath.Base(path), func(t *testing.T) { test(t, m) })
		}
	}
}

func TestCorpusGeneratedScenariosPassAndCoverAll(t *testing.T) {
	eachSound(t, func(t *testing.T, m *Model) { checkGenerated(t, m) })
}

func TestCorpusRecordedRunsAreExplained(t *testing.T) {
	exports := corpus.Files(t, "maestro/history", "-debug.json")
	for _, export := range exports {
		h, err := history.Parse(export, []byte(read(t, export)))
		if err != nil {
			t.Fatal(err)
		}
		name, isOfCalc := strings.TrimSuffix(filepath.Base(export), "-debug.json"), true
		if !strings.HasPrefix(name, "product-calc") {
			name, isOfCalc = "product-calc-1", false
		}
		path := corpus.Path(t, "maestro/bpmn/vendor-"+name+".bpmn")
		if e, err := compile(t, path, read(t, path)).Explain(t.Context(), h); err != nil || e.Explained != isOfCalc || e.Inconclusive {
			t.Errorf("%s on %s: got %+v, %v", export, path, e, err)
		}
	}
}

func TestCorpusOwnRunsAreExplained(t *testing.T) {
	eachSound(t, func(t *testing.T, m *Model) { checkOwnRuns(t, m) })
}

func TestCorpusMutants(t *testing.T) {
	eachSound(t, func(t *testing.T, m *Model) { checkMutants(t, m) })
}
