// Package yamlplan lowers a *.case.yaml file to a [model.Plan]. It is strict: every key and name must be known.
package yamlplan

import (
	"cmp"
	"slices"

	"caselint/model"
	"caselint/parse/internal/lower"
)

// Recognises reports whether a YAML value is a case plan. Pipelines have stages too, but no case and no entry rules.
func Recognises(file *model.Node) bool {
	stages := file.Get("stages")
	return stages != nil && file.Get("case").Str() != "" ||
		slices.ContainsFunc(stages.Items(), func(stage model.Node) bool { return stage.Get("name") != nil && stage.Get("entry") != nil })
}

// Lower reads a plan from the tree of its file. Any problem makes the document broken.
// If the tree is partial, what seems to be missing may only have been lost, and is not reported.
func Lower(src *model.Source, file *model.Node, partial bool) *model.Document {
	r := reader{src: src, partial: partial, ids: lower.IDs{}, emitters: map[string][]int{}}
	r.readPlan(file)
	if refusal := lower.Refusal(r.plan, r.targets); refusal != nil {
		r.problems = refusal
	} else if !partial {
		r.problems = slices.Concat(r.problems,
			r.fields.Problems("there is no field %q", "declare it under fields"),
			r.stages.Problems("there is no stage %q", "name a stage of this plan"),
			r.tasks.Problems("there is no task %q", "name a task of this plan"),
			r.events.Problems("there is no event %q", "declare it under events, or give it to a task as emits"),
		)
	}
	return &model.Document{Source: src, Format: model.FormatYAMLPlan, Plan: r.plan, Problems: lower.InFileOrder(r.problems), Broken: len(r.problems) > 0}
}

type reader struct {
	src      *model.Source
	partial  bool
	plan     *model.Plan
	ids      lower.IDs
	targets  lower.Targets
	required lower.Required
	problems []model.Problem
	owner    string // the id of the element that is being read

	fields, stages, tasks lower.Names
	events                lower.Names      // every name that `when` takes; only those under `events` have an index
	emitters              map[string][]int // the tasks that emit a name
}

