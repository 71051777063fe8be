package caseflow

import (
	analysis "caselint/analyze/cases"
	"caselint/model"
	"caselint/rules"
	"caselint/runtime/cases"
)

const activeEntryExample = `
case: Audit
stages:
  - name: Collect
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: Get ledger}, {name: Get receipts}]
  - name: Check
    required: true
    tasks: [{name: Reconcile}]
    entry:
`

var entryIntoActiveStage = &rules.Rule{
	Name:     "entry-into-active-stage",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.Plans,
	Verifies: true,
	Covers:   []string{"U16"},
	Summary:  "An entry can fire while its stage is active, and is then lost.",
	Why:      "Whether the stage runs once or twice then depends on timing, and its one run may miss what the second entry was about.",
	Bad:      rules.Example{Text: activeEntryExample + "      - when: {taskCompleted: Get ledger}\n      - when: {taskCompleted: Get receipts}\n"},
	Good:     rules.Example{Text: activeEntryExample + "      - when: {taskCompleted: [Get ledger, Get receipts]}\n"},
	Check:    checkEntryIntoActiveStage,
}

func checkEntryIntoActiveStage(p *rules.Pass) {
	f := factsOf(p)
	if f == nil {
		return
	}
	firstOfEach(f, func(_ analysis.Site, e cases.Effect) (*cases.Condition, bool) {
		// An outside event can always come twice, and no plan can help that.
		return f.conditionOf(e), e.Kind == cases.IgnoredEntry && f.conditionOf(e).Slot == model.SlotStageEntry && !f.IsOutside(e.Signal)
	}, func(entry *cases.Condition, site analysis.Site, e cases.Effect) bool {
		f.reportRule(p, entry, "stage %q can already be active when %s, and this entry is then lost", f.Stages[entry.Stage].Label(), f.DescribeSignal(e.Signal)).
			Helpf("let one rule wait for all that the stage needs, or make this entry interrupt so that the stage restarts").Show(f.space.Show(site))
		return true
	})
}
