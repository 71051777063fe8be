package yamlplan

import (
	"fmt"
	"slices"

	"caselint/model"
	"caselint/parse/internal/lower"
)

// The events that every plan has.
const (
	caseStarted                = "CaseStarted"
	stageEntered               = "StageEntered"
	allRequiredTasksDone       = "AllRequiredTasksDone"
	allRequiredStagesCompleted = "AllRequiredStagesCompleted"
	selected                   = "Selected"
	requested                  = "Requested"
)

var builtInEvents = [...]string{caseStarted, stageEntered, allRequiredTasksDone, allRequiredStagesCompleted, selected, requested}

// BuiltInEvents lists the events that every plan has.
func BuiltInEvents() []string { return slices.Clone(builtInEvents[:]) }

// namedTrigger reads a WHEN that is a name. It gives one rule for each source of that event.
func (r *reader) namedTrigger(node *model.Node, when phrase, at site) []model.Rule {
	if r.targets.Exhausted() {
		return nil
	}
	name := eventName(when)
	rule := model.Rule{Spelled: name.text, Span: r.locate(node, name)}
	switch name.text {
	case caseStarted:
		rule.Trigger = model.CaseStarted
	case stageEntered:
		rule.Trigger, rule.Targets = model.StageEntered, []model.Ref{lower.StageRef(r.plan, at.stage, rule.Span)}
		rule.Misplaced = at.slot == model.SlotCase || at.slot == model.SlotStageEntry
	case allRequiredTasksDone:
		rule.Trigger, rule.Targets = model.RequiredTasksCompleted, r.required.Tasks(at.stage, rule.Span)
	case allRequiredStagesCompleted:
		rule.Trigger, rule.Targets = model.RequiredStagesCompleted, r.required.Stages(rule.Span)
	case selected:
		rule.Trigger, rule.Misplaced = model.Selected, at.slot != model.SlotStageEntry
	case requested:
		rule.Trigger, rule.Misplaced = model.Requested, at.slot == model.SlotCase
	default:
		return r.sourcesOf(rule)
	}
	return []model.Rule{rule}
}

func (r *reader) sourcesOf(rule model.Rule) []model.Rule {
	var rules []model.Rule
	for _, task := range r.emitters[rule.Spelled] {
		rule.Trigger, rule.Targets = model.TasksCompleted, lower.TaskRefs(r.plan, []int{task}, rule.Span)
		rules = append(rules, rule)
	}
	if event := r.events.Resolve(rule.Spelled, rule.Span, r.owner); event.Index != model.None || len(rules) == 0 {
		rule.Trigger, rule.Targets = model.EventArrived, []model.Ref{event}
		rules = append(rules, rule)
	}
	return rules
}

// targetedTrigger reads a WHEN such as {stageCompleted: Intake}.
func (r *reader) targetedTrigger(when *model.Node) []model.Rule {
	problems := len(r.problems)
	r.mapping(when, "when", "taskCompleted", "stageCompleted", "stageEntered", "stageExited", "fieldChanged", "slaAtRisk", "slaBreached")
	if len(r.problems) > problems {
		return nil
	}
	if len(when.Children) != 1 {
		r.failAt(when.Span, "when must name exactly one event", "write a rule for each event; any of them then fires")
		return nil
	}
	node, names := &when.Children[0], &r.stages
	rule := model.Rule{Spelled: node.Key, Span: when.Span}
	switch node.Key {
	case "taskCompleted":
		rule.Trigger, names = model.TasksCompleted, &r.tasks
	case "stageCompleted":
		rule.Trigger = model.StagesCompleted
	case "stageEntered":
		rule.Trigger = model.StageEntered
	case "stageExited":
		rule.Trigger = model.StagesExited
	case "fieldChanged":
		rule.Trigger, names = model.FieldChanged, &r.fields
	case "slaAtRisk":
		rule.Trigger = model.SLAAtRisk
	default:
		rule.Trigger = model.SLABreached
	}
	targets := oneOrMore(node)
	switch takesList := rule.Trigger == model.TasksCompleted || rule.Trigger == model.StagesCompleted; {
	case len(targets) == 0:
		r.failAt(node.KeySpan, node.Key+" names nothing", "write a name after it")
		return nil
	case len(targets) > 1 && !takesList:
		r.failAt(node.Span, fmt.Sprintf("%s takes one name, but has %d", node.Key, len(targets)), "write a rule for each")
		return nil
	}
	for _, target := range targets {
		name, ok := r.name(target)
		switch {
		case !ok:
			return nil
		case name == "case" && (rule.Trigger == model.SLAAtRisk || rule.Trigger == model.SLABreached):
			rule.Targets = append(rule.Targets, model.Ref{Name: name, Index: model.TheCase, Span: r.content(target)})
		default:
			rule.Targets = append(rule.Targets, names.Resolve(name, r.content(target), r.owner))
		}
	}
	return []model.Rule{rule}
}
