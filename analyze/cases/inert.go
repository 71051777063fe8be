package cases

import (
	"slices"

	"caselint/model"
	"caselint/runtime/cases"
)

// An outside input is inert if all that it can do is to start tasks of which nothing hears, such as a reminder
// or an ad-hoc note. The search takes it where it can, to see that they start, and otherwise leaves it out of account.

func (s *structure) learnInert() {
	for signal := range cases.Signal(s.Signals()) {
		kind, subject := s.Split(signal)
		s.inert[signal] = s.IsOutside(signal) && (kind != cases.EventArrived || len(s.EventWrites[subject]) == 0) &&
			!slices.ContainsFunc(s.Listeners(signal), s.hasConsequences)
	}
	for i := range s.Groups {
		s.groups[i].inert = !slices.ContainsFunc(s.Groups[i].Signals, func(signal cases.Signal) bool { return !s.inert[signal] })
	}
}

func (s *structure) hasConsequences(group int) bool {
	g := &s.Groups[group]
	task := g.Condition.Task
	return task == model.None || len(g.Rules) > 1 || len(g.Guards)+len(g.Late) > 0 ||
		!s.tasks[task].unheard || s.tasks[task].pinned || s.Tasks[task].SkipIf != nil || s.Tasks[task].Clock != model.None
}

// isReminder reports whether a clock is an alarm that rules hear, and is inert.
func (s *structure) isReminder(clock int) bool {
	return s.timed[clock] && s.Clocks[clock].Task == model.None && s.inert[s.SignalOf(cases.AlarmRang, clock)]
}

func (s *structure) ringsReminder(in cases.Input) bool {
	return in.Kind == cases.Ring && s.isReminder(in.Subject)
}

// canComeLate reports whether a clock that is no reminder could have to fall due before this one.
func (s *structure) canComeLate(reminder int) bool {
	for other := range s.Clocks {
		if s.timed[other] && !s.isReminder(other) && s.Clocks[other].After <= s.Clocks[reminder].After {
			return true
		}
	}
	return false
}

// dropReminders disarms, after a step, the reminders that could have rung before it. It is as if they had.
func (s *structure) dropReminders(before, after *cases.State) {
	for clock := cases.NextSet(before.Clocks, 0); clock < len(s.Clocks); clock = cases.NextSet(before.Clocks, clock+1) {
		if !s.isReminder(clock) || after.Clocks[clock] == cases.JustArmed {
			continue
		}
		free := true
		for other := cases.NextSet(before.Clocks, 0); other < len(s.Clocks); other = cases.NextSet(before.Clocks, other+1) {
			free = free && (s.isReminder(other) || !s.precedes(before, other, clock))
		}
		if free {
			after.Clocks[clock] = 0
		}
	}
}
