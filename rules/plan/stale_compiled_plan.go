package plan

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"caselint/model"
	"caselint/parse/caseplan"
	"caselint/rules"
)

var staleCompiledPlan = &rules.Rule{
	Name:     "stale-compiled-plan",
	Severity: rules.Warning,
	Formats:  rules.MaestroPlans,
	Summary:  "The compiled caseplan.json.bpmn beside the plan was made from another version of it.",
	Why: "Maestro runs the compiled file, so an edit to the plan alone changes nothing. The two are compared by content: " +
		"stages, tasks, what their rules wait for, and guards. File times mean nothing after a checkout.",
	Covers: []string{"MC-BPMN-STALE", "MC-NO-START-EVENT"},
	Bad:    rules.Example{Form: rules.MaestroPlan, Text: compiledExample, Sibling: "caseplan.json.bpmn", SiblingText: compiledOpen + "Check" + compiledClose},
	Good:   rules.Example{Form: rules.MaestroPlan, Text: compiledExample, Sibling: "caseplan.json.bpmn", SiblingText: compiledOpen + "Decide" + compiledClose},
	Check:  checkStaleCompiledPlan,
}

func checkStaleCompiledPlan(p *rules.Pass) {
	file := compiledOf(p)
	if file.err != nil {
		return
	}
	if !bytes.Contains(file.data, []byte("startEvent")) {
		p.Reportf(&p.Plan.Element, "%s has no start event, so no case can start", file.name).Helpf(recompile)
		return
	}
	engine := file.engineRules()
	if engine == nil {
		return
	}
	c := comparison{plan: p.Plan}
	c.compareCase(engine)
	if len(c.differences) > 0 {
		const mostListed = 10
		first := c.differences[0]
		d := p.ReportAtf(first.Span, p.Plan.ID, "%s is out of date: %s", file.name, first.Message).Helpf(recompile)
		d.Related = c.differences[1:min(len(c.differences), mostListed)]
	}
}

type comparison struct {
	plan        *model.Plan
	differences []model.Note
}

func (c *comparison) notef(e *model.Element, format string, args ...any) {
	c.differences = append(c.differences, model.Note{Span: e.NameSpan, Message: fmt.Sprintf(format, args...)})
}

func byName(list *model.Node) map[string]*model.Node {
	named := map[string]*model.Node{}
	for _, item := range caseplan.Objects(list) {
		named[item.Get("name").Str()] = item
	}
	return named
}

func (c *comparison) compareCase(engine *model.Node) {
	stages, planned := byName(engine.Get("stages")), map[string]bool{}
	for i := range c.plan.Stages {
		stage := &c.plan.Stages[i]
		if planned[stage.Name] = true; stages[stage.Name] == nil {
			c.notef(&stage.Element, "it lacks stage %q", stage.Name)
		} else {
			c.compareStage(stage, stages[stage.Name])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(stages)) {
		if !planned[name] {
			c.notef(&c.plan.Element, "it still has a stage %q", name)
		}
	}
	c.compareFacts(&c.plan.Element, "case rules", plannedFacts(c.plan, c.plan.CaseRules, nil, false), compiledFacts(engine.Get("case", "completionConditions"), false))
}

func (c *comparison) compareStage(stage *model.Stage, compiled *model.Node) {
	// The compiler turns a wait for a person's selection into tasks and rules of its own.
	waits := slices.ContainsFunc(stage.Ends, func(c model.Condition) bool { return c.Action == model.ActionWaitForSelection })
	tasks, planned := byName(compiled.Get("tasks")), map[string]bool{}
	for _, index := range stage.Tasks {
		task := &c.plan.Tasks[index]
		planned[task.Name] = true
		switch found := tasks[task.Name]; {
		case task.Name == "":
		case found == nil:
			c.notef(&task.Element, "it lacks task %q", task.Name)
		case found.Get("runOnlyOnce") != nil && found.Get("runOnlyOnce").True() != task.Once:
			c.notef(&task.Element, "it differs on whether task %q runs only once", task.Name)
		case task.Skip == nil:
			c.compareFacts(&task.Element, "entry rules", plannedFacts(c.plan, task.Entries, nil, true), compiledFacts(found.Get("entryConditions"), true))
		}
	}
	if waits || planned[""] {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(tasks)) {
		if !planned[name] {
			c.notef(&stage.Element, "it still has a task %q in stage %q", name, stage.Name)
		}
	}
	if !slices.ContainsFunc(stage.Entries, func(c model.Condition) bool { return hasTrigger(&c, model.Selected) }) {
		c.compareFacts(&stage.Element, "entry rules", plannedFacts(c.plan, stage.Entries, nil, false), compiledFacts(compiled.Get("entryConditions"), false))
	}
	exits := func(c model.Condition) bool { return !c.Completes }
	c.compareFacts(&stage.Element, "exit rules", plannedFacts(c.plan, stage.Ends, exits, false), compiledFacts(compiled.Get("exitConditions"), false))
	c.compareFacts(&stage.Element, "complete rules", plannedFacts(c.plan, stage.Ends, completes, false), compiledFacts(compiled.Get("completionConditions"), false))
}

// compareFacts notes the first difference between the same rules in the plan and in the compiled file.
func (c *comparison) compareFacts(owner *model.Element, slot string, planned, compiled facts) {
	if maps.Equal(planned, compiled) {
		return
	}
	for _, fact := range slices.Sorted(maps.Keys(planned)) {
		if !compiled[fact] {
			c.notef(owner, "its %s of %q lack %s", slot, owner.Label(), fact)
			return
		}
	}
	for _, fact := range slices.Backward(slices.Sorted(maps.Keys(compiled))) {
		if !planned[fact] {
			c.notef(owner, "its %s of %q still have %s", slot, owner.Label(), fact)
			return
		}
	}
}
