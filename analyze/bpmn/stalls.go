package bpmn

import (
	"maps"
	"slices"

	"caselint/analyze"
	"caselint/analyze/search"
	"caselint/model"
	"caselint/runtime/bpmn"
	"caselint/runtime/bpmn/net"
)

// StallKind is a way not to finish.
type StallKind uint8

// The kinds of stall.
const (
	AtJoin     StallKind = iota // Node waits for tokens that cannot come
	ForMessage                  // Node waits for a message or signal that cannot come
	InLoop                      // Node heads a loop that cannot be left, or is an activity that repeats for ever
	InCall                      // Node calls a process that always calls itself again
	ByFault                     // see Fault
)

// Stall is one cause of runs that cannot finish.
type Stall struct {
	Kind StallKind
	Node *net.Node
	// Filled lists the incoming flows of a join that do have a token.
	Filled []*net.Flow
	// Fork, if set, is the split that keeps a loop going by always sending a token round again.
	Fork  *net.Node
	Fault *bpmn.Fault
	// Reason is the message of the fault, with the values of the witness.
	Reason  string
	Witness *analyze.Witness
	// Behind lists the other nodes in which tokens are stuck because of it.
	Behind []*net.Node
}

// The work of finding causes is bounded, as a model can have a great many dead ends that differ in nothing that matters.
const (
	mostTraps      = 2000
	mostTrapStates = 500
	mostAttempts   = 3 // at a witness, for one cause
)

// Stalls returns the causes of runs that cannot finish, each with a witness that has replayed.
func (s *Space) Stalls() []*Stall { return s.stalls() }

func (s *Space) findStalls() []*Stall {
	stalls := s.stallsInTraps()
	if len(stalls) == 0 && (!s.Complete() || slices.ContainsFunc(s.system.faults, isBound)) {
		stalls = s.endlessLoops()
	}
	return append(stalls, s.bottomlessCalls()...)
}

func (s *Space) stallsInTraps() (stalls []*Stall) {
	doomed := s.doomed()
	if !slices.Contains(doomed, true) {
		return nil
	}
	type cause struct {
		kind    StallKind
		node    *net.Node
		formula *net.Formula
	}
	attempts, b := map[cause]int{}, &blamer{Space: s, reach: map[*net.Node][]bool{}}
	for _, trap := range s.traps() {
		var witness *analyze.Witness
		for _, stall := range b.blame(trap) {
			key := cause{kind: stall.Kind, node: stall.Node}
			if stall.Fault != nil {
				key.formula = stall.Fault.Formula
			}
			if attempts[key]++; attempts[key] > mostAttempts {
				continue
			}
			if witness == nil {
				witness = s.witnessOf(trap, stall)
			}
			if stall.Witness = witness; witness != nil {
				attempts[key], stalls = mostAttempts, append(stalls, stall)
			}
		}
	}
	s.dropNeedlessDoubt(stalls)
	return stalls
}

// traps returns the dead ends and closed loops, nearest first among those that need no doubt and among the others.
// The first state of each is the one by which it is best entered.
func (s *Space) traps() (traps [][]search.State) {
	doomed := s.doomed()
	all := s.graph.Traps(func(state search.State) bool { return doomed[state] })
	trapOf := map[search.State]int{}
	for i, trap := range all {
		for _, state := range trap {
			trapOf[state] = i
		}
	}
	for _, paths := range s.paths() {
		for _, state := range paths.Order {
			if i, ok := trapOf[state]; ok && all[i] != nil && len(traps) < mostTraps {
				at := slices.Index(all[i], state)
				all[i][0], all[i][at] = state, all[i][0]
				traps, all[i] = append(traps, all[i]), nil
			}
		}
	}
	return traps
}

// witnessOf returns a run into a trap, and once round it.
func (s *Space) witnessOf(trap []search.State, stall *Stall) *analyze.Witness {
	path := s.pathTo(trap[0])
	at := trap[0]
	for seen := map[search.State]bool{}; stall.Kind == InLoop && !seen[at]; {
		edges := s.graph.Edges(at)
		next := slices.IndexFunc(edges, func(e search.Edge) bool { return e.Kind&search.Progress != 0 && search.Certain(e) })
		if next < 0 {
			break
		}
		seen[at], path, at = true, append(path, edges[next]), edges[next].To
	}
	rest, _ := s.toRest().From(at)
	r := s.record(append(path, rest...))
	if r.fault != nil {
		stall.Reason = r.fault.Message
	}
	witness := r.witness()
	if witness != nil && stall.Kind == InLoop && witness.Scenario.Expect.Status == model.StatusOpen {
		witness.Story = append(witness.Story, goesRoundAgain(stall.Node))
	}
	return witness
}

