// Package caseplan lowers Maestro's caseplan.json, of any generation, to a [model.Plan].
//
// It tells features by their shape, never by the version, and takes what it does not know as absent.
// Misspelt and malformed parts are left to the rules, which find them through the Raw fields.
package caseplan

import (
	"cmp"
	"slices"
	"strings"

	"caselint/model"
	"caselint/parse/internal/lower"
	"caselint/parse/tree"
)

// Lower reads a plan from the tree of its file.
func Lower(src *model.Source, file *model.Node) *model.Document {
	r := reader{src: src, Sections: SectionsOf(file), ids: lower.IDs{}, bindings: map[string]string{}, subscriptions: map[string]int{}}
	r.readCase(file)
	r.declareVariables()
	r.declareNodes(file)
	r.required = lower.RequiredOf(r.plan)
	r.readTriggers(file)
	r.readSLAs()
	r.readConditions()
	r.inferFlow(file)
	r.dropSharedAliases()

	doc := &model.Document{Source: src, Format: model.FormatMaestroPlan, Plan: r.plan}
	switch refusal := lower.Refusal(r.plan, r.targets); {
	case !file.Get("nodes").Is(model.ArrayNode):
		doc.Broken = true
		doc.Problems = []model.Problem{{
			Kind: model.ProblemSyntax, Span: r.plan.NameSpan, Element: r.plan.ID,
			Message: `the case plan has no "nodes" array`, Help: `list its triggers and stages in "nodes", at the top level`,
		}}
	case refusal != nil:
		doc.Broken, doc.Problems = true, refusal
	default:
		doc.Problems = lower.InFileOrder(slices.Concat(
			r.stages.Problems("no stage has the id %q, so a rule that names it never fires", "name a stage of this plan by its id, or remove the rule"),
			r.tasks.Problems("no task has the id %q, so a rule that names it never fires", "name a task of this plan by its id, or remove the rule"),
			r.slas.Problems("no SLA has the id %q, so a rule that names it never fires", "name an entry of slaRules by its id, or remove the rule"),
			r.escalationProblems(),
		))
	}
	return doc
}

type reader struct {
	Sections
	src      *model.Source
	plan     *model.Plan
	ids      lower.IDs
	targets  lower.Targets
	required lower.Required

	stages, tasks, slas, fields lower.Names
	escalations                 []lower.Names     // of each SLA
	bindings                    map[string]string // id to default
	subscriptions               map[string]int    // what a connector listens for, to its event
	taskSets                    [][][]int         // of each stage
	variableCount               int               // how many of the fields stand in `variables`
}

func (r *reader) readCase(file *model.Node) {
	r.plan = &model.Plan{
		Element: r.element(r.Identity, r.Identity.Get("name"), "case"), Raw: file,
		Traits:             model.Traits{EagerGuards: true, WaitBeforeEnd: true, EarlierStepOrigins: true, ClosedEngine: true},
		Agent:              r.Manager.Get("enabled").True(),
		ExitsOnTaskFailure: r.Settings.Get("caseExecutionExitsOnTaskFailure").True(),
		UsesTaskExitRules:  r.Settings.Get("caseExecutionUsesTaskExitRules").True(),
	}
	r.plan.Span = file.Span
	for _, binding := range Objects(r.Bindings) {
		r.bindings[binding.Get("id").Str()] = binding.Get("default").Str()
	}
}

// element reads what all parts have. It makes the id unique, and uses madeUp if there is none.
func (r *reader) element(node, name *model.Node, madeUp string) model.Element {
	id := node.Get("id")
	e := model.Element{
		ID: r.ids.Claim(cmp.Or(id.Str(), madeUp)), Name: name.Str(), Description: node.Get("description").Str(), Span: node.Span,
		NameSpan: model.Span{Start: node.Span.Start, End: min(node.Span.Start+1, node.Span.End)},
	}
	if e.Name != "" {
		e.NameSpan = tree.Content(r.src, name)
	} else if id.Str() != "" {
		e.NameSpan = tree.Content(r.src, id)
	}
	return e
}

