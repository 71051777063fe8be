package plan

import (
	"caselint/model"
	"caselint/rules"
)

var secondaryAlwaysInterrupts = &rules.Rule{
	Name:     "secondary-always-interrupts",
	Severity: rules.Warning,
	Formats:  rules.Plans,
	Summary:  "The entry of a secondary stage says that it does not interrupt.",
	Why:      "It interrupts all the same (C16): every other active stage exits and every running task is cancelled. Work that is to run alongside needs an optional primary stage.",
	Covers:   []string{"U19"},
	Bad:      rules.Example{Text: yamlReview + "  - {name: Audit, secondary: true, entry: [{when: Requested, interrupt: false}]}\n"},
	Good:     rules.Example{Text: yamlReview + "  - {name: Audit, entry: [{when: Requested, interrupt: false}]}\n"},
	Check:    checkSecondaryAlwaysInterrupts,
}

func checkSecondaryAlwaysInterrupts(p *rules.Pass) {
	key := spelling(p, "isInterrupting", "interrupt")
	for _, c := range conditions(p) {
		if flag := c.Raw.Get(key); c.Slot == model.SlotStageEntry && p.Plan.Stages[c.Stage].Secondary && flag.Is(model.BoolNode) && !flag.True() {
			reportInf(p, c, memberSpan(flag), "%s is secondary, so entering it cancels all other work whatever %s says", ownerOf(p, c), key).
				Helpf("make the stage primary if it is to run alongside, and otherwise set %s to true", key).
				Suggest("Say that it interrupts", replaceValue(flag, "true"))
		}
	}
}
