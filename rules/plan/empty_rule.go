package plan

import (
	"caselint/model"
	"caselint/rules"
)

var emptyRule = &rules.Rule{
	Name:     "empty-rule",
	Severity: rules.Error,
	Formats:  rules.MaestroPlans,
	Summary:  "A condition has no rule, or a rule names no task, stage or SLA.",
	Why:      "An empty list does not mean all or any: it never fires (C6).",
	Covers:   []string{"V14"},
	Bad: rules.Example{Config: withoutSearch, Form: rules.MaestroPlan, Text: stageOpen + decideTask + `,
  "exitConditions": [{"marksStageComplete": true, "rules": [[{"rule": "selected-tasks-completed", "selectedTasksIds": []}]]}]` + stageClose},
	Good: rules.Example{Form: rules.MaestroPlan, Text: stageOpen + decideTask + `,
  "exitConditions": [{"marksStageComplete": true, "rules": [[{"rule": "selected-tasks-completed", "selectedTasksIds": ["decide"]}]]}]` + stageClose},
	Check: checkEmptyRule,
}

func checkEmptyRule(p *rules.Pass) {
	for _, c := range conditions(p) {
		if len(c.Groups) == 0 {
			warning(reportInf(p, c, c.NameSpan, "this condition of %s has no rule, so it never fires", ownerOf(p, c))).Helpf("add a rule, or remove the condition")
		}
	}
	for c, rule := range writtenRules(p) {
		var noun, key string
		switch {
		case rule.Misplaced:
			continue
		case rule.Trigger == model.SLABreached && rule.Targets[0].Name == "":
			noun, key = "SLA", "slaId"
		case len(rule.Targets) > 0:
			continue
		case rule.Trigger == model.TasksCompleted, rule.Spelled == taskExited:
			noun, key = "task", "selectedTasksIds"
		case rule.Trigger != model.StagesCompleted && rule.Trigger != model.StagesExited:
			continue
		case majorVersion(p) >= stageListsSince:
			noun, key = "stage", "selectedStageIds"
		default:
			noun, key = "stage", "selectedStageId"
		}
		d := reportInf(p, c, rule.Span, "this rule of %s names no %s, so it never fires", ownerOf(p, c), noun).Helpf("give the id in %s", key)
		if rule.Trigger == model.TriggerUnknown || sections(p).Early { // what these mean without a list is not documented
			warning(d)
		}
	}
}
