package bpmn

import (
	"fmt"
	"slices"
	"strings"

	"caselint/model"
	"caselint/model/iso8601"
	"caselint/runtime"
	"caselint/runtime/bpmn/net"
)

// Snapshot returns the state of the instance.
func (in *Instance) Snapshot() model.Snapshot {
	m := in.borrow()
	defer m.release()
	s := model.Snapshot{Status: m.Status(), Stages: map[string]model.ElementState{}, Tasks: map[string]model.ElementState{},
		Variables: m.visible(0), Tokens: m.TokenCounts()}
	for _, n := range m.net.Nodes {
		_, taken := s.Tasks[n.ID]
		if state := m.StateOf(n); isActivity(n) && !taken && (int(n.Place) < len(m.net.File.Nodes) || state != model.Available) {
			s.Tasks[n.ID] = state
		}
	}
	switch {
	case m.fault != nil && s.Status == model.StatusFaulted:
		s.Waits = []model.Wait{{Element: m.fault.Node.ID, For: "its incident to be resolved", Never: m.fault.Message}}
	case m.closed == "":
		s.Waits = m.waits(s.Status == model.StatusStuck)
	}
	return s
}

// StateOf returns how an activity stands. A search knows that only of those that are Watched.
func (m *Machine) StateOf(n *net.Node) model.ElementState {
	if slices.ContainsFunc(m.at(n.Place), func(r run) bool { return r.isToken() && r.phase != resting && r.phase != broken }) {
		return model.Running
	}
	if m.probe == nil {
		return elementStates()[m.history[n.Place].state]
	}
	if status := m.find(n.Place, 0, markStatus); status != nil {
		return elementStates()[status.count]
	}
	return model.Available
}

// TokenCounts counts the tokens on each flow and in each node, by id.
func (m *Machine) TokenCounts() (counts map[string]int) {
	for _, r := range m.runs {
		id, tokens := "", 1
		if f := m.net.FlowAt(r.id.place()); f != nil && f.SequenceFlow != nil {
			id = f.ID
		} else if n := m.nodeAhead(r.id.place()); n.Parent != nil {
			id = n.ID
		}
		if !r.isToken() || r.phase == looping || id == "" {
			continue
		}
		if r.phase == resting {
			tokens = max(1, int(r.count))
		}
		if counts == nil {
			counts = map[string]int{}
		}
		counts[id] += tokens
	}
	return counts
}

func (m *Machine) waits(stuck bool) (waits []model.Wait) {
	seen := map[model.Wait]bool{}
	add := func(n *net.Node, what, never string) {
		if wait := (model.Wait{Element: n.ID, For: what, Never: never}); !seen[wait] {
			seen[wait], waits = true, append(waits, wait)
		}
	}
	for _, move := range m.startMoves(nil) {
		add(move.Node.Process.Node, move.Node.Process.Title()+" to start", "")
	}
	var lastJoin listener
	for _, r := range m.runs {
		switch n := m.nodeAhead(r.id.place()); {
		case r.phase == working:
			add(n, n.Title()+" to complete", "")
		case r.phase == backingOff:
			add(n, "the next try of "+n.Title()+m.when(listener{r.id, n}), "")
		case r.phase == listening:
			for _, event := range n.Awaits {
				add(event, m.describeWait(listener{r.id, event}), neverSent(event, stuck))
			}
		case r.phase == resting && n.Role != net.Join:
			add(n, fmt.Sprintf("%d more tokens before %s", n.StartQuantity-r.count, n.Title()), neverComes(stuck, false))
		case r.phase == resting && lastJoin != listener{r.parent, n}:
			lastJoin = listener{r.parent, n}
			for f, reachable := range m.missing(n, r.parent) {
				add(n, fmt.Sprintf("a token on %s at %s", f.Title(), n.Title()), neverComes(stuck, reachable))
			}
		}
	}
	return waits
}

// missing yields the empty flows that a join waits for, each with whether any token has a path to it.
func (m *Machine) missing(join *net.Node, scope ref) func(func(*net.Flow, bool) bool) {
	reachable := map[*net.Flow]bool{}
	for _, r := range m.runs {
		if from := m.nodeAhead(r.id.place()); r.parent == scope && r.isToken() && from != join {
			for f := range m.reaches(from, join) {
				reachable[f] = true
			}
		}
	}
	return func(yield func(*net.Flow, bool) bool) {
		for _, f := range join.In {
			needed := reachable[f] || join.Kind != model.InclusiveGateway
			if needed && m.find(f.Place, scope, resting) == nil && !yield(f, reachable[f]) {
				return
			}
		}
	}
}

