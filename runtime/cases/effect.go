package cases

// World is what a step cannot know by itself. It holds the fields, and answers at every open
// choice: replay from the log, the verifier with each answer in turn.
type World interface {
	// Write makes one write. A computed one can fail.
	Write(*Write) error
	// Raise sets a field to true.
	Raise(field int)
	// Changed returns the fields whose values changed since it was last called.
	Changed() []int
	// Test evaluates a guard.
	Test(*Formula) (bool, error)
	// Check evaluates a guard only to see whether it throws.
	Check(*Formula) error
	// Probe evaluates a guard of a rule that was outrun, so nothing depends on the answer. A failure counts as false.
	Probe(*Formula) bool
	// Note hears of everything that a step does.
	Note(Effect)
}

// Effect is one thing that a step did.
type Effect struct {
	Kind    EffectKind
	Subject int32  // what the kind says
	Group   int32  // the group that caused it, or model.None
	Signal  Signal // what triggered that group, or NoSignal
}

// EffectKind says what an [Effect] is.
type EffectKind uint8

// The kinds of effect, each with its subject.
const (
	StepBegan        EffectKind = iota // model.None, or the task that an instant step completes
	Wrote                              // none; the input's writes are made
	EnteredStage                       // stage; by a return to origin if the group ends a stage
	CompletedStage                     // stage
	ExitedStage                        // stage
	InterruptedStage                   // stage; the group is the interrupting entry, or closes the case
	BeganWaiting                       // stage
	IgnoredEntry                       // stage, which was active already
	StartedTask                        // task
	CompletedTask                      // task
	SkippedTask                        // task
	ReusedTask                         // task, which runs only once
	FailedTask                         // task
	CancelledTask                      // task
	LeftRunning                        // task, whose stage has just ended
	CarriedOver                        // task, still running as its stage is entered again
	ArmedClock                         // clock
	RangAlarm                          // clock
	Fired                              // none
	GuardHeld                          // formula
	GuardRefused                       // formula
	WouldRefuse                        // formula, a false guard of a group that another had outrun anyway
	Outrun                             // the group that fired first and so kept this one from firing
	ClosedCase                         // none
	FaultedCase                        // the formula that failed, or model.None for a livelock
	Unsure                             // the Reading under which the step would differ
)

// Reading is a set of clauses that are read the other way. The vendor's engine is closed, and
// its sources allow two readings of each of these. The verifier tries a witness under both.
type Reading int32

// The other readings.
const (
	AnyStageExited        Reading = 1 << iota // C6
	CompletionsSurvive                        // C6
	BothEndsFire                              // C11
	InterruptionSignals                       // C17
	EndBeforeWait                             // C19
	SecondRunStarts                           // C21; only noticed, never run
	RunOnceIsSilent                           // C23
	SkippedNeverCompletes                     // C24
	RefusedStageCounts                        // C28
	readingsEnd
)

// Readings yields each other reading.
func Readings(yield func(Reading) bool) {
	for r := Reading(1); r < readingsEnd && yield(r); r <<= 1 { //nolint:revive // the condition does the work
	}
}

// Assumption says what we take the engine to do instead of this reading.
func (r Reading) Assumption() string {
	switch r {
	case AnyStageExited:
		return "a rule that lists several exited stages waits for all of them (C6)"
	case CompletionsSurvive:
		return "a task must complete again after its stage is re-entered (C6)"
	case BothEndsFire:
		return "when an exit and a completion fire on one event, only the exit counts (C11)"
	case InterruptionSignals:
		return "an interrupted stage does not fire the rules that wait for its exit (C17)"
	case EndBeforeWait:
		return "a stage that waits for a selection ends only when the selection is made (C19)"
	case SecondRunStarts:
		return "a task that is still running is not started again when its stage is re-entered (C21)"
	case RunOnceIsSilent:
		return "a run-once task that has run completes again at once on re-entry (C23)"
	case SkippedNeverCompletes:
		return "a skipped task counts as completed (C24)"
	default:
		return "a required stage whose entry guard was false still keeps the case from completing (C28)"
	}
}
