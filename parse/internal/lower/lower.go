// Package lower holds what the readers of the two plan formats share.
package lower

import (
	"strconv"

	"caselint/model"
)

// IDs hands out ids that are unique in a plan. It maps each id in use to the last number added to it.
type IDs map[string]int

// Claim returns the id, or if that is taken the id with a number: "a#2".
func (ids IDs) Claim(id string) string {
	unique := id
	for ids[unique] > 0 {
		ids[id]++
		unique = id + "#" + strconv.Itoa(ids[id])
	}
	ids[unique] = 1
	return unique
}

// PartID makes up the id of a nameless part of an element: "Intake/exit-1".
func PartID(owner, part string, index int) string {
	return owner + "/" + part + "-" + strconv.Itoa(index+1)
}

// Implicit makes a condition of one rule that the file does not spell out.
func (ids IDs) Implicit(owner *model.Element, part string, rule model.Rule) model.Condition {
	id, at := ids.Claim(owner.ID+"/"+part), owner.NameSpan
	rule.ID, rule.Span, rule.SLA, rule.Escalation = id, at, model.None, model.None
	for i := range rule.Targets {
		rule.Targets[i].Span = at
	}
	return model.Condition{Element: model.Element{ID: id, Span: at, NameSpan: at}, Groups: [][]model.Rule{{rule}}, Implicit: true}
}

// StageRef refers to a stage, or to nothing if the index is None.
func StageRef(plan *model.Plan, stage int, at model.Span) model.Ref {
	if stage == model.None {
		return model.Ref{Index: model.None, Span: at}
	}
	return model.Ref{Name: plan.Stages[stage].ID, Index: stage, Span: at}
}

// TaskRefs refers to tasks.
func TaskRefs(plan *model.Plan, tasks []int, at model.Span) []model.Ref {
	refs := make([]model.Ref, len(tasks))
	for i, task := range tasks {
		refs[i] = model.Ref{Name: plan.Tasks[task].ID, Index: task, Span: at}
	}
	return refs
}

// Required lists the required stages and tasks of a plan whose stages and tasks are all declared.
type Required struct {
	plan   *model.Plan
	stages []int
	tasks  map[int][]int // by stage; those of all stages under None
}

// RequiredOf finds them.
func RequiredOf(plan *model.Plan) Required {
	r := Required{plan: plan, tasks: map[int][]int{}}
	for i := range plan.Stages {
		if plan.Stages[i].Required && !plan.Stages[i].Secondary {
			r.stages = append(r.stages, i)
		}
	}
	for i := range plan.Tasks {
		if task := &plan.Tasks[i]; task.Required {
			r.tasks[task.Stage], r.tasks[model.None] = append(r.tasks[task.Stage], i), append(r.tasks[model.None], i)
		}
	}
	return r
}

// Stages refers to the required primary stages.
func (r Required) Stages(at model.Span) []model.Ref {
	refs := make([]model.Ref, len(r.stages))
	for i, stage := range r.stages {
		refs[i] = StageRef(r.plan, stage, at)
	}
	return refs
}

// Tasks refers to the required tasks of a stage, or of all stages if it is None.
func (r Required) Tasks(stage int, at model.Span) []model.Ref {
	return TaskRefs(r.plan, r.tasks[stage], at)
}
