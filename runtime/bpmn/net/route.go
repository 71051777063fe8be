package net

import (
	"slices"

	"caselint/model"
)

// route works out who hears whom, how each process starts, and which processes belong together.
func (c *compiler) route() {
	var open []*Node // some message comes to these from a sender that is not modelled
	for _, f := range c.files {
		for _, flow := range f.MessageFlows {
			open = c.wire(f, flow, open)
		}
	}
	c.matchNames()
	for _, n := range open {
		n.Fed = false
	}
	for _, f := range c.files {
		for _, p := range f.processes {
			findEntries(p)
		}
	}
	c.group()
	c.remember()
}

// Hears reports whether the node waits for an event of that kind. An event of no kind may be any message.
func (n *Node) Hears(kind model.EventKind) bool {
	catches := n.Role == Listen && n.Kind != model.EventBasedGateway || n.Kind == model.StartEvent || n.Host != nil
	return catches && (n.Event(kind) != nil || kind == model.MessageEvent && len(n.Events) == 0)
}

// wire connects the ends of a message flow.
func (c *compiler) wire(f *file, flow *model.MessageFlow, open []*Node) []*Node {
	at := func(end model.MessageEnd) *Node {
		if end.Node == nil || end.Node.Scope == nil {
			return nil
		}
		return &f.nodes[end.Node.Index]
	}
	from, to := at(flow.Source), at(flow.Target)
	if from != nil {
		c.extra(from).Wired = true
	}
	startsSubprocess := to != nil && to.Kind == model.StartEvent && to.Parent.Parent != nil && !to.StartsHandler()
	if to == nil || !to.Hears(model.MessageEvent) || startsSubprocess {
		return open
	}
	// Nothing says when, or how often, a subprocess or a catch event sends.
	if from == nil || from.Role != Throw && (!from.Kind.IsActivity() || from.Role == Scope) {
		return append(open, to)
	}
	c.listen(from, to)
	to.Wired, from.Wires = true, append(from.Wires, to)
	if from.Process.Called || to.Process.Called {
		return append(open, to)
	}
	to.Fed = true
	return open
}

func (c *compiler) listen(from, to *Node) {
	sender, receiver := c.extra(from), c.extra(to)
	sender.Receivers, receiver.Senders = append(sender.Receivers, to), append(receiver.Senders, from)
}

// Thrown yields the messages and signals that the node sends by name (B27, B29).
func (n *Node) Thrown(yield func(*model.EventDefinition) bool) {
	byName := func(e *model.EventDefinition) bool {
		return e.Name != "" && (e.Kind == model.SignalEvent || e.Kind == model.MessageEvent && !n.Wired)
	}
	if n.Deferred {
		for i := range n.Events {
			if byName(&n.Events[i]) && !yield(&n.Events[i]) {
				return
			}
		}
	}
	if n.Loop != nil {
		for i := range n.Loop.Throws {
			if e := &n.Loop.Throws[i].Event; byName(e) && !yield(e) {
				return
			}
		}
	}
}

// matchNames pairs throws with the catches of the same name.
func (c *compiler) matchNames() {
	type subject struct {
		kind model.EventKind
		name string
	}
	var throwers map[subject][]*Node
	for _, n := range c.Nodes {
		for e := range n.Thrown {
			if throwers == nil {
				throwers = map[subject][]*Node{}
			}
			throwers[subject{e.Kind, e.Name}] = append(throwers[subject{e.Kind, e.Name}], n)
		}
	}
	if throwers == nil {
		return
	}
	for _, n := range c.Nodes {
		for _, e := range n.Events {
			if !n.Hears(e.Kind) {
				continue
			}
			for _, from := range throwers[subject{e.Kind, e.Name}] {
				c.listen(from, n)
				n.Fed = n.Fed || c.feeds(from, n, e.Kind)
			}
		}
	}
}

// feeds reports whether a throw can be taken for the only source of a catch of the same name.
// An engine that correlates messages by key may well mean another instance's.
func (c *compiler) feeds(from, to *Node, kind model.EventKind) bool {
	own := int(from.Place) < len(c.File.Nodes)
	if !own || from.Process.Called || to.Process.Called {
		return false
	}
	if kind == model.MessageEvent {
		return from.Process != to.Process && c.File.Profile == model.ProfileStandard
	}
	return from.Process != to.Process || to.Kind != model.StartEvent || to.StartsHandler()
}

func findEntries(p *Process) {
	p.Entries = slices.Clip(p.Inside.Starts)
	p.Inside.Loose = slices.DeleteFunc(p.Inside.Loose, func(n *Node) bool {
		if n.Role != Listen || !n.Instantiate && !slices.ContainsFunc(n.Awaits, func(event *Node) bool { return event.Fed }) {
			return false
		}
		p.Entries = append(p.Entries, n.Awaits...)
		return true
	})
	if len(p.Inside.Starts) == 0 && (len(p.Inside.Loose) > 0 || len(p.Entries) == 0) {
		// What starts by itself runs beside what waits for a message, in one instance.
		for _, entry := range p.Entries {
			p.Inside.Loose = append(p.Inside.Loose, entry.Waiter())
		}
		p.Inside.Loose, p.Entries = slices.Compact(p.Inside.Loose), []*Node{p.Node}
	}
	p.Invoked = slices.ContainsFunc(p.Entries, func(n *Node) bool { return n.Fed })
}

// Waiter returns the event-based gateway that an entry of a process comes after, or else the entry.
func (n *Node) Waiter() *Node {
	for before := range n.Previous {
		if before.Kind == model.EventBasedGateway && len(before.In) == 0 && n.Kind != model.StartEvent {
			return before
		}
	}
	return n
}

// IsEntry reports whether an instance of the node's process can begin there.
func (n *Node) IsEntry() bool {
	return n.Parent == n.Process.Node && slices.Contains(n.Process.Entries, n)
}

// group gives processes that talk to each other the same Group.
func (c *compiler) group() {
	partners := map[*Process][]*Process{}
	for _, n := range c.Nodes[:len(c.File.Nodes)] {
		for _, to := range n.Receivers {
			if to.Process != n.Process && !to.Process.Called && !n.Process.Called {
				partners[n.Process] = append(partners[n.Process], to.Process)
				partners[to.Process] = append(partners[to.Process], n.Process)
			}
		}
	}
	for _, p := range c.Processes {
		p.Group = None
	}
	for i, first := range c.Processes {
		for stack := []*Process{first}; len(stack) > 0; {
			p := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; p.Group == None {
				p.Group, stack = i, append(stack, partners[p]...)
			}
		}
	}
}

// remember marks the activities that have a way to be undone, in the processes that can ask for it.
func (c *compiler) remember() {
	var asks map[*Process]bool
	for _, n := range c.Nodes {
		if n.Role == Throw && (n.Event(model.CompensateEvent) != nil || n.Event(model.CancelEvent) != nil) {
			if asks == nil {
				asks = map[*Process]bool{}
			}
			asks[n.Process] = true
		}
	}
	for _, n := range c.Nodes {
		n.Remembered = n.Compensation != nil && n.Parent != nil && asks[n.Process]
	}
}
