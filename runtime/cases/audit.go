package cases

import (
	"cmp"
	"fmt"
	"strings"

	"caselint/model"
)

func (s *session) record(entry model.TraceEntry) {
	if s.observer.Trace == nil {
		return
	}
	entry.Step = s.step
	if s.timed {
		entry.At = s.now
	}
	s.trace = append(s.trace, entry)
}

// audit writes an effect to the audit trail, with the rule, event, values and action behind it (C32).
func (s *session) audit(e Effect) {
	p := s.program
	stage := func(kind model.TraceKind, note string) {
		s.recordCause(e, kind, &p.Stages[e.Subject].Element, note)
	}
	task := func(kind model.TraceKind, note string) { s.recordCause(e, kind, &p.Tasks[e.Subject].Element, note) }
	switch e.Kind {
	case StepBegan:
		if e.Subject == model.None {
			s.auditInput()
		}
	case Wrote:
		if len(s.written) > 0 {
			s.record(model.TraceEntry{Kind: model.TraceFieldsSet, Values: s.takeWritten()})
		}
	case EnteredStage:
		stage(model.TraceStageEntered, "")
	case CompletedStage:
		stage(model.TraceStageCompleted, "")
	case ExitedStage:
		stage(model.TraceStageExited, "")
	case InterruptedStage:
		stage(model.TraceStageExited, s.stoppedBy(e))
	case BeganWaiting:
		stage(model.TraceStageWaiting, "")
	case IgnoredEntry:
		stage(model.TraceNote, fmt.Sprintf("stage %q is already active, so this entry is ignored", p.Stages[e.Subject].Label()))
	case StartedTask:
		task(model.TraceTaskStarted, "")
	case CompletedTask:
		completed := &p.Tasks[e.Subject]
		s.record(model.TraceEntry{Kind: model.TraceTaskCompleted, Element: completed.ID, Name: completed.Label(), Event: completed.Emits, Values: s.takeWritten()})
	case SkippedTask:
		task(model.TraceTaskSkipped, "its skip condition holds")
	case ReusedTask:
		task(model.TraceTaskCompleted, "it runs only once, and its earlier result stands")
	case FailedTask:
		task(model.TraceTaskFailed, s.input.Category)
	case CancelledTask:
		task(model.TraceTaskCancelled, s.stoppedBy(e))
	case LeftRunning:
		left := &p.Tasks[e.Subject]
		s.record(model.TraceEntry{Kind: model.TraceNote, Element: left.ID, Name: left.Label(), Note: fmt.Sprintf("task %q keeps running", left.Label())})
	case CarriedOver:
		task(model.TraceNote, fmt.Sprintf("task %q is still running from before, and is not started again", p.Tasks[e.Subject].Label()))
	case RangAlarm:
		s.auditAlarm(&p.Clocks[e.Subject])
	case ClosedCase:
		s.recordCause(e, model.TraceClosed, &model.Element{}, "")
		s.trace[len(s.trace)-1].Action = string(s.state.Status())
	case FaultedCase:
		s.record(model.TraceEntry{Kind: model.TraceFaulted, Note: s.machine.Fault.Error()})
	default:
	}
}

// auditInput records an input that has no effect of its own to show it.
func (s *session) auditInput() {
	switch s.input.Kind {
	case Start:
		s.record(model.TraceEntry{Kind: model.TraceStarted, Name: s.program.Plan.Label(), Values: s.takeWritten()})
	case Arrive:
		event := &s.program.Plan.Events[s.input.Subject]
		s.record(model.TraceEntry{Kind: model.TraceEventFired, Element: event.ID, Name: event.Label(), Values: s.takeWritten()})
	default:
	}
}

func (s *session) takeWritten() map[string]any {
	if s.observer.Terse {
		s.written = s.written[:0]
	}
	values := s.valuesOf(s.written, nil)
	s.written = s.written[:0]
	return values
}

func (s *session) valuesOf(fields []int, into map[string]any) map[string]any {
	for _, field := range fields {
		if into == nil {
			into = make(map[string]any, len(fields))
		}
		into[s.program.Fields[field].ID] = s.values[field]
	}
	return into
}

func (s *session) recordCause(e Effect, kind model.TraceKind, subject *model.Element, note string) {
	entry := model.TraceEntry{Kind: kind, Element: subject.ID, Name: subject.Label(), Note: note}
	if e.Group != model.None && !s.observer.Terse {
		g := &s.program.Groups[e.Group]
		entry.Rule, entry.Event = g.Condition.Name, s.program.eventName(g, e.Signal)
		if entry.Rule == "" && !g.Condition.Implicit {
			entry.Rule = s.program.RuleName(g.Condition)
		}
		for _, guard := range g.Guards {
			entry.Values = s.valuesOf(guard.Args, entry.Values)
		}
		switch {
		case g.Condition.Interrupts && e.Kind != StartedTask:
			entry.Action = "interrupt"
		case e.Kind != InterruptedStage && e.Kind != CancelledTask:
			entry.Action = string(g.Condition.Action)
		}
	}
	s.record(entry)
}

func (s *session) stoppedBy(e Effect) string {
	switch {
	case e.Group == model.None && s.input.Kind == Fail:
		return "a user ended it"
	case e.Group == model.None, s.observer.Terse:
		return ""
	case s.program.Groups[e.Group].Condition.Closes():
		return "the case closes"
	default:
		return fmt.Sprintf("interrupted by stage %q", s.program.Stages[s.program.Groups[e.Group].Condition.Stage].Label())
	}
}

// auditAlarm records an SLA's warning or breach, and the escalations that it sends (C30).
func (s *session) auditAlarm(alarm *Clock) {
	sla := &s.program.SLAs[alarm.SLA]
	owner := s.program.slaOwner(sla.SLA)
	entry := model.TraceEntry{Kind: model.TraceSLABreached, Element: owner.ID, Name: owner.Label(), Rule: sla.Name}
	if alarm.AtRisk() {
		entry.Kind = model.TraceSLAAtRisk
	}
	s.record(entry)
	for i, escalation := range sla.Escalations {
		if (i == alarm.Escalation || !alarm.AtRisk() && !escalation.AtRisk) && escalation.Name+strings.Join(escalation.Recipients, "") != "" {
			entry.Kind, entry.Rule = model.TraceEscalation, escalation.Label()
			entry.Note = "notifies " + cmp.Or(strings.Join(escalation.Recipients, ", "), "nobody")
			s.record(entry)
		}
	}
}
