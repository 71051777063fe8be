package caseflow

import (
	analysis "caselint/analyze/cases"
	"caselint/model"
	"caselint/rules"
	"caselint/runtime/cases"
)

var caseClosesBeforeEntry = &rules.Rule{
	Name:     "case-closes-before-entry",
	Severity: rules.Warning,
	Formats:  rules.Plans,
	Verifies: true,
	Covers:   []string{"V19"},
	Summary:  "The event that should enter a stage closes the case first.",
	Why:      "Rules that close the case are evaluated before stage entries, and closing ends all work. The stage does not run.",
	Bad: rules.Example{Text: `
case: Order
stages:
  - name: Ship
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: Send parcel}]
  - name: Follow up
    entry: [{when: {stageCompleted: Ship}}]
    tasks: [{name: Send survey}]
`},
	Good: rules.Example{Text: `
case: Order
stages:
  - name: Ship
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: Send parcel}]
  - name: Follow up
    required: true
    entry: [{when: {stageCompleted: Ship}}]
    tasks: [{name: Send survey}]
`},
	Check: checkCaseClosesBeforeEntry,
}

func closesBefore(winner, loser *cases.Condition) bool {
	return winner.Closes() && loser.Slot == model.SlotStageEntry
}

func checkCaseClosesBeforeEntry(p *rules.Pass) {
	f := factsOf(p)
	if f == nil {
		return
	}
	firstOfEach(f, func(_ analysis.Site, e cases.Effect) (*cases.Condition, bool) {
		if e.Kind != cases.Outrun {
			return nil, false
		}
		// A required stage that the case completes without entering has had its run already.
		closer, entry := f.Groups[e.Subject], f.conditionOf(e)
		return entry, closesBefore(closer.Condition, entry) && (!f.Stages[entry.Stage].Counts() || closer.Rules[0].Trigger != model.RequiredStagesCompleted)
	}, func(entry *cases.Condition, site analysis.Site, e cases.Effect) bool {
		closer, stage := f.Groups[e.Subject].Condition, &f.Stages[entry.Stage]
		d := f.reportRule(p, entry, "stage %q should be entered when %s, but the %s closes the case first", stage.Label(), f.DescribeSignal(e.Signal), f.DescribeRule(closer)).
			Helpf("close the case when %q ends instead: make it required, or give the closing rule the opposite guard", stage.Label()).
			Notef(closer.NameSpan, "this closes the case").Show(f.space.Show(site))
		d.Subsumes = []rules.Key{{Rule: "unreachable-stage", Element: stage.ID}}
		return true
	})
}
