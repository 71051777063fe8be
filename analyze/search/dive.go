package search

// diveAfter is the number of states from which a search also dives. Below it, breadth alone gives shorter witnesses and more causes.
const diveAfter = 10_000

// dive follows single runs to their ends, for so many moves in all. It finds a dead end that lies behind
// more breadth than the limit allows. No work is wasted, as a complete search visits the same states.
// Each step takes the certain progress that has been taken least often, so the runs differ.
func (x *explorer) dive(moves int) {
	taken := map[int32]int{}
	for at := State(0); moves > 0 && !x.exhausted(); moves-- {
		x.visit(at)
		var best *Edge
		for i, e := range x.Edges(at) {
			if e.Kind&Progress != 0 && Certain(e) && (best == nil || taken[e.Move] < taken[best.Move]) {
				best = &x.Edges(at)[i]
			}
		}
		if at = 0; best != nil {
			at = best.To
			taken[best.Move]++
		}
	}
}
