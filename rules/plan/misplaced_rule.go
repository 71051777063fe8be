package plan

import (
	"strings"

	"caselint/model"
	"caselint/parse/caseplan"
	"caselint/rules"
)

var misplacedRule = &rules.Rule{
	Name:     "misplaced-rule",
	Severity: rules.Error,
	Formats:  rules.Plans,
	Summary:  "A rule stands in a place where the engine has no such rule.",
	Why: "It never fires, although Maestro's validator accepts most such plans; for those it is a warning. In Maestro a stage cannot be entered on a task's event: " +
		"give the task's stage a guarded exit, and enter on selected-stage-exited.",
	Covers: []string{"V15", "V16", "U9"},
	Bad:    rules.Example{Form: rules.MaestroPlan, Text: secondTaskOpen + `"id": "notify", "entryConditions": [{"rules": [[{"rule": "case-entered"}], [{"rule": "current-stage-entered"}]]}]` + taskClose},
	Good:   rules.Example{Form: rules.MaestroPlan, Text: secondTaskOpen + `"id": "notify", "entryConditions": [{"rules": [[{"rule": "current-stage-entered"}]]}]` + taskClose},
	Check:  checkMisplacedRule,
}

func checkMisplacedRule(p *rules.Pass) {
	for c, rule := range writtenRules(p) {
		if !rule.Misplaced {
			continue
		}
		place := [...]string{
			model.SlotCase: "a case rule", model.SlotStageEnd: "an exit or complete rule of",
			model.SlotStageEntry: "an entry rule of", model.SlotTaskEntry: "an entry rule of",
		}[c.Slot]
		if c.Slot != model.SlotCase {
			place += " " + ownerOf(p, c)
		}
		d := reportInf(p, c, rule.Span, "%s never fires as %s", rule.Spelled, place)
		switch {
		case !isMaestro(p):
			d.Helpf("wait for another event here")
		case rule.Trigger == model.TasksExited && c.Slot == model.SlotStageEnd:
			d.Helpf(`set "marksStageComplete": false, or "type": "wait-for-user"`)
		case c.Slot == model.SlotStageEntry && strings.Contains(rule.Spelled, "task"):
			d.Helpf("end the task's stage on this rule, and enter this one on selected-stage-exited or selected-stage-completed")
		default:
			d.Helpf("use one of %s", strings.Join(caseplan.RuleNames(c.Slot), ", "))
		}
		if isMaestro(p) && failsValidation(c.Slot, rule.Trigger) {
			d.Subsumes = append(d.Subsumes, deadWork(c.Slot, d.Element))
		} else {
			warning(d).FollowsFrom = deadWork(c.Slot, d.Element)
		}
	}
}

// failsValidation reports whether Maestro's validator rejects a misplaced rule. Any other is only dead.
func failsValidation(slot model.Slot, trigger model.Trigger) bool {
	return trigger == model.TasksExited || trigger == model.TasksCompleted && slot == model.SlotStageEntry
}
