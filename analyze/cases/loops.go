package cases

import (
	"fmt"
	"slices"

	"caselint/analyze/search"
	"caselint/model"
	"caselint/runtime/cases"
)

// loopObstacle explains a set of states in which work goes on for ever and the case never closes.
func (h *hunt) loopObstacle(trap []search.State, instance *cases.Instance) *cases.Obstacle {
	var effects []cases.Effect
	seen := map[int32]bool{}
	for _, state := range trap {
		for _, e := range h.graph.Edges(state) {
			if e.Kind&search.Progress != 0 && !seen[e.Move] {
				seen[e.Move] = true
				effects = append(effects, h.system.moves[e.Move].Effects...)
			}
		}
	}
	// The loop may be a harmless one beside the real cause.
	inLoop := func(stage int) bool {
		return slices.ContainsFunc(effects, func(e cases.Effect) bool {
			return e.Kind == cases.EnteredStage && int(e.Subject) == stage || e.Kind == cases.StartedTask && h.Program.Tasks[e.Subject].Stage == stage
		})
	}
	for _, o := range instance.Obstacles() {
		if !inLoop(o.Stage) && (o.Kind.IsUncaughtExit() || o.Kind == cases.NoEntry || o.Kind == cases.DeadRule || o.Kind == cases.NoCaseRule) {
			return o
		}
	}
	o := h.blameLoop(effects)
	o.Why += ", and nothing leads out of the loop"
	for _, e := range effects {
		if e.Kind != cases.GuardHeld && e.Kind != cases.GuardRefused {
			continue
		}
		opposite := func(other cases.Effect) bool {
			return other.Subject == e.Subject && other.Kind == cases.GuardHeld+cases.GuardRefused-e.Kind
		}
		note := model.Note{Span: h.Program.Formulas[e.Subject].Source.Span, Message: fmt.Sprintf("inside the loop this guard is always %t", e.Kind == cases.GuardHeld)}
		if !slices.ContainsFunc(effects, opposite) && !slices.Contains(o.Notes, note) {
			o.Notes = append(o.Notes, note)
		}
	}
	return o
}

// blameLoop blames the rule that leads back: the one that enters the loop's first stage, or failing that starts its first task.
func (h *hunt) blameLoop(effects []cases.Effect) *cases.Obstacle {
	p := h.Program
	o := &cases.Obstacle{
		Kind: cases.LoopWithNoWayOut, Element: &p.Plan.Element, Stage: model.None, Catcher: model.None, Span: p.Plan.NameSpan,
		Why: "the case goes round in circles",
	}
	rank := func(e cases.Effect) int {
		switch {
		case e.Group == model.None:
			return -1
		case e.Kind == cases.EnteredStage && p.Groups[e.Group].Condition.Slot == model.SlotStageEntry:
			return int(e.Subject)
		case e.Kind == cases.EnteredStage: // by a return to origin, which only undoes the entry that is to blame
			return len(p.Stages) + int(e.Subject)
		case e.Kind == cases.StartedTask || e.Kind == cases.SkippedTask || e.Kind == cases.ReusedTask:
			return 2*len(p.Stages) + int(e.Subject)
		default:
			return -1
		}
	}
	repeated := slices.DeleteFunc(slices.Clone(effects), func(e cases.Effect) bool { return rank(e) < 0 })
	if len(repeated) == 0 {
		return o
	}
	first := slices.MinFunc(repeated, func(a, b cases.Effect) int { return (rank(a)-rank(b))*len(p.Groups) + int(a.Group-b.Group) })
	o.Condition = p.Groups[first.Group].Condition
	o.Span = o.Condition.NameSpan
	if first.Kind == cases.EnteredStage {
		o.Element, o.Stage = &p.Stages[first.Subject].Element, int(first.Subject)
		o.Why = fmt.Sprintf("stage %q is entered again and again", o.Element.Label())
	} else {
		o.Element, o.Stage = &p.Tasks[first.Subject].Element, p.Tasks[first.Subject].Stage
		o.Why = fmt.Sprintf("task %q is started again and again", o.Element.Label())
	}
	return o
}
