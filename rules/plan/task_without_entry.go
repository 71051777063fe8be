package plan

import (
	"caselint/model"
	"caselint/rules"
)

var taskWithoutEntry = &rules.Rule{
	Name:     "task-without-entry",
	Severity: rules.Warning,
	Formats:  rules.Plans,
	Summary:  "A task has no entry rule.",
	Why:      "In a Maestro plan a task's position starts nothing (C21). A plan whose agent can run tasks is exempt.",
	Covers:   []string{"V9"},
	Bad:      rules.Example{Config: withoutSearch, Form: rules.MaestroPlan, Text: secondTaskOpen + `"id": "notify"` + taskClose},
	Good:     rules.Example{Form: rules.MaestroPlan, Text: secondTaskOpen + `"id": "notify", ` + onStageEntry + taskClose},
	Check:    checkTaskWithoutEntry,
}

func checkTaskWithoutEntry(p *rules.Pass) {
	if isManaged(p) {
		return
	}
	for i := range p.Plan.Tasks {
		task := &p.Plan.Tasks[i]
		// In a stage that never starts, or with its conditions inside data, that is the cause to report.
		if len(task.Entries) == 0 && len(p.Plan.Stages[task.Stage].Entries) > 0 && len(task.Raw.Get("data", "entryConditions").Items()) == 0 {
			p.Reportf(&task.Element, "task %q has no entry rule, so it never starts", task.Label()).Helpf("%s", spelling(p,
				"add an entry condition, such as current-stage-entered or runs-sequentially",
				"add a rule, or remove the empty list so that it follows the task before")).FollowsFrom = deadWork(model.SlotTaskEntry, task.ID)
		}
	}
}
