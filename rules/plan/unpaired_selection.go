package plan

import (
	"caselint/model"
	"caselint/rules"
)

var unpairedSelection = &rules.Rule{
	Name:     "unpaired-selection",
	Severity: rules.Error,
	Formats:  rules.Plans,
	Summary:  "A stage waits for a person to pick the next stage, but none can be picked; or the reverse.",
	Why:      "A person can pick only a stage that has an entry rule for it, and only after a stage has ended with the action that asks (C19).",
	Covers:   []string{"V18"},
	Bad:      rules.Example{Config: withoutSearch, Text: yamlReview + "    exit:\n      - {when: Decided, if: decision == \"deny\", action: wait-for-selection}\n"},
	Good: rules.Example{Text: yamlReview + "    exit:\n      - {when: Decided, if: decision == \"deny\", action: wait-for-selection}\n" +
		"    reentry: [{when: Selected}]\n"},
	Check: checkUnpairedSelection,
}

func checkUnpairedSelection(p *rules.Pass) {
	var waits, offers []model.Placed
	for _, c := range conditions(p) {
		if c.Action == model.ActionWaitForSelection {
			waits = append(waits, c)
		} else if c.Slot == model.SlotStageEntry && hasTrigger(c.Condition, model.Selected) {
			offers = append(offers, c)
		}
	}
	entry, action := spelling(p, "user-selected-stage", "Selected"), spelling(p, `"type": "wait-for-user"`, "action: wait-for-selection")
	for _, c := range waits {
		if len(offers) == 0 {
			rejectedByMaestro(p, reportInf(p, c, c.NameSpan, "%s waits for a person to pick the next stage, but no stage can be picked", ownerOf(p, c)).
				Helpf("give each stage that may follow the entry rule %s", entry))
		}
	}
	// Maestro's validator wants the wait on another stage. Both lists are in the order of the stages.
	for _, c := range offers {
		if len(waits) == 0 || isMaestro(p) && waits[0].Stage == c.Stage && waits[len(waits)-1].Stage == c.Stage {
			warning(reportInf(p, c, c.NameSpan, "%s can be picked by a person, but no other stage ever asks for that", ownerOf(p, c))).
				Helpf("end the stage before it with %s, or remove this rule", action)
		}
	}
}
