package bpmn

import (
	"caselint/model"
	"caselint/runtime/bpmn/net"
)

// maxRuns is how often Maestro lets one element run (B14).
const maxRuns = 100

// take puts a token on a flow.
func (m *Machine) take(f *net.Flow, scope ref) {
	m.cover(f.Goal)
	if m.probe != nil {
		m.reopenAll(f.Reopens, scope)
	}
	m.push(arriving, f.Place, scope)
}

// arrive brings a token to the end of its flow.
func (m *Machine) arrive(f *net.Flow, scope ref) {
	n := f.To
	switch {
	case n == nil:
		m.vacated(scope)
	case n.Role == net.Join:
		m.join(f, scope)
	case n.StartQuantity > 1 && !m.gathered(n, scope):
	default:
		m.enter(n, scope)
	}
}

// gathered adds a token to those before an activity, and takes them all if they are enough to start it (B2).
func (m *Machine) gathered(n *net.Node, scope ref) bool {
	m.tick(n)
	waiting := m.find(n.Place, scope, resting)
	if waiting == nil {
		waiting = m.run(m.add(n.Place, run{parent: scope, phase: resting}))
	}
	if waiting.count++; waiting.count < n.StartQuantity {
		return false
	}
	m.remove(waiting.id)
	return true
}

func (m *Machine) enter(n *net.Node, scope ref) {
	if m.probe != nil && m.probe.has(n.Place, Counted) {
		m.pass(n, scope)
	}
	if n.Deferred && (n.Role == net.Throw || n.Automatic && !m.hold) {
		m.throws = append(m.throws, work{entering, n.Place, scope})
		return
	}
	m.act(n, scope)
}

// act does what a token does in a node.
func (m *Machine) act(n *net.Node, scope ref) {
	m.tick(n)
	m.countRun(n, scope)
	switch {
	case n.Kind.IsActivity():
		m.startActivity(n, scope)
	case n.Role == net.Throw:
		m.throw(n, scope)
	case n.Role == net.Listen:
		m.arm(m.add(n.Place, run{parent: scope, phase: listening}))
	case n.Kind.IsEvent():
		m.happen(n, scope, &occurrence{})
	default:
		m.leave(n, scope)
	}
}

func (m *Machine) countRun(n *net.Node, scope ref) {
	if !n.InMaestro || m.probe != nil {
		return
	}
	for ; scope != 0; scope = m.run(scope).parent {
		if m.run(scope).flags&isItem != 0 && m.node(scope).Loop.MultiInstance {
			return
		}
	}
	if m.history[n.Place].runs == maxRuns {
		m.incident(FaultLimit, n, nil, "400009", "%s would run more than %d times, which Maestro takes for an endless loop", n.Title(), maxRuns)
	}
	m.edit(n).runs++
}

// leave sends tokens down the flows that the node picks. With no flow to leave by, it uses the token up (B1).
func (m *Machine) leave(n *net.Node, scope ref) {
	if len(n.Out) == 0 || n.Kind == model.EndEvent && n.Event(model.LinkEvent) == nil {
		m.vacated(scope)
		return
	}
	flows, chosen := n.Out, false
	if n.Split != net.SplitAll {
		flows, chosen = m.split(n, scope)
	}
	for _, f := range flows {
		m.noteFlow(f, scope, chosen)
		m.take(f, scope)
		for range n.CompletionQuantity - 1 {
			m.tick(n)
			m.take(f, scope)
		}
	}
}

// Chosen is the Action of a flow-taken entry that a choose event settled.
const Chosen = "chosen"

func (m *Machine) noteFlow(f *net.Flow, scope ref, chosen bool) {
	if !m.tracing || f.SequenceFlow == nil {
		return
	}
	entry := model.TraceEntry{Kind: model.TraceFlowTaken, Element: f.ID, Name: f.Label()}
	if f.Guard != nil {
		entry.Rule = f.Guard.Text
	}
	switch {
	case chosen:
		entry.Action = Chosen
	case f.Guard != nil:
		entry.Values = m.valuesOf(scope, f.Guard)
	case f.Fallback && f.From.Split != net.SplitAll:
		entry.Rule, entry.Values = "default", m.valuesRead(f.From, scope)
	}
	m.note(entry, nil)
}

// vacated is called when a token inside a run has gone. If it was the last, the run goes on.
func (m *Machine) vacated(id ref) {
	if id == 0 || m.occupied(id) {
		return
	}
	switch r := m.run(id); {
	case r.phase == compensating:
		m.compensateNext(id)
	case r.phase == enclosing && m.startNextAdHoc(id):
	default:
		m.finish(id, &occurrence{result: m.exports(id)})
	}
}

// throw runs an end event or an intermediate throw event.
func (m *Machine) throw(n *net.Node, scope ref) {
	m.fired(n, "", m.mapOutputs(n, scope, scope, &occurrence{}))
	if len(n.Events) == 0 && len(n.Wires) == 0 {
		m.leave(n, scope)
		return
	}
	// The token stays while others hear of it: they may cancel it (B29), and must not end its scope.
	id := m.add(n.Place, run{parent: scope})
	m.send(n, id)
	for i := range n.Events {
		if e := &n.Events[i]; e.Kind == model.EscalationEvent && m.run(id) != nil {
			m.escalate(id, e.Name)
		}
	}
	switch failure := n.Event(model.ErrorEvent); {
	case m.run(id) == nil:
	case failure != nil:
		m.throwError(id, errorValue(n, failure.Name, nil))
	case n.Event(model.TerminateEvent) != nil:
		m.terminate(scope)
	case n.Event(model.CancelEvent) != nil:
		m.cancelTransaction(id)
	case n.Event(model.CompensateEvent) != nil:
		m.compensate(id)
	default:
		m.remove(id)
		m.leave(n, scope)
	}
}

// terminate ends a scope as if its last token had left (B31).
func (m *Machine) terminate(scope ref) {
	m.clear(scope)
	m.run(scope).flags |= detached
	m.vacated(scope)
}
