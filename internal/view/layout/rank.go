package layout

import (
	"cmp"
	"slices"
)

// Backward reports which edges close a cycle, and so run from right to left.
func Backward(nodes int, edges []Edge) []bool {
	backward, _ := search(nodes, edges)
	return backward
}

// search goes depth first from the sources, along heavy edges first. It returns
// the edges that close a cycle, and the nodes with each before those that lead to it.
func search(nodes int, edges []Edge) (backward []bool, finished []int) {
	out := make([][]int, nodes)
	entered := make([]bool, nodes)
	for i, e := range edges {
		out[e.From] = append(out[e.From], i)
		entered[e.To] = entered[e.To] || e.From != e.To
	}
	backward = make([]bool, len(edges))
	seen, open := make([]bool, nodes), make([]bool, nodes)
	var visit func(int)
	visit = func(n int) {
		seen[n], open[n] = true, true
		slices.SortStableFunc(out[n], func(a, b int) int { return cmp.Compare(edges[b].Weight, edges[a].Weight) })
		for _, i := range out[n] {
			if to := edges[i].To; open[to] {
				backward[i] = to != n
			} else if !seen[to] {
				visit(to)
			}
		}
		open[n] = false
		finished = append(finished, n)
	}
	for _, sourcesOnly := range []bool{true, false} {
		for n := range nodes {
			if !seen[n] && (!sourcesOnly || !entered[n]) {
				visit(n)
			}
		}
	}
	return backward, finished
}

// rank gives each node the first column after all that lead to it, then moves
// a node with more edges out than in up to its successors, which shortens edges.
func rank(nodes int, edges []Edge) []int {
	backward, finished := search(nodes, edges)
	next := make([][]int, nodes)
	incoming := make([]int, nodes)
	for i, e := range edges {
		if backward[i] {
			e.From, e.To = e.To, e.From
		}
		if e.From != e.To {
			next[e.From] = append(next[e.From], e.To)
			incoming[e.To]++
		}
	}
	ranks := make([]int, nodes)
	for _, n := range slices.Backward(finished) {
		for _, to := range next[n] {
			ranks[to] = max(ranks[to], ranks[n]+1)
		}
	}
	for _, n := range finished {
		if len(next[n]) > incoming[n] {
			ranks[n] = ranks[slices.MinFunc(next[n], func(a, b int) int { return ranks[a] - ranks[b] })] - 1
		}
	}
	return ranks
}
