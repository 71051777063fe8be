package search

import "slices"

// Traps returns, among the states that within accepts, the sets that progress never leaves and
// can go round for ever: dead ends, as sets of one, and loops with no way out. These are the bottom
// strongly connected components. Each is sorted, and they are in the order of their first states.
func (g *Graph) Traps(within func(State) bool) [][]State { return g.traps(0, within) }

func (g *Graph) traps(avoid Kind, within func(State) bool) [][]State {
	var t *tarjan
	for s := range State(g.Len()) {
		if !within(s) {
			continue
		}
		if t == nil {
			t = &tarjan{graph: g, avoid: avoid, within: within, low: make([]int32, g.Len()), leaks: make([]bool, g.Len())}
		}
		if t.low[s] == unvisited {
			t.visit(s)
		}
	}
	if t == nil {
		return nil
	}
	slices.SortFunc(t.traps, func(a, b []State) int { return int(a[0] - b[0]) })
	return t.traps
}

// tarjan runs Tarjan's algorithm with its own call stack, as paths can be a million states long.
type tarjan struct {
	graph  *Graph
	avoid  Kind
	within func(State) bool
	low    []int32 // the lowest stack position, from 1, that a state reaches
	leaks  []bool  // a move of the state leaves its component
	stack  []State
	traps  [][]State
}

const unvisited, assigned = 0, -1

func (t *tarjan) visit(root State) {
	type call struct {
		state    State
		position int32
		edges    []Edge
	}
	enter := func(s State) call {
		t.stack = append(t.stack, s)
		t.low[s] = int32(len(t.stack))
		return call{s, t.low[s], t.graph.Edges(s)}
	}
	for calls := []call{enter(root)}; len(calls) > 0; {
		c := &calls[len(calls)-1]
		if len(c.edges) == 0 {
			if t.low[c.state] == c.position {
				t.popComponent(int(c.position - 1))
			}
			calls = calls[:len(calls)-1]
			continue
		}
		switch e := c.edges[0]; {
		case !e.advances(t.avoid):
		case !t.within(e.To) || t.low[e.To] == assigned:
			t.leaks[c.state] = true
		case t.low[e.To] == unvisited:
			calls = append(calls, enter(e.To))
			continue // the edge is looked at again on return
		default:
			t.low[c.state] = min(t.low[c.state], t.low[e.To])
		}
		c.edges = c.edges[1:]
	}
}

func (t *tarjan) popComponent(from int) {
	component := t.stack[from:]
	t.stack = t.stack[:from]
	for _, s := range component {
		t.low[s] = assigned
	}
	if !slices.ContainsFunc(component, func(s State) bool { return t.leaks[s] }) {
		t.traps = append(t.traps, slices.Sorted(slices.Values(component)))
	}
}
