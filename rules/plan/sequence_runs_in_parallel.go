package plan

import (
	"slices"

	"caselint/model"
	"caselint/parse/caseplan"
	"caselint/rules"
	"caselint/rules/internal/planexpr"
)

var sequenceRunsInParallel = &rules.Rule{
	Name:     "sequence-runs-in-parallel",
	Severity: rules.Warning,
	Formats:  rules.MaestroPlans,
	Summary:  "Tasks that are marked to run in sequence start at the same time.",
	Why: "runs-sequentially waits for the previous set of tasks, and counts only tasks that have that rule too (C22). " +
		"Tasks in one set start together, and the first task with the rule starts with the stage. " +
		"A set of several is reported if one reads another's output, or if no sequence of the plan has a second set.",
	Covers: []string{"U23"},
	Bad: rules.Example{Form: rules.MaestroPlan, Text: stageOpen + completion + `"tasks": [
   [{"id": "decide", "type": "action", "isRequired": true, "entryConditions": [{"rules": [[{"rule": "current-stage-entered"}]]}]}],
   [{"id": "pay", "type": "rpa", "isRequired": true, "entryConditions": [{"rules": [[{"rule": "runs-sequentially"}]]}]` + taskClose},
	Good: rules.Example{Form: rules.MaestroPlan, Text: stageOpen + completion + `"tasks": [
   [{"id": "decide", "type": "action", "isRequired": true, "entryConditions": [{"rules": [[{"rule": "runs-sequentially"}]]}]}],
   [{"id": "pay", "type": "rpa", "isRequired": true, "entryConditions": [{"rules": [[{"rule": "runs-sequentially"}]]}]` + taskClose},
	Check: checkSequenceRunsInParallel,
}

// sequence is the tasks of a stage that run sequentially.
type sequence struct {
	sets    [][]*model.Task
	starter *model.Task // one that starts with the stage, in a set before the sequence
}

func sequenceOf(plan *model.Plan, stage *model.Stage) (s sequence) {
	rest := stage.Tasks
	for _, set := range caseplan.Lists(stage.Raw.Get("data", "tasks")) {
		sequential, starts := sortOut(plan, rest[:len(set)])
		if rest = rest[len(set):]; len(sequential) > 0 {
			s.sets = append(s.sets, sequential)
		} else if starts != nil && len(s.sets) == 0 {
			s.starter = starts
		}
	}
	return s
}

func checkSequenceRunsInParallel(p *rules.Pass) {
	sequences := make([]sequence, len(p.Plan.Stages))
	for i := range sequences {
		sequences[i] = sequenceOf(p.Plan, &p.Plan.Stages[i])
	}
	// An author who orders tasks by sets anywhere means those of one set to run together.
	knowsSets := slices.ContainsFunc(sequences, func(s sequence) bool { return len(s.sets) > 1 })
	for _, s := range sequences {
		if len(s.sets) > 0 && s.starter != nil {
			head := s.sets[0][0]
			p.Reportf(&head.Element, "task %q starts with its stage, and does not wait for task %q before it", head.Label(), s.starter.Label()).
				Notef(s.starter.NameSpan, "this task is no part of the sequence").Helpf("give the earlier task the rule runs-sequentially too")
		}
		for _, set := range s.sets {
			checkSet(p, set, knowsSets)
		}
	}
}

func checkSet(p *rules.Pass, set []*model.Task, knowsSets bool) {
	const help = "put each task in an inner array of its own to run them in turn"
	if len(set) == 1 {
		return
	}
	writerOf := map[string]*model.Task{}
	for _, task := range set {
		for _, name := range rules.Shared(p, readArguments)[task.ID] {
			if writer := writerOf[name]; writer != nil {
				p.Reportf(&task.Element, "task %q reads vars.%s of task %q, but starts together with it, as both are in one set", task.Label(), name, writer.Label()).Helpf(help)
				return
			}
		}
		for _, output := range task.Outputs {
			writerOf[p.Plan.Fields[output.Field].ID] = task
		}
	}
	if !knowsSets {
		p.Reportf(&set[1].Element, "task %q starts together with task %q, as both are in one set", set[1].Label(), set[0].Label()).Helpf(help)
	}
}

// arguments lists, by the id of a task, the variables that its inputs read.
type arguments map[string][]string

func readArguments(p *rules.Pass) arguments {
	read := arguments{}
	for _, site := range planexpr.Of(p) {
		if site.Role == planexpr.Argument {
			read[site.Owner.ID] = append(read[site.Owner.ID], p.Compile(site.Expression).Vars...)
		}
	}
	return read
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
