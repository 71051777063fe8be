package bpmn

import (
	"slices"

	"caselint/model"
	"caselint/runtime/bpmn/net"
)

// startProcess begins an instance of the process that an entry belongs to.
func (m *Machine) startProcess(entry *net.Node, o *occurrence) {
	p := entry.Process
	m.tick(entry)
	m.begun = true
	m.note(model.TraceEntry{Kind: model.TraceStarted, Values: o.wrote}, p.Node)
	if m.net.Invalid != nil {
		m.incident(FaultInvalid, m.net.Invalid, nil, "", "%s", m.net.Flaw)
	}
	if len(m.net.Processes) > 1 || m.probe == nil {
		m.mark(p.Place, 0, markStarted)
	}
	if entry == p.Node {
		entry = nil
	}
	m.open(m.add(p.Place, run{phase: enclosing}), entry, &occurrence{cause: o.cause, result: o.result})
}

func (m *Machine) hasStarted(p *net.Process) bool {
	return m.begun && len(m.net.Processes) == 1 || m.find(p.Place, 0, markStarted) != nil
}

// startAll is what a start event that names nothing does: it starts each process that needs
// no trigger, other than those that are called. If there is none, it starts the first that can be.
func (m *Machine) startAll(o *occurrence) {
	m.begun = true
	started := false
	for _, p := range m.net.Processes {
		if entry := p.Entries[0]; !p.Called && !p.Invoked && entry.Role != net.Listen && len(entry.Events) == 0 {
			m.startProcess(entry, o)
			started = true
		}
	}
	if !started && len(m.net.Processes) > 0 {
		first := slices.IndexFunc(m.net.Processes, func(p *net.Process) bool { return !p.Called && !p.Invoked })
		m.startProcess(m.net.Processes[max(0, first)].Entries[0], o)
	}
}

// call starts the process of a call activity (B11).
func (m *Machine) call(id ref, inputs map[string]any) {
	n := m.node(id)
	depth := 0
	for up := id; up != 0; up = m.run(up).parent {
		if m.run(up).phase == calling {
			depth++
		}
	}
	if depth > MaxCallDepth {
		m.incident(FaultLimit, n, nil, "", "%s is more than %d calls deep; give the recursion a way to end", n.Title(), MaxCallDepth)
	}
	parent, arguments := id, m.visible(id)
	if n.Detaches() {
		parent = 0
	}
	if n.InMaestro {
		arguments = argumentsOf(n.Callee, inputs)
	}
	callee := m.add(n.Callee.Place, run{parent: parent, phase: enclosing, flags: framed})
	for name, value := range arguments {
		m.bind(callee, name, value)
	}
	m.open(callee, nil, &occurrence{})
	if n.Detaches() && m.run(id) != nil {
		m.finish(id, &occurrence{})
	}
}

// argumentsOf gives a Maestro callee's variables the values that its caller's JobArguments have under their names.
func argumentsOf(callee *net.Process, inputs map[string]any) map[string]any {
	given, _ := inputs["JobArguments"].(map[string]any)
	arguments := map[string]any{}
	for _, v := range callee.Body.Variables {
		if value, ok := given[v.Label()]; ok && v.Kind != model.VariableOutput {
			arguments[v.ID] = value
		}
	}
	return arguments
}

func (m *Machine) finishProcess(r run, o *occurrence) {
	if r.parent != 0 && !m.node(r.parent).InMaestro {
		for name, value := range m.visible(r.id) {
			m.write(r.parent, name, value)
		}
	}
	m.remove(r.id)
	if r.parent != 0 {
		m.finish(r.parent, o)
	}
}

// exports returns the result of a Maestro scope: its variables that are not inputs, by name.
func (m *Machine) exports(id ref) any {
	n := m.node(id)
	if n.Body == nil || len(n.Body.Variables) == 0 || m.probe != nil || m.run(id).parent == 0 {
		return nil
	}
	result := map[string]any{}
	for _, kind := range [...]model.VariableKind{model.VariableInputOutput, model.VariableOutput} {
		for _, v := range n.Body.Variables {
			if v.Kind == kind {
				result[v.Label()], _ = m.lookup(id, v.ID)
			}
		}
	}
	return result
}
