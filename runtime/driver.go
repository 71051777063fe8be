package runtime

import (
	"cmp"
	"errors"

	"caselint/model"
)

// driver feeds events to the instances of one engine. They share its observer, so an instance costs no closure.
type driver struct {
	engine Engine
	brief  bool // see [StreamOptions.Brief]
	terse  bool
	final  *model.Expectation // of every instance
	cover  func(goal int)

	observer Observer
	heard    []model.TraceEntry // from the event that is being applied
	covered  []int              // by that event, if the final expectation asks
	elements []named
	numbers  map[string]mark // indices of elements, by id
}

// named is an element that a trace has mentioned.
type named struct{ id, name string }

// mark is the index of an element that ended or, complemented, of a stage that was entered.
type mark int32

// run is what replay keeps of an instance. A log can have a great many open at once, so it is small.
type run struct {
	id       string
	instance Instance // nil in a tombstone
	marks    []mark
	notes    *notes
	number   int32 // of a stream's instances, in order of appearance
	started  bool
	retired  bool // it is closed or halted
}

// notes holds what most runs of a long log have none of.
type notes struct {
	trace     []model.TraceEntry
	rejected  []Rejected
	failed    []Mismatch
	undecided *Halt
	covered   map[int]bool
	expected  bool
	status    model.Status // of a tombstone
}

func (r *run) note() *notes {
	if r.notes == nil {
		r.notes = &notes{}
	}
	return r.notes
}

func (r *run) halted() bool { return r.notes != nil && r.notes.undecided != nil }

func (d *driver) newInstance() Instance {
	if d.numbers == nil {
		d.prepare()
	}
	return d.engine.New(d.observer)
}

func (d *driver) prepare() {
	d.numbers = map[string]mark{}
	d.observer = Observer{Terse: d.terse, Cover: d.cover, Trace: func(entry model.TraceEntry) { d.heard = append(d.heard, entry) }}
	if d.final != nil && len(d.final.Covers) > 0 {
		d.observer.Cover = func(goal int) {
			if d.covered = append(d.covered, goal); d.cover != nil {
				d.cover(goal)
			}
		}
	}
}

// remember keeps what later expectations can ask of the event that has just applied.
func (d *driver) remember(r *run) {
	for i := range d.heard {
		if entry := &d.heard[i]; entry.Kind.Ends() {
			r.marks = append(r.marks, d.mark(entry))
		} else if entry.Kind == model.TraceStageEntered {
			r.marks = append(r.marks, ^d.mark(entry))
		}
	}
	for _, goal := range d.covered {
		if r.note().covered == nil {
			r.notes.covered = map[int]bool{}
		}
		r.notes.covered[goal] = true
	}
}

// feed gives a run one event. If the driver is brief, the step's trace is valid only until the next call.
func (d *driver) feed(r *run, event *model.Event) Step {
	step := Step{Event: event}
	d.heard, d.covered = d.heard[:0], d.covered[:0]
	if err := d.apply(r, event); err != nil {
		d.refuse(r, &step, err) // the start that it implied, and the move of the clock, still stand
	}
	step.Trace, r.started = d.heard, r.started || len(d.heard) > 0
	d.remember(r)
	if !d.brief {
		n := r.note()
		n.trace = append(n.trace, d.heard...)
		step.Trace = n.trace[len(n.trace)-len(d.heard):]
	}
	if event.Type == model.EventExpect && event.Expectation != nil && !r.halted() {
		step.Failed = d.expect(r, event.Expectation, new(r.instance.Snapshot()), event.Line)
	}
	return step
}

// apply passes an event on. Like any other event, an expectation first starts the instance and moves its clock.
func (d *driver) apply(r *run, event *model.Event) error {
	if event.Type == model.EventExpect {
		switch {
		case !r.started:
			event = &model.Event{Type: model.EventStart, At: event.At}
		case !event.At.IsZero() && !r.instance.Closed():
			event = &model.Event{Type: model.EventAdvance, At: event.At}
		default:
			return nil
		}
	}
	err := r.instance.Apply(event)
	if event.At.IsZero() || event.Type == model.EventAdvance {
		return err
	}
	if _, rejected := errors.AsType[*Rejection](err); rejected && r.started && !r.instance.Closed() {
		_ = r.instance.Apply(&model.Event{Type: model.EventAdvance, At: event.At}) // an engine may have undone the move
	}
	for i := 0; err == nil && r.instance.Closed() && i < len(d.heard); i++ {
		// The move has closed the instance, and the engine only notes that the event came too late.
		if entry := &d.heard[i]; entry.Kind == model.TraceUnheard && entry.Event == Describe(d.engine, event) {
			return &Rejection{Reason: entry.Note}
		}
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
	if n := r.note(); !d.brief || len(n.rejected) == 0 {
		n.rejected = append(n.rejected, *step.Rejected)
	}
}

func (d *driver) mark(entry *model.TraceEntry) mark {
	number, ok := d.numbers[entry.Element]
	if !ok {
		number = mark(len(d.elements))
		d.numbers[entry.Element] = number
		d.elements = append(d.elements, named{entry.Element, entry.Name})
	}
	return number
}

func (d *driver) expect(r *run, want *model.Expectation, got *model.Snapshot, line int) []Mismatch {
	var ends []named
	if len(want.Order) > 0 {
		for _, m := range r.marks {
			if m >= 0 {
				ends = append(ends, d.elements[m])
			}
		}
	}
	n, failed := r.note(), check(d.engine, want, got, ends)
	if len(want.Covers) > 0 {
		failed = append(failed, checkCovers(d.engine.Goals(), want.Covers, n.covered)...)
	}
	for i := range failed {
		failed[i].Line = line
	}
	n.expected, n.failed = true, append(n.failed, failed...)
	return failed
}

// result ends a run. One that halted did not get as far as its final expectation, which is then not checked.
func (d *driver) result(r *run) *Result {
	result, want := &Result{Case: r.id, Path: d.path(r), Instance: r.instance}, d.final
	if d.brief {
		result.Status = r.instance.Status()
	}
	if !d.brief || want != nil || result.Status == model.StatusStuck || result.Status == model.StatusFaulted {
		result.Snapshot = r.instance.Snapshot()
	}
	if want != nil && !r.halted() {
		d.expect(r, want, &result.Snapshot, 0)
	}
	if n := r.notes; n != nil {
		result.Trace, result.Rejected, result.Failed = n.trace, n.rejected, n.failed
		result.Undecided, result.Expected = n.undecided, n.expected
	}
	return result
}

func (d *driver) path(r *run) []string {
	stages := 0
	for _, m := range r.marks {
		if m < 0 {
			stages++
		}
	}
	path := make([]string, 0, cmp.Or(stages, len(r.marks)))
	for _, m := range r.marks {
		if m < 0 || stages == 0 {
			element := d.elements[max(m, ^m)]
			path = append(path, cmp.Or(element.name, element.id))
		}
	}
	return path
}
