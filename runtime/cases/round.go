package cases

import (
	"slices"

	"caselint/model"
)

// runRound lets the pending signals reach every rule that listens for them (C2, C5).
// Groups are numbered in the order of C4: case rules, stage ends, stage entries, task entries.
func (m *Machine) runRound(direct bool) {
	m.collectTriggered()
	m.entries = m.entries[:0]
	returns := len(m.returns)
	if direct && m.input.Kind == Select {
		m.endWait()
	}
	rest := m.triggered
	for ; len(rest) > 0 && m.open() && m.slot(rest[0]) != model.SlotTaskEntry; rest = rest[1:] {
		switch t := rest[0]; {
		case !m.fires(t, direct):
		case m.slot(t) == model.SlotStageEntry:
			m.entries = append(m.entries, t)
		case m.slot(t) == model.SlotStageEnd:
			m.endBy(t, rest[1:])
		case m.Groups[t.group].Condition.Completes:
			m.closeBy(ClosedCompleted, t, rest[1:])
		default:
			m.closeBy(ClosedExited, t, rest[1:])
		}
	}
	if m.open() {
		m.enterStages(returns)
	}
	for _, t := range rest {
		if m.open() && m.fires(t, direct) {
			m.marked = append(m.marked, t)
		}
	}
}

func (m *Machine) slot(t trigger) model.Slot { return m.Groups[t.group].Condition.Slot }

func (m *Machine) collectTriggered() {
	m.round, m.signals = m.signals, m.round[:0]
	m.triggered = m.triggered[:0]
	for _, signal := range m.round {
		for _, group := range m.listeners[signal] {
			m.triggered = append(m.triggered, trigger{group, signal})
		}
	}
	for _, signal := range m.passedBy {
		for _, group := range m.listeners[signal] {
			if m.Groups[group].Condition.Slot == model.SlotCase {
				m.triggered = append(m.triggered, trigger{group, signal})
			}
		}
	}
	sources := len(m.round) + len(m.passedBy)
	if m.passedBy = m.passedBy[:0]; sources > 1 {
		slices.SortStableFunc(m.triggered, func(a, b trigger) int { return a.group - b.group })
		m.triggered = slices.CompactFunc(m.triggered, func(a, b trigger) bool { return a.group == b.group })
	}
}

// fires decides whether a triggered group fires (C6). Direct means that the input itself triggered it.
func (m *Machine) fires(t trigger, direct bool) bool {
	g := &m.Groups[t.group]
	if !m.listening(t) || !m.holds(g) {
		return false
	}
	for _, guard := range g.Guards {
		if !m.test(guard, t) {
			m.refuse(g.Condition)
			return false
		}
	}
	m.note(Fired, model.None, t)
	if len(g.Late) > 0 {
		m.late = append(m.late, t.group)
	}
	if direct {
		m.noteHeard(g.Condition)
	}
	return true
}

// listening reports whether the group's owner is in a state to act on it.
func (m *Machine) listening(t trigger) bool {
	c := m.Groups[t.group].Condition
	switch c.Slot {
	case model.SlotStageEnd:
		return m.State.Working(c.Stage)
	case model.SlotStageEntry:
		return !c.Reentry || m.State.Stages[c.Stage]&HasEnded != 0
	case model.SlotTaskEntry:
		if m.State.Working(c.Stage) {
			return true
		}
		kind, _ := m.Split(t.signal)
		return kind == AlarmRang // C21
	default:
		return true
	}
}

func (m *Machine) holds(g *Group) bool {
	for i := range g.Rules {
		if !m.ruleHolds(g, &g.Rules[i]) {
			return false
		}
	}
	return true
}

func (m *Machine) ruleHolds(g *Group, r *model.Rule) bool {
	kind, listed := StatusKind(r)
	switch {
	case !listed && len(g.Rules) == 1:
		return true
	case !listed:
		return slices.ContainsFunc(m.RuleSignals(g.Condition, r), func(s Signal) bool { return slices.Contains(m.round, s) })
	case kind == TaskExited && !m.input.passes(r), m.silent && !r.Sequential:
		return false
	}
	// Work mostly ends in file order, so the last target is the likeliest to settle it.
	for i := len(r.Targets) - 1; i >= 0; i-- {
		if !m.State.Holds(kind, r.Targets[i].Index) {
			return kind == StageExited && len(r.Targets) > 1 && m.unsure(AnyStageExited)
		}
	}
	return true
}

// refuse handles a condition whose guard was false. In our reading nothing follows from that.
func (m *Machine) refuse(c *Condition) {
	if m.Reading&RefusedStageCounts != 0 && c.Slot == model.SlotStageEntry && m.Stages[c.Stage].Counts() && m.State.Stages[c.Stage] == 0 {
		m.State.Stages[c.Stage] = IsCompleted
		m.passedBy = append(m.passedBy, m.SignalOf(StageCompleted, c.Stage))
	}
}

// wouldFire reports whether a group would fire, had another not been first.
func (m *Machine) wouldFire(t trigger) bool {
	g := &m.Groups[t.group]
	if !m.listening(t) || !m.holds(g) {
		return false
	}
	for _, guard := range g.Guards {
		if !m.World.Probe(guard) {
			m.note(WouldRefuse, guard.Index, t)
			return false
		}
	}
	return true
}

// closeBy closes the case, noting the later rules of the round that this outruns.
func (m *Machine) closeBy(as Phase, winner trigger, later []trigger) {
	for _, t := range later {
		if m.slot(t) != model.SlotTaskEntry && m.wouldFire(t) {
			m.note(Outrun, winner.group, t)
		}
	}
	m.close(as, winner)
}

// outrunEnds notes the other ends of the winner's stage that would fire too (C11),
// and reports whether the stage is to count as completed as well as exited.
func (m *Machine) outrunEnds(winner trigger, later []trigger) (both bool) {
	first := m.Groups[winner.group].Condition
	for _, t := range later {
		c := m.Groups[t.group].Condition
		if c.Slot != model.SlotStageEnd || c.Stage != first.Stage {
			break
		}
		if c != first && m.wouldFire(t) {
			m.note(Outrun, winner.group, t)
			both = both || c.Completes && !first.Completes && m.unsure(BothEndsFire)
		}
	}
	return both
}
