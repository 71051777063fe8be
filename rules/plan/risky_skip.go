package plan

import (
	"caselint/model"
	"caselint/rules"
)

var riskySkip = &rules.Rule{
	Name:     "risky-skip",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.MaestroPlans,
	Summary:  "A task that can be skipped is required, awaited or for a person.",
	Why: "The vendor does not say whether a skipped task counts as completed; caselint assumes so (C24). " +
		"One author saw a skipped human task raised all the same.",
	Covers: []string{"U29"},
	Bad:    rules.Example{Form: rules.MaestroPlan, Text: amountTaskOpen + `"skipCondition": "=js:vars.amount < 10"` + taskClose},
	Good:   rules.Example{Form: rules.MaestroPlan, Text: guardedTaskOpen + `{"rule": "current-stage-entered", "conditionExpression": "=js:vars.amount >= 10"}]]}]` + taskClose},
	Check:  checkRiskySkip,
}

func checkRiskySkip(p *rules.Pass) {
	awaited := make([]bool, len(p.Plan.Tasks))
	for _, rule := range liveRules(p, model.TasksCompleted) {
		for target := range resolved(rule) {
			awaited[target.Index] = true
		}
	}
	for i := range p.Plan.Tasks {
		task, risk := &p.Plan.Tasks[i], ""
		switch {
		case task.Skip == nil:
			continue
		case task.Required:
			risk = "is required, and may not count as done when it is skipped"
		case awaited[i]:
			risk = "is awaited by a rule, which may not fire when it is skipped"
		case task.Type == "action":
			risk = "is for a person, and may be raised although it is skipped"
		default:
			continue
		}
		p.ReportAtf(task.Skip.Span, task.ID, "task %q %s", task.Label(), risk).Helpf("guard its entry rule instead, and add a rule for the path without it")
	}
}
