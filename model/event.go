package model

import "time"

// EventType is the `type` of a log event.
type EventType string

// The types of log event; docs/event-logs.md gives their keys.
const (
	EventStart    EventType = "start"
	EventComplete EventType = "complete"
	EventFail     EventType = "fail"
	EventNamed    EventType = "event"
	EventMessage  EventType = "message"
	EventSignal   EventType = "signal"
	EventSet      EventType = "set"
	EventSelect   EventType = "select"
	EventRequest  EventType = "request"
	EventAdvance  EventType = "advance"
	EventTrigger  EventType = "trigger"
	EventChoose   EventType = "choose"
	EventAssume   EventType = "assume"
	EventDecide   EventType = "decide"
	EventRetry    EventType = "retry"
	EventPause    EventType = "pause"
	EventResume   EventType = "resume"
	EventCancel   EventType = "cancel"
	EventExpect   EventType = "expect"
)

// Event is one entry of a log.
type Event struct {
	Type EventType `json:"type"`
	At   time.Time `json:"at,omitzero"`
	Case string    `json:"case,omitempty"`

	Task    string `json:"task,omitempty"`
	Stage   string `json:"stage,omitempty"`
	Element string `json:"element,omitempty"`
	Process string `json:"process,omitempty"`
	Name    string `json:"name,omitempty"`

	Data   map[string]any `json:"data,omitempty"`
	Result any            `json:"result,omitempty"`
	Item   *int           `json:"item,omitempty"`
	Error  string         `json:"error,omitempty"`
	Key    string         `json:"key,omitempty"`
	Hold   bool           `json:"hold,omitzero"`
	By     string         `json:"by,omitempty"`
	Flows  []string       `json:"flows,omitempty"`

	Expression string `json:"expression,omitempty"`
	Value      any    `json:"value,omitzero"`

	*Decision    // of a decide event
	*Expectation // of an expect event

	Line int `json:"-"` // where the log has it, counted from 1; 0 if it was made up
}

// Decision is what the Case Manager agent decided (C27).
type Decision struct {
	Enter    []string `json:"enter,omitempty"`
	Complete []string `json:"complete,omitempty"`
	Exit     []string `json:"exit,omitempty"`
	Run      []string `json:"run,omitempty"`
	Cancel   []string `json:"cancel,omitempty"`
	Close    Status   `json:"close,omitempty"` // completed or exited
	Escalate bool     `json:"escalate,omitzero"`
}

// Expectation is the part of a run's state that a scenario insists on.
type Expectation struct {
	Status    Status                  `json:"status,omitempty"`
	Stages    map[string]ElementState `json:"stages,omitempty"`
	Tasks     map[string]ElementState `json:"tasks,omitempty"`
	Variables map[string]any          `json:"variables,omitempty"`
	Order     []string                `json:"order,omitempty"`
	// Covers lists rules that must have fired, or any other goals, by their labels. Only a scenario's final expectation has it.
	Covers []string `json:"covers,omitempty"`
}

// Scenario is a log with a name and an expected outcome. The witness of a finding is one.
type Scenario struct {
	Name  string `json:"name,omitempty"`
	Model string `json:"model,omitempty"` // relative to the scenario's file
	// Generated is the checksum of a file that caselint wrote, by which it tells that nobody has edited it since.
	Generated string       `json:"generated,omitempty"`
	Events    []Event      `json:"events"`
	Expect    *Expectation `json:"expect,omitempty"`
}
