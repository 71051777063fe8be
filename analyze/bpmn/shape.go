package bpmn

import (
	"slices"

	"caselint/model"
	"caselint/runtime/bpmn"
	"caselint/runtime/bpmn/net"
)

// shape holds what the graph alone says about where tokens can meet. A split whose branches stay apart
// until one join takes them all is a block, and can put no two tokens in one place. Only past the other
// splits must the search look for that, and most models have none.
type shape struct {
	*net.Net
	traits []bpmn.Trait // by place
	nodes  []nodeShape
	claims int32
}

type nodeShape struct {
	// side numbers the paths that only a non-interrupting boundary event leads to, from 1. That event has the number too.
	side   int32
	branch int32     // of a block, that holds it
	closer *net.Node // of a split that is a block: its join, if it has one
	form   form
	leaky  bool // a block that a token can leave other than by its join
	wild   bool // it comes after a split that is no block
	flood  bool // it comes after a source of any number of tokens
}

type form uint8

const (
	unexamined form = iota
	block
	unruly
)

// Forks reports whether a node can put several tokens out at once.
func Forks(n *net.Node) bool {
	switch {
	case n.Kind == model.EndEvent || n.Kind == model.EventBasedGateway && n.Role == net.Listen:
		return false
	case n.CompletionQuantity > 1:
		return len(n.Out) > 0
	default:
		return len(n.Out) > 1 && n.Split != net.SplitOne && n.Split != net.SplitFreeOne
	}
}

// LeavesTokensBehind reports whether a node is a split that can send one token round a loop and another out of it.
func LeavesTokensBehind(n *net.Node) bool {
	return n.Cyclic && Forks(n) && slices.ContainsFunc(n.Out, func(f *net.Flow) bool { return f.To != nil && f.To.Rank != n.Rank })
}

// Spawns reports whether a node is a boundary event that adds a token beside that of its activity.
func Spawns(n *net.Node) bool { return n.Host != nil && !n.Interrupts() && len(n.Out) > 0 }

func newShape(n *net.Net) *shape {
	s := &shape{Net: n, traits: make([]bpmn.Trait, len(n.Nodes)+len(n.Flows)), nodes: make([]nodeShape, len(n.Nodes))}
	var wild, flood, spawners []*net.Node
	for _, node := range n.Nodes {
		switch {
		case Spawns(node):
			spawners = append(spawners, node)
		case node.Inside != nil && len(node.Inside.Starts) == 0 && len(node.Inside.Loose) > 1:
			wild = append(wild, node.Inside.Loose...)
		}
		if node.Loop != nil && talks(node) {
			s.traits[node.Place] |= bpmn.Talkative
		}
		if !Forks(node) {
			continue
		}
		if s.examine(node) == unruly {
			if wild = append(wild, node); node.Cyclic || node.CompletionQuantity > 1 {
				flood = append(flood, node)
			}
		} else if facts := s.of(node); facts.leaky && facts.closer != nil && isOrJoin(facts.closer) {
			wild = append(wild, facts.closer)
		}
	}
	rejoining := s.findSides(spawners)
	if len(wild)+len(rejoining) > 0 {
		s.spread(slices.Concat(wild, rejoining), func(n *nodeShape) *bool { return &n.wild })
		s.spread(slices.Concat(flood, rejoining), func(n *nodeShape) *bool { return &n.flood })
		s.contest(flood)
	}
	return s
}

func (s *shape) of(n *net.Node) *nodeShape { return &s.nodes[n.Place] }

func (s *shape) has(place int32, trait bpmn.Trait) bool { return s.traits[place]&trait != 0 }

func isOrJoin(n *net.Node) bool { return n.Role == net.Join && n.Kind != model.ParallelGateway }

// examine tells whether a split is a block. Each node is claimed by one branch at most, so all the walks together are linear.
func (s *shape) examine(split *net.Node) form {
	facts := s.of(split)
	if facts.form != unexamined {
		return facts.form
	}
	if facts.form = unruly; split.CompletionQuantity > 1 {
		return unruly
	}
	exits, open := 0, false
	for _, f := range split.Out {
		exit, ok := s.walkBranch(split, f)
		switch {
		case !ok || exit != nil && facts.closer != nil && exit.To != facts.closer:
			return unruly
		case exit == nil:
			open = true
		default:
			facts.closer, exits = exit.To, exits+1
		}
	}
	join := facts.closer
	if join != nil && (exits != len(join.In) || join.Kind == model.ComplexGateway) || split.Cyclic && (open || facts.leaky && isOrJoin(join)) {
		return unruly
	}
	facts.form = block
	return block
}

