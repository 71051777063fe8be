package cases

import (
	"slices"

	"caselint/model"
)

// returning is a stage that a return to origin enters in the next round.
type returning struct {
	stage int
	cause trigger
}

// endBy ends a stage as a fired condition says, and takes its action (C10, C18 to C20).
func (m *Machine) endBy(t trigger, later []trigger) {
	c := m.Groups[t.group].Condition
	both := m.outrunEnds(t, later)
	bits := &m.State.Stages[c.Stage]
	if c.Action == model.ActionWaitForSelection && m.Plan.Traits.WaitBeforeEnd && !m.unsure(EndBeforeWait) {
		*bits |= AwaitsSelection
		if c.Completes {
			*bits |= CompletesLater
		}
		m.unmark(c.Stage)
		m.note(BeganWaiting, c.Stage, t)
		return
	}
	m.end(c.Stage, c.Completes, t)
	if both {
		*bits |= IsCompleted
		m.raise(StageCompleted, c.Stage)
	}
	switch c.Action {
	case model.ActionWaitForSelection:
		*bits |= AwaitsSelection
		m.note(BeganWaiting, c.Stage, t)
	case model.ActionReturnToOrigin:
		m.returnFrom(c.Stage, t)
	case model.ActionCompleteCase:
		m.closeBy(ClosedCompleted, t, later)
	case model.ActionExitCase:
		m.closeBy(ClosedExited, t, later)
	case model.ActionAdvance:
	}
}

// end ends an active stage. Its running tasks go on (C12).
func (m *Machine) end(stage int, completed bool, cause trigger) {
	if completed {
		m.leave(stage, IsCompleted)
		m.note(CompletedStage, stage, cause)
		m.raise(StageCompleted, stage)
	} else {
		m.leave(stage, IsExited)
		m.note(ExitedStage, stage, cause)
		m.raise(StageExited, stage)
	}
	m.unmark(stage)
	for _, task := range m.Stages[stage].Tasks {
		if m.State.Tasks[task]&IsRunning != 0 {
			m.note(LeftRunning, task, cause)
		}
	}
}

func (m *Machine) leave(stage int, status StageBits) {
	m.State.Stages[stage] = status | HasEnded
	m.ended = append(m.ended, stage)
	m.stopSLA(stage)
}

// endWait lets a selection end the wait of the first stage that waits (C19).
func (m *Machine) endWait() {
	stage := m.State.Waiting()
	if bits := m.State.Stages[stage]; bits&IsActive != 0 {
		m.end(stage, bits&CompletesLater != 0, trigger{model.None, m.round[0]})
	}
	m.State.Stages[stage] &^= AwaitsSelection
}

// enterStages enters every stage whose entry fired (C14), and the first few of m.returns.
// Interruption comes first, so stages that are entered together do not interrupt each other (C17).
func (m *Machine) enterStages(returns int) {
	if i := slices.IndexFunc(m.entries, func(t trigger) bool { return m.Groups[t.group].Condition.Interrupts }); i >= 0 {
		m.outcome.interrupted = true
		m.stopAllWork(m.entries[i], m.entries)
	}
	last := model.None
	for _, t := range m.entries {
		if stage := m.Groups[t.group].Condition.Stage; stage != last {
			m.enter(stage, t)
			last = stage
		}
	}
	for _, r := range m.returns[:returns] {
		m.enter(r.stage, r.cause)
	}
	m.returns = slices.Delete(m.returns, 0, returns)
}

func (m *Machine) enter(stage int, cause trigger) {
	bits := &m.State.Stages[stage]
	if *bits&IsActive != 0 {
		m.note(IgnoredEntry, stage, cause)
		return
	}
	*bits = *bits&HasEnded | IsActive
	m.entered = append(m.entered, stage)
	m.note(EnteredStage, stage, cause)
	for _, task := range m.Stages[stage].Tasks {
		run := &m.State.Tasks[task]
		if *run&HasQuit != 0 {
			*run &^= HasQuit | RunStatus
		}
		if *run&HasRun == 0 && m.Reading&CompletionsSurvive == 0 {
			*run &^= IsDone
		}
		if *run&IsRunning != 0 {
			m.note(CarriedOver, task, cause)
			m.unsure(SecondRunStarts)
		}
	}
	m.startSLA(m.Stages[stage].SLAs)
	m.raise(StageEntered, stage)
}

