package cases

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"caselint/model"
	"caselint/runtime"
)

// Apply takes one log event. The clock moves to its time first, whether or not it then applies.
func (c *Instance) Apply(e *model.Event) error {
	if c.state.Phase() == Unstarted && !e.At.IsZero() {
		c.now, c.timed = e.At, true
	}
	if c.state.Phase() == Unstarted && e.Type != model.EventStart && e.Type != model.EventAssume {
		if err := c.Apply(&model.Event{Type: model.EventStart}); err != nil {
			return err
		}
	}
	if !e.At.IsZero() && !c.Closed() {
		err := c.atomically(false, func(s *session) error {
			s.timed = true
			s.moveClock(e.At, s.program.clockNamedBy(e))
			return nil
		})
		if err != nil || e.Type == model.EventAdvance && e.By == "" {
			return err
		}
	}
	if c.Closed() {
		return reject("the case is already %s", c.state.Status())
	}
	// Only a step can tell whether a selection or a request applies. Other events are checked before they change anything.
	return c.atomically(e.Type == model.EventSelect || e.Type == model.EventRequest, func(s *session) error { return s.apply(e) })
}

// atomically makes a change whole or not at all, and only then tells the observer.
func (c *Instance) atomically(mayFailLate bool, change func(*session) error) error {
	var before *run
	if mayFailLate || c.program.hasOpaque {
		before = new(c.clone(c.program))
	}
	s := c.openSession()
	defer s.release()
	err := change(s)
	if s.undecided != nil {
		err = s.undecided
	}
	if err == nil {
		s.publish()
		return nil
	}
	if before != nil {
		c.run = *before
	}
	if rejection, ok := errors.AsType[*runtime.Rejection](err); ok && rejection.Instead == nil {
		for _, in := range c.Inputs() {
			rejection.Instead = append(rejection.Instead, in.Label)
		}
	}
	return err
}

func reject(format string, args ...any) error {
	return &runtime.Rejection{Reason: fmt.Sprintf(format, args...)}
}

func (s *session) apply(e *model.Event) error {
	if err := s.program.checkData(e.Data); err != nil {
		return err
	}
	switch e.Type {
	case model.EventAssume:
		return s.assume(e)
	case model.EventAdvance:
		return s.advance(e)
	case model.EventPause, model.EventResume:
		return s.pauseOrResume(e)
	default:
		if s.paused && e.Type != model.EventCancel {
			return s.enqueue(*e)
		}
		return s.dispatch(e)
	}
}

func (s *session) dispatch(e *model.Event) error {
	s.event = e
	switch e.Type {
	case model.EventStart:
		if s.state.Phase() != Unstarted {
			return reject("the case has already started")
		}
		s.hold = e.Hold
		s.take(Input{Kind: Start})
	case model.EventComplete:
		return s.endTask(e.Task, Input{Kind: Complete})
	case model.EventFail:
		return s.endTask(e.Task, Input{Kind: Fail, Reason: TaskFailed, Category: e.Error})
	case model.EventNamed:
		return s.namedEvent(e.Name)
	case model.EventSet:
		s.take(Input{Kind: Edit, Subject: model.None})
	case model.EventSelect:
		return s.selectStage(e.Stage)
	case model.EventRequest:
		return s.request(e)
	case model.EventTrigger:
		return s.trigger(e.Element)
	case model.EventDecide:
		return s.decide(e.Decision)
	case model.EventRetry:
		return s.retry(e.Task)
	case model.EventCancel:
		if e.Task != "" {
			return s.endTask(e.Task, Input{Kind: Fail, Reason: UserExited})
		}
		s.take(Input{Kind: Cancel})
	default:
		return reject("a case takes no %q event; that is for BPMN processes", e.Type)
	}
	return nil
}

// take runs one step with the present event's data.
func (s *session) take(in Input) {
	s.prepare(in)
	s.machine.Step(in)
	s.conclude()
}

