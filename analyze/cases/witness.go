package cases

import (
	"cmp"
	"slices"

	"caselint/analyze"
	"caselint/analyze/search"
	"caselint/analyze/values"
	"caselint/model"
	"caselint/runtime"
	"caselint/runtime/cases"
)

// recorder turns a path through the graph into log events, by taking its moves again.
type recorder struct {
	program *cases.Program
	steps   []step
	doubts  []string
	unsure  cases.Reading // the uncertain clauses that the run touched
	// decisive, unless it is 0, is the number of steps after which the run has shown what it is to show.
	decisive int
	// givenBy says, for each field, which event's data holds its value, under which key.
	givenBy map[int]*givenValue
}

// step is one input of a run.
type step struct {
	input   cases.Input
	before  []model.Event // assumptions
	event   model.Event
	effects []cases.Effect
	clocks  []int // that were armed when it was taken
}

type givenValue struct {
	step        int
	key         string
	unmentioned []values.Unmentioned
}

func (s *Space) record(path []search.Edge) *recorder {
	sys := s.system
	r := &recorder{program: s.Program, givenBy: map[int]*givenValue{}, steps: make([]step, 0, len(path))}
	sys.world.recorder = r
	defer func() { sys.world.recorder = nil }()
	assumed := map[string]bool{}
	from := search.State(0)
	for _, edge := range path {
		move := &sys.moves[edge.Move]
		sys.decode(s.graph.Bytes(from))
		if from = edge.To; move.reveals != nil {
			r.reveal(sys, move.reveals)
			continue
		}
		r.steps = append(r.steps, step{input: move.Input, event: s.Program.EventOf(move.Input), effects: move.Effects})
		current := &r.steps[len(r.steps)-1]
		for clock := cases.NextSet(sys.from.Clocks, 0); clock < len(sys.Clocks); clock = cases.NextSet(sys.from.Clocks, clock+1) {
			current.clocks = append(current.clocks, clock)
		}
		sys.world.choices.Follow(move.choices)
		sys.step(move.Input)
		for _, sup := range sys.world.supposed {
			if holds, known := assumed[sup.text]; !known || holds != sup.holds {
				assumed[sup.text] = sup.holds
				current.before = append(current.before, model.Event{Type: model.EventAssume, Expression: sup.text, Value: sup.holds})
			}
		}
		r.doubts = append(r.doubts, sys.world.doubts...)
		for _, e := range move.Effects {
			if e.Kind == cases.Unsure {
				r.unsure |= cases.Reading(e.Subject)
			}
		}
	}
	for w := range s.Program.AllWrites {
		if w.Formula != nil && w.Formula.Unknowable {
			r.steps[0].event.Hold = true // lint runs no script, and so neither does the replay of its witness
		}
	}
	return r
}

// wrote gives a value from outside to the present event. A later choice may replace it.
func (r *recorder) wrote(w *cases.Write, value any) {
	at, key := len(r.steps)-1, r.program.Fields[w.Field].ID
	if r.steps[at].event.Data == nil {
		r.steps[at].event.Data = map[string]any{}
	}
	r.steps[at].event.Data[key] = value
	given := &givenValue{step: at, key: key}
	for field := range w.Fields {
		r.givenBy[field] = given
	}
}

func (r *recorder) chose(field int, choice *values.Representative) {
	given := r.givenBy[field]
	r.steps[given.step].event.Data[given.key], given.unmentioned = choice.Value, choice.Unmentioned
}

// unmentioned lists what is assumed in blaming guards for refusing strings that the plan never mentions.
func (r *recorder) unmentioned(o *cases.Obstacle) (assumes []string) {
	for ; o != nil; o = o.Behind {
		for _, guard := range o.Guards {
			if guard.Unknowable {
				continue
			}
			for _, use := range guard.Uses {
				assumes = append(assumes, r.unmentionedAt(guard.Args[slices.Index(guard.Vars, use.Var)], use.Path)...)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(assumes)))
}

func (r *recorder) unmentionedAt(field int, path []string) (assumes []string) {
	if given := r.givenBy[field]; given != nil {
		for _, u := range given.unmentioned {
			if len(u.Path) <= len(path) && slices.Equal(u.Path, path[:len(u.Path)]) {
				assumes = append(assumes, u.Assumes)
			}
		}
	}
	return assumes
}

func (r *recorder) reveal(sys *system, readings []reading) {
	for _, read := range readings {
		for _, choice := range sys.world.pending(read.field, sys.fromValues[read.field]).choices {
			if sys.world.intern(read.field, choice.Value) != read.value {
				continue
			}
			if r.chose(read.field, &choice); choice.Assumes != "" {
				r.doubts = append(r.doubts, choice.Assumes)
			}
		}
	}
}

func (r *recorder) events() []model.Event {
	events := make([]model.Event, 0, len(r.steps))
	for i := range r.steps {
		events = append(append(events, r.steps[i].before...), r.steps[i].event)
	}
	return events
}

// ending says what a witness does after the last move of its path.
type ending bool

const (
	stopThere ending = false
	// runOn completes the tasks that the search had forgotten, so that nothing is left to wait for.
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
	for more := len(r.program.Tasks); end == runOn && more > 0 && !instance.Closed(); more-- {
		task := slices.IndexFunc(instance.State().Tasks, func(bits cases.TaskBits) bool { return bits&cases.IsRunning != 0 })
		if task < 0 {
			break
		}
		event := r.program.EventOf(cases.Input{Kind: cases.Complete, Subject: task})
		if instance.Apply(&event) != nil {
			break
		}
		events = append(slices.Clip(events), event)
	}
	return instance, events, applied
}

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

// readingsRelied returns what a run that does not close assumes of the vendor's engine:
// each uncertain clause under whose other reading the same events leave the case a way on.
func (r *recorder) readingsRelied(status model.Status) []string {
	if !r.program.Plan.Traits.ClosedEngine {
		return nil
	}
	var assumes []string
	_, events, _ := r.replay(r.events(), 0, status != model.StatusOpen)
	for reading := range cases.Readings {
		relied := r.unsure&reading != 0
		if status != model.StatusOpen && reading != cases.SecondRunStarts {
			other, _, _ := r.replay(events, reading, stopThere)
			relied = !r.strands(other)
		}
		if relied {
			assumes = append(assumes, reading.Assumption())
		}
	}
	return assumes
}

// strands reports whether a case comes to a stop without closing once the tasks of its ended stages are out of the way.
func (r *recorder) strands(instance *cases.Instance) bool {
	state := instance.State()
	for task := range state.Tasks {
		if state.Tasks[task]&cases.IsRunning != 0 && state.Stages[r.program.Tasks[task].Stage]&cases.IsActive == 0 {
			_ = instance.Apply(new(r.program.EventOf(cases.Input{Kind: cases.Complete, Subject: task}))) // a refusal leaves the case open
		}
	}
	status := instance.Status()
	return status == model.StatusStuck || status == model.StatusFaulted || status == model.StatusAwaitingAgent
}
