package model

import "time"

// None is the index of something that is absent or could not be resolved.
const None = -1

// Plan is a case plan. Both plan formats are lowered to it, and its parts refer to each other by index.
type Plan struct {
	Element
	Raw    *Node // the whole file, for rules about how a format is spelled
	Traits Traits

	Fields    []Field
	Events    []OutsideEvent
	Stages    []Stage
	Tasks     []Task      // of all stages, in file order
	CaseRules []Condition // in file order
	SLAs      []SLA       // of the case and of all stages, in file order

	// StartOutputs are written when the case starts, after defaults and inputs: the outputs of Maestro's triggers.
	StartOutputs []Output

	Agent              bool // the Case Manager agent is the fallback (C27)
	ExitsOnTaskFailure bool // C25
	UsesTaskExitRules  bool // C25
	InferredFlow       bool // rules were made up from the edges of an early Maestro file
}

// Traits are the points on which the two plan formats run differently. All are true of Maestro plans only.
type Traits struct {
	EagerGuards        bool // C7: every guard is evaluated at every step
	WaitBeforeEnd      bool // C19: a stage waits for the selection and then ends
	EarlierStepOrigins bool // C20: the origins are those of the latest earlier step that ended a stage
	// ClosedEngine means that the plan runs on an engine which we can only read about,
	// so a finding that rests on an uncertain clause is at most a warning.
	ClosedEngine bool
}

// Field is a variable of the case. Its ID is what guards and logs call it.
type Field struct {
	Element
	Raw *Node
	Shape
	Default     any
	DefaultExpr *Expression // evaluated at the start, in place of Default
	Input       bool        // supplied at the start
	EndOfStage  int         // the stage whose first end makes it true (Maestro's stageHasRun_…), or None
}

// Output is a write to a field when a task completes, an event arrives or the case starts.
type Output struct {
	Span  Span
	Raw   *Node
	Field int // never None
	Alias int // a second field that gets the same value (a reassigned output's id), or None
	// Shape is what this output declares of its value. Where it is silent, the field's shape holds.
	Shape
	// Computed gives the value. If it is nil the value comes from outside.
	Computed *Expression
	// ResultPath finds a value from outside in a task's raw result.
	ResultPath []string
}

// OutsideEvent is an event that arrives from outside the case: a YAML plan's `events`, or a connector's event.
type OutsideEvent struct {
	Element
	Aliases []string // other names by which a log may send it
	Outputs []Output // written before guards are evaluated
}

// Stage is a phase of the case.
type Stage struct {
	Element
	Raw       *Node
	Required  bool
	Secondary bool
	Entries   []Condition // entry and re-entry rules
	Ends      []Condition // complete and exit rules, in file order
	Tasks     []int
}

// Task is a piece of work in a stage.
type Task struct {
	Element
	Raw      *Node
	Stage    int
	Type     string
	Required bool
	Once     bool // C23
	Entries  []Condition
	Skip     *Expression // C24
	Outputs  []Output    // in the order of writing
	Emits    string      // a name for the event of its completion
	Timer    *Timer      // set if the task completes by itself
}

// IsSequential reports whether the task takes its turn from the order of tasks (C22).
func (t *Task) IsSequential() bool {
	for i := range t.Entries {
		for rule := range t.Entries[i].Rules {
			if rule.Sequential {
				return true
			}
		}
	}
	return false
}

// Timer is the schedule of a timer task, in ISO 8601.
type Timer struct {
	Kind TimerKind
	Text string
	Span Span
}

// TimerKind says how the text of a [Timer] is read.
type TimerKind string

// The kinds of timer.
const (
	TimerDuration TimerKind = "timeDuration"
	TimerDate     TimerKind = "timeDate"
	TimerCycle    TimerKind = "timeCycle"
)

// SLA is one entry in the list of deadlines of the case or a stage. The first whose guard holds applies (C30).
type SLA struct {
	Element
	Raw         *Node
	Stage       int // None for the case
	Guard       *Expression
	Within      time.Duration // 0 if the entry has no duration
	Escalations []Escalation
}

// Escalation is a point on an SLA's clock at which people are told. A YAML plan's `atRisk` is one.
type Escalation struct {
	Element
	Raw        *Node
	AtRisk     bool    // otherwise it is sent on the breach
	Percent    float64 // of the duration, if AtRisk; 0 means 100
	Recipients []string
}
