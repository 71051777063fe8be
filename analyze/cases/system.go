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
		if withSide && s.Possible(&s.from, in) && (in.Kind != cases.Ring || !s.heldBack(&s.from, in.Subject)) {
			s.addMoves(in, in.Kind == cases.Ring && s.holdsBackProgress(in.Subject), out)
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
func (s *system) holdsBackProgress(alarm int) bool {
	progress := false
	for clock := cases.NextSet(s.from.Clocks, 0); clock < len(s.Clocks); clock = cases.NextSet(s.from.Clocks, clock+1) {
		if s.precedes(&s.from, alarm, clock) {
			s.eachWay(s.InputOfClock(clock), func() { progress = progress || s.machine.Progressed() })
		}
	}
	return progress
}

// eachWay takes an input from s.from in every way that its open choices allow, and calls visit with each result in s.next.
func (s *system) eachWay(in cases.Input, visit func()) {
	s.world.choices.Follow(nil)
	for ways := 1; ; ways++ {
		if s.step(in); !s.machine.Void() {
			visit()
		}
		if !s.world.choices.Next() {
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
}

func (s *system) addMoves(in cases.Input, progress bool, out *search.Successors) {
	overflowed := s.overflowed
	s.overflowed = false
	s.eachWay(in, func() {
		var kind search.Kind
		if progress || s.machine.Progressed() {
			kind |= search.Progress
		}
		if len(s.world.doubts) > 0 || s.world.unsure {
			kind |= search.Doubtful
		}
		out.Add(s.encodeNext(), s.internMove(in), kind)
	})
	if s.overflowed {
		out.Abandon() // one of the ways that were not tried might lead on
	}
	s.overflowed = s.overflowed || overflowed
}

func (s *system) internMove(in cases.Input) int32 {
	key := append(s.moveKey[:0], byte(in.Kind), byte(len(in.Reason)))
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
		s.moves = append(s.moves, Move{Input: in, Effects: slices.Clone(s.world.effects), choices: slices.Clone(s.world.choices.Made())})
	}
	return id
}

// encodeNext writes s.next as runs of equal bytes, then the fields that do not have their initial values.
func (s *system) encodeNext() []byte {
	if s.forgetter != nil {
		s.forgetter.forget(&s.next, s.world.values)
	}
	s.rankClocks(&s.next)
	out, bytes := s.encoded[:0], s.next.Bytes
	for end, start := 0, cases.NextSet(bytes, 0); start < len(bytes); start = cases.NextSet(bytes, end) {
		out = binary.AppendUvarint(append(out, bytes[start]), uint64(start-end))
		for end = start + 1; end < len(bytes) && bytes[end] == bytes[start]; {
			end++
		}
		out = binary.AppendUvarint(out, uint64(end-start))
	}
	out = append(out, 0)
	for field, value := range s.world.values {
		if value != initial {
			out = binary.AppendUvarint(binary.AppendUvarint(out, uint64(field)), uint64(value))
		}
	}
	s.encoded = out
	return out
}

// unstarted is the encoding of a case that has not started.
func unstarted() []byte { return []byte{0} }

// decode reads a state into s.from.
func (s *system) decode(state []byte) {
	number := func() int {
		n, size := binary.Uvarint(state)
		state = state[size:]
		return int(n)
	}
	clear(s.from.Bytes)
	clear(s.fromValues)
	for at := 0; state[0] != 0; {
		b := state[0]
		state = state[1:]
		at += number()
		for end := at + number(); at < end; at++ {
			s.from.Bytes[at] = b
		}
	}
	for state = state[1:]; len(state) > 0; {
		field := number()
		s.fromValues[field] = valueID(number())
	}
}
