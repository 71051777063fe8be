package cases

import (
	"slices"

	"caselint/model"
)

// Signal is something that rules can listen for: a [SignalKind] and its subject, as one dense number.
type Signal int32

// SignalKind is what happened. Its subject is the stage, task, event, field or clock that the name says.
type SignalKind uint8

// The kinds of signal.
const (
	CaseStarted SignalKind = iota
	CaseRequested
	StageEntered
	StageCompleted
	StageExited
	StageSelected
	StageRequested
	TaskCompleted
	TaskExited
	TaskRequested
	EventArrived
	FieldChanged
	AlarmRang
	signalKinds
)

// NoSignal stands for no signal.
const NoSignal Signal = -1

func (p *Program) subjects(kind SignalKind) int {
	switch kind {
	case CaseStarted, CaseRequested:
		return 1
	case TaskCompleted, TaskExited, TaskRequested:
		return len(p.Tasks)
	case EventArrived:
		return len(p.Plan.Events)
	case FieldChanged:
		return len(p.Fields)
	case AlarmRang:
		return len(p.Clocks)
	default:
		return len(p.Stages)
	}
}

// Signals returns the number of signals.
func (p *Program) Signals() int { return int(p.layout.firstSignal[signalKinds]) }

// SignalOf returns the signal of that kind and subject.
func (p *Program) SignalOf(kind SignalKind, subject int) Signal {
	return p.layout.firstSignal[kind] + Signal(subject)
}

// Split is the inverse of [Program.SignalOf].
func (p *Program) Split(signal Signal) (kind SignalKind, subject int) {
	for signal >= p.layout.firstSignal[kind+1] {
		kind++
	}
	return kind, int(signal - p.layout.firstSignal[kind])
}

// StageOf returns the stage that a signal is about, itself or through a task, or model.None.
func (p *Program) StageOf(signal Signal) int {
	switch kind, subject := p.Split(signal); kind {
	case StageEntered, StageCompleted, StageExited:
		return subject
	case TaskCompleted, TaskExited:
		return p.Tasks[subject].Stage
	default:
		return model.None
	}
}

// Listeners returns the groups that a signal triggers, in order.
func (p *Program) Listeners(signal Signal) []int { return p.listeners[signal] }

// IsOutside reports whether a signal is an outside event, a request or an SLA.
func (p *Program) IsOutside(signal Signal) bool {
	kind, _ := p.Split(signal)
	return kind == EventArrived || kind == AlarmRang || kind == CaseRequested || kind == StageRequested || kind == TaskRequested
}

// StatusKind returns the kind of signal whose subjects a rule lists and which must all have happened for it to hold.
// It returns false for a rule that holds only while it is triggered (C6).
func StatusKind(r *model.Rule) (SignalKind, bool) {
	switch r.Trigger {
	case model.StageEntered:
		return StageEntered, true
	case model.StagesCompleted, model.RequiredStagesCompleted:
		return StageCompleted, true
	case model.StagesExited:
		return StageExited, true
	case model.TasksCompleted, model.RequiredTasksCompleted:
		return TaskCompleted, true
	case model.TasksExited:
		return TaskExited, true
	default:
		return 0, false
	}
}

func (p *Program) groupSignals(g *Group) []Signal {
	var all []Signal
	for i := range g.Rules {
		signals := p.RuleSignals(g.Condition, &g.Rules[i])
		if len(signals) == 0 {
			return nil
		}
		all = append(all, signals...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// RuleSignals returns the signals that trigger a rule: none if it can never fire.
func (p *Program) RuleSignals(c *Condition, r *model.Rule) []Signal {
	if r.Misplaced || slices.ContainsFunc(r.Targets, func(t model.Ref) bool { return t.Index == model.None }) {
		return nil
	}
	kind, listed := StatusKind(r)
	switch {
	case listed:
	case r.Trigger == model.EventArrived:
		kind = EventArrived
	case r.Trigger == model.FieldChanged:
		kind = FieldChanged
	case r.Trigger == model.SLAAtRisk || r.Trigger == model.SLABreached:
		return p.alarmSignals(r)
	default:
		if signal := p.ownSignal(c, r.Trigger); signal != NoSignal {
			return []Signal{signal}
		}
		return nil
	}
	signals := make([]Signal, len(r.Targets))
	for i, target := range r.Targets {
		signals[i] = p.SignalOf(kind, target.Index)
	}
	return signals
}

// ownSignal returns the signal of a trigger that names nothing, as it is about the condition's owner.
func (p *Program) ownSignal(c *Condition, trigger model.Trigger) Signal {
	switch {
	case trigger == model.CaseStarted:
		return p.SignalOf(CaseStarted, 0)
	case trigger == model.Selected && c.Slot == model.SlotStageEntry:
		return p.SignalOf(StageSelected, c.Stage)
	case trigger != model.Requested:
		return NoSignal
	case c.Task != model.None:
		return p.SignalOf(TaskRequested, c.Task)
	case c.Stage != model.None:
		return p.SignalOf(StageRequested, c.Stage)
	default:
		return p.SignalOf(CaseRequested, 0)
	}
}

func (p *Program) alarmSignals(r *model.Rule) []Signal {
	var signals []Signal
	for _, target := range r.Targets {
		slas := p.caseSLAs
		if target.Index != model.TheCase {
			slas = p.Stages[target.Index].SLAs
		}
		for _, sla := range slas {
			for _, i := range p.SLAs[sla].Alarms {
				alarm := &p.Clocks[i]
				if alarm.AtRisk() == (r.Trigger == model.SLAAtRisk) && (r.SLA == model.None || r.SLA == sla) &&
					(!alarm.AtRisk() || r.Escalation == model.None || r.Escalation == alarm.Escalation) {
					signals = append(signals, p.SignalOf(AlarmRang, i))
				}
			}
		}
	}
	return signals
}
