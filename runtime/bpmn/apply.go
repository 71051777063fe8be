package bpmn

import (
	"cmp"
	"maps"
	"slices"

	"caselint/model"
	"caselint/model/iso8601"
	"caselint/runtime"
	"caselint/runtime/bpmn/net"
)

// startsBy reports whether an event is the very trigger of a start event, and so implies no other start.
func (e *Engine) startsBy(event *model.Event) bool {
	switch event.Type {
	case model.EventTrigger:
		return slices.ContainsFunc(e.nodesNamed(event.Element), (*net.Node).IsEntry)
	case model.EventMessage, model.EventSignal:
		m, l := &Machine{Engine: e}, letterOf(event)
		return m.wouldStart(&l)
	default:
		return false
	}
}

func letterOf(e *model.Event) letter {
	l := letter{kind: model.MessageEvent, name: e.Name, key: e.Key, content: e.Result, wrote: e.Data}
	if e.Type == model.EventSignal {
		l.kind = model.SignalEvent
	}
	return l
}

// apply takes one log event, as one step.
func (m *Machine) apply(e *model.Event) {
	switch {
	case m.isClosed(m.Engine), m.closed != "" && e.Type != model.EventRetry && e.Type != model.EventCancel:
		m.reject("the instance is already %s", cmp.Or(m.closed, model.StatusCompleted))
	case m.paused && e.Type != model.EventResume && e.Type != model.EventCancel:
		m.reject("the instance is paused; resume it first")
	case e.Type == model.EventChoose:
		m.choose(e)
		return
	case e.Type == model.EventAssume:
		m.assume(e)
		return
	}
	m.step++
	m.given = nil
	if !m.begun && !e.At.IsZero() {
		m.now = e.At
	}
	if e.At.After(m.now) && m.closed == "" && !m.paused {
		if m.advance(e.At); m.isClosed(m.Engine) {
			m.note(model.TraceEntry{Kind: model.TraceUnheard, Event: runtime.Describe(m.Engine, e), Note: "it came after the instance ended"}, nil)
			m.conclude()
			return
		}
	}
	m.given = e.Data
	if m.dispatch(e); m.closed == "" && !m.paused {
		m.settle()
		if m.given = nil; !m.hold || e.Type == model.EventResume {
			m.advance(m.now)
		}
	}
	m.conclude()
}

func (m *Machine) conclude() {
	if m.tracing && (m.closed != "" || !m.occupied(0) && m.Status() == model.StatusCompleted) {
		m.note(model.TraceEntry{Kind: model.TraceClosed, Action: string(m.Status())}, nil)
		if last := len(m.trace) - 1; last > 0 { // the clock may have gone on past the timer that ended it
			m.trace[last].At = m.trace[last-1].At
		}
	}
}

func (m *Machine) dispatch(e *model.Event) {
	switch e.Type {
	case model.EventStart:
		m.start(e)
	case model.EventComplete, model.EventFail:
		m.endTask(e)
	case model.EventMessage, model.EventSignal:
		m.receive(e)
	case model.EventTrigger:
		m.trigger(e)
	case model.EventSet:
		m.assign(0, e.Data)
		m.note(model.TraceEntry{Kind: model.TraceFieldsSet, Values: e.Data}, nil)
	case model.EventAdvance:
		by, err := iso8601.ParseDuration(e.By)
		if err != nil && (e.By != "" || e.At.IsZero()) {
			m.reject("cannot advance by %q: %v", e.By, err)
		}
		m.advance(m.now.Add(by))
	case model.EventRetry, model.EventPause, model.EventResume, model.EventCancel:
		m.operate(e)
	default:
		m.reject("a BPMN process takes no %q event; that is for case plans", e.Type)
	}
}

func (m *Machine) start(e *model.Event) {
	var entry *net.Node
	if e.Process != "" {
		isProcess := func(n *net.Node) bool { return n.Parent == nil && slices.Contains(m.net.Processes, n.Process) }
		nodes := m.nodesFor(e.Process, "a process", isProcess)
		entry = nodes[slices.IndexFunc(nodes, isProcess)].Process.Entries[0]
	}
	if e.Element != "" {
		fits := func(n *net.Node) bool { return n.IsEntry() && (entry == nil || n.Process == entry.Process) }
		nodes := m.nodesFor(e.Element, "a start event", fits)
		entry = nodes[slices.IndexFunc(nodes, fits)]
	}
	switch {
	case entry == nil && m.begun:
		m.reject("the instance has already started")
	case entry != nil && m.hasStarted(entry.Process):
		m.reject("%s has already started", entry.Process.Title())
	}
	m.hold = m.hold || e.Hold
	m.assign(0, e.Data)
	if o := (&occurrence{result: e.Result, wrote: e.Data}); entry == nil {
		m.startAll(o)
	} else {
		m.startProcess(entry, o)
	}
}

func isActivity(n *net.Node) bool { return n.Kind.IsActivity() && n.Parent != nil }

