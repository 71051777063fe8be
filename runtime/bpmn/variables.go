package bpmn

import (
	"cmp"
	"slices"
	"strings"

	"caselint/model"
	"caselint/runtime/bpmn/net"
)

func (c *core) bindingPosition(owner ref, name string) (int, bool) {
	return slices.BinarySearchFunc(c.variables, owner, func(b binding, owner ref) int {
		if b.owner != owner {
			return cmp.Compare(b.owner, owner)
		}
		return strings.Compare(b.name, name)
	})
}

func (c *core) binding(owner ref, name string) *binding {
	if at, ok := c.bindingPosition(owner, name); ok {
		return &c.variables[at]
	}
	return nil
}

// bind sets a variable of exactly that run.
func (m *Machine) bind(owner ref, name string, value any) *binding {
	at, ok := m.bindingPosition(owner, name)
	if !ok {
		m.own(owner)
		m.variables = slices.Insert(m.variables, at, binding{})
	}
	m.variables[at] = binding{owner: owner, name: name, value: value, pinned: true}
	return &m.variables[at]
}

// home returns the run that holds a variable as seen from another (B10). The processes of a collaboration share theirs.
func (m *Machine) home(from ref, name string) ref {
	for from != 0 {
		r := m.run(from)
		if r.flags&framed != 0 || r.flags&owning != 0 && m.binding(from, name) != nil {
			break
		}
		// A search drops the values that it need not know, so it has to go by the declarations.
		if m.probe != nil && r.phase == enclosing && r.parent != 0 &&
			slices.ContainsFunc(m.node(from).Body.Variables, func(v model.Variable) bool { return v.ID == name }) {
			break
		}
		from = r.parent
	}
	return from
}

func (m *Machine) lookup(from ref, name string) (any, bool) {
	home := m.home(from, name)
	b := m.binding(home, name)
	switch {
	case b != nil:
		b.pinned = true
		return b.value, true
	case m.probe != nil:
		m.probe.asked = true
		return m.bind(home, name, m.probe.Value(m.net.Variable(name))).value, true
	default:
		return nil, false
	}
}

func (m *Machine) write(from ref, name string, value any) {
	m.bind(m.home(from, name), name, value)
	m.changed = true
}

// assign sets the variables of a log event, as seen from a run. A name that only a running subprocess declares means that one's.
func (m *Machine) assign(from ref, data map[string]any) {
	for name, value := range data {
		name = m.net.VariableID(name)
		home := m.home(from, name)
		if home == 0 && m.net.File.Profile == model.ProfileMaestro && m.binding(0, name) == nil {
			if at := slices.IndexFunc(m.variables, func(b binding) bool { return b.name == name }); at >= 0 {
				home = m.variables[at].owner
			}
		}
		m.write(home, name, value)
	}
}

// visible returns every variable that a run can read.
func (m *Machine) visible(from ref) map[string]any {
	values := map[string]any{}
	for {
		first, _ := m.bindingPosition(from, "!") // after the engine's own, whose names start with a space
		for _, b := range m.variables[first:] {
			if b.owner != from {
				break
			}
			if _, hidden := values[b.name]; !hidden {
				values[b.name] = b.value
			}
		}
		if from == 0 || m.run(from).flags&framed != 0 {
			return values
		}
		from = m.run(from).parent
	}
}

// declare gives the variables of a new scope their defaults, unless they have been given values (B36).
func (m *Machine) declare(n *net.Node, id ref) {
	owner := id
	if r := m.run(id); r.parent == 0 && r.flags&framed == 0 {
		owner = 0
	}
	for i := range n.Body.Variables {
		v := &n.Body.Variables[i]
		if m.binding(owner, v.ID) != nil {
			continue
		}
		// To a search, what the model never writes is an argument, which may have any value.
		if tracked := m.net.Variable(v.ID); m.probe != nil && (tracked == nil || owner == 0 && (!tracked.Written || v.Kind == model.VariableInput)) {
			continue
		}
		var value any
		if f := m.net.Formula(v.Default); f != nil && !f.Blind && (len(f.Names) == 0 || !m.hold) {
			value = typed(m.compute(f, n, id, nil, "400301"), f, v.Type)
		}
		m.bind(owner, v.ID, value).pinned = false
	}
}
