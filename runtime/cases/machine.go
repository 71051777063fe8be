package cases

import (
	"errors"
	"fmt"

	"caselint/model"
)

// Machine is the step function (C3, C4). It changes State, and asks World for all that depends on values.
// One machine can serve many states in turn; it is not safe for concurrent use.
type Machine struct {
	*Program
	State   *State
	World   World
	Reading Reading
	// Fault is why the latest input faulted the case, if it did.
	Fault error

	input     Input
	signals   []Signal // of the next round
	round     []Signal
	triggered []trigger
	entries   []trigger
	returns   []returning
	marked    []trigger // task entries that have fired
	instant   []int     // tasks whose completions each make a further step
	late      []int     // fired groups that have writes
	ended     []int     // stages, in this step
	entered   []int
	passedBy  []Signal // under RefusedStageCounts: completions that only case rules hear
	silent    bool     // the step is a run-once task's, under RunOnceIsSilent
	outcome   outcome
}

// trigger is a group and the signal that reached it.
type trigger struct {
	group  int
	signal Signal
}

var noTrigger = trigger{model.None, NoSignal}

// cascadeLimit is the number of rounds, or of instant steps, after which one input counts as a livelock.
// It leaves room for a cascade to pass through the whole plan.
func (p *Program) cascadeLimit() int { return 100 + 2*(len(p.Stages)+len(p.Tasks)) }

// Step takes one input, with the instant steps that follow from it.
// The input must be possible in the state: a task that completes must be running.
func (m *Machine) Step(in Input) {
	m.begin(in)
	switch in.Kind {
	case Start:
		m.start()
	case Complete:
		m.complete(in.Subject)
	case Fail:
		m.fail(in)
	case Retry:
		m.run(in.Subject, noTrigger)
	case Arrive:
		m.arrive(in.Subject)
	case Edit:
		if in.Subject != model.None {
			m.write(m.Edits[in.Subject : in.Subject+1])
		}
	case Ring:
		m.State.Clocks[in.Subject] = 0
		m.note(RangAlarm, in.Subject, noTrigger)
		m.raise(AlarmRang, in.Subject)
	case Select, RequestStage, RequestTask, RequestCase:
		m.signals = append(m.signals, m.SignalOfInput(in))
	case Cancel:
		m.close(ClosedCancelled, noTrigger)
	}
	m.settle()
}

// Arrive is [Machine.Step] for one event that several subscriptions hear.
func (m *Machine) Arrive(events []int) {
	m.begin(Input{Kind: Arrive, Subject: events[0]})
	for _, event := range events {
		m.arrive(event)
	}
	m.settle()
}

func (m *Machine) begin(in Input) {
	m.input, m.Fault, m.outcome, m.silent = in, nil, outcome{}, false
	m.signals, m.instant, m.marked, m.late, m.returns = m.signals[:0], m.instant[:0], m.marked[:0], m.late[:0], m.returns[:0]
	m.ended, m.entered, m.passedBy = m.ended[:0], m.entered[:0], m.passedBy[:0]
	m.note(StepBegan, model.None, noTrigger)
}

func (m *Machine) start() {
	m.State.Bytes[0] = Open
	m.write(m.StartWrites)
	m.World.Changed() // values given at the start are no change
	for i := range m.Groups {
		m.check(m.Groups[i].Guards)
	}
	if m.open() {
		m.startSLA(m.caseSLAs)
		m.raise(CaseStarted, 0)
	}
}

func (m *Machine) arrive(event int) {
	m.write(m.EventWrites[event])
	m.raise(EventArrived, event)
}

// settle runs the input's step to its end, and then a step for each instant completion.
func (m *Machine) settle() {
	m.note(Wrote, model.None, noTrigger)
	m.finishStep(true)
	for steps := 0; len(m.instant) > 0 && m.open(); steps++ {
		if steps == m.cascadeLimit() {
			m.livelock("tasks keep completing at once and starting each other")
			return
		}
		task := m.instant[0]
		m.instant = m.instant[1:]
		m.note(StepBegan, task, noTrigger)
		m.silent = m.Reading&RunOnceIsSilent != 0 && m.State.Tasks[task]&HasRun != 0
		m.State.Tasks[task] |= IsDone
		m.raise(TaskCompleted, task)
		m.finishStep(false)
	}
}

