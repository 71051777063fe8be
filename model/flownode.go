package model

// FlowKind is the kind of a [FlowNode].
type FlowKind uint8

// The kinds of flow node, by their XML names: events, then gateways, then activities.
// A global task has the kind of the task that it resembles.
const (
	StartEvent FlowKind = iota
	EndEvent
	IntermediateCatchEvent
	IntermediateThrowEvent
	BoundaryEvent

	ExclusiveGateway
	ParallelGateway
	InclusiveGateway
	EventBasedGateway
	ComplexGateway

	PlainTask
	ManualTask
	UserTask
	ServiceTask
	ScriptTask
	BusinessRuleTask
	SendTask
	ReceiveTask
	CallActivity
	SubProcess
	Transaction
	AdHocSubProcess
)

// String returns the kind's name in XML.
func (k FlowKind) String() string {
	return [...]string{
		"startEvent", "endEvent", "intermediateCatchEvent", "intermediateThrowEvent", "boundaryEvent",
		"exclusiveGateway", "parallelGateway", "inclusiveGateway", "eventBasedGateway", "complexGateway",
		"task", "manualTask", "userTask", "serviceTask", "scriptTask", "businessRuleTask", "sendTask", "receiveTask",
		"callActivity", "subProcess", "transaction", "adHocSubProcess",
	}[k]
}

// Noun returns what people call the kind.
func (k FlowKind) Noun() string {
	return [...]string{
		"start event", "end event", "catch event", "throw event", "boundary event",
		"exclusive gateway", "parallel gateway", "inclusive gateway", "event-based gateway", "complex gateway",
		"task", "manual task", "user task", "service task", "script task", "business rule task", "send task", "receive task",
		"call activity", "subprocess", "transaction", "ad-hoc subprocess",
	}[k]
}

// IsEvent reports whether the kind is an event.
func (k FlowKind) IsEvent() bool { return k <= BoundaryEvent }

// IsThrow reports whether the kind is an event that throws its definitions. The other events catch theirs.
func (k FlowKind) IsThrow() bool { return k == EndEvent || k == IntermediateThrowEvent }

// IsGateway reports whether the kind is a gateway.
func (k FlowKind) IsGateway() bool { return ExclusiveGateway <= k && k <= ComplexGateway }

// IsActivity reports whether the kind is a task, a call activity or a subprocess.
func (k FlowKind) IsActivity() bool { return k >= PlainTask }

// IsTask reports whether the kind is a task.
func (k FlowKind) IsTask() bool { return PlainTask <= k && k <= ReceiveTask }

// IsSubprocess reports whether nodes of the kind have a body.
func (k FlowKind) IsSubprocess() bool { return k >= SubProcess }

// FlowNode is an event, a gateway or an activity.
type FlowNode struct {
	Element
	Kind FlowKind
	// Interrupting is a boundary event's cancelActivity or a start event's isInterrupting, as written.
	// It is true by default. A handler of errors interrupts whatever it says (B16, B18).
	Interrupting     bool
	ParallelMultiple bool // a catch needs all its definitions (B31); an event-based gateway's type is Parallel
	TriggeredByEvent bool // an event subprocess (B17)
	ForCompensation  bool // B33
	Instantiate      bool // of a receive task or an event-based gateway (B27)
	// StartQuantity and CompletionQuantity are 1 unless the file says otherwise (B2).
	StartQuantity, CompletionQuantity int32
	InterruptingSpan                  Span // of that attribute's value, if it is written

	Index int    // in Definitions.Nodes
	Scope *Scope // that holds it
	Body  *Scope // of a subprocess

	// Incoming and Outgoing come from the flows' sourceRef and targetRef, in the order of the flows.
	// They include flows whose other end is missing.
	Incoming, Outgoing []*SequenceFlow
	Default            *SequenceFlow // always one of Outgoing

	// Events are an event's definitions, those given by eventDefinitionRef included.
	// A send or receive task has one, of kind MessageEvent.
	Events     []EventDefinition
	AttachedTo *FlowNode   // of a boundary event: always an activity, or nil
	Boundaries []*FlowNode // of an activity
	// Compensator is the activity that an association joins to a compensation boundary event (B33).
	Compensator *FlowNode

	Loop       *Loop
	Call       *Call       // of a call activity, never nil there
	Script     *Script     // of a script task that has one
	Activation *Expression // of a complex gateway (B9)
	Maestro    *MaestroNode
}

