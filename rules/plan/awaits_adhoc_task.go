package plan

import (
	"caselint/model"
	"caselint/rules"
)

var awaitsAdHocTask = &rules.Rule{
	Name:     "awaits-adhoc-task",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.Plans,
	Summary:  "Required work waits for a task that runs only if a person asks for it.",
	Why:      "Nothing prompts anyone to ask, so the case can idle. This covers a required ad-hoc task, and a complete rule or a required task that waits for one.",
	Covers:   []string{"U10", "D5"},
	Bad:      rules.Example{Text: yamlReview + "      - {name: Ask expert, entry: [{when: Requested}], required: true}\n"},
	Good:     rules.Example{Text: yamlReview + "      - {name: Ask expert, entry: [{when: Requested}]}\n"},
	Check:    checkAwaitsAdHocTask,
}

func checkAwaitsAdHocTask(p *rules.Pass) {
	adHoc := make([]bool, len(p.Plan.Tasks))
	for i := range p.Plan.Tasks {
		task := &p.Plan.Tasks[i]
		if adHoc[i] = isAdHoc(task); adHoc[i] && task.Required {
			p.Reportf(&task.Element, "task %q is required, but starts only if a person asks for it", task.Label()).
				Helpf("make it optional, or start it by a rule")
		}
	}
	for c, rule := range liveRules(p, model.TasksCompleted) {
		// Maestro's designer offers ad-hoc tasks to no rule at all.
		if !isMaestro(p) && !c.Completes && (c.Task == model.None || !p.Plan.Tasks[c.Task].Required) {
			continue
		}
		for target := range resolved(rule) {
			if task := &p.Plan.Tasks[target.Index]; adHoc[target.Index] && !task.Required {
				reportInf(p, c, target.Span, "%s waits for task %q, which starts only if a person asks for it", ownerOf(p, c), task.Label()).
					Helpf("wait for a task that always runs")
			}
		}
	}
}
