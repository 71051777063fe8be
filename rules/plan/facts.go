package plan

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"caselint/model"
	"caselint/rules"
)

// conditions returns every condition of the plan with its place.
func conditions(p *rules.Pass) []model.Placed {
	return rules.Shared(p, func(p *rules.Pass) []model.Placed { return p.Plan.Conditions() })
}

// writtenRules yields the rules that the file spells out, each with its condition.
func writtenRules(p *rules.Pass) iter.Seq2[model.Placed, *model.Rule] {
	return func(yield func(model.Placed, *model.Rule) bool) {
		for _, c := range conditions(p) {
			for rule := range c.Rules {
				if !c.Implicit && !yield(c, rule) {
					return
				}
			}
		}
	}
}

// liveRules yields the written rules with one of some triggers, in slots where the engine has them.
func liveRules(p *rules.Pass, triggers ...model.Trigger) iter.Seq2[model.Placed, *model.Rule] {
	return func(yield func(model.Placed, *model.Rule) bool) {
		for c, rule := range writtenRules(p) {
			if !rule.Misplaced && slices.Contains(triggers, rule.Trigger) && !yield(c, rule) {
				return
			}
		}
	}
}

// resolved yields the targets of a rule that exist.
func resolved(rule *model.Rule) iter.Seq[model.Ref] {
	return func(yield func(model.Ref) bool) {
		for _, target := range rule.Targets {
			if target.Index >= 0 && !yield(target) {
				return
			}
		}
	}
}

func hasTrigger(c *model.Condition, triggers ...model.Trigger) bool {
	for rule := range c.Rules {
		if slices.Contains(triggers, rule.Trigger) {
			return true
		}
	}
	return false
}

// onlyOn reports whether some conditions can fire, and only with one of some triggers.
func onlyOn(list []model.Condition, triggers ...model.Trigger) bool {
	groups := 0
	for i := range list {
		for _, group := range list[i].Groups {
			if groups++; !slices.ContainsFunc(group, func(rule model.Rule) bool { return slices.Contains(triggers, rule.Trigger) }) {
				return false
			}
		}
	}
	return groups > 0
}

// isAdHoc reports whether a task starts only when a person asks for it.
func isAdHoc(task *model.Task) bool { return onlyOn(task.Entries, model.Requested) }

func completes(c model.Condition) bool { return c.Completes }

func isMaestro(p *rules.Pass) bool { return p.Format == model.FormatMaestroPlan }

// spelling picks the words for the format of the file.
func spelling(p *rules.Pass, maestro, yaml string) string {
	if isMaestro(p) {
		return maestro
	}
	return yaml
}

// ownerOf names what holds a condition: `task "Pay"`, `stage "Review"` or `the case`.
func ownerOf(p *rules.Pass, c model.Placed) string {
	if c.Task != model.None {
		return fmt.Sprintf("task %q", p.Plan.Tasks[c.Task].Label())
	}
	return stageOrCase(p, c.Stage)
}

func stageOrCase(p *rules.Pass, stage int) string {
	if stage < 0 {
		return "the case"
	}
	return fmt.Sprintf("stage %q", p.Plan.Stages[stage].Label())
}

// reportInf reports a finding in a condition, as one of the stage, task or plan that holds it.
func reportInf(p *rules.Pass, c model.Placed, at model.Span, format string, args ...any) *rules.Diagnostic {
	return p.ReportAtf(at, p.Plan.Owner(c).ID, format, args...)
}

// warning caps a finding of a rule whose other findings are errors.
func warning(d *rules.Diagnostic) *rules.Diagnostic {
	d.AtMost = rules.Warning
	return d
}

// explains drops the verifier's finding that a rule of the same element never fires, or loses a race: this one says why.
func explains(d *rules.Diagnostic) {
	d.Subsumes = []rules.Key{{Rule: "rule-never-fires", Element: d.Element}, {Rule: "exit-races-completion", Element: d.Element}}
}

// deadWork is the key of the verifier's finding that the owner of an entry rule never starts. That finding has a run
// behind it and takes the place of one that only reads the file.
func deadWork(slot model.Slot, id string) rules.Key {
	switch slot {
	case model.SlotStageEntry:
		return rules.Key{Rule: "unreachable-stage", Element: id}
	case model.SlotTaskEntry:
		return rules.Key{Rule: "task-never-starts", Element: id}
	default:
		return rules.Key{}
	}
}

// rejectedByMaestro is for what Maestro's validator rejects. Elsewhere, or with the agent to step in,
// it is for the verifier to say whether harm comes of it.
func rejectedByMaestro(p *rules.Pass, d *rules.Diagnostic) {
	if !isMaestro(p) || p.Plan.Agent || p.Plan.InferredFlow {
		warning(d)
	}
}

// groupKey is equal for two groups of rules that have the same triggers and targets. It also returns their guards.
func groupKey(group []model.Rule) (event, guards string) {
	var events, tests []string
	for i := range group {
		rule := &group[i]
		trigger := rule.Trigger
		switch trigger {
		case model.RequiredTasksCompleted:
			trigger = model.TasksCompleted
		case model.RequiredStagesCompleted:
			trigger = model.StagesCompleted
		default:
		}
		targets := make([]int, 0, len(rule.Targets))
		for target := range resolved(rule) {
			targets = append(targets, target.Index)
		}
		unnamed := len(rule.Targets) == 0 && slices.Contains([]model.Trigger{model.TasksCompleted, model.StagesCompleted, model.StagesExited}, trigger)
		if rule.Misplaced || trigger == model.TriggerUnknown || unnamed || slices.ContainsFunc(rule.Targets, func(t model.Ref) bool { return t.Index == model.None }) {
			return "", "" // it never fires, which other rules report
		}
		slices.Sort(targets)
		events = append(events, fmt.Sprint(trigger, targets, rule.SLA, rule.Escalation, rule.ExitReasons, rule.ErrorCategories))
		if rule.Guard != nil {
			tests = append(tests, strings.TrimSpace(rule.Guard.Text))
		}
	}
	slices.Sort(events)
	slices.Sort(tests)
	return strings.Join(events, "\n"), strings.Join(tests, "\n")
}

// firstSeen remembers where each key was first met.
type firstSeen[K comparable] map[K]model.Span

// repeats returns the first place of a key that has been met before, and otherwise notes this one.
func (f firstSeen[K]) repeats(key K, at model.Span) (model.Span, bool) {
	first, seen := f[key]
	if !seen {
		f[key] = at
	}
	return first, seen
}
