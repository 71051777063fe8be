package bpmn

import (
	"slices"

	"caselint/analyze/search"
	"caselint/runtime/bpmn"
	"caselint/runtime/bpmn/net"
)

// Expand reports the moves of a state.
func (s *system) Expand(state []byte, full bool, out *search.Successors) {
	if fault := s.faultOf(state); fault != nil {
		if fault.Kind == bpmn.FaultUncaught {
			out.Finished()
		} else if isBound(fault) {
			out.Abandon()
		}
		return
	}
	s.load(state)
	if s.tried = 0; len(s.moves) == 0 && !slices.ContainsFunc(s.loadedTokens(), func(t bpmn.Token) bool { return !t.IsMark }) {
		out.Finished()
	}
	if s.stubborn != nil && bpmn.IsPaused(state) {
		out.Midway()
	}
	s.picked = append(s.picked[:0], make([]bool, len(s.moves))...)
	if full || s.stubborn == nil || len(s.moves) < 2 || s.moves[0].Owner == net.None || !s.stubborn.choose(s.loadedTokens(), s.moves, s.sated, s.picked) {
		clear(s.picked)
	} else if s.tryPicked(out) {
		out.Partial()
		return
	}
	for i := range s.moves {
		if !s.picked[i] {
			s.try(i, out)
		}
	}
}

// tryPicked makes the moves of a stubborn set, and reports whether the others can wait. They must get their turn after one
// of these, and before the search gives a pile up.
func (s *system) tryPicked(out *search.Successors) bool {
	var all fates
	for i := range s.moves {
		if s.picked[i] {
			all |= s.try(i, out)
		}
	}
	if all&spares == 0 || all&overflows != 0 || s.wary && all&surelySpares == 0 {
		return false
	}
	s.hasty = s.hasty || all&surelySpares == 0
	return true
}

// fates says what the outcomes of a move do to the other tokens.
type fates uint8

const (
	spares       fates = 1 << iota // progress that leaves them alone
	surelySpares                   // the same, with no assumption
	overflows                      // it is at a bound of the search
)

// mostOutcomes bounds the work on one state, as the values that a step reads multiply.
const mostOutcomes = 1 << 16

// try makes a move with every answer to its choices.
func (s *system) try(index int, out *search.Successors) (all fates) {
	move, from := &s.moves[index], out.From()
	for s.choices.Follow(nil); ; {
		outcome := s.do(move)
		var kind search.Kind
		if move.Progress {
			kind = search.Progress
		}
		if s.doubtful {
			kind |= search.Doubtful
		}
		if s.stubborn != nil && move.Kind != bpmn.Resume &&
			(outcome.Fault != nil || outcome.Cancels || outcome.Spins || outcome.Paused && s.stubborn.ofMove(move).marks&cancels != 0) {
			kind |= search.Drastic
		}
		at := site{from: from, edge: search.Edge{Move: s.label(index), Kind: kind}, seen: true, certain: s.certain[from] && !s.doubtful}
		at.edge.To = out.Add(s.encode(outcome), at.edge.Move, kind)
		s.note(at, outcome)
		switch {
		case outcome.Fault != nil && isBound(outcome.Fault):
			all |= overflows
		case kind == search.Progress:
			all |= spares | surelySpares
		case kind == search.Progress|search.Doubtful:
			all |= spares
		}
		s.tried++
		if out.Spend(s.tried); !s.choices.Next() {
			return all
		}
		if s.tried >= mostOutcomes {
			s.skimped = true
			out.Abandon()
			return all
		}
	}
}
