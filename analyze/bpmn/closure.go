package bpmn

import (
	"slices"

	"caselint/model"
	"caselint/runtime/bpmn"
	"caselint/runtime/bpmn/net"
)

type closure struct {
	footprint
	pass uint8
	open bool
}

// memo computes a closure once in each pass. One that is met again while open gives what the last pass found.
func (p *footprints) memo(c *closure, n *net.Node, compute func(*footprints, *net.Node) footprint) footprint {
	if c.pass == p.pass {
		p.tangled = p.tangled || c.open
		return c.footprint
	}
	c.pass, c.open = p.pass, true
	f := compute(p, n)
	c.footprint, c.open, p.changed = f, false, p.changed || f != c.footprint
	return f
}

func (p *footprints) entering(n *net.Node) footprint {
	return p.memo(&p.nodes[n.Place].enter, n, (*footprints).findEntering)
}

func (p *footprints) leaving(n *net.Node) footprint {
	return p.memo(&p.nodes[n.Place].exit, n, (*footprints).findLeaving)
}

func (p *footprints) findEntering(n *net.Node) footprint {
	f := p.arming(n)
	if n.Role == net.Join || n.StartQuantity > 1 {
		f.marks |= drains
	}
	if n.Role == net.Join && slices.ContainsFunc(n.In, func(in *net.Flow) bool { return p.has(in.Place, bpmn.Contested) }) {
		f.marks |= racy
	}
	if !Waits(n) && (n.Role != net.Scope || n.Loop != nil || n.Skip != nil || len(n.Inside.Starts)+len(n.Inside.Loose) == 0) {
		f.add(p.leaving(n))
	}
	for _, event := range listenersOf(n) {
		if event.Wired {
			f.add(p.leaving(event))
		}
	}
	if n.Role == net.Scope {
		f.add(p.opening(n))
		if n.Loop != nil && n.Loop.MultiInstance {
			f.marks |= loud // the order of its items must stay that of a replay
		}
	}
	return f
}

func (p *footprints) opening(scope *net.Node) (f footprint) {
	for _, list := range [...][]*net.Node{scope.Inside.Starts, scope.Inside.Loose} {
		for _, first := range list {
			f.add(p.entering(first))
		}
	}
	return f
}

func (p *footprints) findLeaving(n *net.Node) footprint {
	f := p.nodes[n.Place].own
	if len(n.Out) > 1 && n.Split.IsFree() {
		f.marks |= chooses
	}
	sinks := len(n.Out) == 0 || n.Kind == model.EndEvent || f.marks&cancels != 0 && n.Kind.IsActivity()
	for _, flow := range n.Out {
		if flow.To == nil {
			sinks = true
		} else {
			f.add(p.entering(flow.To))
		}
	}
	if sinks && n.Parent != nil {
		f.add(p.leaving(n.Parent))
		if f.marks |= drains; p.has(n.Parent.Place, bpmn.Contested) {
			f.marks |= racy
		}
	}
	if n.Loop != nil {
		f.marks |= loops | drains
	}
	if n.Role == net.Scope && (n.Loop != nil || n.Body.Sequential) {
		f.add(p.opening(n))
	}
	for _, to := range n.Receivers {
		if f.add(p.leaving(to)); to.IsEntry() {
			f.add(p.arming(to.Parent))
		}
	}
	if raises(n) {
		f.add(p.catching(n))
	}
	return f
}

// catching returns what follows when something that a node throws is caught.
func (p *footprints) catching(n *net.Node) (f footprint) {
	for events := range n.Catchers {
		for _, event := range events {
			if event.Event(model.ErrorEvent) != nil || event.Event(model.EscalationEvent) != nil {
				f.add(p.leaving(event))
			}
		}
	}
	for scope := n; scope != nil; scope = scope.Parent {
		f.add(p.nodes[scope.Place].own)
	}
	return f
}

// ofMove returns all that a move can touch.
func (p *footprints) ofMove(move *bpmn.Move) footprint {
	n := move.Node
	switch move.Kind {
	case bpmn.Fail:
		f := p.catching(n)
		f.marks |= loud
		return f
	case bpmn.Start:
		f := p.entering(n.Process.Node)
		f.add(p.leaving(n))
		return f
	case bpmn.Fire:
		f := p.leaving(n)
		if n.Role != net.Listen && n.Host == nil && n.Kind != model.StartEvent { // what follows an event-based gateway in place of an event
			f.add(p.entering(n))
		}
		if n.StartsHandler() {
			f.add(p.arming(n.Parent))
		}
		return f
	default:
		return p.leaving(n)
	}
}
