package bpmn

import (
	"slices"

	"caselint/model"
	"caselint/runtime/bpmn"
	"caselint/runtime/bpmn/net"
)

// rival returns an agent that is not chosen and can get to something that depends on those that are, or -1.
func (s *stubborn) rival() int {
	if s.stamp++; s.stamps == nil {
		s.stamps, s.held, s.delayed = make([]uint32, len(s.traits)), make([]uint32, len(s.Nodes)), make([]uint32, len(s.Nodes))
	}
	for _, a := range s.agents {
		if !a.chosen || a.listener || s.isolated != nil {
			continue
		}
		s.delayed[s.tokens[a.token].Place] = s.stamp
		for up := s.tokens[a.token].Parent; up != net.None; up = s.tokens[up].Parent {
			if s.isSole(up) {
				s.held[s.tokens[up].Place] = s.stamp
			}
		}
	}
	for _, t := range s.tokens {
		if !t.IsMark && s.FlowAt(t.Place) != nil {
			s.stamps[t.Place] = s.stamp
		}
	}
	for i := range s.agents {
		if a := &s.agents[i]; !a.chosen && s.threatens(a) {
			return i
		}
	}
	return -1
}

// isSole reports whether a token is the only one at its place.
func (s *stubborn) isSole(token int32) bool {
	place := s.tokens[token].Place
	return (token == 0 || s.tokens[token-1].Place != place) && (int(token)+1 == len(s.tokens) || s.tokens[token+1].Place != place)
}

func (s *stubborn) depends(f footprint) bool {
	return f.marks&visible != 0 || s.prints.clashes(f) || s.guards && f.marks&lasting != 0
}

// threatens walks all that an agent can get to while the chosen ones stand still.
func (s *stubborn) threatens(a *agent) bool {
	s.stack = s.stack[:0]
	from := s.moves[a.first].Node
	if !a.listener {
		from = s.Nodes[s.tokens[a.token].Place]
	}
	if s.depends(s.nodes[from.Place].own) || s.passOn(from) {
		return true
	}
	for len(s.stack) > 0 {
		n := s.stack[len(s.stack)-1]
		s.stack = s.stack[:len(s.stack)-1]
		if s.depends(s.nodes[n.Place].own) || s.passOn(n) {
			return true
		}
	}
	return false
}

func (s *stubborn) visit(nodes ...*net.Node) {
	for _, n := range nodes {
		if s.stamps[n.Place] != s.stamp {
			s.stamps[n.Place], s.stack = s.stamp, append(s.stack, n)
		}
	}
}

// passOn visits what can follow a node. It reports whether a token can get to a place that a chosen one would otherwise have left.
func (s *stubborn) passOn(n *net.Node) bool {
	sinks := len(n.Out) == 0 || n.Kind == model.EndEvent
	for _, f := range n.Out {
		s.stamps[f.Place] = s.stamp
		switch to := f.To; {
		case to == nil:
			sinks = true
		case s.delayed[to.Place] == s.stamp && s.has(to.Place, bpmn.Contested):
			return true
		case to.Kind != model.ParallelGateway || !slices.ContainsFunc(to.In, func(in *net.Flow) bool { return s.stamps[in.Place] != s.stamp }):
			s.visit(to)
		}
	}
	if s.disturbs(n) {
		return true
	}
	s.visit(n.Edge...)
	s.visit(n.Receivers...)
	if n.Inside != nil {
		s.visit(n.Inside.Starts...)
		s.visit(n.Inside.Loose...)
		s.visit(n.Inside.Handlers...)
	}
	if s.HasErrorHandlers && n.Kind.IsActivity() || raises(n) {
		for events := range n.Catchers {
			for _, event := range events {
				if event.Event(model.ErrorEvent) != nil || event.Event(model.EscalationEvent) != nil {
					s.visit(event)
				}
			}
		}
	}
	if scope := n.Parent; scope != nil && (sinks && s.held[scope.Place] != s.stamp || n.StartsHandler() || n.IsEntry()) {
		s.visit(scope)
	}
	return false
}
