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

// spread sets a flag on some nodes and on all that they lead to.
func (s *shape) spread(stack []*net.Node, flag func(*nodeShape) *bool) {
	for len(stack) > 0 {
		n := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; !*flag(s.of(n)) {
			*flag(s.of(n)), stack = true, slices.AppendSeq(stack, n.Next)
		}
	}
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