func (s *session) prepare(in Input) {
	s.input, s.written = in, s.written[:0]
	if s.event == nil {
		return
	}
	for name, value := range s.event.Data {
		if field, _ := s.program.fieldNamed(name); !s.writesLate(in, field) {
			s.set(field, value)
		}
	}
	slices.Sort(s.changed)
}

func (s *session) conclude() {
	s.fault, s.escalated = s.machine.Fault, s.escalated && !s.machine.Heard()
	s.changed = s.changed[:0]
}

func (s *session) endTask(name string, in Input) error {
	task, err := s.program.taskNamed(name, func(task int) bool { return s.state.Tasks[task]&IsRunning != 0 })
	if err != nil {
		return err
	}
	if s.state.Tasks[task]&IsRunning == 0 {
		return reject("task %q is not running; it is %s", s.program.Tasks[task].Label(), s.state.TaskState(task))
	}
	in.Subject = task
	s.take(in)
	return nil
}

func (s *session) retry(name string) error {
	task, err := s.program.taskNamed(name, s.state.awaitsRetry)
	if err != nil {
		return err
	}
	if !s.state.awaitsRetry(task) {
		return reject("task %q has no failure to retry; it is %s", s.program.Tasks[task].Label(), s.state.TaskState(task))
	}
	s.record(model.TraceEntry{Kind: model.TraceOperator, Action: "retry", Element: s.program.Tasks[task].ID, Name: s.program.Tasks[task].Label()})
	s.take(Input{Kind: Retry, Subject: task})
	return nil
}

func (s *session) namedEvent(name string) error {
	names := s.program.names()
	emitters := names.emitters[name]
	if i := slices.IndexFunc(emitters, func(task int) bool { return s.state.Tasks[task]&IsRunning != 0 }); i >= 0 {
		s.take(Input{Kind: Complete, Subject: emitters[i]})
		return nil
	}
	events := names.events[name]
	switch {
	case len(events) > 0:
	case len(emitters) > 0:
		return reject("%s is the completion of task %q, which is not running", name, s.program.Tasks[emitters[0]].Label())
	default:
		return unknown("event", name, slices.AppendSeq(slices.Collect(maps.Keys(names.events)), maps.Keys(names.emitters)))
	}
	s.prepare(Input{Kind: Arrive, Subject: events[0]})
	s.machine.Arrive(events)
	if !s.machine.Heard() {
		s.record(model.TraceEntry{Kind: model.TraceUnheard, Event: name, Note: "it fired no rule"})
	}
	s.conclude()
	return nil
}

func (s *session) selectStage(name string) error {
	stage, err := s.program.stageNamed(name)
	switch {
	case err != nil:
		return err
	case s.state.Waiting() == model.None:
		return reject("no stage is waiting for a selection")
	}
	if s.take(Input{Kind: Select, Subject: stage}); s.machine.Void() {
		return reject("stage %q cannot be selected: it has no entry rule for a selection that holds now", s.program.Stages[stage].Label())
	}
	return nil
}

func (s *session) request(e *model.Event) (err error) {
	in := Input{Kind: RequestCase}
	switch {
	case e.Task != "":
		in.Kind = RequestTask
		in.Subject, err = s.program.taskNamed(e.Task, func(task int) bool { return s.state.Working(s.program.Tasks[task].Stage) })
	case e.Stage != "":
		in.Kind = RequestStage
		in.Subject, err = s.program.stageNamed(e.Stage)
	}
	if err != nil {
		return err
	}
	if s.take(in); s.machine.Void() {
		return reject("no rule that holds now lets a person %s", s.program.DescribeInput(in))
	}
	return nil
}

func (s *session) assume(e *model.Event) error {
	var opaque []string
	found := false
	for _, f := range s.program.Formulas {
		if !f.Unknowable {
			continue
		}
		if opaque = append(opaque, f.Text); bare(f.Text) == bare(e.Expression) {
			if s.assumed == nil {
				s.assumed = map[string]any{}
			}
			s.assumed[f.Text], found = e.Value, true
		}
	}
	if !found {
		return unknown("opaque expression", e.Expression, opaque)
	}
	return nil
}