// walkBranch claims what one flow of a split leads to, up to a join. It returns the flow into that join, if there is one.
func (s *shape) walkBranch(split *net.Node, first *net.Flow) (exit *net.Flow, ok bool) {
	s.claims++
	branch, entrances, facts := s.claims, 0, s.of(split)
	for flows := []*net.Flow{first}; len(flows) > 0; {
		f := flows[len(flows)-1]
		flows = flows[:len(flows)-1]
		n := f.To
		switch {
		case n == nil || n.Kind == model.EndEvent && len(n.Out) == 0:
			facts.leaky = true
			continue
		case n.Role == net.Join && exit == nil:
			exit = f
			continue
		case n == split || n.Role == net.Join || s.of(n).branch != 0 && s.of(n).branch != branch:
			return nil, false
		}
		if entrances--; s.of(n).branch == branch {
			continue
		}
		s.of(n).branch, entrances = branch, entrances+len(n.In)
		for _, event := range n.Edge {
			if event.Interrupts() {
				flows, facts.leaky = append(flows, event.Out...), facts.leaky || len(event.Out) == 0
			}
		}
		for n != nil && Forks(n) {
			if s.examine(n) == unruly {
				return nil, false
			}
			n, facts.leaky = s.of(n).closer, facts.leaky || s.of(n).leaky
		}
		if facts.leaky = facts.leaky || n == nil || len(n.Out) == 0; n != nil {
			flows = append(flows, n.Out...)
		}
	}
	return exit, entrances == 0
}

// branchesOf returns the nodes between the split of a block and its join.
func (s *shape) branchesOf(split *net.Node) []*net.Node {
	seen, nodes := map[*net.Node]bool{split: true, s.of(split).closer: true}, []*net.Node{split}
	for i := 0; i < len(nodes); i++ {
		for next := range nodes[i].Next {
			if !seen[next] {
				seen[next], nodes = true, append(nodes, next)
			}
		}
	}
	return nodes[1:]
}

// isConcurrent reports whether a node lies on one of several paths that run at the same time.
func (s *shape) isConcurrent(n *net.Node) bool {
	return n != nil && (s.of(n).branch != 0 || s.isConcurrent(n.Parent))
}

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

// spread sets a flag on some nodes and on all that they lead to.
func (s *shape) spread(stack []*net.Node, flag func(*nodeShape) *bool) {
	for len(stack) > 0 {
		n := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; !*flag(s.of(n)) {
			*flag(s.of(n)), stack = true, slices.AppendSeq(stack, n.Next)
		}
	}
}

// Merges reports whether tokens that come by different flows can leave a node by the same one.
func Merges(n *net.Node) bool {
	return len(n.In) > 1 && n.Kind != model.ParallelGateway && n.Kind != model.EndEvent && n.StartQuantity <= 1
}

// Waits reports whether a token surely stops in a node.
func Waits(n *net.Node) bool {
	if n.Skip != nil || n.Loop != nil {
		return false
	}
	return n.Role == net.Work || n.Role == net.Call || n.Role == net.Listen && !slices.ContainsFunc(n.Awaits, func(e *net.Node) bool { return e.Wired })
}

// contest marks the first places at which tokens stop after a merge, or after a split that can run again before they have moved.
// Two tokens that can meet anywhere can meet there.
func (s *shape) contest(floods []*net.Node) {
	const unknown, stays, vanishes = 0, 1, 2
	fate := make([]uint8, len(s.Nodes))
	var enter func(n *net.Node) uint8
	leave := func(n *net.Node) uint8 {
		result := uint8(stays)
		for _, f := range n.Out {
			switch {
			case f.To == nil:
				result = vanishes
			case f.To.Role == net.Join:
				s.traits[f.Place] |= bpmn.Contested
			default:
				result = max(result, enter(f.To))
			}
		}
		if len(n.Out) == 0 {
			return vanishes
		}
		return result
	}
	enter = func(n *net.Node) uint8 {
		if fate[n.Place] == unknown {
			if fate[n.Place] = stays; n.Kind.IsActivity() || n.Role == net.Listen {
				s.traits[n.Place] |= bpmn.Contested
			}
			if !Waits(n) {
				fate[n.Place] = leave(n)
			}
		}
		return fate[n.Place]
	}
	for _, n := range s.Nodes {
		if facts := s.of(n); facts.wild && Merges(n) && enter(n) == vanishes && len(n.Out) > 0 && !n.Kind.IsActivity() && !facts.flood && !n.Cyclic {
			s.traits[n.Place] |= bpmn.Counted
		}
	}
	for _, split := range floods {
		if split.Cyclic {
			leave(split)
		}
	}
}

// talks reports whether an activity, or anything in it, sends or waits for a message or signal that the model both sends and hears.
func talks(n *net.Node) bool {
	return len(n.Senders)+len(n.Receivers) > 0 || n.Inside != nil && slices.ContainsFunc(n.Inside.Nodes, talks)
}
