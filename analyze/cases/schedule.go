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

// schedule finds times for the steps at which the clocks fall due just as the run has them, and returns the run with
// advance events in place of triggers. It returns nil if the run fires no clock, or one that is set to a date.
func (r *recorder) schedule() (events []model.Event, feasible bool) {
	bounds, ok := r.bounds()
	if !ok {
		return nil, true
	}
	// The earliest times that meet all bounds are longest paths, which Bellman and Ford's method finds.
	times := make([]time.Duration, len(r.steps))
	for pass, moved := 0, true; moved; pass++ {
		if pass > len(r.steps) {
			return nil, false
		}
		moved = false
		for _, b := range bounds {
			if earliest := times[b.earlier] + b.gap; earliest > times[b.later] {
				times[b.later], moved = earliest, true
			}
		}
	}
	var now time.Duration
	for i := range r.steps {
		step := &r.steps[i]
		events = append(events, step.before...)
		fired := r.clockOf(step.input) != model.None
		if times[i] > now || fired && r.clockOf(r.steps[i-1].input) == model.None {
			events = append(events, model.Event{Type: model.EventAdvance, By: iso8601.FormatDuration(times[i] - now)})
			now = times[i]
		}
		if !fired {
			events = append(events, step.event)
		}
	}
	return events, true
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

func (r *recorder) bounds() (bounds []bound, ok bool) {
	armedAt := map[int]int{}
	for i := 1; i < len(r.steps); i++ {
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
				latest -= min(time.Second, clock.After)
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
