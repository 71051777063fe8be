package bpmn

import (
	"slices"

	"caselint/model"
	"caselint/runtime/bpmn/net"
)

// alwaysDrains reports whether the graph alone shows that every run can finish, however many tokens it has:
// nothing holds a token for good, and from each node some choices lead only to ends.
func (s *shape) alwaysDrains() bool {
	if s.Invalid != nil || slices.ContainsFunc(s.Nodes, needsSearch) || !s.joinsAlwaysFire() {
		return false
	}
	drained, left := make([]bool, len(s.Nodes)), slices.Clone(s.Nodes)
	slices.SortStableFunc(left, func(a, b *net.Node) int { return int(b.Rank - a.Rank) })
	for before := -1; len(left) != before; {
		before = len(left)
		left = slices.DeleteFunc(left, func(n *net.Node) bool {
			drained[n.Place] = leadsToEnds(n, drained)
			return drained[n.Place]
		})
	}
	return len(left) == 0
}

// needsSearch reports whether values, messages or the count of tokens have a say in what a node does, or its flows are irregular.
func needsSearch(n *net.Node) bool {
	for range n.Deciders {
		return true
	}
	return n.Guard != nil || n.Count != nil || n.Spins || n.Remembered || n.StartQuantity > 1 ||
		n.Kind == model.ComplexGateway || n.Event(model.CancelEvent) != nil || len(n.Senders) > 0 && !n.IsEntry() ||
		len(n.In) > 0 && (n.Kind == model.StartEvent || n.Host != nil) || len(n.Out) > 0 && n.Kind == model.EndEvent
}

// joinsAlwaysFire reports whether each parallel join gets as many tokens on one flow as on another,
// and no two inclusive joins share a loop, in which each could wait for the other.
func (s *shape) joinsAlwaysFire() bool {
	balanced, orJoinRanks := map[*net.Node]bool{}, map[int32]bool{}
	for _, n := range s.Nodes {
		if facts := s.of(n); facts.form == block && !facts.leaky && n.Split == net.SplitAll {
			balanced[facts.closer] = !slices.ContainsFunc(s.branchesOf(n), isOrJoin) // which can make one token of two rounds
		}
	}
	for _, n := range s.Nodes {
		switch {
		case isOrJoin(n) && !orJoinRanks[n.Rank]:
			orJoinRanks[n.Rank] = true
		case n.Role == net.Join && (isOrJoin(n) || !balanced[n]):
			return false
		}
	}
	return true
}

// leadsToEnds reports whether a token can leave a node so that all which follows from it is known to drain.
func leadsToEnds(n *net.Node, drained []bool) bool {
	stays := func(next *net.Node) bool { return next != nil && !drained[next.Place] }
	if slices.ContainsFunc(n.Receivers, stays) || n.Inside != nil && slices.ContainsFunc(slices.Concat(n.Inside.Starts, n.Inside.Loose), stays) {
		return false
	}
	if raises(n) {
		for events := range n.Catchers {
			if slices.ContainsFunc(events, stays) {
				return false
			}
		}
	}
	all := true
	for _, f := range n.Out {
		free := n.Split.IsFree()
		if n.Kind == model.EventBasedGateway {
			free = f.To != nil && f.To.Timer == nil // a shorter timer may always come first
		}
		if stays(f.To) {
			all = false
		} else if free {
			return true
		}
	}
	return all
}
