package bpmn

import (
	"slices"

	"caselint/model"
	"caselint/runtime/bpmn/net"
)

// MoveKind is a kind of input.
type MoveKind uint8

// The kinds of move.
const (
	Complete MoveKind = iota // Node is the activity
	Fail                     // Node is the activity
	Fire                     // Node is the event
	Start                    // Node is the entry
	Resume                   // go on with a step that a search has paused
)

// Move is an input that the outside world can give now.
type Move struct {
	Node *net.Node
	Code string // of a failure
	// Owner is the index of the run that it is for, or net.None.
	Owner    int32
	Kind     MoveKind
	Progress bool // otherwise it is an escape hatch
}

// Moves appends the inputs that are possible now. It leaves out messages and signals that the model sends itself.
func (m *Machine) Moves(moves []Move) []Move {
	if m.head < len(m.queue) {
		return append(moves, Move{Kind: Resume, Owner: net.None, Progress: true})
	}
	before := len(moves)
	if moves = m.startMoves(moves); len(moves) > before && m.probe != nil {
		return moves // a search starts all the processes of a collaboration before any goes on
	}
	for i := range m.runs {
		r := &m.runs[i]
		if !r.isToken() || r.phase == resting {
			continue
		}
		n, owner := m.node(r.id), int32(i)
		switch r.phase {
		case working:
			moves = append(moves, Move{Kind: Complete, Node: n, Owner: owner, Progress: true})
		case backingOff:
			moves = append(moves, Move{Kind: Fire, Node: n, Owner: owner, Progress: true})
		}
		if r.phase != working || len(n.Edge) > 0 {
			moves = m.eventMoves(moves, owner)
		}
		if (r.phase == working || r.phase == listening) && (m.net.HasErrorHandlers || n.Callee != nil) && n.Kind.IsActivity() {
			m.codes = n.Failures(m.codes[:0])
			for _, code := range m.codes {
				moves = append(moves, Move{Kind: Fail, Node: n, Owner: owner, Code: code})
			}
		}
	}
	return moves
}

// startMoves gives the ways to begin a group of processes or, once one is begun, to start its next process.
func (m *Machine) startMoves(moves []Move) []Move {
	if m.begun && len(m.net.Processes) == 1 {
		return moves
	}
	offer := func(p *net.Process) {
		for _, entry := range p.Entries {
			if !entry.Fed {
				moves = append(moves, Move{Kind: Start, Node: entry, Owner: net.None, Progress: true})
			}
		}
	}
	for _, group := range m.groups {
		if m.begun && !slices.ContainsFunc(group, m.hasStarted) {
			continue
		}
		before := len(moves)
		if next := slices.IndexFunc(group, func(p *net.Process) bool { return !p.Invoked && !m.hasStarted(p) }); next >= 0 {
			offer(group[next])
		}
		if m.begun {
			continue
		}
		for _, p := range group {
			if p.Invoked {
				offer(p)
			}
		}
		if len(moves) == before { // they start each other, so something unseen must start the first
			moves = append(moves, Move{Kind: Start, Node: group[0].Entries[0], Owner: net.None, Progress: true})
		}
	}
	return moves
}

func (m *Machine) eventMoves(moves []Move, owner int32) []Move {
	r := &m.runs[owner]
	for list, events := range m.armed(r) {
		for _, event := range events {
			l := listener{r.id, event}
			if !m.comesFromOutside(l) || m.spent(l) || m.outrun(l) {
				continue
			}
			progress := list == 0 || list == 1 && !isRaised(event) && (r.phase == working || r.phase == listening || m.awaitsInput(r.id))
			moves = append(moves, Move{Kind: Fire, Node: event, Owner: owner, Progress: progress})
		}
	}
	return moves
}

// isRaised reports whether an event catches only what the work inside an activity throws.
func isRaised(event *net.Node) bool {
	for _, e := range event.Events {
		if e.Kind != model.ErrorEvent && e.Kind != model.EscalationEvent && e.Kind != model.CancelEvent && e.Kind != model.CompensateEvent {
			return false
		}
	}
	return len(event.Events) > 0 && event.Role != net.Listen
}

func (m *Machine) comesFromOutside(l listener) bool {
	event, host := l.event, m.node(l.owner)
	switch {
	case event.Fed && len(event.Events) <= 1:
		return false
	case !isRaised(event):
		return true
	case event.Event(model.EscalationEvent) != nil:
		return host.Role != net.Scope || host.Inside.Unseen
	default:
		return event.Event(model.CancelEvent) != nil && host.Role != net.Scope
	}
}

// awaitsInput reports whether anything inside a run waits for more than a token at a join.
func (m *Machine) awaitsInput(id ref) bool {
	for i := range m.runs {
		if r := &m.runs[i]; (r.phase == working || r.phase == listening || r.phase == backingOff) && m.inside(r.parent, id) {
			return true
		}
	}
	return false
}

// EventFor returns the log event that makes a move.
func (m *Machine) EventFor(move Move) model.Event {
	n := move.Node
	if move.Kind == Start {
		event := model.Event{Type: model.EventStart}
		if len(m.net.Processes) > 1 {
			event.Process = n.Process.ID
		}
		if n != n.Process.Entries[0] {
			event.Element = n.ID
		}
		return event
	}
	event := model.Event{Type: model.EventComplete, Task: n.ID}
	owners := m.activeRuns(n, nil)
	switch move.Kind {
	case Fail:
		event.Type, event.Error = model.EventFail, move.Code
	case Fire:
		event, owners = model.Event{Type: model.EventTrigger, Element: n.ID}, m.listeningRuns(n)
	}
	if at := slices.Index(owners, m.runs[move.Owner].id); at > 0 {
		if event.Item = &at; m.itemsOfOneLoop(owners) {
			at = int(m.runs[move.Owner].count)
		}
	}
	return event
}

// activeRuns appends the runs of an activity that a log can complete or fail, oldest first.
func (m *Machine) activeRuns(n *net.Node, ids []ref) []ref {
	for _, r := range m.at(n.Place) {
		if r.phase == working || r.phase == listening || r.phase == calling {
			ids = append(ids, r.id)
		}
	}
	return ids
}

// listeningRuns returns the runs for which a trigger event can fire a node, oldest first.
func (m *Machine) listeningRuns(n *net.Node) (ids []ref) {
	for l := range m.listeners {
		if l.event == n && !m.spent(l) {
			ids = append(ids, l.owner)
		}
	}
	for _, r := range m.at(n.Place) {
		if r.phase == backingOff {
			ids = append(ids, r.id)
		}
	}
	return ids
}

// itemsOfOneLoop reports whether `item` picks among runs by their index in a loop, rather than by their age.
func (m *Machine) itemsOfOneLoop(ids []ref) bool {
	first := m.run(ids[0])
	return first.flags&isItem != 0 && m.node(first.id).Loop.MultiInstance &&
		!slices.ContainsFunc(ids, func(id ref) bool { return m.run(id).parent != first.parent })
}
