package bpmn

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"caselint/model"
	"caselint/runtime/bpmn/net"
)

// tryFlows picks among the open flows of a split. It never picks none at all: conditions that cannot be read are taken to leave no gap.
func (m *Machine) tryFlows(n *net.Node, o *options, free bool) (picked []*net.Flow) {
	orNone := 0
	if len(o.sure) > 0 || o.otherwise != nil {
		orNone = 1
	}
	options := len(o.open) + orNone
	if several := n.Split == net.SplitTrue || n.Split == net.SplitFreeSome; several && o.open[0].From == n && !m.probe.has(n.Place, Apart) {
		picked, options = m.trySubset(n, o.open, orNone)
	} else if at := m.pick(options); at < len(o.open) {
		picked = o.open[at : at+1]
	}
	if !free && options > 1 {
		taken, guard := o.with(picked), o.open[0].Guard
		m.probe.Doubt(func() string { return fmt.Sprintf("%s takes %s: %s", n.Title(), titles(taken), whyBlind(guard)) })
	}
	if m.probe.Tell != nil {
		m.tell(chooseEvent(n, o.with(picked)))
	}
	return picked
}

func (m *Machine) trySubset(n *net.Node, open []*net.Flow, orNone int) (picked []*net.Flow, options int) {
	if len(open) > MaxOpenFlows {
		m.probe.Skimp(n)
		options = len(open) + 1
		if at := m.pick(options); at < len(open) {
			return open[at : at+1], options
		}
		return open, options
	}
	options = 1<<len(open) - 1 + orNone
	m.subset = m.subset[:0]
	for set := uint(m.pick(options)+1) & (1<<len(open) - 1); set != 0; set &= set - 1 {
		m.subset = append(m.subset, open[bits.TrailingZeros(set)])
	}
	return m.subset, options
}

func titles(flows []*net.Flow) string {
	names := make([]string, len(flows))
	for i, f := range flows {
		names[i] = f.Title()
	}
	return strings.Join(names, " and ")
}

func whyBlind(f *net.Formula) string {
	if f.Opaque == "" && !f.Prose {
		return fmt.Sprintf("`%s` depends on more than the variables of the process", f.Text)
	}
	return whyUnknown(f)
}

// guess picks what a log would assume. An assume event holds for a whole step, so the guess does too.
func (m *Machine) guess(text string, options ...any) any {
	if known := m.binding(0, guessPrefix+text); known != nil {
		return known.value
	}
	value := options[m.pick(len(options))]
	m.bind(0, guessPrefix+text, value).stale = true
	m.tell(model.Event{Type: model.EventAssume, Expression: text, Value: value})
	return value
}

const guessPrefix = " guess "

func (m *Machine) tryTruth(f *net.Formula) bool {
	holds := m.guess(f.Text, false, true) == true
	m.probe.Doubt(func() string { return fmt.Sprintf("a condition is %t: %s", holds, whyBlind(f)) })
	return holds
}

// tryCount runs a multi-instance activity with 1, 2 and 0 items, or with the few that the model gives it.
func (m *Machine) tryCount(n *net.Node, id ref) any {
	const few = 4
	options := []any{1.0, 2.0, 0.0}
	if f := n.Count; f != nil && !f.Blind && len(f.Names) == 0 {
		fixed := typed(m.compute(f, n, id, nil, "400008"), f, model.TypeList)
		if items, isList := fixed.([]any); isList {
			fixed = float64(len(items))
		}
		if count, isNumber := fixed.(float64); !isNumber || count <= few || count > MaxItems {
			return fixed
		}
		options = []any{2.0}
	}
	count := m.guess(itemCount(n), options...)
	if count != 1.0 && m.probe.has(n.Place, Talkative) || count == 0.0 && n.Recurs() {
		m.probe.Doubt(func() string { return fmt.Sprintf("%s runs with %v items", n.Title(), count) })
	}
	return count
}

// tryOutput computes an output that matters to the run, or else opens its variable to any value.
func (m *Machine) tryOutput(n *net.Node, output net.Output, from, to ref) {
	v := m.net.Variable(output.Target)
	if v == nil {
		return
	}
	if source := m.net.Source(output); source != nil && !source.Blind {
		if value, err := m.evaluate(source, n, from, nil); err == nil {
			m.write(to, v.ID, m.probe.Keep(v, typed(value, source, typeOf(output.Mapping))))
			return
		}
	}
	m.reopen(v, to)
}

func (m *Machine) reopenAll(variables []*net.Variable, from ref) {
	for _, v := range variables {
		m.reopen(v, from)
	}
}

// reopen forgets the value of a variable, if it is one that matters.
func (m *Machine) reopen(v *net.Variable, from ref) {
	if v == nil {
		return
	}
	at, isSet := m.bindingPosition(m.home(from, v.ID), v.ID)
	used := isSet && m.variables[at].pinned
	if used {
		m.variables[at].stale = true
	} else if isSet {
		m.variables = slices.Delete(m.variables, at, at+1)
	}
	if m.probe.Reopened != nil {
		m.probe.Reopened(v, !used)
	}
}