// dropNeedlessDoubt clears what witnesses assume if a run is lost before any assumption is made: then it is stuck whichever way those turn out.
func (s *Space) dropNeedlessDoubt(stalls []*Stall) {
	doomed := s.doomed()
	if slices.ContainsFunc(stalls, func(stall *Stall) bool { return len(stall.Witness.Assumes) == 0 }) ||
		!slices.ContainsFunc(s.paths()[0].Order, func(state search.State) bool { return doomed[state] }) {
		return
	}
	if at := slices.IndexFunc(stalls, func(stall *Stall) bool { return stall.Kind != ByFault }); at >= 0 {
		stalls[at].Witness.Assumes = nil
	}
}

// blamer finds the causes of traps.
type blamer struct {
	*Space
	reach      map[*net.Node][]bool // by place, what a token that left the node could get to
	flowOfGoal []*net.Flow
}

func (b *blamer) blame(trap []search.State) []*Stall {
	if fault := b.system.faultOf(b.graph.Bytes(trap[0])); fault != nil {
		return []*Stall{{Kind: ByFault, Node: fault.Node, Fault: fault}}
	}
	trap = trap[:min(len(trap), mostTrapStates)]
	if loops := b.closedLoops(trap); len(loops) > 0 {
		return loops
	}
	waits := b.waits(trap)
	var causes []*Stall
	for _, w := range waits {
		// Of waits that hold each other up, the first stands for all.
		if !slices.ContainsFunc(waits, func(v *Stall) bool {
			return v != w && b.holdsUp(v, w) && (!b.holdsUp(w, v) || v.Node.Place < w.Node.Place)
		}) {
			causes = append(causes, w)
		}
	}
	for _, cause := range causes {
		for _, w := range waits {
			if w != cause && b.holdsUp(cause, w) {
				cause.Behind = append(cause.Behind, w.Node)
			}
		}
	}
	if len(waits) == 0 { // processes that start each other without end
		b.system.load(b.graph.Bytes(trap[0]))
		for _, t := range b.system.loadedTokens() {
			if n := b.system.nodeAt(t.Place); n.Parent == nil {
				return []*Stall{{Kind: InLoop, Node: n}}
			}
		}
	}
	return causes
}

// waits returns the joins and catches in which a token stays throughout a trap.
func (b *blamer) waits(trap []search.State) (waits []*Stall) {
	var always map[int32]bool
	for _, state := range trap {
		b.system.load(b.graph.Bytes(state))
		now := map[int32]bool{}
		for _, t := range b.system.loadedTokens() {
			if !t.IsMark && !t.Holds && (always == nil || always[t.Place]) {
				now[t.Place] = true
			}
		}
		always = now
	}
	for _, place := range slices.Sorted(maps.Keys(always)) {
		n := b.system.nodeAt(place)
		at := slices.IndexFunc(waits, func(w *Stall) bool { return w.Node == n })
		switch {
		case at < 0 && (n.Role == net.Join || n.StartQuantity > 1):
			at, waits = len(waits), append(waits, &Stall{Kind: AtJoin, Node: n})
		case at < 0 && n.Role == net.Listen && !slices.ContainsFunc(n.Awaits, func(e *net.Node) bool { return !e.Fed && e.Timer == nil }):
			waits = append(waits, &Stall{Kind: ForMessage, Node: n})
		}
		if f := b.Net().FlowAt(place); f != nil {
			waits[at].Filled = append(waits[at].Filled, f)
		}
	}
	return waits
}

