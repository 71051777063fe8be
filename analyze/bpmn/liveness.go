package bpmn

import (
	"slices"

	"caselint/runtime/bpmn/net"
)

// liveness knows which variables a token can still read before they are next written. The others need not be in the state.
type liveness struct {
	*net.Net
	words int
	// Each of these is a set of variables for each node: those live as a token enters it, and while one is in it.
	entering, within []uint64
	always           varSet
	// acrossLoops means that what a loop may change is not taken for written. That is so within a step,
	// where a value that has been used cannot be replaced.
	acrossLoops bool
}

type varSet []uint64

func (s varSet) has(v *net.Variable) bool { return s[v.Index/64]&(1<<(v.Index%64)) != 0 }
func (s varSet) put(v *net.Variable)      { s[v.Index/64] |= 1 << (v.Index % 64) }
func (s varSet) drop(v *net.Variable)     { s[v.Index/64] &^= 1 << (v.Index % 64) }

func (s varSet) union(other varSet) (grew bool) {
	for i, word := range other {
		grew = grew || word&^s[i] != 0
		s[i] |= word
	}
	return grew
}

func newLiveness(n *net.Net, always map[*net.Variable]bool, acrossLoops bool) *liveness {
	words := (len(n.Variables) + 63) / 64
	l := &liveness{Net: n, words: words, acrossLoops: acrossLoops, always: make(varSet, words),
		entering: make([]uint64, words*len(n.Nodes)), within: make([]uint64, words*len(n.Nodes))}
	for v := range always {
		l.always.put(v)
	}
	order := slices.Clone(n.Nodes)
	slices.SortFunc(order, func(a, b *net.Node) int { return int(b.Rank - a.Rank) })
	scratch := make(varSet, 3*words)
	for grew := true; grew; {
		grew = false
		for _, node := range order {
			clear(scratch)
			grew = l.update(node, scratch[:words], scratch[words:2*words], scratch[2*words:]) || grew
		}
	}
	for _, node := range n.Nodes {
		if node.Remembered {
			l.always.union(l.set(l.entering, node.Compensation))
		}
	}
	return l
}

func (l *liveness) set(sets []uint64, n *net.Node) varSet {
	return sets[int(n.Place)*l.words : int(n.Place+1)*l.words]
}

func (l *liveness) read(set varSet, f *net.Formula) {
	if f == nil {
		return
	}
	for _, id := range f.Names {
		if v := l.Variable(id); v != nil {
			set.put(v)
		}
	}
}

// leaving finds what is live as a token leaves a node.
func (l *liveness) leaving(n *net.Node, live, scratch varSet) {
	for _, f := range n.Out {
		if l.read(live, f.Guard); f.To == nil {
			continue
		}
		copy(scratch, l.set(l.entering, f.To))
		for _, v := range f.Reopens {
			if !l.acrossLoops {
				scratch.drop(v)
			}
		}
		live.union(scratch)
	}
	for _, to := range n.Receivers {
		if to.IsEntry() {
			live.union(l.set(l.within, to))
			live.union(l.set(l.within, to.Parent))
		}
	}
}

func (l *liveness) update(n *net.Node, live, after, scratch varSet) bool {
	l.leaving(n, after, scratch)
	live.union(after)
	for _, o := range n.Outputs {
		if v := l.Variable(o.Target); v != nil && !o.OnError() && n.Role == net.Work && n.Loop == nil {
			live.drop(v)
		}
	}
	for _, o := range n.Outputs {
		if l.Variable(o.Target) != nil {
			l.read(live, l.Source(o))
		}
	}
	for _, list := range [...][]*net.Formula{{n.Guard, n.Enough}, n.Whens, n.Sorts} {
		for _, f := range list {
			l.read(live, f)
		}
	}
	for _, event := range n.Edge {
		live.union(l.set(l.within, event))
	}
	opening := scratch
	if clear(opening); n.Inside != nil {
		l.read(live, n.Inside.Finish)
		for _, start := range n.Inside.Handlers {
			live.union(l.set(l.entering, start.Parent))
		}
		for _, first := range slices.Concat(n.Inside.Starts, n.Inside.Loose) {
			opening.union(l.set(l.entering, first))
		}
		if n.Loop != nil || n.Body.Sequential {
			live.union(opening)
		}
	}
	grew := l.set(l.within, n).union(live)
	if live.union(opening); n.Skip != nil {
		l.read(live, n.Skip)
		live.union(after)
	}
	return l.set(l.entering, n).union(live) || grew
}

// needs reports whether a token at a place, or on its way there, can still read a variable.
func (l *liveness) needs(v *net.Variable, place int32, moving bool) bool {
	if place == net.None {
		return l.always.has(v)
	}
	sets, n := l.within, (*net.Node)(nil)
	if f := l.FlowAt(place); f != nil {
		n, moving = f.To, true
	} else {
		n = l.Nodes[place]
	}
	if n != nil && (moving || n.StartQuantity > 1) {
		sets = l.entering
	}
	return n != nil && l.set(sets, n).has(v)
}
