package cases

import (
	"slices"
	"time"

	"caselint/model"
	"caselint/model/iso8601"
	"caselint/runtime/cases"
)

// bound says that one step comes at least so long after another. The gap may be negative.
type bound struct {
	earlier, later int
	gap            time.Duration
}

// solve returns the earliest times of the steps that meet all bounds, or nil. They are longest paths, which Bellman and Ford's method finds.
func solve(steps int, bounds []bound) []time.Duration {
	times := make([]time.Duration, steps)
	for range steps + 1 {
		moved := false
		for _, b := range bounds {
			if earliest := times[b.earlier] + b.gap; earliest > times[b.later] {
				times[b.later], moved = earliest, true
			}
		}
		if !moved {
			return times
		}
	}
	return nil
}

// durationsForbid reports whether no timing lets the clocks fall due as the first steps of the run have them.
func (r *recorder) durationsForbid(steps int) bool {
	bounds, ok := r.bounds(steps, 0)
	return ok && solve(steps, bounds) == nil
}

// schedule returns the run with advance events in place of triggers, timed so that the clocks fall due just as it has them.
// It returns nil if there is no such timing, or the run fires no clock, or one that is set to a date or must bring values.
func (r *recorder) schedule() (events []model.Event) {
	bounds, ok := r.bounds(len(r.steps), time.Second)
	times := solve(len(r.steps), bounds)
	if !ok || times == nil {
		return nil
	}
	var now time.Duration
	for i := range r.steps {
		step := &r.steps[i]
		events = append(events, step.before...)
		fired := r.clockOf(step.input) != model.None
		if fired && len(step.event.Data) > 0 {
			return nil
		}
		if times[i] > now || fired && r.clockOf(r.steps[i-1].input) == model.None {
			events = append(events, model.Event{Type: model.EventAdvance, By: iso8601.FormatDuration(times[i] - now)})
			now = times[i]
		}
		if !fired {
			events = append(events, step.event)
		}
	}
	return events
}

func (r *recorder) clockOf(in cases.Input) int {
	switch in.Kind {
	case cases.Ring:
		return in.Subject
	case cases.Complete:
		return r.program.Tasks[in.Subject].Clock
	default:
		return model.None
	}
}

// bounds takes margin to be how long before a clock falls due another input must come, to come first.
func (r *recorder) bounds(steps int, margin time.Duration) (bounds []bound, ok bool) {
	armedAt := map[int]int{}
	for i := 1; i < steps; i++ {
		bounds = append(bounds, bound{i - 1, i, 0})
		fired := r.clockOf(r.steps[i].input)
		ok = ok || fired != model.None
		for _, index := range r.steps[i].clocks {
			clock := &r.program.Clocks[index]
			if !clock.Date.IsZero() {
				return nil, false
			}
			if r.arms(i-1, index) {
				armedAt[index] = i - 1
			}
			start, latest := armedAt[index], clock.After
			switch {
			case index == fired:
				bounds = append(bounds, bound{start, i, clock.After})
			case fired == model.None || index < fired: // at equal times it would go first
				latest -= min(margin, clock.After)
			}
			bounds = append(bounds, bound{i, start, -latest})
		}
	}
	return bounds, ok
}

// arms reports whether a clock that is running after a step was started by it.
func (r *recorder) arms(at, index int) bool {
	clock := &r.program.Clocks[index]
	return !slices.Contains(r.steps[at].clocks, index) || slices.ContainsFunc(r.steps[at].effects, func(e cases.Effect) bool {
		return e.Kind == cases.StartedTask && int(e.Subject) == clock.Task ||
			e.Kind == cases.EnteredStage && clock.SLA != model.None && int(e.Subject) == r.program.SLAs[clock.SLA].Stage
	})
}
