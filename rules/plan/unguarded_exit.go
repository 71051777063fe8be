package plan

import (
	"caselint/model"
	"caselint/rules"
)

var unguardedExit = &rules.Rule{
	Name:     "unguarded-exit",
	Severity: rules.Warning,
	Formats:  rules.Plans,
	Summary:  "An exit rule with no guard has the same event as a guarded complete rule.",
	Why:      "An exit rule is not an else branch. It wins whenever both fire (C11), so the stage never completes.",
	Covers:   []string{"V20"},
	Bad: rules.Example{Text: yamlReview + `    complete: [{when: Decided, if: decision == "approve"}]
    exit: [{when: Decided, action: exit-case}]
`},
	Good: rules.Example{Text: yamlReview + `    complete: [{when: Decided, if: decision == "approve"}]
    exit: [{when: Decided, if: decision != "approve", action: exit-case}]
`},
	Check: checkUnguardedExit,
}

func checkUnguardedExit(p *rules.Pass) {
	guarded := map[ending]model.Span{}
	for _, completing := range [...]bool{true, false} {
		for _, c := range conditions(p) {
			if c.Slot != model.SlotStageEnd || c.Completes != completing || len(p.Plan.Stages[c.Stage].Ends) == 1 {
				continue
			}
			for _, group := range c.Groups {
				event, guards := groupKey(group)
				key := ending{stage: c.Stage, event: event}
				if completion, found := guarded[key]; found && !completing && guards == "" {
					explains(reportInf(p, c, c.NameSpan, "this exit rule of %s has no guard, so it always wins over the complete rule on the same event", ownerOf(p, c)).
						Notef(completion, "this rule never completes the stage").Helpf("guard the exit with the opposite of the complete rule's guard"))
					break
				} else if completing && guards != "" {
					guarded[key] = c.NameSpan
				}
			}
		}
	}
}
