package caseflow

import (
	analysis "caselint/analyze/cases"
	"caselint/model"
	"caselint/rules"
	"caselint/runtime/cases"
)

const reentryExample = `
case: Permit
fields:
  complete: bool
stages:
  - name: Review
    required: true
    entry: [{when: CaseStarted}]
    tasks:
      - {name: Check papers, writes: [complete], emits: Checked}
      - {name: Notice period, after: P14D, entry: [{when: StageEntered}]}
    exit:
      - {name: Papers are missing, when: Checked, if: complete == false}
    reentry:
      - when: {stageExited: Review}
`

var taskRunsIntoReentry = &rules.Rule{
	Name:     "task-runs-into-reentry",
	Severity: rules.Warning,
	Formats:  rules.Plans,
	Verifies: true,
	Covers:   []string{"U17", "manual:running-tasks"},
	Summary:  "A task can still be running when its stage is entered again.",
	Why:      "It is not restarted. A timer keeps its old schedule, and a result that was made from old data counts for the new pass.",
	Bad:      rules.Example{Text: reentryExample},
	Good:     rules.Example{Text: reentryExample + "        interrupt: true\n"},
	Check:    checkTaskRunsIntoReentry,
}

func checkTaskRunsIntoReentry(p *rules.Pass) {
	f := factsOf(p)
	if f == nil {
		return
	}
	f.eachLeftover(f.space.CarriedOver, func(e cases.Effect) bool { return e.Kind == cases.ExitedStage || e.Kind == cases.CompletedStage },
		func(stage *cases.Stage, _ *cases.Condition, tasks []int) *rules.Diagnostic {
			return p.Reportf(&stage.Element, "%s can still be running when stage %q is entered again, and will not be restarted", f.nameTasks(tasks), stage.Label()).
				Helpf("make the entry that leads back interrupt active work, or end the stage only when its tasks are done")
		})
}

// eachLeftover reports, once for each stage, an end of the accepted kind after which find shows tasks running.
func (f *facts) eachLeftover(
	find func(analysis.Site, int) analysis.Leftovers,
	accept func(cases.Effect) bool,
	report func(*cases.Stage, *cases.Condition, []int) *rules.Diagnostic,
) {
	const maxTries = 2 // for each rule that ends a stage
	tries := map[int32]int{}
	firstOfEach(f, func(_ analysis.Site, e cases.Effect) (int32, bool) {
		return e.Subject, accept(e) && e.Group != model.None && tries[e.Group] < maxTries
	}, func(stage int32, site analysis.Site, e cases.Effect) bool {
		tries[e.Group]++
		found := find(site, int(stage))
		if found.Tasks == nil {
			return false
		}
		d := report(&f.Stages[stage], f.conditionOf(e), found.Tasks).Show(found.Witness)
		for _, task := range found.Tasks {
			d.Notef(f.Tasks[task].NameSpan, "this task is still running")
		}
		return true
	})
}
