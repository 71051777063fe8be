package model

// VariableKind is the XML name of a [Variable].
type VariableKind string

// The kinds of variable.
const (
	VariableInput       VariableKind = "input" // read-only
	VariableInputOutput VariableKind = "inputOutput"
	VariableOutput      VariableKind = "output"
)

// Variable is an entry of a scope's uipath:variables (B36). Expressions and outputs name it by its ID.
type Variable struct {
	Element
	Kind VariableKind
	Shape
	Default *Expression // a literal unless it starts with "="; nil if absent
	OwnerID string      // elementId, as written
	Owner   *FlowNode   // the node with that id, if there is one
}

// Binding is an entry of uipath:bindings, which `=bindings.ID` reads.
type Binding struct {
	Element
	Default string
}

// MaestroNode is what the uipath extension elements of a node say (B24, B28, B36).
type MaestroNode struct {
	Span    Span
	Type    string // "Orchestrator.StartJob", "BPMN.Variables"; may be empty
	Context []Mapping
	Inputs  []Mapping
	Outputs []Mapping
	Skip    *Expression
	// ScriptVersion is that of a script task: "v3", or "" if the file gives none.
	ScriptVersion string

	Retry        *Retry
	ErrorMapping []ErrorMapping // in ascending priority
}

// VariablesType is the type of a mapping that calls nothing outside the process.
const VariablesType = "BPMN.Variables"

// OnlyAssigns reports whether the node has that type, or none. Only then does Maestro run its script (B36).
func (m *MaestroNode) OnlyAssigns() bool { return m == nil || m.Type == "" || m.Type == VariablesType }

// ContextInput returns the context input of that name, or nil.
func (m *MaestroNode) ContextInput(name string) *Mapping {
	if m == nil {
		return nil
	}
	return mappingNamed(m.Context, name)
}

// Input returns the input of that name, or nil.
func (m *MaestroNode) Input(name string) *Mapping {
	if m == nil {
		return nil
	}
	return mappingNamed(m.Inputs, name)
}

func mappingNamed(mappings []Mapping, name string) *Mapping {
	for i := range mappings {
		if mappings[i].Name == name {
			return &mappings[i]
		}
	}
	return nil
}

// Mapping is a uipath:input or uipath:output.
type Mapping struct {
	Span Span
	Name string
	// Type is as written. The Value of an input of type "json" is JSON whose strings may be expressions (B37).
	Type string
	// Value is an input's `value` or an output's `source`, else the element's text. Its Text is "" if there is neither.
	Value    Expression
	Var      string // of an output: the id of the variable that it writes
	Required bool
}

// Retry is a uipath:retry (B24). Durations are ISO 8601 text, or "".
type Retry struct {
	Span        Span
	MaxCount    int
	Backoff     string
	Exponential bool
	Base        float64 // 2 unless given
	MaxDuration string
	AllErrors   bool
	Errors      []*EventSubject
}

// ErrorMapping gives a task's failure a BPMN error (B24).
type ErrorMapping struct {
	Span      Span
	Priority  int
	Condition *Expression // nil matches every failure
	Error     *EventSubject
	Detail    string
	Retryable bool
}
