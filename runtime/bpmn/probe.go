package bpmn

import (
	"caselint/model"
	"caselint/runtime/bpmn/net"
)

// The bounds within which a search stays.
const (
	// MaxPile is the most tokens at one place, or messages in one buffer.
	MaxPile = 8
	// MaxInstances is the most instances of one process or event subprocess that run at once.
	MaxInstances = 2
	// MaxOpenFlows is the most flows of an inclusive split of which every combination is tried.
	MaxOpenFlows = 14
)

// Trait asks the machine to treat a place in a special way during a search.
type Trait uint8

// The traits.
const (
	Folded    Trait = 1 << iota // the task completes at once in a calm step
	Watched                     // the activity's latest state is part of the state
	Contested                   // two tokens here are a collision
	Counted                     // the second token that passes the node is a collision
	Rationed                    // the non-interrupting event fires at most twice for one run
	Talkative                   // the number of the activity's items can matter to other tokens
	Apart                       // the flows of the inclusive split need be tried only one at a time
)

// Probe is the search's side of a [Machine]: it answers the open choices that a log would.
type Probe struct {
	Traits []Trait // by place
	// Pick returns one of a number of options, counted from 0.
	Pick func(options int) int
	// Value returns a value for a variable that has none yet.
	Value func(*net.Variable) any
	// Keep returns the value that stands for a computed one, so that a counter cannot grow for ever.
	Keep func(*net.Variable, any) any
	// Doubt hears that the step needs something that the model does not promise.
	Doubt func(assumption func() string)
	// Collide hears of two tokens at a place.
	Collide func(place int32)
	// Skimp hears that some outcomes of a node are not tried.
	Skimp func(*net.Node)
	// Tell, if set, hears the events that a log needs for the step, beside the move's own.
	Tell func(model.Event)
	// Reopened, if set, hears that the data of an event can give a variable its next value: of this step's event, or only of a later one.
	Reopened func(v *net.Variable, now bool)
}

// prober is a probe with the machine's own state for it.
type prober struct {
	*Probe
	loaded               core
	asked, looped, spins bool // in this part of the step
	codes                map[valueKey]int32
	values               []binding // by code, from 1
}

func (p *prober) has(place int32, trait Trait) bool { return p.Traits[place]&trait != 0 }

// Search returns a machine that a probe drives. It runs as a held instance does, but keeps no clock and no history.
func (e *Engine) Search(probe *Probe) *Machine {
	m := &Machine{Engine: e, probe: &prober{Probe: probe}}
	m.hold, m.covering = true, true
	return m
}

// Outcome is what came of a move.
type Outcome struct {
	Fault   *Fault
	Paused  bool // before a further choice; the only move from here is Resume
	Spins   bool // it paused before a further turn of a loop, and may never come to rest
	Cancels bool // it removed other tokens
	Covered []int32
}

// Do makes a move from the state that was loaded last. calm promises that the step can neither cancel a token nor
// send anything. The order of its tokens then cannot matter, so each goes as far as it can, through Folded tasks too.
func (m *Machine) Do(move *Move, calm bool) Outcome {
	m.core.copyFrom(&m.probe.loaded)
	m.probe.asked, m.probe.looped, m.probe.spins = false, false, false
	m.fault, m.closed, m.covered = nil, "", m.covered[:0]
	if move.Kind != Resume {
		m.calm = calm
	}
	settled := true
	_ = m.guard(func() { // only a log's events are rejected or undecided
		var owner ref
		if move.Owner != net.None {
			owner = m.runs[move.Owner].id
		}
		m.current = move.Node
		switch move.Kind {
		case Complete:
			m.finish(owner, &occurrence{})
		case Fail:
			m.fail(owner, errorValue(move.Node, move.Code, nil))
		case Fire:
			l := listener{owner, move.Node}
			if m.probe.has(l.event.Place, Rationed) && l.event.Timer == nil && m.timesFired(l) > 0 {
				m.probe.Doubt(func() string { return l.event.Title() + " fires a second time" })
			}
			m.fire(l, &occurrence{})
		case Start:
			m.startProcess(move.Node, &occurrence{})
		}
		settled = m.settle()
	})
	m.calm = m.calm && !settled
	return Outcome{Fault: m.fault, Paused: !settled, Spins: !settled && m.probe.spins, Cancels: m.cancels > 0, Covered: m.covered}
}

// pausesBefore makes a state of each second choice, so that choices do not multiply,
// and of each second turn of a loop, so that one that never waits shows as a cycle.
func (m *Machine) pausesBefore(w work) bool {
	f := m.net.FlowAt(w.place)
	if w.kind == iterating || f != nil && f.Back {
		if m.probe.looped {
			m.probe.spins = true
			return true
		}
		m.probe.looped = true
	}
	if !m.probe.asked {
		return false
	}
	n := m.nodeAhead(w.place)
	return n != nil && (n.Split != net.SplitAll && !n.Kind.IsActivity() || n.Skip != nil || n.Loop != nil)
}

func (m *Machine) pick(options int) int {
	if options == 1 {
		return 0
	}
	m.probe.asked = true
	return m.probe.Pick(options)
}

func (m *Machine) tell(event model.Event) {
	if m.probe.Tell != nil {
		m.probe.Tell(event)
	}
}

// tellCompleted tells of a folded task. In a replay its run is younger than those that the search has there.
func (m *Machine) tellCompleted(n *net.Node) {
	if m.probe.Tell == nil {
		return
	}
	event := model.Event{Type: model.EventComplete, Task: n.ID}
	if older := len(m.activeRuns(n, nil)); older > 0 {
		event.Item = &older
	}
	m.probe.Tell(event)
}

// crowded is told of a run that is about to join others at its place.
func (m *Machine) crowded(r *run) {
	if r.flags&isItem != 0 || !r.isToken() && r.phase != markMail {
		return
	}
	place, others := r.id.place(), 0
	for _, other := range m.at(place) {
		if other.parent == r.parent && other.isToken() == r.isToken() && (r.isToken() || other.phase == markMail) && (other.phase == resting) == (r.phase == resting) {
			others++
		}
	}
	n := m.nodeAhead(place)
	if others > 0 && r.isToken() && m.probe.has(place, Contested) {
		m.probe.Collide(place)
	}
	switch instances := r.phase == enclosing && (n.Parent == nil || n.IsHandler()); {
	case instances && others >= MaxInstances:
		m.raise(Fault{Kind: FaultCrowd, Node: n, Place: place})
	case others >= MaxPile && r.phase == markMail:
		m.raise(Fault{Kind: FaultMail, Node: n, Place: place})
	case others >= MaxPile:
		m.raise(Fault{Kind: FaultPile, Node: n, Place: place})
	}
}

// pass notes a token that goes through a merge after which it may be gone before a second comes.
func (m *Machine) pass(n *net.Node, scope ref) {
	if m.find(n.Place, scope, markPassed) != nil {
		m.probe.Collide(n.Place)
	}
	m.mark(n.Place, scope, markPassed)
}
