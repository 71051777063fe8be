package bpmn

import (
	"slices"

	"caselint/runtime/bpmn"
	"caselint/runtime/bpmn/net"
)

// agent is what makes moves: a token with all the inputs that it waits for, or one event that listens on a scope.
type agent struct {
	token       int32
	first, last int // its range of the state's moves
	prints      footprint
	listener    bool
	progress    bool
	chosen      bool
}

// stubborn picks some agents whose moves can go first, because nothing that the others can do meanwhile depends on them.
//
// To be cancelled is no dependence: a move that leaves nothing behind, followed by the cancelling of its scope,
// ends in the same state as the cancelling alone. So events that listen on a scope are tried only where a move
// may end that scope, or does something that lasts.
type stubborn struct {
	*footprints
	watching bool
	tokens   []bpmn.Token
	moves    []bpmn.Move
	agents   []agent

	// Of the chosen agents.
	prints   footprint
	isolated *net.Process // set if they are all those of one instance
	guards   bool         // one may end a scope that something listens on, or fail out of it
	// stamps marks, by place, what the other agents can reach. held marks the scopes, and delayed the contested places, of the chosen.
	stamps, held, delayed []uint32
	stamp                 uint32
	stack                 []*net.Node
}

// Each try at a stubborn set walks what the other tokens can reach, so only a few are made.
const mostSeeds = 8

// choose marks the moves to try. It reports false if those are all of them.
func (s *stubborn) choose(tokens []bpmn.Token, moves, sated []bpmn.Move, picked []bool) bool {
	s.tokens, s.moves = tokens, moves
	if s.findAgents(); len(s.agents) < 2 {
		return false
	}
	for i := range sated {
		s.waitFor(&sated[i])
	}
	seed, size := -1, len(moves)
	for i := range s.agents {
		if a := &s.agents[i]; a.last-a.first < size && s.isQuiet(a) {
			seed, size = i, a.last-a.first
		}
	}
	if seed >= 0 {
		for i := s.agents[seed].first; i < s.agents[seed].last; i++ {
			picked[i] = true
		}
		return true
	}
	for i, tries := 0, 0; i < len(s.agents) && tries < mostSeeds && size > 1 && !s.watching; i++ {
		if a := &s.agents[i]; a.progress && !a.listener {
			if tries++; s.grow(i) && s.size() < size {
				size = s.size()
				s.mark(picked)
			}
		}
	}
	if size > 1 && !s.watching {
		size = s.chooseInstance(size, picked)
	}
	return size < len(moves)
}

// chooseInstance marks the moves of a process instance that can go first, if they are fewer than size.
func (s *stubborn) chooseInstance(size int, picked []bool) int {
	var tried [mostSeeds]int32
	roots := tried[:0]
	for _, a := range s.agents {
		if root := s.root(a.token); a.progress && len(roots) < mostSeeds && !slices.Contains(roots, root) {
			roots = append(roots, root)
		}
	}
	for _, root := range roots {
		if s.isolate(root, size) {
			size = s.size()
			s.mark(picked)
		}
	}
	return size
}

func (s *stubborn) findAgents() {
	s.agents = s.agents[:0]
	for i := range s.moves {
		move := &s.moves[i]
		listener := s.tokens[move.Owner].Holds
		if last := len(s.agents) - 1; last < 0 || listener || s.agents[last].token != move.Owner {
			s.agents = append(s.agents, agent{token: move.Owner, first: i, listener: listener})
			if !listener {
				s.agents[last+1].prints = s.arming(s.Nodes[s.tokens[move.Owner].Place])
			}
		}
		a := &s.agents[len(s.agents)-1]
		a.last, a.progress = i+1, a.progress || move.Progress
		a.prints.add(s.ofMove(move))
	}
}

// waitFor keeps the agents from going first that could silence an event which may fire again once other tokens have moved.
func (s *stubborn) waitFor(sated *bpmn.Move) {
	silences := cancels | drains
	if handler := sated.Node.Parent; sated.Node.Host == nil { // its instances keep their scope alive
		if silences = cancels; !s.leavesTrace(handler) {
			return
		}
	}
	for i := range s.agents {
		a := &s.agents[i]
		up := a.token
		for up != net.None && up != sated.Owner {
			up = s.tokens[up].Parent
		}
		if a.token == sated.Owner && sated.Node.Host != nil || up != net.None && a.prints.marks&silences != 0 {
			a.prints.marks |= racy
		}
	}
}

func (s *stubborn) leavesTrace(n *net.Node) bool {
	return s.nodes[n.Place].own.marks&lasting != 0 || n.Inside != nil && slices.ContainsFunc(n.Inside.Nodes, s.leavesTrace)
}

func (s *stubborn) isQuiet(a *agent) bool {
	place := s.tokens[a.token].Place
	if a.listener || !a.progress || a.prints.writes != 0 || a.prints.reads&s.written != 0 || s.has(place, bpmn.Contested) {
		return false
	}
	if a.prints.marks&drains != 0 && (s.nodes[place].exposed || s.watching) {
		return false
	}
	return a.prints.marks&(lasting|cancels|racy|visible) == 0
}

func (s *stubborn) size() (moves int) {
	for _, a := range s.agents {
		if a.chosen {
			moves += a.last - a.first
		}
	}
	return moves
}

func (s *stubborn) mark(picked []bool) {
	for _, a := range s.agents {
		for i := a.first; i < a.last; i++ {
			picked[i] = a.chosen
		}
	}
}

// grow chooses a seed, and then each agent that could get to something that depends on those chosen so far.
func (s *stubborn) grow(seed int) bool {
	for i := range s.agents {
		s.agents[i].chosen = false
	}
	s.prints, s.guards = footprint{}, false
	for next := seed; next >= 0; next = s.rival() {
		if s.include(next); s.prints.marks&(racy|visible) != 0 {
			return false
		}
	}
	return true
}

// include chooses an agent, with the listeners that its moves could silence or whose result they could change.
func (s *stubborn) include(index int) {
	a := &s.agents[index]
	a.chosen = true
	s.prints.add(a.prints)
	ends := a.prints.marks&(drains|cancels) != 0
	for up := s.tokens[a.token].Parent; up != net.None; up = s.tokens[up].Parent {
		for i := range s.agents {
			l := &s.agents[i]
			if l.token == up && !l.chosen && (ends || a.prints.marks&lasting != 0 && l.prints.marks&cancels != 0) {
				l.chosen, s.guards = true, s.guards || ends
				s.prints.add(l.prints)
			}
		}
		ends = ends && !spawnsHandler(s.Nodes[s.tokens[up].Place])
	}
}
