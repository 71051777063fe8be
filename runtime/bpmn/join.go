package bpmn

import (
	"slices"

	"caselint/model"
	"caselint/runtime/bpmn/net"
)

// join rests a token before a gateway. A parallel one fires at once if it can (B6); the others when the queue is empty (B3).
func (m *Machine) join(f *net.Flow, scope ref) {
	n := f.To
	m.tick(n)
	m.add(f.Place, run{parent: scope, phase: resting})
	if n.Kind != model.ParallelGateway {
		return
	}
	// Tokens tend to arrive in file order or its reverse, so one of the ends is usually the quickest to find empty.
	if m.find(n.In[0].Place, scope, resting) == nil {
		return
	}
	for _, in := range slices.Backward(n.In) {
		if m.find(in.Place, scope, resting) == nil {
			return
		}
	}
	m.consume(n, scope)
	m.act(n, scope)
}

// consume takes one token from each incoming flow that has one.
func (m *Machine) consume(n *net.Node, scope ref) {
	for _, in := range slices.Backward(n.In) {
		if token := m.find(in.Place, scope, resting); token != nil {
			m.remove(token.id)
			if n.Kind == model.ComplexGateway {
				m.mark(in.Place, scope, markAbsorbed)
			}
		}
	}
}

// fireOrJoin moves the first inclusive or complex gateway that can move.
func (m *Machine) fireOrJoin() bool {
	var tried *net.Node
	var triedIn ref
	for _, r := range m.runs[m.position(makeRef(int32(len(m.net.Nodes)), 0)):] {
		n := m.net.FlowAt(r.id.place()).To
		if n.Kind == model.ParallelGateway || n == tried && r.parent == triedIn {
			continue
		}
		tried, triedIn = n, r.parent
		if n.Kind == model.ComplexGateway {
			if m.moveComplex(n, r.parent) {
				return true
			}
		} else if !m.awaitsMore(n, r.parent) {
			m.consume(n, r.parent)
			m.act(n, r.parent)
			return true
		}
	}
	return false
}

// moveComplex fires a complex gateway, absorbs its late tokens, or resets it (B9).
func (m *Machine) moveComplex(n *net.Node, scope ref) bool {
	waiting, hasFired := 0, false
	for _, in := range n.In {
		hasFired = hasFired || m.find(in.Place, scope, markAbsorbed) != nil
		for _, r := range m.at(in.Place) {
			if r.parent == scope && r.phase == resting {
				waiting++
			}
		}
	}
	if !hasFired {
		if !m.activated(n, scope, waiting) {
			return false
		}
		m.consume(n, scope)
		m.act(n, scope)
		return true
	}
	for _, in := range n.In {
		if late := m.find(in.Place, scope, resting); late != nil && m.find(in.Place, scope, markAbsorbed) == nil {
			late.phase = markAbsorbed
			m.vacated(scope)
			return true
		}
	}
	if m.awaitsMore(n, scope) {
		return false
	}
	for _, in := range n.In {
		if used := m.find(in.Place, scope, markAbsorbed); used != nil {
			m.remove(used.id)
		}
	}
	return true
}

// activated tests a complex gateway's condition. If that reads more than the count of tokens and a held run
// cannot know it, or nobody can, the gateway fires once no more can come.
func (m *Machine) activated(n *net.Node, scope ref, waiting int) bool {
	f := n.Guard
	if f == nil {
		return true
	}
	if f.Opaque != "" || f.Prose || m.hold && slices.ContainsFunc(f.Names, func(name string) bool { return name != "activationCount" }) {
		return m.assumed[f.Text] == true || !m.awaitsMore(n, scope)
	}
	return m.evaluateTest(f, n, scope, map[string]any{"activationCount": float64(waiting)}, "400301")
}

// reach is the scratch space of [Machine.reaches].
type reach struct {
	seen  []uint32
	stamp uint32
	stack []*net.Node
}

// awaitsMore reports whether some token of the scope can reach an empty incoming flow of the join, and no filled one (B7).
func (m *Machine) awaitsMore(join *net.Node, scope ref) bool {
	filled := func(f *net.Flow) bool {
		return m.find(f.Place, scope, resting) != nil || m.find(f.Place, scope, markAbsorbed) != nil
	}
	blocks := func(from *net.Node) bool {
		if from == join || from.Rank > join.Rank {
			return false
		}
		reachesEmpty, reachesFilled := false, false
		for f := range m.reaches(from, join) {
			if reachesFilled = filled(f); reachesFilled {
				break
			}
			reachesEmpty = true
		}
		return reachesEmpty && !reachesFilled
	}
	for i := range m.runs {
		if r := &m.runs[i]; r.parent == scope && r.isToken() && blocks(m.nodeAhead(r.id.place())) {
			return true
		}
	}
	return slices.ContainsFunc(m.throws, func(w work) bool { return w.scope == scope && blocks(m.net.Nodes[w.place]) })
}

// nodeAhead returns the node of a place, or the one that its flow leads to.
func (m *Machine) nodeAhead(place int32) *net.Node {
	if f := m.net.FlowAt(place); f != nil {
		return f.To
	}
	return m.net.Nodes[place]
}

// reaches yields the flows into a node that paths from another one end in, without passing through it.
func (m *Machine) reaches(from, to *net.Node) func(func(*net.Flow) bool) {
	return func(yield func(*net.Flow) bool) {
		r := &m.reach
		if r.stamp++; r.seen == nil || r.stamp == 0 {
			r.seen, r.stamp = make([]uint32, len(m.net.Nodes)), 1
		}
		r.seen[to.Place], r.seen[from.Place] = r.stamp, r.stamp
		for r.stack = append(r.stack[:0], from); len(r.stack) > 0; {
			n := r.stack[len(r.stack)-1]
			r.stack = r.stack[:len(r.stack)-1]
			for _, f := range n.Out {
				if f.To == to && !yield(f) {
					return
				}
			}
			for next := range n.Next {
				if r.seen[next.Place] != r.stamp && next.Rank <= to.Rank {
					r.seen[next.Place], r.stack = r.stamp, append(r.stack, next)
				}
			}
		}
	}
}
