package bpmn

import (
	"maps"
	"slices"

	"caselint/analyze/search"
	"caselint/runtime/bpmn/net"
)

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
