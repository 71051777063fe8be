package plan

import (
	"caselint/model"
	"caselint/rules"
)

var undocumentedExitRule = &rules.Rule{
	Name:     "undocumented-exit-rule",
	Severity: rules.Info,
	Preset:   rules.Strict,
	Formats:  rules.Plans,
	Summary:  "An exit rule has neither a name nor a description.",
	Why:      `An early exit surprises whoever reads the plan or the audit trail. Say what it is for; the designer's "Exit rule 1" does not.`,
	Covers:   []string{"manual:document-intent"},
	Bad:      rules.Example{Text: yamlReview + "    exit:\n      - {when: Decided, if: decision == \"deny\", action: exit-case}\n"},
	Good:     rules.Example{Text: yamlReview + "    exit:\n      - {name: Refund denied, when: Decided, if: decision == \"deny\", action: exit-case}\n"},
	Check:    checkUndocumentedExitRule,
}

func checkUndocumentedExitRule(p *rules.Pass) {
	for _, c := range conditions(p) {
		// A rule in the manual's notation has no place for a name, and is its own description.
		isExit := !c.Completes && (c.Slot == model.SlotStageEnd || c.Slot == model.SlotCase) && c.Raw.Is(model.ObjectNode)
		if isExit && c.Description == "" && (c.Name == "" || isMaestro(p) && hasDefaultName(c.Condition)) {
			reportInf(p, c, c.NameSpan, "this exit rule of %s does not say what it is for", ownerOf(p, c)).
				Helpf("give it a %s that tells the scenario", spelling(p, "displayName", "name or a description"))
		}
	}
}