// stopAllWork exits every active stage and cancels every task and wait (C15).
// A stage that one of the entries interrupts its own way into is restarted, which is no end of it.
func (m *Machine) stopAllWork(cause trigger, entries []trigger) {
	state := m.State
	for stage := NextSet(state.Stages, 0); stage < len(state.Stages); stage = NextSet(state.Stages, stage+1) {
		state.Stages[stage] &^= AwaitsSelection | CompletesLater
		if state.Stages[stage]&IsActive == 0 {
			continue
		}
		if m.restarts(stage, entries) {
			state.Stages[stage] &^= IsActive
			m.stopSLA(stage)
			continue
		}
		m.leave(stage, IsExited)
		m.note(InterruptedStage, stage, cause)
		if entries != nil && len(m.listeners[m.SignalOf(StageExited, stage)]) > 0 && m.unsure(InterruptionSignals) {
			m.raise(StageExited, stage)
		}
	}
	for task := NextSet(state.Tasks, 0); task < len(state.Tasks); task = NextSet(state.Tasks, task+1) {
		m.cancel(task, cause)
	}
	m.marked, m.instant = m.marked[:0], m.instant[:0]
}

func (m *Machine) restarts(stage int, entries []trigger) bool {
	return slices.ContainsFunc(entries, func(t trigger) bool {
		c := m.Groups[t.group].Condition
		return c.Stage == stage && c.Interrupts
	})
}

// returnFrom lets the next round enter the origins of a stage (C20).
func (m *Machine) returnFrom(stage int, cause trigger) {
	if !m.Plan.Traits.EarlierStepOrigins && slices.Contains(m.entered, stage) {
		m.recordOrigins(stage)
	}
	origins := m.OriginSet(m.State, m.Stages[stage].OriginSet)
	for origin := range m.Stages {
		if origins.Has(origin) && origin != stage && !m.Stages[origin].Secondary {
			m.returns = append(m.returns, returning{origin, cause})
		}
	}
	if !m.Plan.Traits.EarlierStepOrigins {
		clear(origins)
	}
}

// rememberOrigins records, at the end of a step, where a later return to origin leads.
func (m *Machine) rememberOrigins() {
	if m.layout.originSets == 0 {
		return
	}
	if m.Plan.Traits.EarlierStepOrigins {
		if len(m.ended) > 0 {
			m.setOrigins(0)
		}
		return
	}
	for _, stage := range m.ended {
		if set := m.Stages[stage].OriginSet; set != model.None {
			clear(m.OriginSet(m.State, set))
		}
	}
	for _, stage := range m.entered {
		if m.Stages[stage].OriginSet != model.None && m.State.Stages[stage]&IsActive != 0 {
			m.recordOrigins(stage)
		}
	}
}

// recordOrigins takes the stages that this step ended as a stage's origins. A restart that ends none keeps the old ones.
func (m *Machine) recordOrigins(stage int) {
	if slices.ContainsFunc(m.ended, func(ended int) bool { return ended != stage }) {
		m.setOrigins(m.Stages[stage].OriginSet)
	}
}

func (m *Machine) setOrigins(set int) {
	origins := m.OriginSet(m.State, set)
	clear(origins)
	for _, stage := range m.ended {
		origins.add(stage)
	}
}

// startSLA arms the alarms of the first entry that applies (C30).
func (m *Machine) startSLA(slas []int) {
	for _, i := range slas {
		if sla := &m.SLAs[i]; sla.Applies == nil || m.open() && m.test(sla.Applies, noTrigger) {
			for _, alarm := range sla.Alarms {
				m.arm(alarm)
			}
			return
		}
	}
}

func (m *Machine) stopSLA(stage int) {
	for _, sla := range m.Stages[stage].SLAs {
		for _, alarm := range m.SLAs[sla].Alarms {
			m.State.Clocks[alarm] = 0
		}
	}
}

func (m *Machine) arm(clock int) {
	m.State.Clocks[clock] = JustArmed
	m.note(ArmedClock, clock, noTrigger)
}
