package cases

import (
	"encoding/binary"
	"slices"

	"caselint/analyze/search"
	"caselint/model"
	"caselint/runtime/cases"
)

// maxWays bounds the combinations of values that are tried for one input in one state.
const maxWays = 1 << 14

// system feeds the runtime's step function to the search.
type system struct {
	*structure
	world     *world
	machine   cases.Machine
	side      []cases.Input
	forgetter *forgetter // nil, like stubborn, when reductions are off
	stubborn  *stubborn

	from       cases.State // the state that is being expanded
	fromValues []valueID
	next       cases.State
	encoded    []byte
	running    []int
	steps      int // taken in expanding it

	moves   []Move
	moveIDs map[string]int32
	moveKey []byte
	// overflowed is set if some input had more than maxWays ways.
	overflowed bool
}

// Move is an input with the answers that it got, and what came of it.
type Move struct {
	Input   cases.Input
	Effects []cases.Effect
	choices []int
	// reveals is set if the input is not taken, and the move only settles values that it would read.
	reveals []reading
}

func newSystem(s *structure, f *fields, reduce bool) *system {
	sys := &system{structure: s, world: newWorld(f), side: s.SideInputs(), from: s.NewState(), next: s.NewState(), moveIDs: map[string]int32{}}
	sys.fromValues = make([]valueID, len(s.Fields))
	sys.machine = cases.Machine{Program: s.Program, State: &sys.next, World: sys.world}
	if reduce {
		sys.forgetter = newForgetter(s, f)
		sys.stubborn = newStubborn(sys)
	}
	return sys
}

// Expand reports the moves of a state.
func (s *system) Expand(state []byte, full bool, out *search.Successors) {
	s.decode(state)
	s.steps = 0
	defer func() { out.Spend(s.steps) }()
	switch s.from.Phase() {
	case cases.Unstarted:
		s.addMoves(cases.Input{Kind: cases.Start}, false, out)
		return
	case cases.Faulted:
		return
	case cases.Open:
	default:
		out.Finished()
		return
	}
	s.listRunning()
	withSide := true
	if !full && s.stubborn != nil {
		if task, hatches := s.stubborn.pick(); task != model.None {
			s.running, withSide = append(s.running[:0], task), hatches
			out.Partial()
		}
	}
	for _, task := range s.running {
		s.addMoves(cases.Input{Kind: cases.Complete, Subject: task}, false, out)
	}
	for _, in := range s.side {
		if (withSide || s.ringsReminder(in)) && s.Possible(&s.from, in) && (in.Kind != cases.Ring || !s.heldBack(&s.from, in.Subject)) {
			s.addMoves(in, in.Kind == cases.Ring && s.holdsBackProgress(in.Subject, out), out)
		}
	}
}

// listRunning lists the tasks that can complete next.
func (s *system) listRunning() {
	s.running = s.running[:0]
	for task := cases.NextSet(s.from.Tasks, 0); task < len(s.Tasks); task = cases.NextSet(s.from.Tasks, task+1) {
		if clock := s.Tasks[task].Clock; s.from.Tasks[task]&cases.IsRunning != 0 && (clock == model.None || !s.heldBack(&s.from, clock)) {
			s.running = append(s.running, task)
		}
	}
}

// holdsBackProgress reports whether an alarm must ring before a clock that the case waits for. The case then waits for it too.
// Where that depends on values that are still open, it adds the states in which they are settled.
func (s *system) holdsBackProgress(alarm int, out *search.Successors) bool {
	progress := false
	for clock := cases.NextSet(s.from.Clocks, 0); clock < len(s.Clocks); clock = cases.NextSet(s.from.Clocks, clock+1) {
		if s.precedes(&s.from, alarm, clock) && !s.isIdle(s.Clocks[clock].Task) {
			waits := false
			if s.eachWay(s.InputOfClock(clock), func() { waits = waits || s.machine.Progressed() }); waits {
				progress = true
				s.addReveals(s.InputOfClock(clock), out)
			}
		}
	}
	return progress
}

