package search_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"caselint/analyze/search"
)

// toy is a system given by its moves. A state is one byte.
type toy struct {
	moves    [][]search.Edge // To is the byte of the next state
	finished []bool
	// lazy marks states that report only their first move unless they are asked for all.
	lazy []bool
}

func (t *toy) Expand(state []byte, full bool, out *search.Successors) {
	moves := t.moves[state[0]]
	if t.finished[state[0]] {
		out.Finished()
	}
	if t.lazy != nil && t.lazy[state[0]] && !full {
		moves = moves[:1]
		out.Partial()
	}
	for _, e := range moves {
		out.Add([]byte{byte(e.To)}, 0, e.Kind)
	}
}

// reaches is the plain definition that the search is held to.
func (t *toy) reaches(from search.State) []bool {
	seen := make([]bool, len(t.moves))
	var visit func(search.State)
	visit = func(s search.State) {
		if !seen[s] {
			seen[s] = true
			for _, e := range t.moves[s] {
				if e.Kind&search.Progress != 0 {
					visit(e.To)
				}
			}
		}
	}
	visit(from)
	return seen
}

func TestDoomAndTrapsMeetTheirDefinitions(t *testing.T) {
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 0))
		size := 1 + random.IntN(12)
		system := &toy{moves: make([][]search.Edge, size), finished: make([]bool, size)}
		for s := range size {
			system.finished[s] = random.IntN(8) == 0
			for range random.IntN(4) {
				system.moves[s] = append(system.moves[s], search.Edge{To: search.State(random.IntN(size)), Kind: search.Kind(random.IntN(4))})
			}
		}
		g := search.Explore(system, []byte{0}, search.Limits{MaxStates: 100})
		doomed := g.Doomed()
		trapped := slices.Concat(g.Traps(func(s search.State) bool { return doomed[s] })...)
		routes := g.RoutesTo(g.Finished)
		for s := range search.State(g.Len()) {
			self := search.State(g.Bytes(s)[0])
			canFinish, comesBack := false, true
			for other, reached := range system.reaches(self) {
				canFinish = canFinish || reached && system.finished[other]
				comesBack = comesBack && (!reached || system.reaches(search.State(other))[self])
			}
			route, hasRoute := routes.From(s)
			if doomed[s] == canFinish || hasRoute != canFinish || slices.Contains(trapped, s) != (!canFinish && comesBack) || len(route) > 0 && !g.Finished(route[len(route)-1].To) {
				t.Fatalf("seed %d, state %d: doomed %t, trapped %t, route %v", seed, self, doomed[s], slices.Contains(trapped, s), route)
			}
		}
	}
}

func TestALoopOfPartialStatesIsExpandedFully(t *testing.T) {
	step := func(to search.State) search.Edge { return search.Edge{To: to, Kind: search.Progress} }
	system := &toy{moves: [][]search.Edge{{step(1), step(2)}, {step(0), step(2)}, nil}, finished: []bool{false, false, true}, lazy: []bool{true, true, false}}
	if g := search.Explore(system, []byte{0}, search.Limits{MaxStates: 100}); g.Len() != 3 || slices.Contains(g.Doomed(), true) {
		t.Errorf("the way out of the loop was ignored: %d states, doomed %v", g.Len(), g.Doomed())
	}
}

func TestALimitLeavesUnseenStatesTheBenefitOfTheDoubt(t *testing.T) {
	system := &toy{moves: make([][]search.Edge, 200), finished: make([]bool, 200)}
	for s := range 199 {
		system.moves[s] = []search.Edge{{To: search.State(s + 1), Kind: search.Progress}}
	}
	if g := search.Explore(system, []byte{0}, search.Limits{MaxStates: 50}); g.Complete() || slices.Contains(g.Doomed(), true) {
		t.Errorf("complete is %t and doomed is %v", g.Complete(), g.Doomed())
	}
	cancel := make(chan struct{})
	close(cancel)
	if search.Explore(system, []byte{0}, search.Limits{MaxStates: 500, Cancel: cancel}).Complete() {
		t.Error("a cancelled search is complete")
	}
}

// switches is a system of 30 switches that can be set in any order. Once all are set it is stuck.
type switches struct{}

func (switches) Expand(state []byte, _ bool, out *search.Successors) {
	for i := range state {
		if state[i] == 0 {
			next := slices.Clone(state)
			next[i] = 1
			out.Add(next, int32(i), search.Progress)
		}
	}
}

func TestADeadEndBehindTooMuchBreadthIsFound(t *testing.T) {
	g := search.Explore(switches{}, make([]byte, 30), search.Limits{MaxStates: 100_000, EnoughStates: 2_500})
	if !g.CertainlyDoomed() || g.Len() > 30_000 {
		t.Errorf("doomed: %t, after %d states", g.CertainlyDoomed(), g.Len())
	}
}
