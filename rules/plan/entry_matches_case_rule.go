package plan

import (
	"cmp"

	"caselint/model"
	"caselint/rules"
)

var entryMatchesCaseRule = &rules.Rule{
	Name:     "entry-matches-case-rule",
	Severity: rules.Warning,
	Formats:  rules.Plans,
	Summary:  "A stage is entered on the same event and guard as a rule that closes the case.",
	Why:      "Case rules come first (C29), so the case closes and the stage never starts. The usual cause is an optional stage after the last required one.",
	Covers:   []string{"V19"},
	Bad:      rules.Example{Text: yamlReview + "  - name: Payment\n    entry: [{when: {stageCompleted: Review}}]\n"},
	Good:     rules.Example{Text: yamlReview + "  - name: Payment\n    required: true\n    entry: [{when: {stageCompleted: Review}}]\n"},
	Check:    checkEntryMatchesCaseRule,
}

func checkEntryMatchesCaseRule(p *rules.Pass) {
	closers := map[[2]string]model.Span{}
	for _, c := range conditions(p) { // case rules come first in the list too
		if c.Slot != model.SlotCase && c.Slot != model.SlotStageEntry {
			continue
		}
		for _, group := range c.Groups {
			event, guards := groupKey(group)
			if event == "" || hasTrigger(c.Condition, model.Requested) {
				continue
			}
			if c.Slot == model.SlotCase {
				closers[[2]string{event, guards}] = c.NameSpan
			} else if closer := cmp.Or(closers[[2]string{event, guards}], closers[[2]string{event, ""}]); closer != (model.Span{}) {
				reportInf(p, c, c.NameSpan, "the case closes on the event that would enter %s", ownerOf(p, c)).
					Notef(closer, "the rule that closes the case comes first").
					Helpf("make the stage required, or close the case when that stage ends")
				break
			}
		}
	}
}
