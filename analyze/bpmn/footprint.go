package bpmn

import (
	"slices"

	"caselint/model"
	"caselint/runtime/bpmn"
	"caselint/runtime/bpmn/net"
)

// footprint is what a part of a step can touch beside its own token. Variables, messages and the like
// are bits, which several may share: a clash that is not real costs only states.
type footprint struct {
	reads, writes uint64
	marks         marks
}

type marks uint8

const (
	lasting marks = 1 << iota // it does something that outlives the cancelling of its scope
	cancels                   // it can remove other tokens
	loud                      // the order of the tokens in its step can matter
	drains                    // its token can come to rest at a join, or be used up
	loops                     // it can go round a loop
	racy                      // it can use up a token that another might have collided with, or silence an event that another can enable
	visible                   // it changes what a property reads, or what cannot be foreseen
	chooses                   // it makes a free choice
)

// The bits that stand for no variable or message.
const (
	compensationBit = 1 << iota
	orJoinBit
	sharedBits = 62
)

func bit(number int32) uint64 { return 4 << (number % sharedBits) }

func (f *footprint) add(other footprint) {
	f.reads, f.writes, f.marks = f.reads|other.reads, f.writes|other.writes, f.marks|other.marks
}

// clashes reports whether the order of two things can matter.
func (f footprint) clashes(other footprint) bool {
	return f.writes&(other.reads|other.writes) != 0 || f.reads&other.writes != 0 ||
		f.marks&lasting != 0 && other.marks&cancels != 0 || f.marks&cancels != 0 && other.marks&lasting != 0
}

// footprints holds, for each node, what follows at once when a token enters it and when one leaves it.
type footprints struct {
	*shape
	nodes   []nodePrints
	written uint64 // by anything
	watched map[*net.Variable]bool
	pass    uint8
	// tangled and changed tell whether a pass met a cycle, and whether it learnt anything.
	tangled, changed bool
}

type nodePrints struct {
	own         footprint // of the node alone
	enter, exit closure
	// exposed means that something listens on a scope around it, and anarchic that its own scope has a join whose timing can matter.
	exposed, anarchic bool
}

func newFootprints(s *shape, watched map[*net.Variable]bool, fold bool) *footprints {
	p := &footprints{shape: s, nodes: make([]nodePrints, len(s.Nodes)), watched: watched}
	for _, n := range s.Nodes {
		if isOrJoin(n) && (s.of(n).wild || n.Kind == model.ComplexGateway) {
			p.nodes[n.Parent.Place].anarchic = true
		}
	}
	for _, n := range s.Nodes {
		p.nodes[n.Place].own = p.own(n)
		p.written |= p.nodes[n.Place].own.writes
	}
	for p.tangled, p.changed = true, true; p.tangled && p.changed; {
		p.pass, p.tangled, p.changed = p.pass%2+1, false, false
		for _, n := range slices.Backward(s.Nodes) {
			p.entering(n)
			p.leaving(n)
		}
	}
	for _, n := range s.Nodes {
		if p.nodes[n.Place].exposed = exposed(n); fold && p.foldable(n) {
			s.traits[n.Place] |= bpmn.Folded
		}
	}
	return p
}

func (p *footprints) reading(formulas ...*net.Formula) (bits uint64) {
	for _, f := range formulas {
		if f == nil || f.Blind {
			continue
		}
		for _, id := range f.Names {
			if v := p.Variable(id); v != nil {
				bits |= bit(v.Index)
			}
		}
	}
	return bits
}

// own returns what a node touches at any time.
func (p *footprints) own(n *net.Node) footprint {
	f := p.arming(n)
	write := func(variables ...*net.Variable) {
		for _, v := range variables {
			if v == nil {
				continue
			}
			if f.writes, f.marks = f.writes|bit(v.Index), f.marks|lasting; p.watched[v] {
				f.marks |= visible
			}
		}
	}
	if len(p.Variables) > 0 {
		for formula := range n.Deciders {
			f.reads |= p.reading(formula)
		}
		for _, o := range n.Outputs {
			if v := p.Variable(o.Target); v != nil {
				f.reads |= p.reading(p.Source(o))
				write(v)
			}
		}
		for id := range n.ErrorInputs {
			write(p.Variable(id))
		}
		write(n.Reopens...)
	}
	for _, flow := range n.Out {
		if write(flow.Reopens...); flow.Back {
			f.marks |= loops
		}
	}
	for _, to := range n.Receivers {
		f.add(footprint{writes: bit(to.Place), marks: lasting | loud})
	}
	if n.Remembered {
		f.add(footprint{writes: compensationBit, marks: lasting | loud})
	}
	if n.Role == net.Throw && (n.Event(model.CompensateEvent) != nil || n.Event(model.CancelEvent) != nil) || n.ForCompensation || n.Parent != nil && n.Parent.Compensation == n {
		f.add(footprint{reads: ^uint64(0), writes: ^uint64(0), marks: lasting | loud | visible})
	}
	if n.Parent != nil && cancelsOthers(n) {
		f.marks |= cancels | loud
	}
	return f
}

// arming returns what a node touches as a token enters it.
func (p *footprints) arming(n *net.Node) footprint {
	f := footprint{reads: p.reading(n.Skip)}
	for _, event := range listenersOf(n) {
		if len(event.Senders) > 0 {
			f.add(footprint{writes: bit(event.Place), marks: lasting | loud})
		}
		if event.Timer != nil && followsReminder(n, event.Timer) {
			f.marks |= racy
		}
	}
	if n.Parent != nil && p.nodes[n.Parent.Place].anarchic {
		f.add(footprint{writes: orJoinBit, marks: loud})
	}
	if p.has(n.Place, bpmn.Watched) {
		f.marks |= visible
	}
	return f
}

// foldable reports whether nothing but its own token can tell when a task completes, so that it may as well do so at once.
func (p *footprints) foldable(n *net.Node) bool {
	// A call stays, so that the witness of a recursion can stop in it.
	if n.Role != net.Work || n.Skip != nil || len(n.Edge) > 0 || p.traits[n.Place] != 0 || n.CompletionQuantity > 1 {
		return false
	}
	f := p.leaving(n)
	if f.marks&chooses != 0 && p.isConcurrent(n) { // in one step, the choices of all branches would multiply
		return false
	}
	if f.reads|f.writes != 0 || f.marks&^(drains|chooses) != 0 || f.marks&drains != 0 && p.nodes[n.Place].exposed {
		return false
	}
	return !p.HasErrorHandlers || len(n.Failures(nil)) == 0
}
