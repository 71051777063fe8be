package bpmn

import (
	"slices"

	"caselint/model"
	"caselint/runtime/bpmn/net"
)

// listener is an event that is armed, with the run that it listens for or on.
type listener struct {
	owner ref
	event *net.Node
}

// armed returns the events that a run listens to: its own, its boundary events (B16) and its event subprocesses (B17).
func (m *Machine) armed(r *run) (lists [3][]*net.Node) {
	if !r.isToken() || r.phase == resting || r.phase == broken {
		return lists
	}
	n := m.node(r.id)
	if r.phase == listening {
		lists[0] = n.Awaits
	}
	if r.flags&isItem == 0 {
		lists[1] = n.Edge
	}
	if r.phase == enclosing && r.flags&interrupted == 0 {
		lists[2] = n.Inside.Handlers
	}
	return lists
}

// listeners yields every armed event. The state must not change meanwhile.
func (m *Machine) listeners(yield func(listener) bool) {
	for i := range m.runs {
		for _, events := range m.armed(&m.runs[i]) {
			for _, event := range events {
				if !yield(listener{m.runs[i].id, event}) {
					return
				}
			}
		}
	}
}

func (m *Machine) isArmed(l listener) bool {
	r := m.run(l.owner)
	if r == nil {
		return false
	}
	lists := m.armed(r)
	return slices.ContainsFunc(lists[:], func(events []*net.Node) bool { return slices.Contains(events, l.event) })
}

// arm starts a new run's timers, and fires the events that are due already. It reports whether the run still has its work to do.
func (m *Machine) arm(id ref) bool {
	lists := m.armed(m.run(id))
	if len(lists[0])+len(lists[1])+len(lists[2]) == 0 {
		return true
	}
	if n := m.node(id); n.Kind == model.EventBasedGateway && m.takeWaitingMail(n, id) {
		return false
	}
	// A scope that is not yet going holds no token, and must not be taken for one that has ended.
	holder := ref(0)
	if r := m.run(id); r.phase == enclosing && len(lists[2]) > 0 {
		holder = m.add(id.place(), run{parent: id, phase: resting})
	}
	for _, events := range lists {
		for _, event := range events {
			m.armEvent(listener{id, event})
		}
	}
	if holder != 0 && m.run(holder) != nil {
		m.remove(holder)
	}
	r := m.run(id)
	return r != nil && r.flags&interrupted == 0
}

func (m *Machine) armEvent(l listener) {
	if l.event.Spins && !l.event.Interrupts() {
		m.incident(FaultLimit, l.event, nil, "", "the timer of %s repeats with a period of zero, so it would fire without end", l.event.Title())
	}
	for l.event.Wired && m.isArmed(l) && m.takeMail(l.event) {
		m.notify(l, model.MessageEvent, "", &occurrence{})
	}
	if m.probe != nil || !m.isArmed(l) {
		return
	}
	m.setTimer(l)
	m.takeLetters(l)
	if l.event.Guard != nil && l.event.Kind.IsEvent() && !m.hold {
		m.testConditional(l)
	}
}

// notify tells a listener that something it waits for has happened. A parallel multiple event fires on the last of its definitions (B31).
func (m *Machine) notify(l listener, kind model.EventKind, name string, o *occurrence) {
	const maxDefinitions = 30
	if events := l.event.Events; l.event.ParallelMultiple && len(events) > 1 && len(events) <= maxDefinitions {
		seen := m.mark(l.event.Place, l.owner, markSeen)
		for i, e := range events {
			if e.Kind == kind && (name == "" || e.Name == name) {
				seen.count |= 1 << i
			}
		}
		if seen.count != 1<<len(events)-1 {
			return
		}
		m.remove(seen.id)
	}
	m.fire(l, o)
}

