package bpmn

import (
	"slices"

	"caselint/model"
	"caselint/runtime/bpmn/net"
)

// choice is a choose event that no split has used yet.
type choice struct {
	place int32
	flows []*net.Flow
}

// options is what the conditions of a split leave open.
type options struct {
	sure []*net.Flow // taken whatever the choice
	open []*net.Flow // free, or under a condition that cannot be evaluated
	// otherwise is taken if no open flow is.
	otherwise *net.Flow
	scratch   []*net.Flow // for the result of [options.with]
}

// split returns the flows that a node's tokens take (B2, B5, B7), and whether a choice settled them.
func (m *Machine) split(n *net.Node, scope ref) (flows []*net.Flow, chosen bool) {
	pending := slices.IndexFunc(m.choices, func(c choice) bool { return c.place == n.Place })
	o := m.weigh(n, scope, pending >= 0)
	var picked []*net.Flow
	switch free := n.Split.IsFree(); {
	case len(o.open) == 0:
	case m.probe != nil:
		picked = m.tryFlows(n, &o, free)
	case pending >= 0:
		picked, chosen = m.obey(n, &o, m.choices[pending].flows), true
		m.choices = slices.Delete(m.choices, pending, pending+1)
	case !free:
		m.askFlows(n, &o)
	case n.Split == net.SplitFreeOne:
		picked = o.open[:1]
	default:
		picked = o.open
	}
	for _, f := range o.open {
		m.coverGuard(f, slices.Contains(picked, f))
		if exclusive(n) && slices.Contains(picked, f) {
			break
		}
	}
	if flows = o.with(picked); len(flows) == 0 {
		reason := "no condition is true and it has no default flow"
		if values := m.valuesRead(n, scope); len(values) > 0 {
			reason += ", with " + model.FormatValues(values)
		}
		m.incident(FaultNoFlow, n, nil, "400001", "%s can take no flow: %s", n.Title(), reason)
	}
	return flows, chosen
}

func exclusive(n *net.Node) bool { return n.Split == net.SplitOne || n.Split == net.SplitFreeOne }

// with returns the flows that are taken when some of the open ones are picked, in file order.
func (o *options) with(picked []*net.Flow) []*net.Flow {
	flows := append(append(o.scratch, o.sure...), picked...)
	if len(picked) == 0 && o.otherwise != nil {
		flows = append(flows, o.otherwise)
	}
	if len(flows) > 1 {
		slices.SortFunc(flows, func(a, b *net.Flow) int { return int(a.Place - b.Place) })
	}
	return flows
}

// weigh evaluates the conditions of a split. If the log has a choice for it, that settles those that the verifier cannot read.
func (m *Machine) weigh(n *net.Node, scope ref, hasChoice bool) options {
	size := len(n.Out)
	m.taken = slices.Grow(m.taken[:0], 3*size)
	o := options{sure: m.taken[:0], open: m.taken[size:size], scratch: m.taken[2*size : 2*size]}
	if at := slices.IndexFunc(n.Out, func(f *net.Flow) bool { return f.Fallback }); at >= 0 {
		o.otherwise = n.Out[at]
	}
	for _, f := range n.Out {
		switch {
		case f.Fallback:
			continue
		case n.Split.IsFree(),
			f.Guard != nil && (f.Guard.Blind && (hasChoice || m.probe != nil) || m.unknown(f.Guard, scope)):
			o.open = append(o.open, f)
			continue
		case f.Guard != nil && !m.coverGuard(f, m.test(f.Guard, n, scope, nil, "400302")):
			continue
		case n.Split == net.SplitOne:
			o.otherwise = f
			return o
		}
		o.sure = append(o.sure, f)
		if f.Guard != nil || n.Kind.IsGateway() {
			o.otherwise = nil
		}
	}
	return o
}

func (m *Machine) coverGuard(f *net.Flow, outcome bool) bool {
	switch {
	case f.Guard == nil || f.Goal == net.None:
	case outcome:
		m.cover(f.Goal + 1)
	default:
		m.cover(f.Goal + 2)
	}
	return outcome
}

// obey returns the open flows that a choose event names.
func (m *Machine) obey(n *net.Node, o *options, named []*net.Flow) (picked []*net.Flow) {
	for _, f := range named {
		switch {
		case slices.Contains(o.open, f):
			picked = append(picked, f)
		case f != o.otherwise && !slices.Contains(o.sure, f):
			m.reject("%s was chosen, but the conditions of %s rule it out", f.Title(), n.Title())
		}
	}
	return picked
}

func (m *Machine) askFlows(n *net.Node, o *options) {
	var events []model.Event
	for i := range o.open {
		events = append(events, chooseEvent(n, o.with(o.open[i:i+1])))
	}
	if rest := o.with(nil); len(rest) > 0 {
		events = append(events, chooseEvent(n, rest))
	}
	first := o.open[0]
	m.undecided(events, "%s cannot decide on %s: %s", n.Title(), first.Title(), whyUnknown(first.Guard))
}

func chooseEvent(n *net.Node, flows []*net.Flow) model.Event {
	event := model.Event{Type: model.EventChoose, Element: n.ID}
	for _, f := range flows {
		event.Flows = append(event.Flows, f.ID)
	}
	return event
}

// pickOne settles a free choice among nodes other than at a split: the first, unless the log or the search says otherwise.
func (m *Machine) pickOne(n *net.Node, flows []*net.Flow) *net.Flow {
	if m.probe != nil {
		return m.tryFlows(n, &options{open: flows}, true)[0]
	}
	if at := slices.IndexFunc(m.choices, func(c choice) bool { return c.place == n.Place }); at >= 0 {
		picked := m.obey(n, &options{open: flows}, m.choices[at].flows)
		m.choices = slices.Delete(m.choices, at, at+1)
		flows = append(picked, flows...)
	}
	return flows[0]
}
