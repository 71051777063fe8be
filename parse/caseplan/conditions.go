package caseplan

import (
	"cmp"

	"caselint/model"
	"caselint/parse/internal/lower"
	"caselint/parse/tree"
)

// slots is a set of [model.Slot].
type slots uint8

const (
	onCase     slots = 1 << model.SlotCase
	stageEnd   slots = 1 << model.SlotStageEnd
	stageEntry slots = 1 << model.SlotStageEntry
	taskEntry  slots = 1 << model.SlotTaskEntry
	anywhere         = onCase | stageEnd | stageEntry | taskEntry
)

const runsSequentially = "runs-sequentially"

// ruleType is a value of `rule`, with the slots in which the engine has it.
type ruleType struct {
	name    string
	trigger model.Trigger
	slots   slots
}

var ruleTypes = [...]ruleType{
	{"case-entered", model.CaseStarted, stageEntry},
	{"selected-stage-completed", model.StagesCompleted, stageEntry | onCase},
	{"selected-stage-exited", model.StagesExited, stageEntry | onCase},
	{"required-stages-completed", model.RequiredStagesCompleted, stageEntry | onCase},
	{"user-selected-stage", model.Selected, stageEntry},
	{"current-stage-entered", model.StageEntered, taskEntry},
	{runsSequentially, model.StageEntered, taskEntry},
	{"selected-tasks-completed", model.TasksCompleted, anywhere &^ stageEntry},
	{"required-tasks-completed", model.RequiredTasksCompleted, anywhere &^ stageEntry},
	{"adhoc", model.Requested, anywhere},
	{"wait-for-connector", model.EventArrived, anywhere},
	{"sla-status-change", model.SLABreached, anywhere},
	{"task-exited", model.TasksExited, stageEnd | taskEntry},
}

// RuleNames lists the rules that the engine has in a slot.
func RuleNames(slot model.Slot) []string {
	var names []string
	for _, kind := range ruleTypes {
		if kind.slots&(1<<slot) != 0 {
			names = append(names, kind.name)
		}
	}
	return names
}

// site is where a condition stands.
type site struct {
	slot     model.Slot
	owner    *model.Element
	stage    int
	previous []int // the tasks that runs-sequentially waits for here
}

func (r *reader) readConditions() {
	for i := range r.plan.Stages {
		stage := &r.plan.Stages[i]
		data := stage.Raw.Get("data")
		stage.Entries = r.conditions(data.Get("entryConditions"), site{slot: model.SlotStageEntry, owner: &stage.Element, stage: i})
		stage.Ends = r.conditions(data.Get("exitConditions"), site{slot: model.SlotStageEnd, owner: &stage.Element, stage: i})
		r.readTaskEntries(i)
	}
	r.plan.CaseRules = r.conditions(r.CaseRules, site{slot: model.SlotCase, owner: &r.plan.Element, stage: model.None})
}

// readTaskEntries follows C22: only the tasks that run sequentially count, and only the sets that hold one.
func (r *reader) readTaskEntries(stage int) {
	var previous []int
	for _, set := range r.taskSets[stage] {
		var sequential []int
		for _, index := range set {
			task := &r.plan.Tasks[index]
			task.Entries = r.conditions(task.Raw.Get("entryConditions"), site{model.SlotTaskEntry, &task.Element, stage, previous})
			if task.IsSequential() {
				sequential = append(sequential, index)
			}
		}
		if len(sequential) > 0 {
			previous = sequential
		}
	}
}

func (r *reader) conditions(list *model.Node, at site) []model.Condition {
	part := [...]string{model.SlotCase: "rule", model.SlotStageEnd: "exit", model.SlotStageEntry: "entry", model.SlotTaskEntry: "entry"}[at.slot]
	var conditions []model.Condition
	for i, node := range Objects(list) {
		c := model.Condition{Element: r.element(node, node.Get("displayName"), lower.PartID(at.owner.ID, part, i)), Raw: node}
		readOutcome(&c, at.slot)
		count := 0
		for _, nodes := range Lists(node.Get("rules")) {
			group := make([]model.Rule, 0, len(nodes))
			for _, rule := range nodes {
				if !r.targets.Exhausted() {
					group = append(group, r.rule(rule, lower.PartID(c.ID, "rule", count), &c, at))
					count++
				}
			}
			if len(group) > 0 { // an empty group never fires
				c.Groups = append(c.Groups, group)
			}
		}
		conditions = append(conditions, c)
	}
	return conditions
}

