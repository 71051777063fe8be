package bpmn

import (
	"slices"

	"caselint/analyze"
	"caselint/analyze/search"
	"caselint/model"
	"caselint/runtime/bpmn"
	"caselint/runtime/bpmn/net"
)

// StallKind is a way not to finish.
type StallKind uint8

// The kinds of stall.
const (
	AtJoin     StallKind = iota // Node waits for tokens that cannot come
	ForMessage                  // Node waits for a message or signal that cannot come
	InLoop                      // Node heads a loop that cannot be left, or is an activity that repeats for ever
	InCall                      // Node calls a process that always calls itself again
	ByFault                     // see Fault
)

// Stall is one cause of runs that cannot finish.
type Stall struct {
	Kind StallKind
	Node *net.Node
	// Filled lists the incoming flows of a join that do have a token.
	Filled []*net.Flow
	// Fork, if set, is the split that keeps a loop going by always sending a token round again.
	Fork  *net.Node
	Fault *bpmn.Fault
	// Reason is the message of the fault, with the values of the witness.
	Reason  string
	Witness *analyze.Witness
	// Behind lists the other nodes in which tokens are stuck because of it.
	Behind []*net.Node
}

// The work of finding causes is bounded, as a model can have a great many dead ends that differ in nothing that matters.
const (
	mostTraps      = 2000
	mostTrapStates = 500
	mostAttempts   = 3 // at a witness, for one cause
)

// Stalls returns the causes of runs that cannot finish, each with a witness that has replayed.
func (s *Space) Stalls() []*Stall { return s.stalls() }

func (s *Space) findStalls() []*Stall {
	stalls := s.stallsInTraps()
	if !slices.ContainsFunc(stalls, (*Stall).isCertain) && (!s.Complete() || slices.ContainsFunc(s.system.faults, isBound)) {
		if loops := s.endlessLoops(); len(stalls) == 0 || slices.ContainsFunc(loops, (*Stall).isCertain) {
			stalls = append(slices.DeleteFunc(stalls, func(stall *Stall) bool { return stall.Kind == InLoop }), loops...)
		}
	}
	return append(stalls, s.bottomlessCalls()...)
}

func (s *Stall) isCertain() bool { return len(s.Witness.Assumes) == 0 }

func (s *Space) stallsInTraps() (stalls []*Stall) {
	doomed := s.doomed()
	if !slices.Contains(doomed, true) {
		return nil
	}
	type cause struct {
		kind    StallKind
		node    *net.Node
		formula *net.Formula
	}
	attempts, b := map[cause]int{}, &blamer{Space: s, reach: map[*net.Node][]bool{}}
	for _, trap := range s.traps() {
		var witness *analyze.Witness
		for _, stall := range b.blame(trap) {
			key := cause{kind: stall.Kind, node: stall.Node}
			if stall.Fault != nil {
				key.formula = stall.Fault.Formula
			}
			if attempts[key]++; attempts[key] > mostAttempts {
				continue
			}
			if witness == nil {
				witness = s.witnessOf(trap, stall)
			}
			if stall.Witness = witness; witness != nil {
				attempts[key], stalls = mostAttempts, append(stalls, stall)
			}
		}
	}
	s.dropNeedlessDoubt(stalls)
	return stalls
}

// traps returns the dead ends and closed loops, nearest first among those that need no doubt and among the others.
// The first state of each is the one by which it is best entered.
func (s *Space) traps() (traps [][]search.State) {
	doomed := s.doomed()
	all := s.graph.Traps(func(state search.State) bool { return doomed[state] })
	trapOf := map[search.State]int{}
	for i, trap := range all {
		for _, state := range trap {
			trapOf[state] = i
		}
	}
	for _, paths := range s.paths() {
		for _, state := range paths.Order {
			if i, ok := trapOf[state]; ok && all[i] != nil && len(traps) < mostTraps {
				at := slices.Index(all[i], state)
				all[i][0], all[i][at] = state, all[i][0]
				traps, all[i] = append(traps, all[i]), nil
			}
		}
	}
	return traps
}

// witnessOf returns a run into a trap, and once round it.
func (s *Space) witnessOf(trap []search.State, stall *Stall) *analyze.Witness {
	path := s.pathTo(trap[0])
	at := trap[0]
	for seen := map[search.State]bool{}; stall.Kind == InLoop && !seen[at]; {
		edges := s.graph.Edges(at)
		next := slices.IndexFunc(edges, func(e search.Edge) bool { return e.Kind&search.Progress != 0 && search.Certain(e) })
		if next < 0 {
			break
		}
		seen[at], path, at = true, append(path, edges[next]), edges[next].To
	}
	rest, _ := s.toRest().From(at)
	r := s.record(append(path, rest...))
	if r.fault != nil {
		stall.Reason = r.fault.Message
	}
	witness := r.witness()
	if witness != nil && stall.Kind == InLoop && witness.Scenario.Expect.Status == model.StatusOpen {
		witness.Story = append(witness.Story, goesRoundAgain(stall.Node))
	}
	return witness
}

// dropNeedlessDoubt clears what witnesses assume if a run is lost before any assumption is made: then it is stuck whichever way those turn out.
func (s *Space) dropNeedlessDoubt(stalls []*Stall) {
	doomed := s.doomed()
	if slices.ContainsFunc(stalls, (*Stall).isCertain) ||
		!slices.ContainsFunc(s.paths()[0].Order, func(state search.State) bool { return doomed[state] }) {
		return
	}
	if at := slices.IndexFunc(stalls, func(stall *Stall) bool { return stall.Kind != ByFault }); at >= 0 {
		stalls[at].Witness.Assumes = nil
	}
}