// fire makes an armed event happen.
func (m *Machine) fire(l listener, o *occurrence) {
	event, owner := l.event, *m.run(l.owner)
	m.tick(event)
	switch {
	case event.Host != m.node(l.owner) && !event.StartsHandler():
		m.hear(event, l.owner, o)
		return
	case !event.Interrupts():
		m.countFiring(l)
	case event.Host != nil:
		m.clear(l.owner)
		if o.failure == nil {
			m.ended(owner, model.Cancelled, "")
		}
		m.remove(l.owner)
	default:
		m.interrupt(l.owner)
	}
	if event.Host != nil {
		m.countRun(event, owner.parent)
		m.happen(event, owner.parent, o)
		return
	}
	m.startHandler(event, l.owner, o)
}

// interrupt stops all paths of a scope, and its event subprocesses from starting (B18).
func (m *Machine) interrupt(scope ref) {
	m.clear(scope)
	m.run(scope).flags |= interrupted
	m.timers = slices.DeleteFunc(m.timers, func(t timer) bool { return t.owner == scope && m.net.Nodes[t.place].StartsHandler() })
}

func (m *Machine) startHandler(start *net.Node, parent ref, o *occurrence) {
	handler := start.Parent
	id := m.add(handler.Place, run{parent: parent, phase: enclosing})
	m.setState(handler, model.Running)
	m.note(model.TraceEntry{Kind: model.TraceTaskStarted}, handler)
	m.open(id, start, o)
}

// hear ends the wait of a catch event, a receive task or an event-based gateway (B8).
func (m *Machine) hear(event *net.Node, owner ref, o *occurrence) {
	n, scope := m.node(owner), m.run(owner).parent
	if n.Kind == model.EventBasedGateway {
		m.remove(owner)
		flow := n.Out[slices.IndexFunc(n.Out, func(f *net.Flow) bool { return f.To == event })]
		m.noteFlow(flow, scope, false)
		if event.Role != net.Listen || event.Kind == model.EventBasedGateway {
			m.take(flow, scope)
			return
		}
		m.cover(flow.Goal)
		if m.probe != nil {
			m.reopenAll(flow.Reopens, scope)
		}
		owner = m.addActivityOrEvent(event, scope)
	}
	if event.Kind.IsActivity() {
		m.finish(owner, o)
		return
	}
	m.remove(owner)
	m.happen(event, scope, o)
}

// addActivityOrEvent makes a run for a listener whose event has come before its token.
func (m *Machine) addActivityOrEvent(n *net.Node, scope ref) ref {
	for _, f := range n.In {
		if f.From != nil && f.From.Kind == model.EventBasedGateway && n.Waiter() == f.From {
			m.cover(f.Goal)
		}
	}
	if n.Kind.IsActivity() {
		m.cover(n.Goal)
		m.note(model.TraceEntry{Kind: model.TraceTaskStarted}, n)
	}
	return m.add(n.Place, run{parent: scope, phase: listening})
}

// happen records a catching event, and passes a token on from it.
func (m *Machine) happen(event *net.Node, scope ref, o *occurrence) {
	m.fired(event, o.cause, m.mapOutputs(event, scope, scope, o))
	m.leave(event, scope)
}

// testConditionals fires each conditional event whose condition has become true (B32).
func (m *Machine) testConditionals() {
	for m.changed {
		m.changed = false
		var conditional []listener
		for l := range m.listeners {
			if l.event.Guard != nil && l.event.Kind.IsEvent() {
				conditional = append(conditional, l)
			}
		}
		for _, l := range conditional {
			if m.isArmed(l) {
				m.testConditional(l)
			}
		}
	}
}

// testConditional takes a condition that cannot be evaluated, or not yet, for false.
func (m *Machine) testConditional(l listener) {
	f := l.event.Guard
	holds := m.assumed[f.Text] == true
	if f.Opaque == "" && !holds {
		holds, _ = f.Test(m.argumentsFor(f, l.owner, nil), m.globalsFor(f, l.owner, nil))
	}
	switch held := m.find(l.event.Place, l.owner, markTrue); {
	case holds && held == nil:
		m.mark(l.event.Place, l.owner, markTrue)
		m.notify(l, model.ConditionalEvent, "", &occurrence{cause: "condition " + f.Text})
	case !holds && held != nil:
		m.remove(held.id)
	}
}
