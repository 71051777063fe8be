package cases

import (
	"maps"
	"slices"

	"caselint/model"
)

// history is the little that an instance remembers of its past, so that it can say why it is stuck.
type history struct {
	stages   []stageHistory
	refusals map[int32]*refusal // by group: the latest time that its guard was false, unless it has fired since
	// Of the present input:
	inputStep int
	ended     []int32 // stages
	refused   []*refusal
	waiting   int32 // the stage, plus one, that last began to wait for a selection
	// The latest interruption by an escape hatch: the stage that it entered, plus one, and its step.
	hatch     int32
	hatchStep int
}

// stageHistory describes the latest end of a stage.
type stageHistory struct {
	endedBy     int32 // a group, or model.None
	step        int32
	follower    int32 // the first stage, plus one, that was entered on the same input
	interrupted bool
	gap         *refusal // an entry or case rule that its guard held back on the same input
}

type refusal struct {
	group  int32
	guard  *Formula
	signal Signal
	values []any
	taken  int32 // the first stage, plus one, that the same signal did enter
}

func (h *history) clone() history {
	c := *h
	c.stages, c.refusals, c.ended, c.refused = slices.Clone(h.stages), maps.Clone(h.refusals), nil, nil
	return c
}

func (s *session) remember(e Effect) {
	h := &s.history
	switch e.Kind {
	case StepBegan:
		if e.Subject == model.None {
			h.inputStep, h.ended, h.refused = s.step, h.ended[:0], h.refused[:0]
		}
	case CompletedStage, ExitedStage, InterruptedStage:
		h.stages[e.Subject] = stageHistory{endedBy: e.Group, step: int32(h.inputStep), interrupted: e.Kind == InterruptedStage}
		h.ended = append(h.ended, e.Subject)
		if e.Kind == InterruptedStage && e.Group != model.None {
			h.stages[e.Subject].follower = int32(s.program.Groups[e.Group].Condition.Stage) + 1
		}
	case BeganWaiting:
		h.waiting = e.Subject + 1
	case EnteredStage:
		s.rememberEntry(e)
	case Fired:
		delete(h.refusals, e.Group)
	case GuardRefused:
		if e.Group != model.None {
			s.rememberRefusal(e)
		}
	default:
	}
}

func (s *session) rememberEntry(e Effect) {
	h := &s.history
	if s.input.Kind == Select && h.waiting != 0 {
		h.ended, h.waiting = append(h.ended, h.waiting-1), 0
	}
	for _, stage := range h.ended {
		if h.stages[stage].follower == 0 {
			h.stages[stage].follower = e.Subject + 1
		}
	}
	for _, r := range h.refused {
		if r.taken == 0 && r.signal == e.Signal {
			r.taken = e.Subject + 1
		}
	}
	if e.Group != model.None && s.program.Groups[e.Group].Condition.Interrupts && s.program.IsOutside(e.Signal) {
		h.hatch, h.hatchStep = e.Subject+1, h.inputStep
	}
}

func (s *session) rememberRefusal(e Effect) {
	h, guard := &s.history, s.program.Formulas[e.Subject]
	r := &refusal{group: e.Group, guard: guard, signal: e.Signal, values: slices.Clone(s.arguments(guard))}
	if h.refusals == nil {
		h.refusals = map[int32]*refusal{}
	}
	h.refusals[e.Group] = r
	c := s.program.Groups[e.Group].Condition
	if c.Slot != model.SlotStageEntry && c.Slot != model.SlotCase {
		return
	}
	h.refused = append(h.refused, r)
	for _, stage := range h.ended {
		// A secondary stage is the likeliest to be meant as the catcher.
		if past := &h.stages[stage]; past.gap == nil || c.Interrupts && !s.program.Groups[past.gap.group].Condition.Interrupts {
			past.gap = r
		}
	}
}

// Refuses reports whether a group's guard would be false if an outside signal came now, whatever values it brought.
func (c *Instance) Refuses(group int, signal Signal) bool { return c.wouldRefuse(group, signal) != nil }

func (c *Instance) wouldRefuse(group int, signal Signal) *refusal {
	var brought []Write
	if kind, event := c.program.Split(signal); kind == EventArrived {
		brought = slices.Concat(c.program.EventWrites[event], c.program.Groups[group].Late)
	}
	for _, guard := range c.program.Groups[group].Guards {
		if guard.Unknowable || slices.ContainsFunc(brought, func(w Write) bool {
			return slices.Contains(guard.Args, w.Field) || slices.Contains(guard.Args, w.Alias)
		}) {
			continue
		}
		values := c.ValuesOf(guard)
		if holds, err := guard.Test(values, nil); !holds && err == nil {
			return &refusal{group: int32(group), guard: guard, signal: signal, values: values}
		}
	}
	return nil
}

// ValuesOf returns the present values of the fields that a formula reads.
func (c *Instance) ValuesOf(f *Formula) []any {
	values := make([]any, len(f.Args))
	for i, field := range f.Args {
		values[i] = c.values[field]
	}
	return values
}
