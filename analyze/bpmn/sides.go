package bpmn

import (
	"slices"

	"caselint/model"
	"caselint/runtime/bpmn"
	"caselint/runtime/bpmn/net"
)

// findSides numbers the side paths, and returns the boundary events whose paths lead back to the one that they left.
func (s *shape) findSides(spawners []*net.Node) (rejoining []*net.Node) {
	if len(spawners) == 0 {
		return nil
	}
	const main = -1
	var roots []*net.Node
	for _, n := range s.Nodes {
		if len(n.In) == 0 && n.Host == nil {
			roots = append(roots, n)
		}
	}
	s.claimSide(roots, main)
	slices.SortStableFunc(spawners, func(a, b *net.Node) int { return int(a.Rank - b.Rank) })
	for i, event := range spawners {
		met := s.claimSide([]*net.Node{event}, int32(i+1))
		switch {
		case slices.Contains(met, main) || slices.Contains(met, s.of(event.Host).side) || len(met) > 1:
			s.traits[event.Place] |= bpmn.Rationed
			rejoining = append(rejoining, event)
		case len(met) == 1: // it shares another's path, so they take turns
			s.relabel(event, met[0])
		}
	}
	for i := range s.nodes {
		s.nodes[i].side = max(0, s.nodes[i].side)
	}
	return rejoining
}

// claimSide numbers the nodes that have no side yet, as far as they can be reached, and returns the other sides that it met.
func (s *shape) claimSide(stack []*net.Node, side int32) (met []int32) {
	for len(stack) > 0 {
		n := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		switch known := s.of(n).side; {
		case n.Kind == model.EndEvent || known == side || slices.Contains(met, known):
		case known != 0:
			met = append(met, known)
		default:
			s.of(n).side = side
			for next := range n.Next {
				if !Spawns(next) {
					stack = append(stack, next)
				}
			}
		}
	}
	return met
}

func (s *shape) relabel(event *net.Node, side int32) {
	own := s.of(event).side
	for stack := []*net.Node{event}; len(stack) > 0; {
		n := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; s.of(n).side == own {
			s.of(n).side, stack = side, slices.AppendSeq(stack, n.Next)
		}
	}
}
