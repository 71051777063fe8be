package plan

import (
	"slices"
	"strings"

	"caselint/model"
	"caselint/rules"
)

var misspeltKey = &rules.Rule{
	Name:     "misspelt-key",
	Severity: rules.Warning,
	Formats:  rules.MaestroPlans,
	Summary:  "A key is a letter or two away from one that steers the case, which is missing.",
	Why:      "Maestro ignores keys that it does not know, so the flag, guard or list has no effect. The list of tasks is selectedTasksIds, with two plurals.",
	Bad:      rules.Example{Form: rules.MaestroPlan, Text: taskOpen + `"type": "action", "shouldRunOnlyOne": true` + taskClose},
	Good:     rules.Example{Form: rules.MaestroPlan, Text: taskOpen + `"type": "action", "shouldRunOnlyOnce": true` + taskClose},
	Check:    checkMisspeltKey,
}

func checkMisspeltKey(p *rules.Pass) {
	plan := p.Plan
	checkKeys(p, plan.ID, sections(p).Settings, "caseExitRules", "caseExitConditions", "slaRules")
	for i := range plan.Stages {
		checkKeys(p, plan.Stages[i].ID, plan.Stages[i].Raw.Get("data"), stageKeys[:]...)
	}
	for i := range plan.Tasks {
		checkKeys(p, plan.Tasks[i].ID, plan.Tasks[i].Raw, taskKeys[:]...)
	}
	for _, c := range conditions(p) {
		keys := [...][]string{
			model.SlotCase: {"rules", "marksCaseComplete"}, model.SlotStageEnd: {"rules", "marksStageComplete"},
			model.SlotStageEntry: {"rules", "isInterrupting"}, model.SlotTaskEntry: {"rules"},
		}
		checkKeys(p, plan.Owner(c).ID, c.Raw, keys[c.Slot]...)
	}
	for c, rule := range writtenRules(p) {
		checkKeys(p, plan.Owner(c).ID, rule.Raw, "conditionExpression", "selectedTasksIds", "selectedStageIds", "selectedStageId", "slaId", "escalationId")
	}
}

func checkKeys(p *rules.Pass, id string, object *model.Node, known ...string) {
	members := object.Members()
	for i := range members {
		member := &members[i]
		if slices.Contains(known, member.Key) {
			continue
		}
		// A real key can be near too, such as shouldRunOnReEntry; a slip changes the length by little.
		meant := model.Nearest(member.Key, known)
		if meant == "" || object.Get(meant) != nil || max(len(meant)-len(member.Key), len(member.Key)-len(meant)) > 2 || slices.Contains(nearButReal[:], member.Key) {
			continue
		}
		d := p.ReportAtf(member.KeySpan, id, "Maestro ignores the key %q", member.Key).Helpf("did you mean %q?", meant)
		if strings.EqualFold(meant, member.Key) || member.Key == "selectedTaskIds" {
			d.Repair("Write "+meant, renameKey(member, meant))
		} else {
			d.Suggest("Write "+meant, renameKey(member, meant))
		}
	}
}

var nearButReal = [...]string{"exitConditions", "shouldRunOnReEntry"}
