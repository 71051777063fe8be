package plan

import (
	"caselint/model"
	"caselint/rules"
)

var noRequiredTask = &rules.Rule{
	Name:     "no-required-task",
	Severity: rules.Error,
	Formats:  rules.Plans,
	Summary:  "A rule waits for the required tasks, but there is none.",
	Why: "A rule over an empty list never fires (C6), so the stage stays active for ever. " +
		"An empty closing stage is the usual cause of cases that show as running long after their work is done.",
	Covers: []string{"V6"},
	Bad: rules.Example{Config: withoutSearch, Form: rules.MaestroPlan, Text: stageOpen + completion + `"tasks": [[{"id": "decide", "type": "action", "isRequired": false,
   ` + onStageEntry + taskClose},
	Good: rules.Example{Form: rules.MaestroPlan, Text: stageOpen + completion + `"tasks": [[{"id": "decide", "type": "action", "isRequired": true,
   ` + onStageEntry + taskClose},
	Check: checkNoRequiredTask,
}

func checkNoRequiredTask(p *rules.Pass) {
	seen := firstSeen[string]{}
	for c, rule := range liveRules(p, model.RequiredTasksCompleted) {
		if len(rule.Targets) > 0 {
			continue
		}
		if _, repeated := seen.repeats(p.Plan.Owner(c).ID, rule.Span); !repeated {
			d := reportInf(p, c, rule.Span, "%s has no required task, so this rule never fires", stageOrCase(p, c.Stage)).
				Helpf("%s", spelling(p, `give it a task with "isRequired": true`, "make a task required, or wait for another event"))
			rejectedByMaestro(p, d)
		}
	}
}
