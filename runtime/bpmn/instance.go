package bpmn

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"caselint/model"
	"caselint/model/iso8601"
	"caselint/runtime"
	"caselint/runtime/bpmn/net"
)

// Instance is one run of a file: of a process, or of all the processes of a collaboration. It implements [runtime.Instance].
type Instance struct {
	state
	history  []record
	engine   *Engine
	observer runtime.Observer
}

// borrow returns a machine that holds a copy of the instance's state.
func (in *Instance) borrow() *Machine {
	m, ok := in.engine.machines.Get().(*Machine)
	if !ok {
		m = &Machine{Engine: in.engine}
	}
	m.copyFrom(&in.state)
	m.recorder = recorder{tracing: in.observer.Trace != nil, covering: in.observer.Cover != nil,
		trace: m.trace[:0], covered: m.covered[:0], history: in.history, undo: m.undo[:0]}
	return m
}

func (m *Machine) release() { m.machines.Put(m) }

// Apply takes one log event.
func (in *Instance) Apply(e *model.Event) error {
	if !in.begun && e.Type != model.EventStart && e.Type != model.EventChoose && e.Type != model.EventAssume && !in.engine.startsBy(e) {
		if err := in.Apply(&model.Event{Type: model.EventStart, At: e.At}); err != nil {
			return err
		}
	}
	return in.take(e, false)
}

func (in *Instance) take(e *model.Event, patient bool) error {
	m := in.borrow()
	defer m.release()
	m.patient = patient
	if err := m.guard(func() { m.apply(e) }); err != nil || m.muted {
		for _, c := range slices.Backward(m.undo) {
			in.history[c.place] = c.was
		}
		if err == nil { // the step is long, but it ends
			return in.take(e, true)
		}
		if rejection, ok := errors.AsType[*runtime.Rejection](err); ok {
			for _, input := range in.Inputs() {
				rejection.Instead = append(rejection.Instead, input.Label)
			}
		}
		return err
	}
	in.copyFrom(&m.state)
	for i := range m.trace {
		in.observer.Trace(m.trace[i])
	}
	for _, goal := range m.covered {
		in.observer.Cover(int(goal))
	}
	return nil
}

// Closed reports whether no event can apply any more.
func (in *Instance) Closed() bool { return in.isClosed(in.engine) }

func (s *state) isClosed(e *Engine) bool {
	if s.closed != "" {
		return s.closed != model.StatusFaulted || !s.canRetry()
	}
	if !s.begun || slices.ContainsFunc(s.runs, func(r run) bool { return r.isToken() }) {
		return false
	}
	for _, p := range e.net.Processes {
		if !p.Called && s.find(p.Place, 0, markStarted) == nil {
			return false
		}
	}
	return true
}

func (s *state) canRetry() bool {
	return slices.ContainsFunc(s.runs, func(r run) bool { return r.phase == broken })
}

// Status tells how the instance stands.
func (in *Instance) Status() model.Status {
	if in.closed != "" {
		return in.closed
	}
	if in.Closed() {
		return model.StatusCompleted
	}
	m := in.borrow()
	defer m.release()
	return m.Status()
}

// Status tells how the machine's state stands.
func (m *Machine) Status() model.Status {
	if m.closed != "" {
		return m.closed
	}
	m.moves = m.Moves(m.moves[:0])
	switch {
	case slices.ContainsFunc(m.moves, func(move Move) bool { return move.Progress }):
		return model.StatusOpen
	case m.occupied(0):
		return model.StatusStuck
	default:
		return model.StatusCompleted
	}
}

// Clone returns an independent copy that reports to another observer.
func (in *Instance) Clone(observer runtime.Observer) runtime.Instance {
	clone := &Instance{engine: in.engine, observer: observer, history: slices.Clone(in.history)}
	clone.copyFrom(&in.state)
	return clone
}

// AppendKey appends all that the instance's future depends on, but for the clock and Maestro's count of runs.
func (in *Instance) AppendKey(b []byte) []byte {
	b = fmt.Appendf(b, "%t %t %t %s;", in.begun, in.hold, in.paused, in.closed)
	b = in.appendDone(in.appendRuns(b))
	text := func(s string) { b = append(appendNumber(b, len(s)), s...) }
	b = appendNumber(b, len(in.variables))
	for _, v := range in.variables {
		b = appendNumber(b, in.rank(v.owner))
		if text(v.name); v.name != firstFailureVariable {
			text(model.FormatValue(v.value))
		}
	}
	b = appendNumber(b, len(in.letters))
	for _, l := range in.letters {
		text(model.FormatValue([]any{l.name, l.key, l.content}))
	}
	b = appendNumber(b, len(in.choices))
	for _, c := range in.choices {
		b = appendNumber(appendNumber(b, c.place), len(c.flows))
		for _, f := range c.flows {
			b = appendNumber(b, f.Place)
		}
	}
	for _, expression := range slices.Sorted(maps.Keys(in.assumed)) {
		text(expression)
		text(model.FormatValue(in.assumed[expression]))
	}
	return b
}

// UnusedChoices returns the split of each choose event that is still waiting for a token.
func (in *Instance) UnusedChoices() []string {
	ids := make([]string, len(in.choices))
	for i, c := range in.choices {
		ids[i] = in.engine.net.Nodes[c.place].ID
	}
	return ids
}

// Cause returns the message, signal or advance of the clock that would have just the effect of a trigger event, or else that event.
func (in *Instance) Cause(trigger model.Event) model.Event {
	m := in.borrow()
	defer m.release()
	n, cause := in.engine.Node(trigger.Element), trigger
	if owners := m.listeningRuns(n); len(owners) > 0 && len(trigger.Data) == 0 {
		if wait, ok := m.dueIn(listener{owners[0], n}); ok {
			cause = model.Event{Type: model.EventAdvance, By: iso8601.FormatDuration(wait)}
		}
	}
	if event, ok := eventNamedBy(n); ok {
		event.Data = trigger.Data
		cause = event
	}
	effect := func(e *model.Event) string {
		var fired []byte
		clone := in.Clone(runtime.Observer{Cover: func(goal int) { fired = appendNumber(fired, goal) }})
		if clone.Apply(e) != nil {
			return ""
		}
		return string(clone.AppendKey(fired))
	}
	if cause.Type == model.EventTrigger || effect(&cause) != effect(&trigger) {
		return trigger
	}
	return cause
}

// eventNamedBy returns the message or signal that a node waits for, if that is all that it waits for.
func eventNamedBy(n *net.Node) (model.Event, bool) {
	if len(n.Events) != 1 || n.Events[0].Name == "" {
		return model.Event{}, false
	}
	e := &n.Events[0]
	if e.Kind == model.SignalEvent {
		return model.Event{Type: model.EventSignal, Name: e.Name}, true
	}
	return model.Event{Type: model.EventMessage, Name: e.Name}, e.Kind == model.MessageEvent
}
