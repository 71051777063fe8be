package plan

import (
	"caselint/model"
	"caselint/rules"
)

var duplicateExit = &rules.Rule{
	Name:     "duplicate-exit",
	Severity: rules.Warning,
	Formats:  rules.Plans,
	Summary:  "Two rules that end a stage have the same event and the same guard.",
	Why:      "Only one of them can decide: an exit rule before a complete rule, and otherwise the first in the file (C11). Maestro's validator rejects the plan.",
	Covers:   []string{"V13"},
	Bad: rules.Example{Text: yamlReview + `    exit:
      - {when: Decided, if: decision == "deny", action: exit-case}
      - {when: Decided, if: decision == "deny", action: complete-case}
`},
	Good:  rules.Example{Text: yamlReview + "    exit:\n      - {when: Decided, if: decision == \"deny\", action: exit-case}\n"},
	Check: checkDuplicateExit,
}

// ending is a group of rules that ends a stage.
type ending struct {
	stage         int
	event, guards string
}

func checkDuplicateExit(p *rules.Pass) {
	seen := firstSeen[ending]{}
	for _, completing := range [...]bool{false, true} { // in the order in which they win
		for _, c := range conditions(p) {
			if c.Slot != model.SlotStageEnd || c.Completes != completing || c.Implicit || len(p.Plan.Stages[c.Stage].Ends) == 1 {
				continue
			}
			for _, group := range c.Groups {
				event, guards := groupKey(group)
				if first, repeated := seen.repeats(ending{c.Stage, event, guards}, c.NameSpan); repeated && event != "" && first != c.NameSpan {
					explains(reportInf(p, c, c.NameSpan, "this rule never ends %s: another has the same event and guard", ownerOf(p, c)).
						Notef(first, "this one decides").Helpf("remove one of them, or give them guards that exclude each other"))
					break
				}
			}
		}
	}
}
