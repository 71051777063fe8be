package plan

import (
	"caselint/model"
	"caselint/parse/caseplan"
	"caselint/rules"
)

var sequenceRunsInParallel = &rules.Rule{
	Name:     "sequence-runs-in-parallel",
	Severity: rules.Warning,
	Formats:  rules.MaestroPlans,
	Summary:  "Tasks that are marked to run in sequence start at the same time.",
	Why: "runs-sequentially waits for the previous set of tasks, and counts only tasks that have that rule too (C22). " +
		"Tasks in one set start together, and the first task with the rule starts with the stage.",
	Covers: []string{"U23"},
	Bad: rules.Example{Form: rules.MaestroPlan, Text: stageOpen + completion + `"tasks": [
   [{"id": "decide", "type": "action", "isRequired": true, "entryConditions": [{"rules": [[{"rule": "current-stage-entered"}]]}]}],
   [{"id": "pay", "type": "rpa", "isRequired": true, "entryConditions": [{"rules": [[{"rule": "runs-sequentially"}]]}]` + taskClose},
	Good: rules.Example{Form: rules.MaestroPlan, Text: stageOpen + completion + `"tasks": [
   [{"id": "decide", "type": "action", "isRequired": true, "entryConditions": [{"rules": [[{"rule": "runs-sequentially"}]]}]}],
   [{"id": "pay", "type": "rpa", "isRequired": true, "entryConditions": [{"rules": [[{"rule": "runs-sequentially"}]]}]` + taskClose},
	Check: checkSequenceRunsInParallel,
}

func checkSequenceRunsInParallel(p *rules.Pass) {
	for i := range p.Plan.Stages {
		stage := &p.Plan.Stages[i]
		var starter *model.Task // one that starts with the stage, in a set before the sequence
		var heads []*model.Task // the first set of the sequence
		rest, longer := stage.Tasks, false
		for _, set := range caseplan.Lists(stage.Raw.Get("data", "tasks")) {
			sequential, starts := sortOut(p.Plan, rest[:len(set)])
			rest = rest[len(set):]
			switch {
			case len(heads) > 0:
				longer = longer || len(sequential) > 0
			case len(sequential) > 0:
				heads = sequential
			case starts != nil:
				starter = starts
			}
		}
		if len(heads) > 0 && starter != nil {
			p.Reportf(&heads[0].Element, "task %q starts with its stage, and does not wait for task %q before it", heads[0].Label(), starter.Label()).
				Notef(starter.NameSpan, "this task is no part of the sequence").Helpf("give the earlier task the rule runs-sequentially too")
		} else if len(heads) > 1 && !longer {
			p.Reportf(&heads[1].Element, "task %q starts together with task %q, as both are in one set", heads[1].Label(), heads[0].Label()).
				Helpf("put each task in an inner array of its own to run them in turn")
		}
	}
}

// sortOut finds the tasks of a set that run sequentially, and one that starts with the stage by another rule.
func sortOut(plan *model.Plan, set []int) (sequential []*model.Task, starts *model.Task) {
	for _, index := range set {
		task := &plan.Tasks[index]
		if task.IsSequential() {
			sequential = append(sequential, task)
		} else if onlyOn(task.Entries, model.StageEntered) {
			starts = task
		}
	}
	return sequential, starts
}