func (m *Machine) finishStep(direct bool) {
	for _, field := range m.World.Changed() {
		m.check(m.Checked[field])
		m.raise(FieldChanged, field)
	}
	for rounds := 0; m.open() && len(m.signals)+len(m.returns)+len(m.passedBy) > 0; rounds++ {
		if rounds == m.cascadeLimit() {
			m.livelock("stages keep ending and entering each other")
			return
		}
		m.runRound(direct && rounds == 0)
		m.silent = false
	}
	m.startMarkedTasks()
	m.rememberOrigins()
	m.writeLate()
}

// writeLate makes the writes that the step's own guards must not see (C7, C8).
func (m *Machine) writeLate() {
	for _, group := range m.late {
		m.write(m.Groups[group].Late)
	}
	for _, stage := range m.ended {
		for _, field := range m.Stages[stage].EndFlags {
			m.World.Raise(field)
		}
	}
	if len(m.late)+len(m.ended) > 0 {
		for _, field := range m.World.Changed() {
			m.check(m.Checked[field])
		}
	}
	m.late, m.ended, m.entered = m.late[:0], m.ended[:0], m.entered[:0]
}

func (m *Machine) open() bool { return m.State.Phase() == Open }

func (m *Machine) raise(kind SignalKind, subject int) {
	m.signals = append(m.signals, m.SignalOf(kind, subject))
}

func (m *Machine) note(kind EffectKind, subject int, cause trigger) {
	m.World.Note(Effect{Kind: kind, Subject: int32(subject), Group: int32(cause.group), Signal: cause.signal})
}

func (m *Machine) unsure(other Reading) bool {
	if m.Plan.Traits.ClosedEngine {
		m.note(Unsure, int(other), noTrigger)
	}
	return m.Reading&other != 0
}

func (m *Machine) write(writes []Write) {
	for i := range writes {
		if err := m.World.Write(&writes[i]); err != nil {
			m.fault(writes[i].Formula, err)
			return
		}
	}
}

// check stands for evaluating every guard at every step (C7): a guard is pure,
// so it can only begin to throw at the start or when a field that it reads changes.
func (m *Machine) check(guards []*Formula) {
	for _, guard := range guards {
		if m.open() && m.IsChecked(guard) {
			m.fault(guard, m.World.Check(guard))
		}
	}
}

// test evaluates a guard. One that fails faults the case and counts as false.
func (m *Machine) test(guard *Formula, cause trigger) bool {
	holds, err := m.World.Test(guard)
	switch {
	case err != nil:
		m.fault(guard, err)
		return false
	case holds:
		m.note(GuardHeld, guard.Index, cause)
	default:
		m.note(GuardRefused, guard.Index, cause)
	}
	return holds
}

func (m *Machine) fault(f *Formula, err error) {
	if err != nil && m.open() {
		m.Fault = fmt.Errorf("the expression %s of %q failed: %w", Quote(f), f.Owner.Label(), err)
		m.State.Bytes[0] = Faulted
		m.note(FaultedCase, f.Index, noTrigger)
	}
}

func (m *Machine) livelock(how string) {
	m.Fault = errors.New(how + ", with no work in between")
	m.State.Bytes[0] = Faulted
	m.note(FaultedCase, model.None, noTrigger)
}

// close ends the case and all its work (C29).
func (m *Machine) close(as Phase, cause trigger) {
	m.stopAllWork(cause, nil)
	clear(m.State.Clocks)
	m.State.Bytes[0] = as
	m.outcome.exitedCase = as == ClosedExited
	m.note(ClosedCase, model.None, cause)
}
