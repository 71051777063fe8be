package caseflow

import (
	"fmt"

	"caselint/model"
	"caselint/rules"
	"caselint/runtime/cases"
)

var requiredStageExitUncaught = &rules.Rule{
	Name:     "required-stage-exit-uncaught",
	Severity: rules.Error,
	Formats:  rules.Plans,
	Verifies: true,
	Covers:   []string{"U1", "U18", "manual:pair-exits-with-entries"},
	Summary:  "A required stage can exit, and the case then cannot close.",
	Why: "A case completes when its required stages are completed, and an exited stage is not. " +
		"So each exit from a required stage needs one of two things: a stage that takes over on the same event and closes the case, " +
		"or an action that exits the case. The finding says whether nothing takes over, the catcher's guard leaves a gap, or the catcher never closes the case.",
	Bad: rules.Example{Text: `
case: Claim
fields:
  decision: {values: [approve, deny]}
stages:
  - name: Assessment
    required: true
    entry: [{when: CaseStarted}]
    tasks:
      - {name: Decide, writes: [decision], emits: Decided}
    exit:
      - {name: Denied, when: Decided, if: decision == "deny"}
`},
	Good: rules.Example{Text: `
case: Claim
fields:
  decision: {values: [approve, deny]}
stages:
  - name: Assessment
    required: true
    entry: [{when: CaseStarted}]
    tasks:
      - {name: Decide, writes: [decision], emits: Decided}
    exit:
      - {name: Denied, when: Decided, if: decision == "deny", action: exit-case}
`},
	Check: checkRequiredStageExitUncaught,
}

func checkRequiredStageExitUncaught(p *rules.Pass) {
	f := factsOf(p)
	if f == nil {
		return
	}
	for _, defect := range f.space.Defects() {
		o := defect.Obstacle
		if o == nil || !o.Kind.IsUncaughtExit() {
			continue
		}
		d := f.reportObstacle(p, defect)
		d.Helpf("%s, or %s", f.takeOverRemedy(o), f.closeRemedy(p, o))
		f.suggestCaseExit(p, d, o)
	}
}

// takeOverRemedy is the manual's first remedy: a downstream stage takes over.
func (f *facts) takeOverRemedy(o *cases.Obstacle) string {
	switch {
	case o.Kind == cases.ExitCatcherGap:
		return "widen the catcher's guard so that it takes over whenever the stage exits"
	case o.Kind == cases.ExitNotTakenOver && o.Condition != nil && o.Condition.Action == model.ActionWaitForSelection:
		return "give a stage that leads on an entry rule for a selection, with a guard that holds here"
	case o.Kind == cases.ExitNotTakenOver:
		return "add a stage that takes over on the same event and closes the case"
	case f.Stages[o.Catcher].Counts():
		return fmt.Sprintf("make stage %q optional if the case may go on without it, or let a stage that takes over close the case", o.Element.Label())
	default:
		return fmt.Sprintf("let stage %q close the case when it ends, or lead back to %q", f.Stages[o.Catcher].Label(), o.Element.Label())
	}
}

// closeRemedy is the manual's second remedy: the exit itself closes the case.
func (f *facts) closeRemedy(p *rules.Pass, o *cases.Obstacle) string {
	switch {
	case o.Interrupted():
		return "exit the case on that event instead of interrupting"
	case p.Format == model.FormatYAMLPlan:
		return "exit the case at once with `action: exit-case`"
	default:
		return "exit the case at once with a case exit rule on `selected-stage-exited`"
	}
}
