package search

import "slices"

// Certain accepts the moves that need no assumption.
func Certain(e Edge) bool { return e.Kind&Doubtful == 0 }

// Any accepts every move.
func Any(Edge) bool { return true }

// Paths holds a shortest path from the initial state to every state that has one.
type Paths struct {
	// Order lists the states that were reached, nearest first.
	Order  []State
	parent []State
	via    []Edge
}

// ShortestPaths finds shortest paths that use only accepted moves.
func (g *Graph) ShortestPaths(accept func(Edge) bool) *Paths {
	return g.ShortestPathsBy(func(_ State, e Edge) bool { return accept(e) })
}

// ShortestPathsBy is [Graph.ShortestPaths] for a choice of moves that depends on the state that they leave.
func (g *Graph) ShortestPathsBy(accept func(from State, e Edge) bool) *Paths {
	p := &Paths{Order: make([]State, 1, g.Len()), parent: make([]State, g.Len()), via: make([]Edge, g.Len())}
	for s := 1; s < g.Len(); s++ {
		p.parent[s] = -1
	}
	for i := 0; i < len(p.Order); i++ {
		for _, e := range g.Edges(p.Order[i]) {
			if p.parent[e.To] < 0 && accept(p.Order[i], e) {
				p.parent[e.To], p.via[e.To] = p.Order[i], e
				p.Order = append(p.Order, e.To)
			}
		}
	}
	return p
}

// Reaches reports whether there is a path to the state.
func (p *Paths) Reaches(s State) bool { return p.parent[s] >= 0 }

// To returns the path to a state that [Paths.Reaches].
func (p *Paths) To(s State) []Edge {
	var path []Edge
	for ; s != 0; s = p.parent[s] {
		path = append(path, p.via[s])
	}
	slices.Reverse(path)
	return path
}

// Routes leads from any state to the nearest of some targets, by progress moves.
type Routes struct {
	graph    *Graph
	distance []int32
}

// RoutesTo finds the routes to the states that target accepts.
func (g *Graph) RoutesTo(target func(State) bool) *Routes { return &Routes{g, g.reaching(0, target)} }

// From returns a shortest route from a state, preferring certain moves, and whether there is one.
func (r *Routes) From(s State) ([]Edge, bool) {
	var route []Edge
	for r.distance[s] > 0 {
		var best Edge // never progress, so any candidate replaces it
		for _, e := range r.graph.Edges(s) {
			nearer := e.Kind&Progress != 0 && r.distance[e.To] == r.distance[s]-1
			if nearer && (best.Kind&Progress == 0 || !Certain(best) && Certain(e)) {
				best = e
			}
		}
		route = append(route, best)
		s = best.To
	}
	return route, r.distance[s] == 0
}