func (m *Machine) endTask(e *model.Event) {
	nodes := m.nodesFor(e.Task, "an activity", isActivity)
	for _, n := range nodes {
		if m.doomed = m.activeRuns(n, m.doomed[:0]); len(m.doomed) == 0 || !isActivity(n) {
			continue
		}
		id := m.pickRun(n, m.doomed, e.Item)
		m.current = n
		if m.run(id).phase == calling {
			m.clear(id)
		}
		m.assign(id, e.Data)
		if e.Type == model.EventFail {
			m.fail(id, errorValue(n, e.Error, e.Result))
		} else {
			m.finish(id, &occurrence{result: e.Result, wrote: e.Data})
		}
		return
	}
	n := nodes[slices.IndexFunc(nodes, isActivity)]
	switch state := elementStates()[m.history[n.Place].state]; {
	case state == model.Running && n.Role == net.Scope:
		m.reject("%s ends when the work inside it does", n.Title())
	case state == model.Running:
		m.reject("%s is waiting for its next try; advance the clock first", n.Title())
	case state == model.Completed && n.Automatic && !m.hold:
		m.reject("%s is not running: it completed by itself. Start with `hold: true` to make it wait", n.Title())
	default:
		m.reject("%s is not running; it is %s", n.Title(), state)
	}
}

func (m *Machine) receive(e *model.Event) {
	l := letterOf(e)
	heard := m.wouldStart(&l)
	var from ref
	for to := range m.listeners {
		if m.accepts(to, &l) {
			heard, from = true, to.owner
			break
		}
	}
	if !heard {
		m.unheard(&l)
		return
	}
	// The data may change a variable that a key reads, so it must not be set before the listeners are found.
	l.before = func() { m.assign(from, e.Data) }
	m.broadcast(&l, nil)
}

func (m *Machine) trigger(e *model.Event) {
	nodes := m.nodesFor(e.Element, "an event", func(*net.Node) bool { return true })
	for _, n := range nodes {
		if n.IsHandler() && n.Role == net.Scope && len(n.Inside.Starts) > 0 {
			n = n.Inside.Starts[0]
		}
		o := &occurrence{result: e.Result, wrote: e.Data}
		if owners := m.listeningRuns(n); len(owners) > 0 {
			l := listener{m.pickRun(n, owners, e.Item), n}
			m.current = n
			m.assign(l.owner, e.Data)
			if m.run(l.owner).phase == backingOff && m.node(l.owner) == n {
				m.tryAgain(l.owner)
				return
			}
			m.useTimer(l)
			m.fire(l, o)
			return
		}
		if n.IsEntry() && !m.hasStarted(n.Process) {
			m.assign(0, e.Data)
			m.startProcess(n, o)
			return
		}
	}
	m.reject("%s is not waiting to fire", nodes[0].Title())
}

func (m *Machine) choose(e *model.Event) {
	ways := func(n *net.Node) []*net.Flow {
		if n.Role == net.Scope && n.Split == net.SplitAll {
			return startFlows(n)
		}
		return n.Out
	}
	splits := func(n *net.Node) bool {
		return n.Split != net.SplitAll || n.Kind == model.EventBasedGateway || n.Role == net.Scope && len(n.Inside.Starts) > 1
	}
	nodes := m.nodesFor(e.Element, "a split with a choice", splits)
	n := nodes[slices.IndexFunc(nodes, splits)]
	c := choice{place: n.Place}
	for _, name := range e.Flows {
		c.flows = append(c.flows, m.flowNamed(n, ways(n), name))
	}
	if len(c.flows) > 1 && n.Split != net.SplitTrue && n.Split != net.SplitFreeSome {
		m.reject("%s takes one flow, not %d", n.Title(), len(c.flows))
	}
	m.choices = append(m.choices, c)
}

func (m *Machine) assume(e *model.Event) {
	m.assumed = maps.Clone(m.assumed)
	if m.assumed == nil {
		m.assumed = map[string]any{}
	}
	m.assumed[e.Expression] = e.Value
}

// operate does what an operator can.
func (m *Machine) operate(e *model.Event) {
	var n *net.Node
	switch e.Type {
	case model.EventRetry:
		at := slices.IndexFunc(m.runs, func(r run) bool { return r.phase == broken })
		if at < 0 || e.Task != "" && !slices.Contains(m.nodesFor(e.Task, "an activity", isActivity), m.node(m.runs[at].id)) {
			m.reject("no such task has a failure to retry")
		}
		n = m.node(m.runs[at].id)
		defer m.tryAgain(m.runs[at].id)
		m.closed, m.fault = "", nil
		m.assign(m.runs[at].id, e.Data)
	case model.EventCancel:
		defer m.clear(0)
		m.closed = model.StatusCancelled
	default:
		if m.paused == (e.Type == model.EventPause) {
			m.reject("the instance is not paused")
		}
		if m.paused = !m.paused; e.At.After(m.now) {
			m.now = e.At
		}
	}
	m.note(model.TraceEntry{Kind: model.TraceOperator, Action: string(e.Type)}, n)
}
