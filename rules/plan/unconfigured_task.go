package plan

import "caselint/rules"

var unconfiguredTask = &rules.Rule{
	Name:     "unconfigured-task",
	Severity: rules.Warning,
	Formats:  rules.MaestroPlans,
	Summary:  "A task is a placeholder: its data is empty.",
	Why:      "There is no work for Maestro to run. Authors report that such a task never completes, so a required one keeps its stage open.",
	Covers:   []string{"V10"},
	Bad:      rules.Example{Form: rules.MaestroPlan, Text: taskOpen + `"type": "wait-for-timer", "data": {}` + taskClose},
	Good: rules.Example{Form: rules.MaestroPlan, Text: taskOpen +
		`"type": "wait-for-timer", "data": {"timerType": "timeDuration", "timeDuration": "P1D"}` + taskClose},
	Check: checkUnconfiguredTask,
}

func checkUnconfiguredTask(p *rules.Pass) {
	for i := range p.Plan.Tasks {
		if task := &p.Plan.Tasks[i]; len(task.Raw.Get("data").Members()) == 0 {
			effect := "does no work"
			if task.Required {
				effect = "may keep its stage open for ever"
			}
			p.Reportf(&task.Element, "task %q is not configured, and %s", task.Label(), effect).Helpf("choose its resource in the designer, or remove it")
		}
	}
}
