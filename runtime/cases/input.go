package cases

import (
	"slices"

	"caselint/model"
)

// Input is what one step takes (C3).
type Input struct {
	Kind    InputKind
	Subject int
	// Reason and Category say how a task failed, for the filters of a task-exited rule.
	Reason, Category string
}

// InputKind says what an [Input] is.
type InputKind uint8

// The kinds of input, each with its subject.
const (
	Start        InputKind = iota // none
	Complete                      // task
	Fail                          // task
	Retry                         // task
	Arrive                        // outside event
	Edit                          // one of Program.Edits, or model.None if the world has made the writes
	Ring                          // the clock of an SLA's alarm
	Select                        // stage
	RequestStage                  // stage
	RequestTask                   // task
	RequestCase                   // none
	Cancel                        // none
)

// The reasons why a task exits.
const (
	TaskFailed = "failed"
	UserExited = "userExited"
)

// passes reports whether the input gets through the filters of a task-exited rule. Any other input does.
func (in Input) passes(r *model.Rule) bool {
	return in.Kind != Fail || (len(r.ExitReasons) == 0 || slices.Contains(r.ExitReasons, in.Reason)) &&
		(len(r.ErrorCategories) == 0 || slices.Contains(r.ErrorCategories, in.Category))
}

// SignalOfInput returns the signal that an input raises by itself, or NoSignal.
func (p *Program) SignalOfInput(in Input) Signal {
	switch in.Kind {
	case Start:
		return p.SignalOf(CaseStarted, 0)
	case Complete:
		return p.SignalOf(TaskCompleted, in.Subject)
	case Fail:
		return p.SignalOf(TaskExited, in.Subject)
	case Arrive:
		return p.SignalOf(EventArrived, in.Subject)
	case Edit:
		return p.SignalOf(FieldChanged, p.Edits[in.Subject].Field)
	case Ring:
		return p.SignalOf(AlarmRang, in.Subject)
	case Select:
		return p.SignalOf(StageSelected, in.Subject)
	case RequestStage:
		return p.SignalOf(StageRequested, in.Subject)
	case RequestTask:
		return p.SignalOf(TaskRequested, in.Subject)
	case RequestCase:
		return p.SignalOf(CaseRequested, 0)
	default:
		return NoSignal
	}
}

// WritesOf returns the writes that an input makes before guards are evaluated.
func (p *Program) WritesOf(in Input) []Write {
	switch in.Kind {
	case Start:
		return p.StartWrites
	case Complete:
		return p.Tasks[in.Subject].Writes
	case Arrive:
		return p.EventWrites[in.Subject]
	case Edit:
		return p.Edits[in.Subject : in.Subject+1]
	default:
		return nil
	}
}

// SideInputs lists the inputs, other than the completion of a task, that can matter in some state.
func (p *Program) SideInputs() []Input {
	var inputs []Input
	add := func(kind InputKind, subjects int) {
		for subject := range subjects {
			in := Input{Kind: kind, Subject: subject}
			if len(p.Listeners(p.SignalOfInput(in)))+len(p.WritesOf(in)) > 0 {
				inputs = append(inputs, in)
			}
		}
	}
	add(Select, len(p.Stages))
	add(Arrive, len(p.Plan.Events))
	add(Edit, len(p.Edits))
	add(RequestTask, len(p.Tasks))
	add(RequestStage, len(p.Stages))
	add(RequestCase, 1)
	add(Ring, len(p.Clocks))
	for task := range p.Tasks {
		for _, group := range p.Listeners(p.SignalOf(TaskExited, task)) {
			if in := p.failureFor(task, &p.Groups[group]); p.Plan.UsesTaskExitRules && !slices.Contains(inputs, in) {
				inputs = append(inputs, in)
			}
		}
	}
	return inputs
}

// failureFor returns a way for a task to exit that gets through a group's filters.
func (p *Program) failureFor(task int, g *Group) Input {
	in := Input{Kind: Fail, Subject: task, Reason: TaskFailed}
	for _, r := range g.Rules {
		if len(r.ErrorCategories) > 0 {
			in.Category = r.ErrorCategories[0]
		}
		if len(r.ExitReasons) > 0 && !slices.Contains(r.ExitReasons, TaskFailed) || !p.Plan.ExitsOnTaskFailure {
			in.Reason = UserExited
		}
	}
	return in
}

// Possible reports whether one of the [Program.SideInputs] could have an effect in an open case.
func (p *Program) Possible(s *State, in Input) bool {
	switch in.Kind {
	case Select:
		return s.Waiting() != model.None
	case Ring:
		return s.Clocks[in.Subject] != 0
	case Fail:
		return s.Tasks[in.Subject]&IsRunning != 0
	default:
		return in.Kind == Arrive && len(p.EventWrites[in.Subject]) > 0 ||
			slices.ContainsFunc(p.Listeners(p.SignalOfInput(in)), func(group int) bool {
				c := p.Groups[group].Condition
				return c.Slot == model.SlotCase || c.Slot == model.SlotStageEntry || s.Working(c.Stage)
			})
	}
}

// outcome is what decides whether an input was progress or an escape hatch.
type outcome struct {
	heard       bool // the input itself fired a rule
	awaited     bool // a rule that the case was waiting for
	needed      bool // a rule without which the case cannot close
	interrupted bool
	exitedCase  bool
}

func (m *Machine) noteHeard(c *Condition) {
	m.outcome.heard = true
	switch c.Slot {
	case model.SlotCase:
		m.outcome.needed = m.outcome.needed || !m.closesItself
	case model.SlotStageEntry:
		if m.Stages[c.Stage].Counts() {
			m.outcome.awaited = true
			m.outcome.needed = m.outcome.needed || m.State.Stages[c.Stage] == 0 && c.Interrupts
		}
	default:
		m.outcome.awaited = m.outcome.awaited || m.State.Working(c.Stage)
		m.outcome.needed = m.outcome.needed || c.Closes() && !m.closesItself
	}
}

// Heard reports whether the latest input itself fired a rule.
func (m *Machine) Heard() bool { return m.outcome.heard }

// Void reports whether the latest input was a selection or request that no rule took.
// Such an input cannot apply, and the state that it left must be dropped.
func (m *Machine) Void() bool {
	switch m.input.Kind {
	case Select, RequestStage, RequestTask, RequestCase:
		return !m.outcome.heard && m.State.Phase() != Faulted
	default:
		return false
	}
}

// Progressed reports whether the latest input was one that the case was waiting for, and not an escape hatch.
func (m *Machine) Progressed() bool {
	switch o := m.outcome; m.input.Kind {
	case Start, Complete, Edit, Select:
		return true
	case Arrive, Ring, RequestStage, RequestTask, RequestCase:
		return o.needed || o.awaited && !o.interrupted && !o.exitedCase
	default:
		return false
	}
}
