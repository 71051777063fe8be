package scenario

import (
	"context"
	"slices"

	"caselint/model"
	"caselint/runtime"
	"caselint/runtime/engines"
)

// pinMasked names, in a scenario's `covers`, each rule or flow whose loss no state of the scenarios would show:
// an exit rule that fires together with an interruption, say. Naming them all would tie the scenarios to names.
func (m *Model) pinMasked(ctx context.Context, scenarios []*model.Scenario, runs []coveringRun) {
	isMasked := m.maskedFlows()
	if m.Plan != nil {
		isMasked = m.maskedRules()
	}
	for index, goal := range m.Engine.Goals() {
		var covering []*model.Scenario
		for i, run := range runs {
			if _, covers := slices.BinarySearch(run.goals, index); covers {
				covering = append(covering, scenarios[i])
			}
		}
		if len(covering) > 0 && ctx.Err() == nil && isMasked(&goal, covering) {
			covering[0].Expect.Covers = append(covering[0].Expect.Covers, goal.Label)
		}
	}
}

type maskTest func(goal *model.Goal, covering []*model.Scenario) bool

// maskedFlows picks the flows into a join that waits: without one it merely waits for less, which one order of work cannot show.
// It also picks those into a node that a gateway leads to as well: a token that is sent to the gateway instead may come straight there.
func (m *Model) maskedFlows() maskTest {
	masked := map[string]bool{}
	for i := 0; m.BPMN != nil && i < len(m.BPMN.Flows); i++ {
		flow := m.BPMN.Flows[i]
		to := flow.Target
		fromGateway := func(other *model.SequenceFlow) bool {
			return other != flow && other.Source != nil && other.Source.Kind.IsGateway()
		}
		masked[flow.ID] = to == nil || slices.ContainsFunc(to.Incoming, fromGateway) && to.Kind.IsActivity() ||
			to.Kind.IsGateway() && (len(to.Outgoing) == 0 || to.Kind != model.ExclusiveGateway && len(to.Incoming) > 1)
	}
	return func(goal *model.Goal, _ []*model.Scenario) bool {
		return goal.Kind == model.GoalFlow && masked[goal.Element]
	}
}

// maskedRules plays the scenarios on a copy of the plan in which the rule never fires.
func (m *Model) maskedRules() maskTest {
	conditions := map[model.Span]model.Placed{}
	for _, c := range m.Plan.Conditions() {
		if !c.Implicit {
			conditions[c.NameSpan] = c
		}
	}
	return func(goal *model.Goal, covering []*model.Scenario) bool {
		c, ok := conditions[goal.Span]
		if goal.Kind != model.GoalRule || !ok {
			return false
		}
		if len(*slotOf(m.Plan, c)) == 1 && (c.Slot == model.SlotTaskEntry || c.Slot == model.SlotStageEntry) {
			return false // nothing else can start what it starts
		}
		mutant, err := engines.Compile(&model.Document{Source: m.Source, Format: m.Format, Plan: withoutRule(m.Plan, c)}, runtime.Options{})
		return err == nil && !slices.ContainsFunc(covering, func(s *model.Scenario) bool { return !runtime.Play(mutant, s).Passed() })
	}
}

// slotOf returns the list of a plan that holds a condition.
func slotOf(plan *model.Plan, c model.Placed) *[]model.Condition {
	switch c.Slot {
	case model.SlotTaskEntry:
		return &plan.Tasks[c.Task].Entries
	case model.SlotStageEntry:
		return &plan.Stages[c.Stage].Entries
	case model.SlotStageEnd:
		return &plan.Stages[c.Stage].Ends
	default:
		return &plan.CaseRules
	}
}

// withoutRule keeps the condition's place, so that the other rules keep their labels.
func withoutRule(plan *model.Plan, c model.Placed) *model.Plan {
	mutant := *plan
	mutant.Stages, mutant.Tasks = slices.Clone(plan.Stages), slices.Clone(plan.Tasks)
	slot := slotOf(&mutant, c)
	*slot = slices.Clone(*slot)
	for i := range *slot {
		if &(*slotOf(plan, c))[i] == c.Condition {
			(*slot)[i].Groups = nil
		}
	}
	return &mutant
}
