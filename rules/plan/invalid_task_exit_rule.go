package plan

import (
	"slices"
	"strings"

	"caselint/model"
	"caselint/rules"
)

const taskExited = "task-exited"

var invalidTaskExitRule = &rules.Rule{
	Name:     "invalid-task-exit-rule",
	Severity: rules.Warning,
	Formats:  rules.MaestroPlans,
	Summary:  "A task-exited rule cannot fire as it is set up.",
	Why:      "A failed task raises this event only if two flags of the case are on (C25); otherwise it faults the case. Error categories filter failures only.",
	Covers:   []string{"D6"},
	Bad:      rules.Example{Form: rules.MaestroPlan, Text: planOpen + taskExitExample},
	Good: rules.Example{Form: rules.MaestroPlan, Text: planHead + `"metadata": {"caseExecutionExitsOnTaskFailure": true, "caseExecutionUsesTaskExitRules": true,
  ` + caseRule + `},
 ` + taskExitExample},
	Check: checkInvalidTaskExitRule,
}

const taskExitExample = stageStart + `"exitConditions": [` + completing + `,
   {"marksStageComplete": true, "rules": [[{"rule": "selected-tasks-completed", "selectedTasksIds": ["report"]}]]}],
  ` + taskStart + secondTask + `"id": "report",
    "entryConditions": [{"rules": [[{"rule": "task-exited", "selectedTasksIds": ["decide"]}]]}]` + taskClose

func checkInvalidTaskExitRule(p *rules.Pass) {
	flagsAreOn := p.Plan.ExitsOnTaskFailure && p.Plan.UsesTaskExitRules
	for c, rule := range liveRules(p, model.TasksExited) {
		if !flagsAreOn {
			flagsAreOn = true // one finding is enough
			reportInf(p, c, rule.Span, "task-exited rules do not hear a failure, as the case does not turn them on").
				Helpf("set caseExecutionExitsOnTaskFailure and caseExecutionUsesTaskExitRules to true in metadata")
		}
		for target := range resolved(rule) {
			if target.Index == c.Task {
				reportInf(p, c, target.Span, "%s is entered on its own exit", ownerOf(p, c)).Helpf("put the rule on another task that handles the failure")
			}
		}
		if len(rule.ErrorCategories) > 0 && !slices.Equal(rule.ExitReasons, []string{"failed"}) {
			reportInf(p, c, placeOf(p, rule.Raw, "errorCategories"), "errorCategories applies to failures only").Helpf(`set "exitReasons": ["failed"]`)
		}
		checkFilter(p, c, rule.Raw.Get("exitReasons"), "failed", "userExited")
		checkFilter(p, c, rule.Raw.Get("errorCategories"), "User", "System", "Deployment")
	}
}

func checkFilter(p *rules.Pass, c model.Placed, filter *model.Node, known ...string) {
	for _, item := range filter.Items() {
		if !slices.Contains(known, item.Text) {
			reportInf(p, c, item.Span, "%q is not among the %s", item.Text, filter.Key).Helpf("use one of %s", strings.Join(known, ", "))
		}
	}
}
