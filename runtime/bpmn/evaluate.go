package bpmn

import (
	"fmt"
	"strings"

	"caselint/model"
	"caselint/runtime/bpmn/net"
)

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
