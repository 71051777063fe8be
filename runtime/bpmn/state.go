package bpmn

import (
	"slices"
	"time"

	"caselint/model"
	"caselint/runtime/bpmn/net"
)

// ref names a run: its place in the net in the high half, and its age in the low half. The zero ref is the world outside all processes.
type ref uint64

func makeRef(place int32, serial uint32) ref { return ref(place)<<32 | ref(serial) }

func (r ref) place() int32 { return int32(r >> 32) }

// phase says what a run is.
type phase uint8

// Runs up to the first mark are tokens, and keep their scope from ending (B1).
const (
	working      phase = iota // an activity that waits to be completed
	resting                   // on a flow into a join, or before an activity that needs more tokens
	listening                 // a catch event, receive task or event-based gateway
	enclosing                 // a process or subprocess, with its tokens as children
	looping                   // an activity that repeats, with its items as children
	calling                   // a call activity, with the called process as its child
	compensating              // a compensation throw, with the running handler as its child
	backingOff                // an activity that waits for its next try
	broken                    // an activity whose failure faulted the instance

	markFired    // count is how often a non-interrupting event has fired
	markSeen     // count has a bit for each definition of a parallel multiple event that has happened
	markTrue     // a conditional event whose condition held when last tested
	markAbsorbed // a flow whose token a complex gateway has used
	markMail     // a message that waits on a message flow
	markStarted  // a process that has been started
	markPassed   // in a search: a token has gone through this merge
	markStatus   // in a search: count indexes the state of a watched activity
)

type flags uint8

const (
	isItem      flags = 1 << iota // one round of a loop
	interrupted                   // a scope that takes no more events
	framed                        // a called process, which has variables of its own
	detached                      // a compensation that its thrower does not wait for, or an ad-hoc scope that starts no more
	owning                        // has marks, variables or timers, which go with it
)

// run is a token, something that holds tokens, or a mark on one of those. It holds no pointer.
type run struct {
	id, parent ref
	// count is an item's index, or how many items a loop has started, or how far an ad-hoc scope has got.
	// total is a loop's number of items, or how often an activity has been retried.
	count, total int32
	phase        phase
	flags        flags
}

func (r *run) isToken() bool { return r.phase < markFired }

// binding is the value of a variable in the scope of a run.
type binding struct {
	owner ref
	name  string
	value any
	// The rest is for a search. code stands for the name and value, if it is not zero. A pinned value has been used
	// in this step, so the log can give another only with a later event; a stale one is to be dropped then.
	code          int32
	pinned, stale bool
}

// completion records an activity that can be compensated, in the innermost scope around it that is still running.
type completion struct {
	scope ref
	place int32
}

// work is a token in transit, or a loop that is due its next item.
type work struct {
	kind  workKind
	place int32
	scope ref
}

type workKind uint8

const (
	arriving  workKind = iota // at the end of a flow
	entering                  // a node, by no flow
	iterating                 // scope is the loop
)

// core is the part of an instance's state that holds no clock and no history: all that a search needs.
type core struct {
	runs      []run     // sorted by id, and so by place and then age
	variables []binding // sorted by owner and name
	done      []completion
	queue     []work // from head on
	throws    []work // tokens that wait for the queue to empty (B3)
	head      int
	serial    uint32
	begun     bool
	hold      bool
	calm      bool // see [Machine.Do]
}

func (c *core) copyFrom(from *core) {
	c.runs = append(c.runs[:0], from.runs...)
	c.variables = append(c.variables[:0], from.variables...)
	c.done = append(c.done[:0], from.done...)
	c.queue, c.head = append(c.queue[:0], from.queue[from.head:]...), 0
	c.throws = append(c.throws[:0], from.throws...)
	c.serial, c.begun, c.hold, c.calm = from.serial, from.begun, from.hold, from.calm
}

// state is everything that an event can change, but for the history of each activity.
type state struct {
	core
	timers  []timer // in the order of arming
	letters []letter
	choices []choice
	assumed map[string]any // never changed in place
	now     time.Time
	step    int
	closed  model.Status // completed is not stored: another process may yet be started
	paused  bool
	fault   *Fault
}

func (s *state) copyFrom(from *state) {
	s.core.copyFrom(&from.core)
	s.timers = append(s.timers[:0], from.timers...)
	s.letters = append(s.letters[:0], from.letters...)
	s.choices = append(s.choices[:0], from.choices...)
	s.assumed, s.now, s.step, s.closed, s.paused, s.fault = from.assumed, from.now, from.step, from.closed, from.paused, from.fault
}

