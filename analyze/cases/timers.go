package cases

import (
	"slices"

	"caselint/runtime/cases"
)

// States hold no time. They hold only the order in which the running clocks were armed, which is enough
// to know that a clock falls due before a longer one that was armed with it or after it.

// rankClocks numbers the armed clocks by age, from 1, and drops those that nothing hears.
func (s *structure) rankClocks(state *cases.State) {
	clocks := state.Clocks
	var buffer [16]byte
	ages := buffer[:0]
	for clock := cases.NextSet(clocks, 0); clock < len(clocks); clock = cases.NextSet(clocks, clock+1) {
		if !s.timed[clock] {
			clocks[clock] = 0
		} else if i, found := slices.BinarySearch(ages, clocks[clock]); !found {
			ages = slices.Insert(ages, i, clocks[clock])
		}
	}
	for clock := cases.NextSet(clocks, 0); clock < len(clocks); clock = cases.NextSet(clocks, clock+1) {
		rank, _ := slices.BinarySearch(ages, clocks[clock])
		clocks[clock] = byte(min(rank+1, cases.JustArmed-1))
	}
}

// precedes reports whether one armed clock surely falls due before another.
func (s *structure) precedes(state *cases.State, first, second int) bool {
	a, b := &s.Clocks[first], &s.Clocks[second]
	return a.Date.IsZero() && b.Date.IsZero() && state.Clocks[first] <= state.Clocks[second] &&
		(a.After < b.After || a.After == b.After && first < second)
}

// heldBack reports whether an armed clock cannot be the next to fall due.
func (s *structure) heldBack(state *cases.State, clock int) bool {
	for other := cases.NextSet(state.Clocks, 0); other < len(state.Clocks); other = cases.NextSet(state.Clocks, other+1) {
		if s.precedes(state, other, clock) {
			return true
		}
	}
	return false
}
