package bpmn_test

import (
	"slices"
	"strings"
	"testing"

	"caselint/analyze"
	"caselint/analyze/bpmn"
	"caselint/internal/corpus"
	"caselint/model"
)

func TestCorpusGetsVerdicts(t *testing.T) {
	for _, path := range slices.Concat(corpus.Files(t, "bpmn", ".bpmn"), corpus.Files(t, "maestro/bpmn", ".bpmn")) {
		if doc := read(t, path); doc.Broken || bpmn.Explore(doc.BPMN, analyze.Options{}).Verdict() == analyze.Inconclusive {
			t.Errorf("%s has no verdict", path)
		}
	}
}

// analyzerView puts what a search finds in the terms of BPMN Analyzer.
func analyzerView(space *bpmn.Space) map[string]bool {
	idle := false
	for i, goal := range space.Engine().Goals() {
		idle = idle || goal.Kind == model.GoalTask && !space.Reaches(i)
	}
	return map[string]bool{
		"option_to_complete": space.Verdict() == analyze.Sound,
		"no_dead_activities": !idle,
		"synchronized":       len(space.Collisions()) == 0,
	}
}

// differences gives, by file and property, the reason why the two tools differ.
var differences = map[string]string{
	"analyzer/demo/reused-end-event synchronized":                                    sharedEnd,
	"analyzer/unit/properties/proper_completion/no-proper-completion-1 synchronized": sharedEnd,
	"analyzer/unit/properties/proper_completion/no-proper-completion-2 synchronized": sharedEnd,
	"analyzer/unit/semantics/link_event synchronized":                                sharedEnd,
	"bpmnlint/no-duplicate-sequence-flows/invalid-no-condition synchronized":         "a task runs twice, which the analyzer misses as no flow leaves it",
	"bpmnlint/no-overlapping-elements/valid-collaboration no_dead_activities":        "a process with no start event begins at its loose task, which the analyzer never starts",
}

const sharedEnd = "parallel paths run straight into one end event, which doubles no work"

func TestCorpusAgreesWithBPMNAnalyzer(t *testing.T) {
	compared := 0
	for _, row := range corpus.Table(t, "bpmn/analyzer-verdicts.tsv") {
		if row["status"] != "ok" || row["caveats"] != "-" {
			continue
		}
		compared++
		if row["synchronized"] = "yes"; row["safeness"] == "no" || row["proper_completion"] == "no" {
			row["synchronized"] = "no"
		}
		for property, holds := range analyzerView(bpmn.Explore(read(t, corpus.Path(t, "bpmn/"+row["file"])).BPMN, analyze.Options{})) {
			key := strings.TrimSuffix(row["file"], ".bpmn") + " " + property
			if _, known := differences[key]; known == (holds == (row[property] == "yes")) {
				t.Errorf("%s: %t here, %s there (safe %s); listed as a difference: %t", key, holds, row[property], row["safeness"], known)
			}
		}
	}
	t.Logf("%d files were compared", compared)
}
