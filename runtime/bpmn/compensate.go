package bpmn

import (
	"slices"

	"caselint/model"
	"caselint/runtime/bpmn/net"
)

// remember keeps a completed activity, and what completed inside it, for compensation (B33).
func (m *Machine) remember(r run, n *net.Node) {
	if !n.Remembered && (r.phase != enclosing || len(m.done) == 0) {
		return
	}
	scope := r.parent
	if r.flags&isItem != 0 {
		scope = m.run(scope).parent
	}
	if m.run(scope).phase == compensating {
		return
	}
	for i := range m.done {
		if m.done[i].scope == r.id {
			m.done[i].scope = scope
		}
	}
	if n.Remembered {
		m.done = append(m.done, completion{scope, n.Place})
	}
	m.own(scope)
	if m.probe != nil {
		m.forgetRepeats()
	}
}

// forgetRepeats keeps loops finite for a search: two completions of an activity show all that its handler can do.
func (m *Machine) forgetRepeats() {
	for i := len(m.done) - 1; i > 1; i-- {
		if first := slices.Index(m.done[:i], m.done[i]); first >= 0 && slices.Contains(m.done[first+1:i], m.done[i]) {
			m.done = slices.Delete(m.done, i, i+1)
		}
	}
}

// compensate starts the compensation that a throw event asks for.
func (m *Machine) compensate(id ref) {
	n, r := m.node(id), m.run(id)
	r.phase = compensating
	if n.Event(model.CompensateEvent).NoWait {
		r.flags |= detached
		m.leave(n, r.parent)
	}
	m.compensateNext(id)
}

// cancelTransaction stops the transaction around a cancel end event, and starts to compensate it (B34).
func (m *Machine) cancelTransaction(id ref) {
	n, scope := m.node(id), m.run(id).parent
	for up := scope; up != 0 && m.node(up).Parent != nil; up = m.run(up).parent {
		if m.node(up).Kind == model.Transaction && m.run(up).phase == enclosing {
			scope = up
			break
		}
	}
	m.interrupt(scope)
	m.compensateNext(m.add(n.Place, run{parent: scope, phase: compensating}))
}

// compensateNext runs the handler of the latest completion that a throw covers, or ends the throw if there is none.
func (m *Machine) compensateNext(id ref) {
	n, r := m.node(id), *m.run(id)
	m.tick(n)
	for i, c := range slices.Backward(m.done) {
		activity := m.net.Nodes[c.place]
		if !m.inside(id, c.scope) || !m.covers(r, activity) {
			continue
		}
		m.done = slices.Delete(m.done, i, i+1)
		if handler := activity.Compensation; handler.IsHandler() {
			start := slices.IndexFunc(handler.Inside.Starts, func(s *net.Node) bool { return s.Event(model.CompensateEvent) != nil })
			m.startHandler(handler.Inside.Starts[start], id, &occurrence{})
		} else {
			m.push(entering, handler.Place, id)
		}
		return
	}
	m.remove(id)
	switch {
	case r.flags&detached != 0:
		m.vacated(r.parent)
	case n.Event(model.CancelEvent) == nil:
		m.leave(n, r.parent)
	default:
		m.leaveCancelled(r.parent)
	}
}

// covers reports whether a throw compensates an activity itself. What lies in an activity that has a handler is that handler's affair.
func (m *Machine) covers(throw run, activity *net.Node) bool {
	n := m.node(throw.id)
	base := n.Parent
	if n.Event(model.CancelEvent) != nil {
		base = m.node(throw.parent)
	} else if base.IsHandler() {
		base = base.Parent
	}
	named := true
	var only *model.FlowNode
	if e := n.Event(model.CompensateEvent); e != nil && e.Activity != nil {
		only, named = e.Activity, activity.FlowNode == e.Activity
	}
	for around := activity.Parent; around != base; around = around.Parent {
		if around == nil || around.Compensation != nil && !named || around.Compensation != nil && only == nil {
			return false
		}
		named = named || around.FlowNode == only
	}
	return named
}

func (m *Machine) leaveCancelled(scope ref) {
	for id := scope; id != 0 && id.place() == scope.place(); id = m.run(id).parent {
		if event := net.Match(m.armed(m.run(id))[1], model.CancelEvent, ""); event != nil {
			m.fire(listener{id, event}, &occurrence{})
			return
		}
	}
	m.remark(m.node(scope), "it was cancelled and has no cancel boundary event, so it leaves by its normal flows")
	m.vacated(scope)
}
