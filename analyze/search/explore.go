// Package search explores the states of any system breadth first. It knows nothing of
// case plans or BPMN: a state is a string of bytes, and a move is a number.
package search

import "slices"

// System is what is searched.
type System interface {
	// Expand reports the moves of a state to out. Unless full is set it may report only a
	// stubborn subset, and must then call [Successors.Partial]. It must not change or keep state.
	Expand(state []byte, full bool, out *Successors)
}

// Limits bound a search by states, never by time, so that its result is the same on every machine.
type Limits struct {
	MaxStates int
	// EnoughStates, if positive, is a smaller budget at which the search stops if it holds a certain way to get stuck.
	// It is doubled each time it is passed without one.
	EnoughStates int
	// Lost, if set, tells at that budget whether the system knows of such a way by other means.
	Lost   func() bool
	Cancel <-chan struct{}
}

// For each state that the limit allows, a search may take so many steps and store so many bytes on average.
// That bounds its time and memory also where states are large or have very many moves.
const stepsPerState, bytesPerState = 6, 512

// Successors collects the moves of the state that is being expanded.
type Successors struct {
	graph *Graph
	from  State
	spent int
}

// From returns the state that is being expanded.
func (s *Successors) From() State { return s.from }

// Add records a move and returns the state that it leads to. It copies next.
func (s *Successors) Add(next []byte, move int32, kind Kind) State {
	g := s.graph
	to, isNew := g.states.intern(next)
	if isNew {
		g.nodes = append(g.nodes, node{})
	}
	g.addEdge(s.from, Edge{To: to, Move: move, Kind: kind})
	return to
}

// Spend counts work against the limit: the steps that were taken to expand the state, where they are more than its moves.
func (s *Successors) Spend(steps int) { s.spent = steps }

// Finished marks the state as an end of the run.
func (s *Successors) Finished() { s.graph.nodes[s.from].marks |= finished }

// Abandon marks a state that is left unexplored on purpose and does not count as stuck.
func (s *Successors) Abandon() { s.graph.nodes[s.from].marks |= abandoned }

// Partial marks a state of which only some moves were reported.
func (s *Successors) Partial() { s.graph.nodes[s.from].marks |= partial }

// Midway marks a state in the middle of a step. It has no other moves, but gives those that were put off no turn either.
func (s *Successors) Midway() { s.graph.nodes[s.from].marks |= midway }

// explorer is a search under way.
type explorer struct {
	*Graph
	system System
	limits Limits
	out    Successors
}

// Explore searches from the initial state, which becomes state 0.
func Explore(system System, initial []byte, limits Limits) *Graph {
	g := &Graph{nodes: []node{{}}, edges: [][]Edge{nil}}
	g.states.intern(initial)
	x := &explorer{Graph: g, system: system, limits: limits, out: Successors{graph: g}}
	for next := State(0); ; {
		for ; int(next) < g.Len(); next++ {
			if x.mustStop(next) {
				return g
			}
			x.visit(next)
		}
		// The cycle proviso: a loop of partly expanded states could put off the other moves for ever.
		ignoring := g.ignoringLoops()
		if len(ignoring) == 0 {
			g.complete = true
			return g
		}
		for _, state := range ignoring {
			x.expand(state, true)
		}
	}
}

// visit expands a state, unless that has been done.
func (x *explorer) visit(state State) {
	if x.nodes[state].marks&expanded == 0 {
		x.expand(state, false)
	}
}

func (x *explorer) expand(state State, full bool) {
	x.out.from, x.out.spent = state, 0
	chunk := int32(len(x.edges) - 1)
	end := int32(len(x.edges[chunk]))
	x.nodes[state] = node{chunk, end, end, expanded}
	x.system.Expand(x.Bytes(state), full, &x.out)
	x.work += max(x.out.spent, len(x.Edges(state)))
}

func (x *explorer) mustStop(next State) bool {
	const cancelEvery = 256
	if x.exhausted() {
		return true
	}
	if enough := x.limits.EnoughStates; enough > 0 && x.Len() > enough {
		x.limits.EnoughStates *= 2
		if x.lost() {
			return true
		}
		if enough >= diveAfter {
			if x.dive(enough / 2); x.lost() {
				return true
			}
		}
	}
	if next%cancelEvery == 0 {
		select {
		case <-x.limits.Cancel:
			return true
		default:
		}
	}
	return false
}

func (x *explorer) exhausted() bool {
	const smallLimit = 10_000 // a limit below this is meant for states alone
	budget := max(x.limits.MaxStates, smallLimit)
	return x.Len() > x.limits.MaxStates || x.work/stepsPerState > budget || x.states.size()/bytesPerState > budget
}

func (x *explorer) lost() bool {
	return x.limits.Lost != nil && x.limits.Lost() || x.CertainlyDoomed()
}

// CertainlyDoomed reports whether moves that need no assumption lead to a state that cannot finish.
func (g *Graph) CertainlyDoomed() bool {
	doomed := g.Doomed()
	for _, state := range g.ShortestPaths(Certain).Order {
		if doomed[state] {
			return true
		}
	}
	return false
}

// ignoringLoops returns a state of each loop that no progress leaves and in which no state was expanded fully.
func (g *Graph) ignoringLoops() []State {
	// A state that reaches a full one by progress is in no such loop; usually that is all of them.
	reachesFull := g.reaching(Drastic, func(s State) bool { return g.nodes[s].marks&(partial|midway) == 0 })
	var states []State
	for _, trap := range g.traps(Drastic, func(s State) bool { return reachesFull[s] < 0 }) {
		if at := slices.IndexFunc(trap, func(s State) bool { return g.nodes[s].marks&partial != 0 }); at >= 0 {
			states = append(states, trap[at])
		}
	}
	return states
}
