package plan

import (
	"slices"

	"caselint/model"
	"caselint/rules"
)

var adHocInGroup = &rules.Rule{
	Name:     "adhoc-in-group",
	Severity: rules.Warning,
	Formats:  rules.MaestroPlans,
	Summary:  "An adhoc rule shares a group with another rule, only to carry a guard.",
	Why:      "All rules of a group must hold, and adhoc holds only when a person asks (C6). The task or stage does not start by itself.",
	Covers:   []string{"U38"},
	Bad:      rules.Example{Form: rules.MaestroPlan, Text: guardedTaskOpen + `{"rule": "current-stage-entered"}, {"rule": "adhoc", "conditionExpression": "=js:vars.amount > 100"}]]}]` + taskClose},
	Good:     rules.Example{Form: rules.MaestroPlan, Text: guardedTaskOpen + `{"rule": "current-stage-entered", "conditionExpression": "=js:vars.amount > 100"}]]}]` + taskClose},
	Check:    checkAdHocInGroup,
}

func checkAdHocInGroup(p *rules.Pass) {
	for _, c := range conditions(p) {
		for _, group := range c.Groups {
			adHoc := slices.IndexFunc(group, func(rule model.Rule) bool { return rule.Trigger == model.Requested && rule.Guard != nil })
			other := slices.IndexFunc(group, func(rule model.Rule) bool { return rule.Trigger != model.Requested })
			if adHoc >= 0 && other >= 0 {
				reportInf(p, c, group[adHoc].Span, "this condition of %s fires only when a person asks, as adhoc is one of its rules", ownerOf(p, c)).
					Helpf("move the conditionExpression to the rule %s, and remove adhoc", group[other].Spelled)
			}
		}
	}
}
