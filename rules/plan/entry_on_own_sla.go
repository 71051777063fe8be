package plan

import (
	"caselint/model"
	"caselint/rules"
)

var entryOnOwnSLA = &rules.Rule{
	Name:     "entry-on-own-sla",
	Severity: rules.Warning,
	Formats:  rules.Plans,
	Summary:  "A stage is entered on its own SLA.",
	Why:      "A stage's clock runs only while it is active (C30). The entry is then lost or, if it interrupts, starts the stage and its clock again (C17).",
	Covers:   []string{"U22"},
	Bad:      rules.Example{Text: yamlReview + "    sla: {within: P2D}\n    reentry: [{when: {slaBreached: Review}}]\n"},
	Good:     rules.Example{Text: yamlReview + "      - {name: Chase, required: false, entry: [{when: {slaBreached: Review}}]}\n    sla: {within: P2D}\n"},
	Check: func(p *rules.Pass) {
		for c, rule := range liveRules(p, model.SLAAtRisk, model.SLABreached) {
			if c.Slot == model.SlotStageEntry && rule.Targets[0].Index == c.Stage {
				explains(reportInf(p, c, rule.Span, "%s is entered on its own SLA, which runs only while it is already active", ownerOf(p, c)).
					Helpf("put the rule on a task of the stage, or on another stage"))
			}
		}
	},
}
