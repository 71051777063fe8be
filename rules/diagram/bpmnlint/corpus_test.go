package bpmnlint

import (
	"cmp"
	"os"
	"testing"

	"caselint/internal/corpus"
	"caselint/parse/bpmn"
	"caselint/rules"
)

type row struct{ file, rule, element string }

// recordedRows returns bpmnlint's findings under its config "all", as they are once incoming and outgoing are filled in.
func recordedRows(t *testing.T) (rows map[row]bool, files map[string]bool) {
	t.Helper()
	rows, files = map[row]bool{}, map[string]bool{}
	isRule, _ := Preset("all")
	for _, r := range corpus.Table(t, "bpmn/bpmnlint-verdicts.tsv") {
		files[r["file"]] = true
		if isRule[r["rule"]] != rules.Off {
			rows[row{r["file"], r["rule"], r["element"]}] = true
		}
	}
	for _, r := range corpus.Table(t, "bpmn/bpmnlint-relinked-delta.tsv") {
		if key := (row{r["file"], r["rule"], r["element"]}); r["change"] == "removed" {
			delete(rows, key)
		} else if isRule[key.rule] != rules.Off {
			rows[key] = true
		}
	}
	return rows, files
}

func TestFindingsMatchBpmnlint(t *testing.T) {
	theirs, files := recordedRows(t)
	ours := map[row]bool{}
	for file := range files {
		data, err := os.ReadFile(corpus.Path(t, "bpmn/"+file))
		if err != nil {
			t.Fatal(err)
		}
		pass := &rules.Pass{Document: bpmn.Parse(file, data)}
		for _, rule := range Rules {
			for _, d := range pass.Run(rule) {
				ours[row{file, rule.Name, cmp.Or(d.Element, "-")}] = true
			}
		}
	}
	compare := func(who string, rows, others map[row]bool) {
		alone := 0
		for r := range rows {
			if !others[r] {
				alone++
				t.Logf("only %s: %s %s %s", who, r.rule, r.file, r.element)
			}
		}
		if t.Logf("%d of %d rows are only %s", alone, len(rows), who); alone*100 > len(rows) {
			t.Errorf("more than 1%% of the rows are only %s", who)
		}
	}
	compare("bpmnlint's", theirs, ours)
	compare("ours", ours, theirs)
}
