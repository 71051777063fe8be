package runtime

import (
	"errors"

	"caselint/model"
)

// Play runs a scenario as one instance, whatever `case` its events name, and checks its expectations.
func Play(engine Engine, scenario *model.Scenario) *Result {
	return play(&driver{engine: engine, keepTrace: true}, scenario, false)
}

// PlayCovering is [Play] that also reports each goal of [Engine.Goals] that the run covers.
func PlayCovering(engine Engine, scenario *model.Scenario, cover func(goal int)) *Result {
	return play(&driver{engine: engine, keepTrace: true, cover: cover}, scenario, false)
}

// Record is [Play] that also takes a snapshot after each step.
func Record(engine Engine, scenario *model.Scenario) *Result {
	return play(&driver{engine: engine, keepTrace: true}, scenario, true)
}

func play(d *driver, scenario *model.Scenario, snapshots bool) *Result {
	r, events := d.newRun(), scenario.Events
	if len(events) == 0 {
		events = []model.Event{{Type: model.EventStart}}
	}
	steps := make([]Step, 0, len(events))
	for i := 0; i < len(events) && !r.halted(); i++ {
		step := d.feed(r, &events[i])
		if snapshots {
			step.After = new(r.instance.Snapshot())
		}
		steps = append(steps, step)
	}
	result := d.result(events[0].Case, r, scenario.Expect)
	result.Steps = steps
	return result
}

// driver feeds events to the instances of one engine. They share its observer, so an instance costs no closure.
type driver struct {
	engine    Engine
	keepTrace bool
	cover     func(goal int)

	observer Observer
	heard    []model.TraceEntry // from the event that is being applied
	endings  []ending
	numbers  map[string]int32 // of endings, by id
}

// run is what replay keeps of an instance. A log can have a great many open at once, so it is small.
type run struct {
	instance Instance
	ends     []int32 // indices of driver.endings
	notes    *notes
	started  bool
}

// notes holds what most runs of a long log have none of.
type notes struct {
	trace     []model.TraceEntry
	rejected  []Rejected
	failed    []Mismatch
	undecided *Halt
	expected  bool
}

func (r *run) note() *notes {
	if r.notes == nil {
		r.notes = &notes{}
	}
	return r.notes
}

func (r *run) halted() bool { return r.notes != nil && r.notes.undecided != nil }

func (d *driver) newRun() *run {
	if d.numbers == nil {
		d.numbers = map[string]int32{}
		d.observer = Observer{Cover: d.cover, Trace: func(entry model.TraceEntry) { d.heard = append(d.heard, entry) }}
	}
	return &run{instance: d.engine.New(d.observer)}
}

// feed gives a run one event. Unless the driver keeps traces, the step's trace is valid only until the next call.
func (d *driver) feed(r *run, event *model.Event) Step {
	step := Step{Event: event}
	d.heard = d.heard[:0]
	if err := r.apply(event); err != nil {
		d.refuse(r, &step, err)
		return step
	}
	step.Trace = d.heard
	for i := range d.heard {
		if entry := &d.heard[i]; entry.Kind.Ends() {
			r.ends = append(r.ends, d.number(entry))
		}
	}
	if d.keepTrace {
		n := r.note()
		n.trace = append(n.trace, d.heard...)
		step.Trace = n.trace[len(n.trace)-len(d.heard):]
	}
	if event.Type == model.EventExpect && event.Expectation != nil {
		step.Failed = d.expect(r, event.Expectation, new(r.instance.Snapshot()), event.Line)
	}
	return step
}

// apply passes an event on. Like any other event, an expectation first starts the instance and moves its clock.
func (r *run) apply(event *model.Event) error {
	if event.Type == model.EventExpect {
		switch {
		case !r.started:
			event = &model.Event{Type: model.EventStart, At: event.At}
		case !event.At.IsZero() && !r.instance.Closed():
			event = &model.Event{Type: model.EventAdvance, At: event.At, By: "PT0S"}
		default:
			return nil
		}
	}
	err := r.instance.Apply(event)
	if err == nil && event.Type != model.EventChoose && event.Type != model.EventAssume {
		r.started = true
	}
	return err
}

func (d *driver) refuse(r *run, step *Step, err error) {
	line, event := step.Event.Line, Describe(d.engine, step.Event)
	if undecided, ok := errors.AsType[*Undecided](err); ok {
		step.Undecided = &Halt{Line: line, Event: event, Reason: undecided.Reason, Options: undecided.Options}
		r.note().undecided = step.Undecided
		return
	}
	step.Rejected = &Rejected{Line: line, Event: event, Reason: err.Error()}
	if rejection, ok := errors.AsType[*Rejection](err); ok {
		step.Rejected.Instead = rejection.Instead
	}
	r.note().rejected = append(r.note().rejected, *step.Rejected)
}

func (d *driver) number(entry *model.TraceEntry) int32 {
	number, ok := d.numbers[entry.Element]
	if !ok {
		number = int32(len(d.endings))
		d.numbers[entry.Element] = number
		d.endings = append(d.endings, ending{entry.Element, entry.Name})
	}
	return number
}

func (d *driver) expect(r *run, want *model.Expectation, got *model.Snapshot, line int) []Mismatch {
	var ends []ending
	if len(want.Order) > 0 {
		for _, number := range r.ends {
			ends = append(ends, d.endings[number])
		}
	}
	failed := check(d.engine, want, got, ends)
	for i := range failed {
		failed[i].Line = line
	}
	n := r.note()
	n.expected, n.failed = true, append(n.failed, failed...)
	return failed
}

// result ends a run. One that halted did not get as far as its final expectation, which is then not checked.
func (d *driver) result(id string, r *run, want *model.Expectation) *Result {
	result := &Result{Case: id, Snapshot: r.instance.Snapshot()}
	if want != nil && !r.halted() {
		d.expect(r, want, &result.Snapshot, 0)
	}
	if n := r.notes; n != nil {
		result.Trace, result.Rejected, result.Failed = n.trace, n.rejected, n.failed
		result.Undecided, result.Expected = n.undecided, n.expected
	}
	return result
}