func neverComes(stuck, reachable bool) string {
	switch {
	case !stuck:
		return ""
	case reachable:
		return "the tokens that could reach it are stuck too"
	default:
		return "no token is left that can reach it"
	}
}

func neverSent(event *net.Node, stuck bool) string {
	if !stuck || len(event.Senders) == 0 {
		return ""
	}
	var senders []string
	for _, sender := range event.Senders {
		senders = append(senders, sender.Title())
	}
	return "it comes only from " + strings.Join(senders, " or ") + ", which no token can reach now"
}

func (m *Machine) describeWait(l listener) string {
	what := describeEvent(l.event)
	if what == "" {
		what = "a trigger"
	}
	return what + " at " + l.event.Title() + m.when(l)
}

func (m *Machine) when(l listener) string {
	if wait, ok := m.dueIn(l); ok {
		return ", due in " + iso8601.Phrase(wait)
	}
	return ""
}

// Inputs lists the events that could apply now, progress first.
func (in *Instance) Inputs() (inputs []runtime.Input) {
	switch {
	case in.Closed():
		return nil
	case in.closed != "":
		return []runtime.Input{in.input(model.Event{Type: model.EventRetry, Task: in.fault.Node.ID}, nil, false)}
	case in.paused:
		return []runtime.Input{in.input(model.Event{Type: model.EventResume}, nil, true)}
	}
	m := in.borrow()
	defer m.release()
	// Numbering an item costs a pass over its siblings, and nobody reads thousands of alternatives.
	const mostPerNode = 64
	listed := map[*net.Node]int{}
	moves := m.Moves(nil)
	for _, progress := range [...]bool{true, false} {
		for _, move := range moves {
			if move.Progress != progress || listed[move.Node] == mostPerNode {
				continue
			}
			listed[move.Node]++
			inputs = append(inputs, in.input(m.plainest(move), m.writes(move.Node), progress))
		}
	}
	return inputs
}

func (in *Instance) input(event model.Event, writes []string, progress bool) runtime.Input {
	label := runtime.Describe(in.engine, &event)
	if event.Item != nil {
		label += fmt.Sprintf(", item %d", *event.Item)
	}
	return runtime.Input{Event: event, Label: label, Writes: writes, Progress: progress}
}

// plainest returns the event for a move. That is a message or a signal where it would reach this listener and no other.
func (m *Machine) plainest(move Move) model.Event {
	event, ok := eventNamedBy(move.Node)
	if move.Kind != Fire || !ok || move.Node.ParallelMultiple || m.runs[move.Owner].phase == backingOff {
		return m.EventFor(move)
	}
	l, hearers := letterOf(&event), 0
	for to := range m.listeners {
		if m.accepts(to, &l) {
			hearers++
		}
	}
	if hearers != 1 || m.wouldStart(&l) {
		return m.EventFor(move)
	}
	return event
}

// writes returns the variables that a node's outputs take from outside or, where the notation has no outputs, those read next.
func (m *Machine) writes(n *net.Node) (ids []string) {
	add := func(id string) {
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	for _, output := range n.Outputs {
		if source := m.net.Source(output); !output.OnError() && (source == nil || source.Blind) {
			add(output.Target)
		}
	}
	if n.InMaestro {
		for _, v := range m.net.Variables {
			if !m.begun && (!v.Written || v.Input) {
				add(v.ID)
			}
		}
		return ids
	}
	const lookAhead = 20
	for ahead, i := []*net.Node{n}, 0; i < min(len(ahead), lookAhead); i++ {
		for f := range ahead[i].Deciders {
			for _, id := range f.Names {
				if m.net.Variable(id) != nil {
					add(id)
				}
			}
		}
		for _, f := range ahead[i].Out {
			if f.To != nil && (f.To.Kind.IsGateway() || f.To.Automatic && !m.hold) {
				ahead = append(ahead, f.To)
			}
		}
	}
	return ids
}
