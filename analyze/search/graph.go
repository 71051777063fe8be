package search

// State is the number of a state in a [Graph]. States are numbered as they are first seen.
type State int32

// Kind qualifies a move. The zero value is an escape hatch that needs no assumption.
type Kind uint8

// The qualities of a move.
const (
	Progress Kind = 1 << iota // the run is waiting for it
	Doubtful                  // it needs something that the model does not promise
	Drastic                   // it may take away other moves, so it is no turn for those that a partial state put off
)

// Edge is a move to a state. What Move means is up to the [System].
type Edge struct {
	To   State
	Move int32
	Kind Kind
}

func (e Edge) advances(avoid Kind) bool { return e.Kind&(Progress|avoid) == Progress }

type marks uint8

const (
	expanded marks = 1 << iota
	finished
	abandoned
	partial
	midway
)

type node struct {
	chunk, first, last int32 // its range of Graph.edges
	marks              marks
}

// Graph holds the states that a search saw, and the moves between them.
type Graph struct {
	states   store
	nodes    []node
	edges    [][]Edge // in chunks, so that growing leaves no garbage
	work     int      // steps taken
	complete bool
}

// Len returns the number of states.
func (g *Graph) Len() int { return len(g.nodes) }

// Complete reports whether the search ended by itself, not at a limit.
func (g *Graph) Complete() bool { return g.complete }

// Bytes returns a state as the system encoded it. The caller must not change it.
func (g *Graph) Bytes(s State) []byte { return g.states.get(s) }

// Edges returns the moves out of a state.
func (g *Graph) Edges(s State) []Edge {
	n := &g.nodes[s]
	return g.edges[n.chunk][n.first:n.last]
}

// addEdge appends a move to the state that is being expanded. If the chunk is full, the state's moves go to a new one.
func (g *Graph) addEdge(from State, e Edge) {
	const firstChunk, largestChunk = 16, 1 << 15
	n := &g.nodes[from]
	if chunk := g.edges[n.chunk]; len(chunk) == cap(chunk) {
		size := max(firstChunk, min(2*len(chunk), largestChunk), 2*int(n.last-n.first))
		g.edges = append(g.edges, append(make([]Edge, 0, size), chunk[n.first:]...))
		n.chunk, n.first, n.last = n.chunk+1, 0, n.last-n.first
	}
	g.edges[n.chunk] = append(g.edges[n.chunk], e)
	n.last++
}

// Finished reports whether the state is an end of the run.
func (g *Graph) Finished(s State) bool { return g.nodes[s].marks&finished != 0 }

// Doomed tells, for each state, whether no progress leads from it to an end. States that were
// not explored get the benefit of the doubt, so the answer is certain in a partial graph too.
func (g *Graph) Doomed() []bool {
	distance := g.reaching(0, func(s State) bool {
		m := g.nodes[s].marks
		return m&(finished|abandoned) != 0 || m&expanded == 0 || m&partial != 0 && !g.complete
	})
	doomed := make([]bool, g.Len())
	for s, d := range distance {
		doomed[s] = d < 0
	}
	return doomed
}

// reaching returns the least number of progress moves from each state to a target, or -1. It avoids moves of some kinds.
func (g *Graph) reaching(avoid Kind, target func(State) bool) []int32 {
	distance := make([]int32, g.Len())
	queue := make([]State, 0, g.Len())
	for s := range State(g.Len()) {
		if target(s) {
			queue = append(queue, s)
		} else {
			distance[s] = -1
		}
	}
	if len(queue) == g.Len() {
		return distance
	}
	starts, sources := g.reversed(avoid)
	for i := 0; i < len(queue); i++ {
		to := queue[i]
		for _, from := range sources[starts[to]:starts[to+1]] {
			if distance[from] < 0 {
				distance[from] = distance[to] + 1
				queue = append(queue, from)
			}
		}
	}
	return distance
}

// reversed lists the sources of the progress moves into state s at sources[starts[s]:starts[s+1]].
func (g *Graph) reversed(avoid Kind) (starts []int32, sources []State) {
	starts = make([]int32, g.Len()+2)
	for s := range State(g.Len()) {
		for _, e := range g.Edges(s) {
			if e.advances(avoid) {
				starts[e.To+2]++
			}
		}
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	sources = make([]State, starts[len(starts)-1])
	for s := range State(g.Len()) {
		for _, e := range g.Edges(s) {
			if e.advances(avoid) {
				sources[starts[e.To+1]] = s
				starts[e.To+1]++
			}
		}
	}
	return starts, sources
}
