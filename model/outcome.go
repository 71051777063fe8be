package model

import "time"

// Status is how a case or process instance stands.
type Status string

// The statuses of an instance.
const (
	StatusOpen           Status = "open"  // some progress input is possible
	StatusStuck          Status = "stuck" // only escape hatches are left
	StatusCompleted      Status = "completed"
	StatusExited         Status = "exited"
	StatusCancelled      Status = "cancelled"
	StatusFaulted        Status = "faulted"
	StatusAwaitingAgent  Status = "awaiting-agent"
	StatusAwaitingPerson Status = "awaiting-person"
)

// ElementState is how a stage, or the latest run of a task, stands.
type ElementState string

// The states of stages and tasks.
const (
	Available ElementState = "available"
	Active    ElementState = "active" // stages only
	Exited    ElementState = "exited" // stages only
	Running   ElementState = "running"
	Completed ElementState = "completed"
	Cancelled ElementState = "cancelled"
	Failed    ElementState = "failed"
	Skipped   ElementState = "skipped"
)

// Snapshot is the state of an instance, keyed by id.
type Snapshot struct {
	Status    Status                  `json:"status"`
	Stages    map[string]ElementState `json:"stages"`
	Tasks     map[string]ElementState `json:"tasks"` // in BPMN, every activity
	Variables map[string]any          `json:"variables"`
	// Tokens counts, in BPMN, the tokens that rest on each flow or wait in each node.
	Tokens map[string]int `json:"tokens,omitempty"`
	// Waits says, for an instance that is not closed, what it waits for or why it faulted.
	Waits []Wait `json:"waits,omitempty"`
}

// Wait is one thing that an instance waits for.
type Wait struct {
	Element string `json:"element,omitempty"`
	For     string `json:"for"`             // `task "Pay" to complete`
	Never   string `json:"never,omitempty"` // why that can never come, if it cannot
}

// TraceKind says what a [TraceEntry] records.
type TraceKind string

// The kinds of entry in the audit trail. Cases and processes share those that fit both.
const (
	TraceStarted        TraceKind = "started" // the instance
	TraceClosed         TraceKind = "closed"  // the instance; Action holds its status
	TraceFaulted        TraceKind = "faulted"
	TraceStageEntered   TraceKind = "stage-entered"
	TraceStageCompleted TraceKind = "stage-completed"
	TraceStageExited    TraceKind = "stage-exited"
	TraceStageWaiting   TraceKind = "stage-waiting" // for a selection
	TraceTaskStarted    TraceKind = "task-started"
	TraceTaskCompleted  TraceKind = "task-completed"
	TraceTaskSkipped    TraceKind = "task-skipped"
	TraceTaskFailed     TraceKind = "task-failed"
	TraceTaskCancelled  TraceKind = "task-cancelled"
	TraceFlowTaken      TraceKind = "flow-taken"
	TraceEventFired     TraceKind = "event-fired" // a BPMN event, or an event from outside a case
	TraceUnheard        TraceKind = "unheard"     // an input that nothing listened for
	TraceFieldsSet      TraceKind = "fields-set"
	TraceSLAAtRisk      TraceKind = "sla-at-risk"
	TraceSLABreached    TraceKind = "sla-breached"
	TraceEscalation     TraceKind = "escalation"
	TraceOperator       TraceKind = "operator" // Action holds retry, pause, resume, decide or escalate
	TraceNote           TraceKind = "note"
)

// Ends reports whether the entry is the end of its element, which is what an expectation's `order` looks at.
func (k TraceKind) Ends() bool {
	switch k {
	case TraceStageCompleted, TraceStageExited, TraceTaskCompleted, TraceTaskSkipped, TraceTaskFailed, TraceTaskCancelled, TraceEventFired:
		return true
	default:
		return false
	}
}

// TraceEntry is one line of the audit trail (C32).
type TraceEntry struct {
	Step    int            `json:"step"`
	At      time.Time      `json:"at,omitzero"`
	Kind    TraceKind      `json:"kind"`
	Element string         `json:"element,omitempty"` // id
	Name    string         `json:"name,omitempty"`    // the element's label
	Rule    string         `json:"rule,omitempty"`    // the rule that fired
	Event   string         `json:"event,omitempty"`   // what triggered it
	Values  map[string]any `json:"values,omitempty"`  // what its guard read, or what a task wrote
	Action  string         `json:"action,omitempty"`
	Note    string         `json:"note,omitempty"` // a phrase for people
}

// GoalKind is a class of things that coverage counts.
type GoalKind string

// The kinds of goal.
const (
	GoalStage   GoalKind = "stage"   // entered
	GoalTask    GoalKind = "task"    // started; in BPMN any activity
	GoalRule    GoalKind = "rule"    // fired
	GoalGuard   GoalKind = "guard"   // one outcome of a guard or condition
	GoalFlow    GoalKind = "flow"    // taken
	GoalHandler GoalKind = "handler" // a boundary event or event subprocess fired
)

// Goal is something that a run can cover.
type Goal struct {
	Kind    GoalKind
	Element string // id of the element, or of the one that holds the rule or guard
	Label   string // for people: `exit rule "Policy is invalid" of stage "Intake"`
	Span    Span
}