// isIdle reports whether no rule hears of a running task's completion, at all or since its stage has ended.
func (s *system) isIdle(task int) bool {
	if task == model.None {
		return false
	}
	unheard := len(s.Listeners(s.SignalOf(cases.TaskCompleted, task))) == 0 || s.from.Stages[s.Tasks[task].Stage]&cases.IsActive == 0
	return unheard && !s.tasks[task].exported &&
		!slices.ContainsFunc(s.Tasks[task].Writes, func(w cases.Write) bool { return len(s.Listeners(s.SignalOf(cases.FieldChanged, w.Field))) > 0 })
}

// eachWay takes an input from s.from in every way that its open choices allow, and calls visit with each result in s.next.
func (s *system) eachWay(in cases.Input, visit func()) {
	s.world.choices.Follow(nil)
	for ways := 1; ; ways++ {
		s.step(in)
		if visit(); !s.world.choices.Next() {
			return
		}
		if ways == maxWays {
			s.overflowed = true
			return
		}
	}
}

func (s *system) step(in cases.Input) {
	copy(s.next.Bytes, s.from.Bytes)
	s.world.begin(s.fromValues)
	s.machine.Step(in)
	s.steps++
}

func (s *system) addMoves(in cases.Input, progress bool, out *search.Successors) {
	overflowed := s.overflowed
	s.overflowed = false
	var canProgress, needsReveal bool
	s.eachWay(in, func() {
		kind := s.doubt()
		if s.progressed() || progress {
			kind, canProgress = kind|search.Progress, true
		} else {
			needsReveal = needsReveal || len(s.world.revealed) > 0
		}
		if s.world.outgrown {
			out.Abandon()
		} else if !s.machine.Void() {
			out.Add(s.encodeNext(in), s.internMove(in, nil), kind)
		}
	})
	if canProgress && needsReveal {
		s.addReveals(in, out)
	}
	if s.overflowed {
		out.Abandon() // one of the ways that were not tried might lead on
	}
	s.overflowed = s.overflowed || overflowed
}

func (s *system) progressed() bool { return s.machine.Progressed() && !s.machine.Void() }

func (s *system) doubt() search.Kind {
	if len(s.world.doubts) > 0 || s.world.unsure {
		return search.Doubtful
	}
	return 0
}

// addReveals handles an input that is progress for only some values of a field whose value is still open.
// A real case has one of those values already, and may be stuck with it, so each such case gets a state of its own.
func (s *system) addReveals(in cases.Input, out *search.Successors) {
	s.eachWay(in, func() {
		if s.progressed() || len(s.world.revealed) == 0 {
			return
		}
		kind, revealed := s.doubt(), slices.Clone(s.world.revealed)
		copy(s.next.Bytes, s.from.Bytes)
		s.world.begin(s.fromValues)
		for _, r := range revealed {
			s.world.values[r.field] = r.value
		}
		out.Add(s.encodeNext(in), s.internMove(in, revealed), kind)
	})
}

func (s *system) internMove(in cases.Input, reveals []reading) int32 {
	s.moveKey = append(s.moveKey[:0], byte(in.Kind), byte(len(in.Reason)), byte(len(reveals)))
	key := s.moveKey
	for _, r := range reveals {
		key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(r.field)), uint64(r.value))
	}
	key = append(binary.AppendUvarint(key, uint64(in.Subject)), in.Category...)
	key = binary.AppendUvarint(key, uint64(len(s.world.choices.Made())))
	for _, choice := range s.world.choices.Made() {
		key = binary.AppendUvarint(key, uint64(choice))
	}
	for _, e := range s.world.effects {
		key = binary.LittleEndian.AppendUint64(append(key, byte(e.Kind)), uint64(uint32(e.Subject))<<32|uint64(uint32(e.Group)))
	}
	s.moveKey = key
	id, known := s.moveIDs[string(key)]
	if !known {
		id = int32(len(s.moves))
		s.moveIDs[string(key)] = id
		s.moves = append(s.moves, Move{Input: in, Effects: slices.Clone(s.world.effects), choices: slices.Clone(s.world.choices.Made()), reveals: reveals})
	}
	return id
}