// Event returns the node's first definition of a kind, or nil.
func (n *FlowNode) Event(kind EventKind) *EventDefinition {
	for i := range n.Events {
		if n.Events[i].Kind == kind {
			return &n.Events[i]
		}
	}
	return nil
}

// IsBlankStart reports whether the node is a start event with no definition.
func (n *FlowNode) IsBlankStart() bool { return n.Kind == StartEvent && len(n.Events) == 0 }

// Call is what a call activity runs (B11). If the callee is not in this file, Process and Task are both nil.
type Call struct {
	Name    string // calledElement without a namespace prefix, or Camunda 8's processId; may be empty
	Process *Scope
	Task    *FlowNode // a global task
}

// Script is the code of a script task.
type Script struct {
	Format string // scriptFormat, as written
	Text   string
	Span   Span
}

// Loop makes an activity repeat: a multi-instance activity (B12, B13) or a standard loop (B14).
type Loop struct {
	Span          Span
	MultiInstance bool

	// Of a standard loop.
	Condition  *Expression
	TestBefore bool
	Maximum    *int

	// Of a multi-instance activity.
	Sequential  bool
	Cardinality *Expression
	// Collection is Maestro's or Camunda's input collection, or the name of the data that loopDataInputRef stands for.
	Collection *Expression
	Item       string // the variable that holds an instance's item, as written
	// Each instance's OutputItem is gathered in the variable OutputCollection.
	OutputItem       *Expression
	OutputCollection string
	Completion       *Expression
	Throws           []LoopThrow
}

// LoopThrow is an event that a multi-instance activity throws when an instance completes: its `behavior`.
type LoopThrow struct {
	Event     EventDefinition
	FirstOnly bool        // behavior One
	Condition *Expression // behavior Complex
}

// EventKind is the kind of an [EventDefinition].
type EventKind uint8

// The kinds of event definition.
const (
	MessageEvent EventKind = iota
	SignalEvent
	ErrorEvent
	EscalationEvent
	TimerEvent
	ConditionalEvent
	LinkEvent
	CompensateEvent
	CancelEvent
	TerminateEvent
)

// String returns the word that begins the definition's name in XML.
func (k EventKind) String() string {
	return [...]string{
		"message", "signal", "error", "escalation", "timer", "conditional", "link", "compensate", "cancel", "terminate",
	}[k]
}

// EventDefinition says what an event catches or throws.
type EventDefinition struct {
	Kind EventKind
	ID   string
	Span Span

	// Subject is the message, signal, error or escalation that it refers to.
	Subject *EventSubject
	// Ref is that reference as written, and RefSpan the place of its attribute, which is empty if there is none.
	Ref     string
	RefSpan Span
	// Name is what throws and catches are matched on. For a message (B27, B28) or a signal it is the name, else the id;
	// for an error or escalation the code, where "" catches all (B20); for a link its name.
	// A reference to nothing gives its own text, so that it is not taken for a catch-all.
	Name string

	Timer     *Timer      // nil if the timer has no text; the text is trimmed and may be an expression
	TimerExpr *Expression // set if that text is an expression
	Condition *Expression // of a conditional event; nil if blank

	Activity *FlowNode // of a compensation throw: its activityRef
	NoWait   bool      // of a compensation throw: waitForCompletion is false
}

// EventSubject is a message, signal, error or escalation, declared at the top of a file.
type EventSubject struct {
	Element
	Kind    EventKind
	HasName bool        // it has a name attribute, be it blank
	Code    string      // of an error or escalation
	Key     *Expression // of a Camunda 8 message: its correlation key
}
