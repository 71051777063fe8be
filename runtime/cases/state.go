package cases

import (
	"encoding/binary"

	"caselint/model"
)

// State is everything about a case but its fields' values and the time.
// All its parts are views of Bytes, so it is cheap to copy, hash and compare.
type State struct {
	Bytes  []byte
	Stages []StageBits
	Tasks  []TaskBits
	// Clocks are zero unless armed. A step sets them to JustArmed; the verifier then numbers them by age.
	Clocks []byte
	// Origins holds the sets of stages that a return to origin would enter, a bit for each (C20).
	Origins []byte
}

// JustArmed is the value that a step gives to a clock that it starts.
const JustArmed = 255

// Phase is how far a case has come.
type Phase = byte

// The phases of a case.
const (
	Unstarted Phase = iota
	Open
	ClosedCompleted
	ClosedExited
	ClosedCancelled
	Faulted // for good; a failed task that can be retried leaves the phase Open
)

// StageBits is a stage's status (C1) and flags.
type StageBits = byte

// The bits of a stage. With none of the first three set, it is available.
const (
	IsActive StageBits = 1 << iota
	IsCompleted
	IsExited
	HasEnded        // at some time, which is what re-entry rules ask
	AwaitsSelection // C19
	CompletesLater  // it ends as completed when the selection comes
)

// TaskBits is the status of a task's latest run, and flags.
type TaskBits = byte

// The bits of a task. With no run status set, it is available.
const (
	IsRunning TaskBits = 1 << iota
	RunCompleted
	RunCancelled
	RunFailed
	RunSkipped
	IsDone  // completed since its stage was last entered (C6)
	HasRun  // a run-once task has had its run (C23)
	HasQuit // it exited since its stage was last entered (C25)

	RunStatus = IsRunning | RunCompleted | RunCancelled | RunFailed | RunSkipped
)

type layout struct {
	firstSignal [signalKinds + 1]Signal
	originSets  int
	originBytes int // of one set
}

func (p *Program) newLayout() layout {
	l := layout{originBytes: (len(p.Stages) + 7) / 8}
	for kind := range signalKinds {
		l.firstSignal[kind+1] = l.firstSignal[kind] + Signal(p.subjects(kind))
	}
	for i := range p.Conditions {
		c := &p.Conditions[i]
		if c.Action != model.ActionReturnToOrigin || p.Stages[c.Stage].OriginSet != model.None {
			continue
		}
		if l.originSets == 0 || !p.Plan.Traits.EarlierStepOrigins {
			l.originSets++
		}
		p.Stages[c.Stage].OriginSet = l.originSets - 1
	}
	return l
}

// NewState returns the state of a case that has not started.
func (p *Program) NewState() State {
	stages := 1 + len(p.Stages)
	tasks := stages + len(p.Tasks)
	clocks := tasks + len(p.Clocks)
	b := make([]byte, clocks+p.layout.originSets*p.layout.originBytes)
	return State{Bytes: b, Stages: b[1:stages], Tasks: b[stages:tasks], Clocks: b[tasks:clocks], Origins: b[clocks:]}
}

// Phase returns how far the case has come.
func (s *State) Phase() Phase { return s.Bytes[0] }

// OriginSet returns one of the sets in a state's Origins.
func (p *Program) OriginSet(s *State, set int) StageSet {
	return s.Origins[set*p.layout.originBytes:][:p.layout.originBytes]
}

// StageSet holds a bit for each stage.
type StageSet []byte

// Has reports whether the stage is in the set.
func (s StageSet) Has(stage int) bool { return s[stage/8]&(1<<(stage%8)) != 0 }

func (s StageSet) add(stage int) { s[stage/8] |= 1 << (stage % 8) }

// NextSet returns the first index, from the given one, of a byte that is not zero, or len(bytes).
// Most tasks of a large plan are idle, and this steps over them eight at a time.
func NextSet(bytes []byte, from int) int {
	for from+8 <= len(bytes) && binary.LittleEndian.Uint64(bytes[from:]) == 0 {
		from += 8
	}
	for from < len(bytes) && bytes[from] == 0 {
		from++
	}
	return from
}

// Holds reports whether the status that a signal of that kind announces still stands for its subject.
func (s *State) Holds(kind SignalKind, subject int) bool {
	switch kind {
	case StageEntered:
		return s.Stages[subject]&IsActive != 0
	case StageCompleted:
		return s.Stages[subject]&IsCompleted != 0
	case StageExited:
		return s.Stages[subject]&IsExited != 0
	case TaskCompleted:
		return s.Tasks[subject]&IsDone != 0
	case TaskExited:
		return s.Tasks[subject]&HasQuit != 0
	default:
		return false
	}
}

// Working reports whether a stage is active and not waiting for a selection, so that its rules can fire.
func (s *State) Working(stage int) bool {
	return s.Stages[stage]&(IsActive|AwaitsSelection) == IsActive
}

// StageState returns a stage's status as results name it.
func (s *State) StageState(stage int) model.ElementState {
	switch bits := s.Stages[stage]; {
	case bits&IsActive != 0:
		return model.Active
	case bits&IsExited != 0:
		return model.Exited
	case bits&IsCompleted != 0:
		return model.Completed
	default:
		return model.Available
	}
}

// TaskState returns the status of a task's latest run as results name it.
func (s *State) TaskState(task int) model.ElementState {
	switch s.Tasks[task] & RunStatus {
	case IsRunning:
		return model.Running
	case RunCompleted:
		return model.Completed
	case RunCancelled:
		return model.Cancelled
	case RunFailed:
		return model.Failed
	case RunSkipped:
		return model.Skipped
	default:
		return model.Available
	}
}

// Status returns the status of a case in that phase, taking an open one to be open.
func (s *State) Status() model.Status {
	return [...]model.Status{
		Unstarted: model.StatusOpen, Open: model.StatusOpen, ClosedCompleted: model.StatusCompleted,
		ClosedExited: model.StatusExited, ClosedCancelled: model.StatusCancelled, Faulted: model.StatusFaulted,
	}[s.Phase()]
}

func (s *State) awaitsRetry(task int) bool { return s.Tasks[task]&(RunFailed|HasQuit) == RunFailed }

func (s *State) setRun(task int, status TaskBits) { s.Tasks[task] = s.Tasks[task]&^RunStatus | status }

// Waiting returns the first stage that waits for a selection, or model.None.
func (s *State) Waiting() int {
	for stage, bits := range s.Stages {
		if bits&AwaitsSelection != 0 {
			return stage
		}
	}
	return model.None
}
