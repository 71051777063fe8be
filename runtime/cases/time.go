package cases

import (
	"maps"
	"slices"
	"time"

	"caselint/model"
	"caselint/model/iso8601"
	"caselint/runtime"
)

// maxFiringsPerEvent bounds the timers that one move of the clock fires, as a loop of timers could fire without end.
const maxFiringsPerEvent = 100_000

// nextDue returns the armed clock that falls due first, not after the given time, or model.None.
func (c *Instance) nextDue(until time.Time, except int) int {
	next := model.None
	for clock := NextSet(c.state.Clocks, 0); clock < len(c.due); clock = NextSet(c.state.Clocks, clock+1) {
		if clock != except && !c.due[clock].After(until) && (next == model.None || c.due[clock].Before(c.due[next])) {
			next = clock
		}
	}
	return next
}

// UntilDue returns how long an armed clock has left, and whether it is the next to fall due.
func (c *Instance) UntilDue(clock int) (left time.Duration, isNext bool) {
	return c.due[clock].Sub(c.now), c.nextDue(c.due[clock], clock) == model.None
}

// clockNamedBy returns the clock of the timer task that an event completes, which must not also fire by itself.
func (p *Program) clockNamedBy(e *model.Event) int {
	if tasks := p.names().tasks[e.Task]; e.Type == model.EventComplete && len(tasks) > 0 {
		return p.Tasks[tasks[0]].Clock
	}
	return model.None
}

// moveClock fires what falls due up to a time, each as a step at its own time. The clock never goes back.
func (s *session) moveClock(to time.Time, except int) {
	s.event = nil
	if s.paused && to.After(s.now) {
		for clock := range s.due {
			if s.program.Clocks[clock].Task == model.None { // SLAs stand still (C31)
				s.due[clock] = s.due[clock].Add(to.Sub(s.now))
			}
		}
	}
	for fired := 0; !s.paused && s.state.Phase() == Open && s.undecided == nil; fired++ {
		clock := s.nextDue(to, except)
		if clock == model.None {
			break
		}
		if fired == maxFiringsPerEvent {
			s.machine.livelock("timers keep firing and starting each other")
			s.conclude()
			return
		}
		s.moveTo(s.due[clock])
		s.take(s.program.InputOfClock(clock))
	}
	s.moveTo(to)
}

func (s *session) moveTo(t time.Time) {
	if t.After(s.now) {
		s.now = t
	}
}

// InputOfClock returns the input that a clock gives when it falls due.
func (p *Program) InputOfClock(clock int) Input {
	if task := p.Clocks[clock].Task; task != model.None {
		return Input{Kind: Complete, Subject: task}
	}
	return Input{Kind: Ring, Subject: clock}
}

func (s *session) advance(e *model.Event) error {
	by, err := iso8601.ParseDuration(e.By)
	if err != nil {
		return reject("cannot advance by %q: %v", e.By, err)
	}
	s.timed = true
	s.moveClock(s.now.Add(by), model.None)
	return nil
}

// trigger fires the first armed clock of that name, whatever the time.
func (s *session) trigger(name string) error {
	clocks := s.program.names().clocks[name]
	if len(clocks) == 0 {
		known := make([]string, len(s.program.Clocks))
		for clock := range known {
			known[clock] = s.program.ClockName(clock)
		}
		return unknown("timer or SLA", name, known)
	}
	i := slices.IndexFunc(clocks, func(clock int) bool { return s.state.Clocks[clock] != 0 })
	if i < 0 {
		return reject("the clock of %q is not running", name)
	}
	s.take(s.program.InputOfClock(clocks[i]))
	return nil
}

// enqueue keeps an event until the case is resumed (C31), provided that it could apply after those before it.
func (s *session) enqueue(e model.Event) error {
	if s.resumed == nil {
		s.resumed = &Instance{program: s.program, Reading: s.Reading, run: s.clone(s.program)}
		s.resumed.paused, s.resumed.hold = false, true
	}
	e.At, s.resumed.assumed = time.Time{}, maps.Clone(s.assumed)
	if err := s.resumed.Apply(&e); err != nil {
		return err
	}
	s.queued = append(s.queued, e)
	s.record(model.TraceEntry{Kind: model.TraceNote, Note: "queued while the case is paused"})
	return nil
}

// pauseOrResume holds inputs back, or lets them and the timers that fell due meanwhile through (C31).
func (s *session) pauseOrResume(e *model.Event) error {
	pause := e.Type == model.EventPause
	switch {
	case pause && s.paused:
		return reject("the case is already paused")
	case !pause && !s.paused:
		return reject("the case is not paused")
	}
	s.paused = pause
	s.step++
	s.record(model.TraceEntry{Kind: model.TraceOperator, Action: string(e.Type)})
	if pause {
		return nil
	}
	queued := s.queued
	s.queued, s.resumed = nil, nil
	s.moveClock(s.now, model.None)
	for i := 0; i < len(queued) && s.state.Phase() == Open; i++ {
		before, traced, covered := s.clone(s.program), len(s.trace), len(s.covered)
		if err := s.dispatch(&queued[i]); err != nil {
			s.run, s.trace, s.covered = before, s.trace[:traced], s.covered[:covered]
			s.record(model.TraceEntry{Kind: model.TraceUnheard, Event: runtime.Describe(s.program, &queued[i]), Note: err.Error()})
		}
	}
	return nil
}
