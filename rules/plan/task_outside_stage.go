package plan

import (
	"caselint/model"
	"caselint/rules"
)

var taskOutsideStage = &rules.Rule{
	Name:     "task-outside-stage",
	Severity: rules.Warning,
	Formats:  rules.MaestroPlans,
	Summary:  "A rule of a stage or of its task waits for a task of another stage.",
	Why: "The rule is heard only while its own stage is active, so it misses a task that completed earlier. " +
		"The designer offers only the stage's own tasks, and strict validation rejects others.",
	Covers: []string{"V14", "D6"},
	Bad:    rules.Example{Form: rules.MaestroPlan, Text: secondStageOpen + auditWork + `["decide"]}]]}]` + stageClose},
	Good:   rules.Example{Form: rules.MaestroPlan, Text: secondStageOpen + auditWork + `["sample"]}]]}]` + stageClose},
	Check:  checkTaskOutsideStage,
}

const auditWork = `"entryConditions": [{"rules": [[{"rule": "case-entered"}]]}],
  "tasks": [[{"id": "sample", "type": "rpa", ` + onStageEntry + `}]],
  "exitConditions": [{"marksStageComplete": true, "rules": [[{"rule": "selected-tasks-completed", "selectedTasksIds": `

func checkTaskOutsideStage(p *rules.Pass) {
	for c, rule := range liveRules(p, model.TasksCompleted, model.TasksExited) {
		for target := range resolved(rule) {
			if task := &p.Plan.Tasks[target.Index]; c.Stage != model.None && task.Stage != c.Stage {
				reportInf(p, c, target.Span, "%s waits for task %q, which belongs to %s", ownerOf(p, c), task.Label(), stageOrCase(p, task.Stage)).
					Helpf("wait for a task of %s, and order the stages by their entry rules", stageOrCase(p, c.Stage))
			}
		}
	}
}
