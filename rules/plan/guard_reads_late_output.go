package plan

import (
	"slices"

	"caselint/model"
	"caselint/rules"
)

var guardReadsLateOutput = &rules.Rule{
	Name:     "guard-reads-late-output",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.MaestroPlans,
	Summary:  "A guard reads a reassigned or computed output of the task that triggers it.",
	Why: "The vendor's guides and reports of live runs disagree on whether that value is there yet (C8); caselint assumes so. " +
		"A plain output, whose id and var are equal, is always there.",
	Covers: []string{"U28"},
	Bad:    rules.Example{Form: rules.MaestroPlan, Text: stageOpen + taskStart + `"type": "action", "data": {"outputs": [{"id": "action", "var": "decision", "source": "=Action"}]}` + completeOnDecision},
	Good:   rules.Example{Form: rules.MaestroPlan, Text: stageOpen + taskStart + `"type": "action", "data": {"outputs": [{"id": "decision", "var": "decision", "source": "=Action"}]}` + completeOnDecision},
	Check:  checkGuardReadsLateOutput,
}

const completeOnDecision = `}]],
  "exitConditions": [{"marksStageComplete": true, "rules": [[{"rule": "required-tasks-completed",
   "conditionExpression": "=js:vars.decision !== null"}]]}]` + stageClose

func checkGuardReadsLateOutput(p *rules.Pass) {
	type write struct {
		task  int
		field string
	}
	late := map[write]*model.Node{}
	for i := range p.Plan.Tasks {
		for _, output := range p.Plan.Tasks[i].Outputs {
			if output.Alias != model.None {
				late[write{i, p.Plan.Fields[output.Alias].ID}] = output.Raw
			}
			if output.Alias != model.None || output.Computed != nil {
				late[write{i, p.Plan.Fields[output.Field].ID}] = output.Raw
			}
		}
	}
	for c, rule := range liveRules(p, model.TasksCompleted, model.RequiredTasksCompleted) {
		if rule.Guard == nil {
			continue
		}
		for _, name := range p.Compile(rule.Guard).Vars {
			at := slices.IndexFunc(rule.Targets, func(task model.Ref) bool { return late[write{task.Index, name}] != nil })
			if at >= 0 {
				task := rule.Targets[at].Index
				reportInf(p, c, rule.Guard.Span, "vars.%s may not be written yet when task %q triggers this guard", name, p.Plan.Tasks[task].Label()).
					Notef(placeOf(p, late[write{task, name}], "var"), "this output is reassigned or computed").
					Helpf("read a plain output of the task, or test the variable in a later rule")
				break
			}
		}
	}
}