// position returns where a run is, or would be put.
func (c *core) position(id ref) int {
	low, high := 0, len(c.runs)
	for low < high {
		if middle := int(uint(low+high) >> 1); c.runs[middle].id < id {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// run returns the run, or nil if it is gone. The pointer is good until one is added or removed.
func (c *core) run(id ref) *run {
	if at := c.position(id); at < len(c.runs) && c.runs[at].id == id {
		return &c.runs[at]
	}
	return nil
}

// at returns the runs of a place, oldest first.
func (c *core) at(place int32) []run {
	first := c.position(makeRef(place, 0))
	last := first
	for last < len(c.runs) && c.runs[last].id.place() == place {
		last++
	}
	return c.runs[first:last]
}

// find returns the oldest run of a place that has the parent and phase, or nil.
func (c *core) find(place int32, parent ref, p phase) *run {
	runs := c.at(place)
	for i := range runs {
		if runs[i].parent == parent && runs[i].phase == p {
			return &runs[i]
		}
	}
	return nil
}

// inside reports whether a run is the ancestor or lies below it.
func (c *core) inside(id, ancestor ref) bool {
	for id != ancestor && id != 0 {
		id = c.run(id).parent
	}
	return id == ancestor
}

func (c *core) depth(id ref) (depth int) {
	for ; id != 0; id = c.run(id).parent {
		depth++
	}
	return depth
}

// occupied reports whether a run holds any token.
func (c *core) occupied(id ref) bool {
	for _, list := range [...][]work{c.queue[c.head:], c.throws} {
		for i := range list {
			if list[i].scope == id {
				return true
			}
		}
	}
	for i := range c.runs {
		if r := &c.runs[i]; r.parent == id && r.isToken() {
			return true
		}
	}
	return false
}

func (m *Machine) node(id ref) *net.Node { return m.net.Nodes[id.place()] }

// add makes the youngest run of a place.
func (m *Machine) add(place int32, r run) ref {
	if len(m.runs) >= MaxTokens {
		m.overrun("the instance holds more than %d tokens", MaxTokens)
	}
	m.serial++
	r.id = makeRef(place, m.serial)
	at := m.position(r.id)
	if m.probe != nil && at > 0 && m.runs[at-1].id.place() == place {
		m.crowded(&r)
	}
	m.runs = slices.Insert(m.runs, at, r)
	return r.id
}

// mark returns a mark on a run, adding it if need be.
func (m *Machine) mark(place int32, owner ref, p phase) *run {
	if found := m.find(place, owner, p); found != nil {
		return found
	}
	m.own(owner)
	return m.run(m.add(place, run{parent: owner, phase: p}))
}

func (m *Machine) own(owner ref) {
	if owner != 0 {
		m.run(owner).flags |= owning
	}
}

// remove takes away a run that holds no token.
func (m *Machine) remove(id ref) {
	at := m.position(id)
	owned := m.runs[at].flags&owning != 0
	m.runs = append(m.runs[:at], m.runs[at+1:]...)
	if owned {
		m.runs = slices.DeleteFunc(m.runs, func(r run) bool { return r.parent == id })
		m.dropOwned(func(owner ref) bool { return owner == id })
	}
}

func (m *Machine) dropOwned(gone func(owner ref) bool) {
	m.steps += (len(m.runs) + len(m.variables)) / tokensPerStep
	m.variables = slices.DeleteFunc(m.variables, func(b binding) bool { return gone(b.owner) })
	m.timers = slices.DeleteFunc(m.timers, func(t timer) bool { return gone(t.owner) })
	m.done = slices.DeleteFunc(m.done, func(c completion) bool { return gone(c.scope) })
}

// clear cancels every token inside a run, at any depth, with all that those hold or armed (B10).
func (m *Machine) clear(id ref) {
	m.cancels++
	doomed := m.doomed[:0]
	for i := range m.runs {
		if r := &m.runs[i]; (r.parent != id || r.isToken()) && m.inside(r.parent, id) {
			doomed = append(doomed, r.id)
		}
	}
	m.doomed = doomed
	gone := func(other ref) bool {
		_, found := slices.BinarySearch(doomed, other)
		return found
	}
	for _, other := range slices.Backward(doomed) {
		m.ended(*m.run(other), model.Cancelled, "")
	}
	inTransit := func(w work) bool { return w.scope == id || gone(w.scope) }
	m.queue = m.queue[:m.head+len(slices.DeleteFunc(m.queue[m.head:], inTransit))]
	m.throws = slices.DeleteFunc(m.throws, inTransit)
	m.runs = slices.DeleteFunc(m.runs, func(r run) bool { return gone(r.id) })
	m.dropOwned(gone)
}
