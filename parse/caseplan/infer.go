package caseplan

import (
	"caselint/model"
	"caselint/parse/internal/lower"
)

// inferFlow gives an early file that draws its flow with edges the conditions that those edges stand for.
func (r *reader) inferFlow(file *model.Node) {
	if !r.Early || r.hasStartRule() {
		return
	}
	incoming := make([][]*model.Node, len(r.plan.Stages))
	for _, edge := range Objects(file.Get("edges")) {
		if stage := r.stages.Index(edge.Get("target").Str()); stage != model.None {
			incoming[stage] = append(incoming[stage], edge)
		}
	}
	for i := range r.plan.Stages {
		stage := &r.plan.Stages[i]
		if len(stage.Entries) == 0 {
			for _, edge := range incoming[i] {
				stage.Entries = append(stage.Entries, r.inferred(&stage.Element, "entry", r.edgeRule(edge, stage)))
			}
		}
		r.inferTaskEntries(i)
		if len(stage.Ends) == 0 {
			end := r.inferred(&stage.Element, "exit", r.after(i, stage.Tasks))
			end.Completes, end.Action = true, model.ActionAdvance
			stage.Ends = []model.Condition{end}
		}
	}
}

func (r *reader) hasStartRule() bool {
	for _, c := range r.plan.Conditions() {
		for rule := range c.Rules {
			if rule.Trigger == model.CaseStarted {
				return true
			}
		}
	}
	return false
}

func (r *reader) inferred(owner *model.Element, part string, rule model.Rule) model.Condition {
	r.plan.InferredFlow = true
	return r.ids.Implicit(owner, part, rule)
}

func (r *reader) edgeRule(edge *model.Node, target *model.Stage) model.Rule {
	if edge.Get("type").Str() == "case-management:TriggerEdge" {
		return model.Rule{Trigger: model.CaseStarted, Spelled: "case-entered"}
	}
	source := r.refs(&r.stages, edge.Get("source"), site{owner: &target.Element})
	return model.Rule{Trigger: model.StagesCompleted, Spelled: "selected-stage-completed", Targets: source}
}

func (r *reader) inferTaskEntries(stage int) {
	for _, set := range r.taskSets[stage] {
		for i, index := range set {
			if task := &r.plan.Tasks[index]; len(task.Entries) == 0 {
				task.Entries = []model.Condition{r.inferred(&task.Element, "entry", r.after(stage, set[max(i-1, 0):i]))}
			}
		}
	}
}

// after makes a rule that fires when some tasks have completed or, if there are none, when the stage is entered.
func (r *reader) after(stage int, tasks []int) model.Rule {
	if len(tasks) == 0 {
		return model.Rule{Trigger: model.StageEntered, Spelled: "current-stage-entered", Targets: []model.Ref{lower.StageRef(r.plan, stage, model.Span{})}}
	}
	return model.Rule{Trigger: model.TasksCompleted, Spelled: "selected-tasks-completed", Targets: lower.TaskRefs(r.plan, tasks, model.Span{})}
}
