package bpmn

import (
	"slices"

	"caselint/runtime/bpmn/net"
)

// root returns the process instance that a token is in.
func (s *stubborn) root(token int32) int32 {
	for s.tokens[token].Parent != net.None {
		token = s.tokens[token].Parent
	}
	return token
}

// isolate chooses all the agents of one process instance, and reports whether they have few enough moves and no other
// instance can get to anything that depends on them. However its own tokens race, cancel or collide, it can then go first.
func (s *stubborn) isolate(root int32, fewerThan int) bool {
	s.prints, s.guards = footprint{}, false
	for i := range s.agents {
		a := &s.agents[i]
		if a.chosen = s.root(a.token) == root; a.chosen {
			s.prints.add(a.prints)
		}
	}
	if s.prints.marks&visible != 0 || s.size() >= fewerThan {
		return false
	}
	// Cancelling, and the timing of a join, concern only its own tokens.
	s.prints.marks, s.prints.writes = s.prints.marks&^cancels, s.prints.writes&^orJoinBit
	s.isolated = s.Nodes[s.tokens[root].Place].Process
	defer func() { s.isolated = nil }()
	return s.rival() < 0
}

// disturbs reports whether a node can send something to the instance that is being isolated.
func (s *stubborn) disturbs(n *net.Node) bool {
	return s.isolated != nil && slices.ContainsFunc(n.Receivers, func(to *net.Node) bool { return to.Process == s.isolated && !to.IsEntry() })
}
