package cases

import (
	"caselint/analyze/search"
	"caselint/analyze/values"
	"caselint/model"
	"caselint/runtime/cases"
)

// recorder turns a path through the graph into log events, by taking its moves again.
type recorder struct {
	program *structure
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
	r := &recorder{program: sys.structure, givenBy: map[int]*givenValue{}, steps: make([]step, 0, len(path))}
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