// holdsUp reports whether the token of one wait, if it moved on, could bring what another lacks.
func (b *blamer) holdsUp(v, w *Stall) bool {
	reached := b.reach[v.Node]
	if reached == nil {
		reached = Downstream(b.Net(), v.Node)
		b.reach[v.Node] = reached
	}
	if w.Kind == AtJoin {
		return slices.ContainsFunc(w.Node.In, func(f *net.Flow) bool {
			return f.From != nil && reached[f.From.Place] && !slices.Contains(w.Filled, f)
		})
	}
	return slices.ContainsFunc(w.Node.Awaits, func(event *net.Node) bool {
		return slices.ContainsFunc(event.Senders, func(sender *net.Node) bool { return reached[sender.Place] })
	})
}

// Downstream marks, by place, some nodes and all that could run because a token went on from them.
func Downstream(n *net.Net, from ...*net.Node) []bool {
	reached, left := make([]bool, len(n.Nodes)), make([]bool, len(n.Nodes))
	for stack := slices.Clone(from); len(stack) > 0; {
		node := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; reached[node.Place] {
			continue
		}
		reached[node.Place] = true
		stack = append(slices.AppendSeq(stack, node.Next), node.Receivers...)
		if node.Inside != nil {
			stack = append(stack, node.Inside.Nodes...)
		}
		if node.Compensation != nil {
			stack = append(stack, node.Compensation)
		}
		// What follows the scopes around it comes after it too, though what else is in them does not.
		for scope := node.Parent; scope != nil && !left[scope.Place]; scope = scope.Parent {
			left[scope.Place], stack = true, slices.AppendSeq(stack, scope.Next)
		}
	}
	for place := range left {
		reached[place] = reached[place] || left[place]
	}
	return reached
}

// closedLoops returns the loops that tokens go round in a trap and never leave.
func (b *blamer) closedLoops(trap []search.State) (stalls []*Stall) {
	taken, movers := b.replayTrap(trap)
	heads := map[int32]*net.Node{} // by rank
	for f := range taken {
		if f.To != nil && f.From.Cyclic && f.To.Rank == f.From.Rank {
			heads[f.From.Rank] = nil
		}
	}
	for f := range taken {
		if host := f.From.Host; !Forks(f.From) && (f.To == nil || f.To.Rank != f.From.Rank) {
			if delete(heads, f.From.Rank); host != nil && f.From.Interrupts() && host.Rank != f.From.Rank {
				delete(heads, host.Rank)
			}
		}
	}
	var loops []*net.Node
	for _, f := range b.Net().Flows {
		if head, closed := heads[rankOf(f)]; f.Back && closed && head == nil {
			heads[f.To.Rank], loops = f.To, append(loops, f.To)
		}
	}
	for _, mover := range movers {
		for n := mover; n != nil; n = n.Parent {
			repeats := n.Loop != nil && !n.Loop.MultiInstance && n.Guard != nil && n.Loop.Maximum == nil
			if repeats && !slices.Contains(loops, n) && !slices.ContainsFunc(n.Out, func(f *net.Flow) bool { return taken[f] }) {
				loops = append(loops, n)
			}
		}
	}
	for _, head := range loops {
		stalls = append(stalls, &Stall{Kind: InLoop, Node: head})
	}
	return stalls
}

func rankOf(f *net.Flow) int32 {
	if f.To == nil {
		return net.None
	}
	return f.To.Rank
}

// replayTrap makes the progress moves of a trap again, and returns the flows that they take and the nodes that they are about.
func (b *blamer) replayTrap(trap []search.State) (taken map[*net.Flow]bool, movers []*net.Node) {
	taken = map[*net.Flow]bool{}
	for _, state := range trap {
		for _, e := range b.graph.Edges(state) {
			if e.Kind&search.Progress == 0 {
				continue
			}
			b.system.load(b.graph.Bytes(state))
			move := b.system.moveOf(e)
			if move.Node != nil && !Spawns(move.Node) {
				movers = append(movers, move.Node)
			}
			for _, goal := range b.system.do(move).Covered {
				if f := b.flowOf(goal); f != nil {
					taken[f] = true
				}
			}
		}
	}
	return taken, movers
}

func (b *blamer) flowOf(goal int32) *net.Flow {
	if b.flowOfGoal == nil {
		b.flowOfGoal = make([]*net.Flow, b.Net().Goals)
		for _, f := range b.Net().Flows {
			if f.Goal != net.None {
				b.flowOfGoal[f.Goal] = f
			}
		}
	}
	return b.flowOfGoal[goal]
}