func (r *reader) readPlan(file *model.Node) {
	r.plan = &model.Plan{Raw: file, Element: model.Element{ID: "case", Span: file.Span}}
	name := file.Get("case")
	if name.Str() != "" {
		r.plan.ID, r.plan.Name, r.plan.NameSpan = name.Text, name.Text, r.content(name)
	}
	r.owner = r.plan.ID
	if !r.mapping(file, "a plan", "case", "description", "fields", "events", "stages", "complete", "exit", "sla", "agent") {
		return
	}
	r.text(name)
	r.plan.Description, r.plan.Agent = r.text(file.Get("description")), r.flag(file.Get("agent"), false)
	r.readSLAs(file.Get("sla"), &r.plan.Element, model.None)
	stages := file.Get("stages")
	if absent(stages) && !r.isExcused(file, "stages") {
		r.failAt(r.plan.NameSpan, "the plan has no stages", "list them under stages")
	}
	stageNodes := r.list(stages)
	stageNodes = stageNodes[:min(len(stageNodes), lower.MaxStages+1)] // one too many is enough for the refusal
	r.readFields(file.Get("fields"))
	r.readEvents(file.Get("events"))
	for i := range stageNodes {
		r.declareStage(&stageNodes[i])
	}
	r.required = lower.RequiredOf(r.plan)
	for i := range r.plan.Stages {
		r.readStageRules(i)
	}
	r.readCaseRules(file)
	slices.SortStableFunc(r.plan.SLAs, func(a, b model.SLA) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
}

func (r *reader) readEvents(events *model.Node) {
	for _, name := range builtInEvents {
		r.events.Declare(name, model.None)
	}
	r.owner = r.plan.ID
	members := r.members(events)
	for i := range members {
		node := &members[i]
		event := model.OutsideEvent{Element: r.member(node)}
		r.declareEvent(event.ID, event.NameSpan, len(r.plan.Events))
		if !absent(node) && r.mapping(node, "an event", "description", "writes") {
			event.Description, event.Outputs = r.text(node.Get("description")), r.writes(node.Get("writes"))
		}
		r.plan.Events = append(r.plan.Events, event)
	}
}

func (r *reader) declareEvent(name string, at model.Span, index int) {
	if slices.Contains(builtInEvents[:], name) {
		r.failAt(at, name+" is a built-in event", "choose another name")
	}
	r.events.Declare(name, index)
}

func (r *reader) declareStage(node *model.Node) {
	index := len(r.plan.Stages)
	stage := model.Stage{Raw: node, Element: r.named(node, "stage", &r.stages, index)}
	if !r.mapping(node, "a stage", "name", "description", "required", "secondary", "entry", "reentry", "complete", "exit", "tasks", "sla") {
		r.plan.Stages = append(r.plan.Stages, stage)
		return
	}
	stage.Required, stage.Secondary = r.flag(node.Get("required"), false), r.flag(node.Get("secondary"), false)
	r.readSLAs(node.Get("sla"), &stage.Element, index)
	tasks := r.list(node.Get("tasks"))
	for i := range tasks {
		stage.Tasks = append(stage.Tasks, len(r.plan.Tasks))
		r.declareTask(&tasks[i], index)
	}
	r.plan.Stages = append(r.plan.Stages, stage)
}

// named reads the name of a stage or a task and declares it.
func (r *reader) named(node *model.Node, kind string, names *lower.Names, index int) model.Element {
	name := node.Get("name")
	e := model.Element{Name: r.text(name), Span: node.Span, NameSpan: firstKey(node)}
	e.ID = cmp.Or(e.Name, lower.PartID(r.plan.ID, kind, index))
	r.owner = e.ID
	e.Description = r.text(node.Get("description"))
	if e.Name == "" {
		if node.Is(model.ObjectNode) && (absent(name) || name.Is(model.StringNode)) && !r.isExcused(node, "name") {
			r.failAt(e.NameSpan, "this "+kind+" has no name", "add one, as name")
		}
		return e
	}
	e.NameSpan = r.content(name)
	r.ids.Claim(e.ID)
	if !names.Declare(e.Name, index) {
		first := r.firstNamed(kind, names.Index(e.Name))
		r.failAt(e.NameSpan, "there is already a "+kind+" named "+quote(e.Name), "give each "+kind+" its own name, as rules and logs go by it").
			Related = []model.Note{{Span: first, Message: "the first is here"}}
	}
	return e
}

func (r *reader) firstNamed(kind string, index int) model.Span {
	if kind == "stage" {
		return r.plan.Stages[index].NameSpan
	}
	return r.plan.Tasks[index].NameSpan
}

func (r *reader) readStageRules(index int) {
	stage := &r.plan.Stages[index]
	r.owner = stage.ID
	stage.Entries = r.conditionsOf(stage.Raw, site{model.SlotStageEntry, &stage.Element, index}, "entry", "reentry")
	stage.Ends = r.conditionsOf(stage.Raw, site{model.SlotStageEnd, &stage.Element, index}, "complete", "exit")
	if absent(stage.Raw.Get("complete")) {
		rule := model.Rule{Trigger: model.RequiredTasksCompleted, Spelled: allRequiredTasksDone, Targets: r.required.Tasks(index, stage.NameSpan)}
		if len(rule.Targets) == 0 {
			rule = r.ownStageEntered(index)
		}
		end := r.ids.Implicit(&stage.Element, "complete", rule)
		end.Completes, end.Action = true, model.ActionAdvance
		stage.Ends = append(stage.Ends, end)
	}
	r.readTaskEntries(index)
}

func (r *reader) ownStageEntered(stage int) model.Rule {
	return model.Rule{Trigger: model.StageEntered, Spelled: stageEntered, Targets: []model.Ref{lower.StageRef(r.plan, stage, model.Span{})}}
}

func (r *reader) readCaseRules(file *model.Node) {
	r.owner = r.plan.ID
	r.plan.CaseRules = r.conditionsOf(file, site{model.SlotCase, &r.plan.Element, model.None}, "complete", "exit")
	if absent(file.Get("complete")) {
		rule := r.ids.Implicit(&r.plan.Element, "complete", model.Rule{
			Trigger: model.RequiredStagesCompleted, Spelled: allRequiredStagesCompleted, Targets: r.required.Stages(r.plan.NameSpan),
		})
		rule.Completes, rule.Action = true, model.ActionCompleteCase
		r.plan.CaseRules = append(r.plan.CaseRules, rule)
	}
}
