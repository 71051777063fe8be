package plan

import (
	"strconv"

	"caselint/model"
	"caselint/rules"
)

var retiredSyntax = &rules.Rule{
	Name:     "retired-syntax",
	Severity: rules.Error,
	Formats:  rules.MaestroPlans,
	Summary:  "The plan uses a rule or a key that Maestro has dropped.",
	Why: "The rules condition, stage-complete and timer are rejected and never fire. From version 30, selectedStageIds " +
		"replaces selectedStageId. A task's conditions and shouldRunOnReEntry have successors too.",
	Covers: []string{"V2", "V3"},
	Bad: rules.Example{Form: rules.MaestroPlan, Text: stageOpen + decideTask + `,
  "exitConditions": [{"marksStageComplete": true, "rules": [[{"rule": "stage-complete"}]]}]` + stageClose},
	Good: rules.Example{Form: rules.MaestroPlan, Text: stageOpen + decideTask + `,
  "exitConditions": [{"marksStageComplete": true, "rules": [[{"rule": "required-tasks-completed"}]]}]` + stageClose},
	Check: checkRetiredSyntax,
}

// retiredRule returns what replaces a retired rule, or "" for any other.
func retiredRule(name string) string {
	switch name {
	case "condition":
		return "put the conditionExpression on a rule for the event at which it is to be checked"
	case "stage-complete":
		return "use selected-stage-completed, or required-tasks-completed in the stage itself"
	case "timer":
		return "wait for a wait-for-timer task with selected-tasks-completed, or use sla-status-change"
	default:
		return ""
	}
}

func checkRetiredSyntax(p *rules.Pass) {
	version := majorVersion(p)
	for c, rule := range writtenRules(p) {
		if help := retiredRule(rule.Spelled); help != "" {
			reportInf(p, c, rule.Span, "%s uses the retired rule %q, which never fires", ownerOf(p, c), rule.Spelled).Helpf("%s", help)
		}
		if old := rule.Raw.Get("selectedStageId"); old != nil && version >= stageListsSince {
			d := reportInf(p, c, old.KeySpan, "version %d of the format has no selectedStageId", version).Helpf("write selectedStageIds, with an array of ids")
			if rule.Raw.Get("selectedStageIds") != nil {
				d.Repair("Remove selectedStageId", removeMember(rule.Raw, old))
			} else if old.Str() != "" {
				d.Repair("Write selectedStageIds", renameKey(old, "selectedStageIds"), replaceValue(old, "["+p.Source.Slice(old.Span)+"]"))
			}
		}
	}
	for i := range p.Plan.Tasks {
		task := &p.Plan.Tasks[i]
		if old := task.Raw.Get("conditions"); len(old.Items()) > 0 {
			warning(p.ReportAtf(old.KeySpan, task.ID, `task %q has the retired "conditions", which caselint leaves out of its checks`, task.Label())).
				Helpf("use entryConditions to run the task, and skipCondition to skip it")
		}
		if old := task.Raw.Get("shouldRunOnReEntry"); old.Is(model.BoolNode) && task.Raw.Get("shouldRunOnlyOnce") == nil && !sections(p).Early {
			warning(p.ReportAtf(old.KeySpan, task.ID, "task %q has the retired shouldRunOnReEntry", task.Label())).
				Helpf("write shouldRunOnlyOnce, which has the opposite sense").
				Repair("Write shouldRunOnlyOnce", renameKey(old, "shouldRunOnlyOnce"), replaceValue(old, strconv.FormatBool(!old.True())))
		}
	}
}