func (r *reader) declareNodes(file *model.Node) {
	for i, node := range Objects(file.Get("nodes")) {
		switch kind := node.Get("type").Str(); kind {
		case StageNode, ExceptionStageNode:
			r.declareStage(node, i)
		case TriggerNode, OldTriggerNode, StickyNoteNode:
		default: // the fault is the node's type, and not the rules that name it
			r.stages.Declare(node.Get("id").Str(), model.None)
			for _, task := range slices.Concat(Lists(node.Get("data", "tasks"))...) {
				r.tasks.Declare(task.Get("id").Str(), model.None)
				r.outputs(TaskConfig(task))
			}
		}
	}
	for _, task := range r.ManagerTasks() {
		r.outputs(TaskConfig(task))
	}
}

func (r *reader) declareStage(node *model.Node, position int) {
	data, index := node.Get("data"), len(r.plan.Stages)
	stage := model.Stage{
		Element: r.element(node, data.Get("label"), lower.PartID(r.plan.ID, "node", position)), Raw: node,
		Required:  data.Get("isRequired").True(),
		Secondary: node.Get("type").Str() == ExceptionStageNode || data.Get("stageType").Str() == "secondary",
	}
	stage.Description = cmp.Or(data.Get("description").Str(), stage.Description)
	r.stages.Declare(stage.ID, index)
	var sets [][]int
	for _, set := range Lists(data.Get("tasks")) {
		from := len(stage.Tasks)
		for _, task := range set {
			madeUp := lower.PartID(stage.ID, "task", len(stage.Tasks))
			stage.Tasks = append(stage.Tasks, len(r.plan.Tasks))
			r.declareTask(task, index, madeUp)
		}
		sets = append(sets, stage.Tasks[from:])
	}
	r.plan.Stages, r.taskSets = append(r.plan.Stages, stage), append(r.taskSets, sets)
	r.declareHasRun(&stage.Element, index)
}

func (r *reader) declareTask(node *model.Node, stage int, madeUp string) {
	data := node.Get("data")
	task := model.Task{
		Element: r.element(node, node.Get("displayName"), madeUp), Raw: node, Stage: stage, Type: node.Get("type").Str(),
		Required: node.Get("isRequired").True(), Skip: r.guard(node.Get("skipCondition")), Outputs: r.outputs(TaskConfig(node)),
	}
	if task.Name == "" {
		task.Name = data.Get("name").Str()
		if id, bound := strings.CutPrefix(task.Name, "=bindings."); bound {
			task.Name = r.bindings[id]
		}
	}
	once, again := node.Get("shouldRunOnlyOnce"), node.Get("shouldRunOnReEntry")
	task.Once = once.True() || once == nil && again.Is(model.BoolNode) && !again.True()
	if kind := model.TimerKind(data.Get("timerType").Str()); task.Type == "wait-for-timer" {
		known := kind == model.TimerDuration || kind == model.TimerDate || kind == model.TimerCycle
		if value := data.Get(string(kind)); known && value.Str() != "" {
			task.Timer = &model.Timer{Kind: kind, Text: value.Text, Span: tree.Content(r.src, value)}
		}
	}
	r.tasks.Declare(task.ID, len(r.plan.Tasks))
	r.plan.Tasks = append(r.plan.Tasks, task)
}

// guard reads an expression that is used as a condition. What the engine makes of one with no "=" is not known.
func (r *reader) guard(node *model.Node) *model.Expression {
	if strings.TrimSpace(node.Str()) == "" {
		return nil
	}
	guard := r.expression(node)
	if !strings.HasPrefix(guard.Text, "=") {
		guard.Language = model.LanguageOpaque
	}
	return guard
}

func (r *reader) expression(node *model.Node) *model.Expression {
	return &model.Expression{Text: node.Text, Language: model.LanguageMaestro, Span: tree.Content(r.src, node)}
}
