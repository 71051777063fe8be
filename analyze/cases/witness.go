package cases

import (
	"cmp"
	"slices"

	"caselint/analyze"
	"caselint/model"
	"caselint/model/iso8601"
	"caselint/runtime"
	"caselint/runtime/cases"
)

// ending says what a witness does after the last move of its path.
type ending bool

const (
	stopThere ending = false
	// runOn takes the inputs that the search had forgotten, so that nothing is left to wait for.
	runOn ending = true
)

// replay runs events on the real runtime. It returns them with those of the ending, and whether all applied.
func (r *recorder) replay(events []model.Event, reading cases.Reading, end ending) (*cases.Instance, []model.Event, bool) {
	instance := r.program.NewCase(runtime.Observer{})
	instance.Reading = reading
	applied := true
	for i := range events {
		applied = instance.Apply(&events[i]) == nil && applied
	}
	for more := len(r.program.Tasks) * (1 + len(r.program.Clocks)); end == runOn && more > 0 && !instance.Closed(); more-- {
		event, ok := r.forgotten(instance)
		if !ok || instance.Apply(&event) != nil {
			break
		}
		events = append(slices.Clip(events), event)
	}
	return instance, events, applied
}

// forgotten returns an event that the case still waits for at the end of a run: that of a running task, or of a reminder.
func (r *recorder) forgotten(instance *cases.Instance) (model.Event, bool) {
	state := instance.State()
	if task := slices.IndexFunc(state.Tasks, isRunning); task >= 0 {
		return r.program.EventOf(cases.Input{Kind: cases.Complete, Subject: task}), true
	}
	var event model.Event
	for clock, armed := range state.Clocks {
		if armed == 0 || !r.program.isReminder(clock) {
			continue
		}
		if left, isNext := instance.UntilDue(clock); isNext {
			event = model.Event{Type: model.EventAdvance, By: iso8601.FormatDuration(left)}
			break
		}
		event = r.program.EventOf(r.program.InputOfClock(clock))
	}
	return event, event.Type != "" && instance.Status() == model.StatusOpen
}

func isRunning(bits cases.TaskBits) bool { return bits&cases.IsRunning != 0 }

// witness replays the run on the real runtime, and returns nil if that takes another course.
func (r *recorder) witness(end ending) *analyze.Witness {
	instance, events, applied := r.replay(r.events(), 0, end)
	if !applied {
		return nil
	}
	w := &analyze.Witness{Story: r.story(len(events) - len(r.events())), Assumes: r.doubts}
	status := instance.Status()
	if r.durationsForbid(cmp.Or(r.decisive, len(r.steps))) {
		w.Assumes = append(w.Assumes, "timers and SLAs fall due in an order that their durations do not allow")
	} else if timed := r.schedule(); timed != nil {
		if other, all, ok := r.replay(timed, 0, end); ok && other.Status() == status && slices.Equal(other.State().Stages, instance.State().Stages) {
			events = all
		}
	}
	w.Assumes = slices.Compact(slices.Sorted(slices.Values(w.Assumes)))
	w.Scenario = model.Scenario{Events: events, Expect: &model.Expectation{Status: status}}
	return w
}
