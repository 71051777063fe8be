package yamlplan

import (
	"fmt"
	"slices"
	"time"

	"caselint/model"
	"caselint/model/iso8601"
	"caselint/parse/internal/lower"
)

const aTask = "a task"

func (r *reader) declareTask(node *model.Node, stage int) {
	index := len(r.plan.Tasks)
	task := model.Task{Element: r.named(node, "task", &r.tasks, index), Raw: node, Stage: stage}
	if r.mapping(node, aTask, "name", "description", "type", "entry", "required", "writes", "emits", "set", "after", "once", "skipIf") {
		task.Type, task.Emits = r.text(node.Get("type")), r.text(node.Get("emits"))
		task.Required = r.flag(node.Get("required"), !slices.ContainsFunc(oneOrMore(node.Get("entry")), isRequest))
		task.Once, task.Skip = r.flag(node.Get("once"), false), r.condition(node.Get("skipIf"))
		task.Outputs = r.assignments(r.writes(node.Get("writes")), node.Get("set"))
		if after := node.Get("after"); after != nil {
			r.duration(after)
			task.Timer = &model.Timer{Kind: model.TimerDuration, Text: after.Text, Span: r.content(after)}
		}
	}
	if task.Emits != "" {
		r.declareEvent(task.Emits, r.content(node.Get("emits")), model.None)
		r.emitters[task.Emits] = append(r.emitters[task.Emits], index)
	}
	r.plan.Tasks = append(r.plan.Tasks, task)
}

func isRequest(rule *model.Node) bool {
	when := rule.Get("when").Str()
	if rule.Kind == model.StringNode {
		when = splitSentence(rule.Text).when.text
	}
	return eventName(phrase{text: when}).text == requested
}

// readTaskEntries chains the tasks that have no entry: each follows the one before, and the first starts with the stage.
func (r *reader) readTaskEntries(stage int) {
	previous := model.None
	for _, index := range r.plan.Stages[stage].Tasks {
		task := &r.plan.Tasks[index]
		r.owner = task.ID
		if !absent(task.Raw.Get("entry")) {
			task.Entries = r.conditionsOf(task.Raw, site{model.SlotTaskEntry, &task.Element, stage}, "entry")
			continue
		}
		rule := r.ownStageEntered(stage)
		if previous != model.None {
			rule = model.Rule{Trigger: model.TasksCompleted, Spelled: "taskCompleted", Targets: lower.TaskRefs(r.plan, []int{previous}, task.NameSpan)}
		}
		rule.Sequential, previous = true, index
		task.Entries = []model.Condition{r.ids.Implicit(&task.Element, "entry", rule)}
	}
}

func (r *reader) duration(node *model.Node) time.Duration {
	length, err := iso8601.ParseDuration(node.Text)
	if err != nil {
		r.failAt(firstKey(node), fmt.Sprintf("%s: %v", node.Key, err), "write days as P2D, hours as PT4H and minutes as PT30M")
	}
	return length
}

func (r *reader) readSLAs(list *model.Node, owner *model.Element, stage int) {
	for i, node := range oneOrMore(list) {
		if !r.mapping(node, "an SLA", "within", "atRisk", "if", "name", "description") {
			continue
		}
		sla := model.SLA{Element: r.part(node, lower.PartID(owner.ID, "sla", i)), Raw: node, Stage: stage, Guard: r.condition(node.Get("if"))}
		if within, problems := node.Get("within"), len(r.problems); within != nil {
			if sla.Within = r.duration(within); sla.Within <= 0 && problems == len(r.problems) {
				r.failAt(within.Span, "an SLA cannot be due at once", "give it a duration above zero")
			}
		} else if !r.isExcused(node, "within") {
			r.failAt(sla.NameSpan, "this SLA has no duration", "add one, such as within: P2D")
		}
		if percent := r.number(node.Get("atRisk")); percent != nil {
			at := node.Get("atRisk")
			if *percent <= 0 || *percent > 100 {
				r.failAt(at.Span, "atRisk must be above 0 and at most 100", "give the share of the duration in percent, such as 80")
			}
			element := model.Element{ID: r.ids.Claim(sla.ID + "/atRisk"), Span: at.Span, NameSpan: at.Span}
			sla.Escalations = []model.Escalation{{Element: element, Raw: at, AtRisk: true, Percent: *percent}}
		}
		r.plan.SLAs = append(r.plan.SLAs, sla)
	}
}
