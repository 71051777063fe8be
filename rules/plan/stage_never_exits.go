package plan

import (
	"caselint/model"
	"caselint/rules"
)

var stageNeverExits = &rules.Rule{
	Name:     "stage-never-exits",
	Severity: rules.Warning,
	Formats:  rules.Plans,
	Summary:  "A rule waits for a stage to exit, but that stage has no exit rule.",
	Why:      "Completed and exited are different ends, and neither stands for the other (C13). Being interrupted raises no event (C17).",
	Covers:   []string{"V17"},
	Bad:      rules.Example{Config: withoutSearch, Text: yamlReview + "  - name: Payment\n    required: true\n    entry: [{when: {stageExited: Review}}]\n"},
	Good:     rules.Example{Text: yamlReview + "  - name: Payment\n    required: true\n    entry: [{when: {stageCompleted: Review}}]\n"},
	Check:    checkStageNeverExits,
}

func checkStageNeverExits(p *rules.Pass) {
	if isManaged(p) {
		return
	}
	exits := make([]bool, len(p.Plan.Stages))
	for _, c := range conditions(p) {
		if c.Slot == model.SlotStageEnd && !c.Completes {
			exits[c.Stage] = true
		}
	}
	for c, rule := range liveRules(p, model.StagesExited) {
		for target := range resolved(rule) {
			if !exits[target.Index] {
				d := reportInf(p, c, target.Span, "%s waits for %s to exit, but that stage has no exit rule", ownerOf(p, c), stageOrCase(p, target.Index)).
					Helpf("wait for %s, or give that stage an exit rule", spelling(p, "selected-stage-completed", "stageCompleted"))
				explains(d)
				d.FollowsFrom = deadWork(c.Slot, d.Element)
			}
		}
	}
}
