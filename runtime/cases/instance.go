package cases

import (
	"maps"
	"slices"
	"sync"
	"time"

	"caselint/model"
	"caselint/model/iso8601"
	"caselint/runtime"
)

// Instance is one case, driven by log events.
type Instance struct {
	program  *Program
	observer runtime.Observer
	// Reading, if set before the first event, runs the case under other readings of the uncertain clauses.
	Reading Reading
	run
}

// run is all of an instance that an event can change.
type run struct {
	state     State
	values    []any
	due       []time.Time // by clock
	now       time.Time
	timed     bool // the log has spoken of time, so the audit trail does too
	step      int
	fault     error
	escalated bool // the agent has handed over to a person
	paused    bool
	hold      bool // the log asks that no script be run
	queued    []model.Event
	resumed   *Instance      // the case as it will be after the queued events, timers aside
	assumed   map[string]any // by expression text
	history   history
}

func (r *run) clone(p *Program) run {
	c := *r
	c.state = p.NewState()
	copy(c.state.Bytes, r.state.Bytes)
	c.values, c.due, c.queued = slices.Clone(r.values), slices.Clone(r.due), slices.Clip(r.queued)
	if r.resumed != nil {
		c.resumed = &Instance{program: p, Reading: r.resumed.Reading, run: r.resumed.clone(p)}
	}
	c.assumed, c.history = maps.Clone(r.assumed), r.history.clone()
	return c
}

// New returns a case that has not started yet.
func (p *Program) New(observer runtime.Observer) runtime.Instance { return p.NewCase(observer) }

// NewCase is [Program.New] for callers that want more than any notation offers.
func (p *Program) NewCase(observer runtime.Observer) *Instance {
	c := &Instance{program: p, observer: observer}
	c.state, c.values, c.due = p.NewState(), make([]any, len(p.Fields)), make([]time.Time, len(p.Clocks))
	c.now, c.history.stages = iso8601.Epoch(), make([]stageHistory, len(p.Stages))
	for i := range p.Fields {
		c.values[i] = p.Fields[i].Default
	}
	return c
}

// Clone returns an independent copy.
func (c *Instance) Clone(observer runtime.Observer) runtime.Instance {
	return &Instance{program: c.program, observer: observer, Reading: c.Reading, run: c.clone(c.program)}
}

// State returns the case's state, which the caller must not change.
func (c *Instance) State() *State { return &c.state }

// Fault returns why the case is faulted for good, or nil.
func (c *Instance) Fault() error { return c.fault }

// Closed reports whether no event can apply any more.
func (c *Instance) Closed() bool { return c.state.Phase() > Open }

// AppendKey appends the state, the values and what is pending.
func (c *Instance) AppendKey(key []byte) []byte {
	key = append(key, c.state.Bytes...)
	key = append(key, model.FormatValue([]any{c.values, c.assumed, c.paused, c.escalated})...)
	for i := range c.queued {
		key = append(key, runtime.Describe(c.program, &c.queued[i])...)
	}
	return key
}

// Status says how the case stands (C25, C27).
func (c *Instance) Status() model.Status {
	if c.state.Phase() != Open {
		return c.state.Status()
	}
	working := c.paused
	for task := NextSet(c.state.Tasks, 0); task < len(c.state.Tasks); task = NextSet(c.state.Tasks, task+1) {
		if c.state.awaitsRetry(task) {
			return model.StatusFaulted
		}
		working = working || c.state.Tasks[task]&IsRunning != 0
	}
	switch {
	case working || slices.ContainsFunc(c.sideInputs(), func(o offer) bool { return o.progress }):
		return model.StatusOpen
	case c.escalated:
		return model.StatusAwaitingPerson
	case c.program.Plan.Agent:
		return model.StatusAwaitingAgent
	default:
		return model.StatusStuck
	}
}

// Snapshot returns the state of the case, and what it waits for.
func (c *Instance) Snapshot() model.Snapshot {
	p := c.program
	s := model.Snapshot{
		Status:    c.Status(),
		Stages:    make(map[string]model.ElementState, len(p.Stages)),
		Tasks:     make(map[string]model.ElementState, len(p.Tasks)),
		Variables: make(map[string]any, len(p.Plan.Fields)),
	}
	for i := range p.Stages {
		s.Stages[p.Stages[i].ID] = c.state.StageState(i)
	}
	for i := range p.Tasks {
		s.Tasks[p.Tasks[i].ID] = c.state.TaskState(i)
	}
	for i, value := range c.values {
		// The engine's own flags, and names that the plan never declared, would only be noise.
		if value != nil && p.Fields[i].EndOfStage == model.None || value == true || i < len(p.Plan.Fields) && p.Fields[i].EndOfStage == model.None {
			s.Variables[p.Fields[i].ID] = value
		}
	}
	s.Waits = c.waits(s.Status)
	return s
}

func (c *Instance) waits(status model.Status) []model.Wait {
	var waits []model.Wait
	switch {
	case c.fault != nil:
		return []model.Wait{{For: "nothing", Never: c.fault.Error()}}
	case c.Closed():
	case status == model.StatusOpen || status == model.StatusFaulted:
		for _, in := range c.Inputs() {
			if in.Progress {
				waits = append(waits, model.Wait{Element: in.Event.Task + in.Event.Stage, For: in.Label})
			}
		}
	default:
		for _, o := range c.Obstacles() {
			waits = append(waits, model.Wait{Element: o.Element.ID, For: o.Awaited, Never: o.Why})
		}
	}
	return waits
}

// sessions keeps the scratch space of steps apart from instances, of which a log can hold very many.
var sessions = sync.Pool{New: func() any { return new(session) }}

// session is an instance while it takes one event. It is the [World] of replay.
type session struct {
	*Instance
	machine Machine
	event   *model.Event
	input   Input
	changed []int
	written []int
	args    []any
	// undecided is set once the step has met an expression that only the log can settle.
	undecided *runtime.Undecided
	// What the observer is to hear. It is held back until the event is known to apply.
	trace   []model.TraceEntry
	covered []int
}

func (c *Instance) openSession() *session {
	s, _ := sessions.Get().(*session)
	s.Instance, s.undecided, s.trace, s.covered = c, nil, s.trace[:0], s.covered[:0]
	s.changed, s.written = s.changed[:0], s.written[:0]
	s.machine.Program, s.machine.State, s.machine.World, s.machine.Reading = c.program, &c.state, s, c.Reading
	return s
}

func (s *session) release() {
	s.Instance, s.event, s.machine.State = nil, nil, nil
	sessions.Put(s)
}