func readOutcome(c *model.Condition, slot model.Slot) {
	switch slot {
	case model.SlotStageEntry:
		c.Interrupts = c.Raw.Get("isInterrupting").True()
	case model.SlotCase:
		c.Action = model.ActionExitCase
		if c.Completes = c.Raw.Get("marksCaseComplete").True(); c.Completes {
			c.Action = model.ActionCompleteCase
		}
	case model.SlotStageEnd:
		c.Completes = c.Raw.Get("marksStageComplete").True()
		switch c.Raw.Get("type").Str() {
		case "wait-for-user":
			c.Action = model.ActionWaitForSelection
		case "return-to-origin":
			c.Action = model.ActionReturnToOrigin
		default:
			c.Action = model.ActionAdvance
		}
	default:
	}
}

func (r *reader) rule(node *model.Node, madeUp string, c *model.Condition, at site) model.Rule {
	name := node.Get("rule")
	rule := model.Rule{
		ID: r.ids.Claim(cmp.Or(node.Get("id").Str(), madeUp)), Span: node.Span, Raw: node, Spelled: name.Str(),
		Guard: r.guard(node.Get("conditionExpression")), SLA: model.None, Escalation: model.None,
	}
	if name != nil {
		rule.Span = tree.Content(r.src, name)
	}
	for _, kind := range ruleTypes {
		if kind.name == rule.Spelled {
			rule.Trigger, rule.Misplaced = kind.trigger, kind.slots&(1<<at.slot) == 0
		}
	}
	r.readTargets(&rule, c, at)
	r.targets += lower.Targets(len(rule.Targets))
	return rule
}

func (r *reader) readTargets(rule *model.Rule, c *model.Condition, at site) {
	node := rule.Raw
	switch rule.Trigger {
	case model.StageEntered:
		rule.Sequential = rule.Spelled == runsSequentially && !rule.Misplaced
		rule.Targets = []model.Ref{lower.StageRef(r.plan, at.stage, rule.Span)}
		if rule.Sequential && len(at.previous) > 0 {
			rule.Trigger, rule.Targets = model.TasksCompleted, lower.TaskRefs(r.plan, at.previous, rule.Span)
		}
	case model.StagesCompleted, model.StagesExited:
		rule.Targets = r.refs(&r.stages, either(node.Get("selectedStageIds"), node.Get("selectedStageId")), at)
	case model.RequiredStagesCompleted:
		rule.Targets = r.required.Stages(rule.Span)
	case model.RequiredTasksCompleted:
		rule.Targets = r.required.Tasks(at.stage, rule.Span)
	case model.TasksCompleted:
		rule.Targets = r.refs(&r.tasks, node.Get("selectedTasksIds"), at)
	case model.TasksExited:
		rule.Targets = r.refs(&r.tasks, node.Get("selectedTasksIds"), at)
		rule.ExitReasons, rule.ErrorCategories = texts(node.Get("exitReasons")), texts(node.Get("errorCategories"))
		rule.Misplaced = rule.Misplaced || c.Completes && c.Action != model.ActionWaitForSelection
		if node.Get("selectedTasksIds") == nil {
			rule.Trigger = model.TriggerUnknown
		}
	case model.EventArrived:
		r.subscribe(rule, c)
	case model.SLABreached:
		r.readSLATarget(rule, at)
	default:
	}
}

// refs resolves one id, or an array of them.
func (r *reader) refs(names *lower.Names, ids *model.Node, at site) []model.Ref {
	items := ids.Items()
	if ids.Str() != "" {
		items = []model.Node{*ids}
	}
	var refs []model.Ref
	for i := range items {
		refs = append(refs, names.Resolve(items[i].Text, tree.Content(r.src, &items[i]), at.owner.ID))
	}
	return refs
}

func texts(array *model.Node) []string {
	var all []string
	for _, item := range array.Items() {
		all = append(all, item.Text)
	}
	return all
}
