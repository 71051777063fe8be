package bpmn

import (
	"cmp"
	"fmt"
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

// unknown reports whether only the log can say what a condition comes to.
func (m *Machine) unknown(f *net.Formula, from ref) bool {
	if !f.Blind {
		return false
	}
	if _, ok := m.assumed[f.Text]; ok {
		return false
	}
	if f.Prose {
		_, isSet := m.lookup(from, f.Names[0])
		return !isSet
	}
	return f.Opaque != ""
}

// incomputable is [Machine.unknown] for a value. Those may be any JavaScript, which runs as a script does.
func (m *Machine) incomputable(f *net.Formula, from ref) bool {
	return m.unknown(f, from) && (f.Prose || !f.Runnable())
}

func whyUnknown(f *net.Formula) string {
	switch {
	case f.Err != nil:
		return fmt.Sprintf("`%s` is malformed: %v", f.Text, f.Err)
	case f.Opaque != "":
		return fmt.Sprintf("`%s` is not evaluated, because %s", f.Text, f.Opaque)
	default:
		return fmt.Sprintf("`%s` names no variable that has a value", f.Text)
	}
}

// test evaluates a condition of a node. own holds variables that the engine supplies for it.
func (m *Machine) test(f *net.Formula, n *net.Node, from ref, own map[string]any, code string) bool {
	if f.Blind {
		if m.probe != nil {
			return m.tryTruth(f)
		}
		if value, ok := m.assumed[f.Text]; ok {
			return value != nil && value != false && value != 0.0 && value != ""
		}
		if m.unknown(f, from) {
			assume := func(value bool) model.Event {
				return model.Event{Type: model.EventAssume, Expression: f.Text, Value: value}
			}
			m.undecided([]model.Event{assume(true), assume(false)}, "%s cannot go on: %s", n.Title(), whyUnknown(f))
		}
	}
	return m.evaluateTest(f, n, from, own, code)
}

func (m *Machine) evaluateTest(f *net.Formula, n *net.Node, from ref, own map[string]any, code string) bool {
	holds, err := f.Test(m.argumentsFor(f, from, own), m.globalsFor(f, from, nil))
	if err != nil {
		m.failed(f, n, from, code, err)
	}
	return holds
}

// compute evaluates an expression for its value.
func (m *Machine) compute(f *net.Formula, n *net.Node, from ref, o *occurrence, code string) any {
	value, err := m.evaluate(f, n, from, o)
	if err != nil {
		m.failed(f, n, from, code, err)
	}
	return value
}

func (m *Machine) evaluate(f *net.Formula, n *net.Node, from ref, o *occurrence) (any, error) {
	if value, ok := m.assumed[f.Text]; ok && f.Blind {
		return value, nil
	}
	switch {
	case strings.TrimSpace(f.Text) == "=vars":
		return m.visible(from), nil
	case f.Opaque == "":
		return f.Eval(m.argumentsFor(f, from, nil), m.globalsFor(f, from, o))
	case !f.Runnable():
		m.undecided([]model.Event{{Type: model.EventAssume, Expression: f.Text}}, "%s cannot go on: %s", n.Title(), whyUnknown(f))
	}
	values := m.visible(from)
	for i, name := range f.Vars {
		values[name] = values[f.Names[i]]
	}
	return f.Run(values, m.globalsFor(f, from, o), m.now)
}

func (m *Machine) failed(f *net.Formula, n *net.Node, from ref, code string, err error) {
	with := ""
	if values := m.valuesOf(from, f); len(values) > 0 {
		with = " with " + model.FormatValues(values)
	}
	m.incident(FaultExpression, n, f, code, "`%s` of %s fails%s: %v", strings.TrimSpace(f.Text), n.Title(), with, err)
}

func (m *Machine) argumentsFor(f *net.Formula, from ref, own map[string]any) []any {
	m.arguments = m.arguments[:0]
	for _, name := range f.Names {
		value, ok := own[name]
		if !ok {
			value, _ = m.lookup(from, name)
		}
		m.arguments = append(m.arguments, value)
	}
	return m.arguments
}

func (m *Machine) globalsFor(f *net.Formula, from ref, o *occurrence) map[string]any {
	if len(f.Globals) == 0 {
		return nil
	}
	globals := map[string]any{}
	for _, root := range f.Globals {
		switch {
		case root == "bindings" && from != 0 && m.node(from).Process.Bindings != nil:
			globals[root] = m.node(from).Process.Bindings
		case root == "iterator":
			globals[root] = m.iterator(from)
		case o == nil:
		case root == "result" && o.result != nil:
			globals[root] = o.result
		case (root == "Error" || root == "result") && o.failure != nil:
			globals[root] = o.failure
		}
	}
	return globals
}

// valuesOf returns the variables that formulas read. It chooses none that a search has left open.
func (m *Machine) valuesOf(from ref, formulas ...*net.Formula) (values map[string]any) {
	for _, f := range formulas {
		for _, name := range f.Names {
			b := m.binding(m.home(from, name), name)
			if b == nil && (m.probe != nil || f.Prose) {
				continue
			}
			if values == nil {
				values = map[string]any{}
			}
			if values[name] = nil; b != nil {
				values[name] = b.value
			}
		}
	}
	return values
}

// valuesRead returns the variables that the conditions of a split read.
func (m *Machine) valuesRead(n *net.Node, from ref) map[string]any {
	var guards []*net.Formula
	for _, f := range n.Out {
		if f.Guard != nil {
			guards = append(guards, f.Guard)
		}
	}
	return m.valuesOf(from, guards...)
}
