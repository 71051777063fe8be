package bpmn

import (
	"caselint/model"
	"caselint/runtime/bpmn/net"
)

// occurrence is what comes with the end of an activity or the firing of an event.
type occurrence struct {
	cause   string
	result  any            // for output mappings to read; nil if there is none
	failure map[string]any // the error, if one is being handled
	wrote   map[string]any // the variables that the log's event set, for the trace
}

func (m *Machine) startActivity(n *net.Node, scope ref) {
	if n.Skip != nil && m.test(n.Skip, n, scope, nil, "400301") {
		m.setState(n, model.Skipped)
		m.note(model.TraceEntry{Kind: model.TraceTaskSkipped, Rule: n.Skip.Text, Values: m.valuesOf(scope, n.Skip)}, n)
		m.moveOn(n, scope)
		return
	}
	switch {
	case m.calm && m.probe.has(n.Place, Folded):
		m.cover(n.Goal)
		m.tellCompleted(n)
		m.leave(n, scope)
	case n.Loop != nil && (n.Loop.MultiInstance || n.Guard != nil):
		m.startLoop(n, scope)
	default:
		m.begin(m.addActivity(n, run{parent: scope}))
	}
}

func (m *Machine) addActivity(n *net.Node, r run) ref {
	switch {
	case n.Role == net.Listen:
		r.phase = listening
	case n.Role == net.Scope:
		r.phase = enclosing
	case n.Role == net.Call && !m.hold:
		r.phase = calling
	}
	return m.add(n.Place, r)
}

// begin sets a new run of an activity going.
func (m *Machine) begin(id ref) {
	n := m.node(id)
	m.cover(n.Goal)
	m.setState(n, model.Running)
	var inputs map[string]any
	if n.Maestro != nil && !m.hold {
		inputs = m.inputs(n, id)
	}
	if m.tracing {
		m.note(model.TraceEntry{Kind: model.TraceTaskStarted, Values: inputs}, n)
	}
	if n.Role == net.Scope {
		m.open(id, nil, &occurrence{})
		return
	}
	if !m.arm(id) || m.hold {
		return
	}
	switch {
	case n.Role == net.Call:
		m.call(id, inputs)
	case n.Automatic:
		m.work(id, inputs)
	}
}

// work does an automatic activity (B4).
func (m *Machine) work(id ref, inputs map[string]any) {
	if n := m.node(id); n.InMaestro && n.Script != nil {
		m.runScript(id, inputs)
	} else {
		m.finish(id, &occurrence{})
	}
}

// open starts what is inside a new scope: at the entry if one is given, and otherwise as B1 says.
func (m *Machine) open(id ref, entry *net.Node, o *occurrence) {
	n := m.node(id)
	m.declare(n, id)
	if !m.arm(id) {
		return
	}
	switch {
	case entry != nil && entry.Role == net.Listen:
		m.hear(entry, m.addActivityOrEvent(entry, id), o)
	case entry != nil:
		m.countRun(entry, id)
		m.happen(entry, id, o)
	case len(n.Inside.Starts) > 0:
		m.push(entering, m.pickStart(n).Place, id)
	case n.Body.Sequential && len(n.Inside.Loose) > 0:
		m.startNextAdHoc(id)
	case len(n.Inside.Loose) == 0:
		m.vacated(id)
	default:
		for _, first := range n.Inside.Loose {
			m.push(entering, first.Place, id)
		}
	}
}

// pickStart returns the start event at which a subprocess begins. Where it has several, each is an alternative.
func (m *Machine) pickStart(n *net.Node) *net.Node {
	starts := n.Inside.Starts
	if len(starts) == 1 {
		return starts[0]
	}
	if ways := startFlows(n); len(ways) > 1 {
		return m.pickOne(n, ways).From
	}
	return starts[0]
}

// startFlows returns a flow out of each start event of a scope, by which a choose event can name it.
func startFlows(n *net.Node) (flows []*net.Flow) {
	for _, start := range n.Inside.Starts {
		if len(start.Out) > 0 {
			flows = append(flows, start.Out[0])
		}
	}
	return flows
}

// startNextAdHoc starts the next activity of a sequential ad-hoc subprocess, if it has one (B15).
func (m *Machine) startNextAdHoc(id ref) bool {
	n, r := m.node(id), m.run(id)
	if !n.Body.Sequential || r.flags&(detached|interrupted) != 0 || int(r.total) == len(n.Inside.Loose) {
		return false
	}
	m.push(entering, n.Inside.Loose[r.total].Place, id)
	r.total++
	return true
}

// finish completes a run that holds no token.
func (m *Machine) finish(id ref, o *occurrence) {
	r, n := *m.run(id), m.node(id)
	if n.Parent == nil {
		m.finishProcess(r, o)
		return
	}
	wrote := m.mapOutputs(n, id, r.parent, o)
	if len(n.Receivers) > 0 || n.Deferred {
		m.tick(n)
		m.run(id).phase = working
		if m.send(n, id); m.run(id) == nil {
			return
		}
	}
	if r.flags&isItem != 0 {
		m.gather(id)
	}
	m.remember(r, n)
	m.remove(id)
	m.setState(n, model.Completed)
	if m.tracing {
		m.note(model.TraceEntry{Kind: model.TraceTaskCompleted, Event: o.cause, Values: wrote}, n)
	}
	if r.flags&isItem != 0 {
		m.itemDone(r.parent)
	} else {
		m.moveOn(n, r.parent)
	}
}

// moveOn passes on the token of an activity that is over.
func (m *Machine) moveOn(n *net.Node, scope ref) {
	switch around := m.node(scope); {
	case around != n.Parent || n.IsHandler(): // it ran as a handler
		m.vacated(scope)
	case around.Inside.Finish == nil || !m.test(around.Inside.Finish, around, scope, nil, "400301"):
		m.leave(n, scope)
	case around.Body.KeepsRemaining:
		m.run(scope).flags |= detached
		m.vacated(scope)
	default:
		m.terminate(scope)
	}
}
