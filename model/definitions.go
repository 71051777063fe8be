package model

import "slices"

// Profile says for which engine a BPMN file is written. The namespaces that it declares decide it.
type Profile uint8

// The profiles.
const (
	ProfileStandard Profile = iota
	ProfileMaestro          // declares http://uipath.org/schema/bpmn
	ProfileZeebe            // Camunda 8: runs as standard, with FEEL after "="
)

// Definitions is a BPMN file. References are resolved to pointers, which are nil where the file
// names nothing or something that does not exist. Every list is in file order.
// An element's Description is its documentation.
type Definitions struct {
	Element
	Profile Profile
	// Compiled marks a caseplan.json.bpmn, which Maestro generates: it is neither verified nor style-checked.
	Compiled bool

	Processes []*Scope        // the top-level scopes
	Scopes    []*Scope        // processes and subprocess bodies, each before those inside it
	Nodes     []*FlowNode     // of all scopes
	Flows     []*SequenceFlow // of all scopes

	Subjects    []*EventSubject // the errors, escalations, messages and signals
	GlobalTasks []*FlowNode     // they have no Scope, their Index is None, and they are not in Nodes

	Collaborations []*Collaboration
	Pools          []*Pool        // of all collaborations
	MessageFlows   []*MessageFlow // of all collaborations
	Artifacts      []*Artifact    // of all scopes and collaborations
	Data           []*DataElement // of all scopes, and the top-level data stores

	Diagrams []*Diagram

	// Repeats are the elements whose id an earlier element has. References go to the earlier one.
	Repeats []Repeat
	// Stale are the references to nothing that only the drawing has: in shapes, edges, lanes and associations.
	Stale []StaleReference
}

// Runs reports whether the scope is meant for an engine, and is not only a drawing. Maestro ignores isExecutable (B35).
func (d *Definitions) Runs(scope *Scope) bool {
	return d.Profile == ProfileMaestro || scope.Process().Executable
}

// Repeat is a second element with the id of a first.
type Repeat struct{ First, Second *Element }

// StaleReference is a use of an id that no element has.
type StaleReference struct {
	Ref
	Holder string // what holds it, such as "shape" or "lane"
}

// Scope is a process or the body of a subprocess. Its lists hold its direct children.
type Scope struct {
	*Element           // the process, or the subprocess node's own Element
	Index    int       // in Definitions.Scopes
	Parent   *Scope    // nil for a process
	Node     *FlowNode // the subprocess; nil for a process

	Nodes     []*FlowNode
	Flows     []*SequenceFlow
	Lanes     []*Lane // the outermost ones
	Artifacts []*Artifact
	Data      []*DataElement
	Variables []Variable // Maestro's (B36)

	Executable bool      // of a process: isExecutable is true
	Pool       *Pool     // of a process: the first pool that shows it
	Bindings   []Binding // of a Maestro process (B37)

	// Of an ad-hoc subprocess (B15).
	Sequential     bool
	KeepsRemaining bool // cancelRemainingInstances is false
	Completion     *Expression
}

// Process returns the process that the scope is, or lies in.
func (s *Scope) Process() *Scope {
	for s.Parent != nil {
		s = s.Parent
	}
	return s
}

// IsEventSubprocess reports whether the scope is the body of an event subprocess.
func (s *Scope) IsEventSubprocess() bool { return s.Node != nil && s.Node.TriggeredByEvent }

// StartEvents returns the start events among the scope's direct children.
func (s *Scope) StartEvents() []*FlowNode {
	var starts []*FlowNode
	for _, n := range s.Nodes {
		if n.Kind == StartEvent {
			starts = append(starts, n)
		}
	}
	return starts
}

// BlankStarts returns those of the scope's start events that have no trigger.
func (s *Scope) BlankStarts() []*FlowNode {
	return slices.DeleteFunc(s.StartEvents(), func(n *FlowNode) bool { return !n.IsBlankStart() })
}

// IsAdHoc reports whether the scope is the body of an ad-hoc subprocess.
func (s *Scope) IsAdHoc() bool { return s.Node != nil && s.Node.Kind == AdHocSubProcess }

// SequenceFlow leads from one node to another. Either end may be nil, or lie in another scope.
type SequenceFlow struct {
	Element
	Index          int // in Definitions.Flows
	Scope          *Scope
	Source, Target *FlowNode
	Condition      *Expression // nil if there is none, or its text is blank
	// BlankCondition means that the flow has a conditionExpression with no text.
	BlankCondition bool
}

// IsDefault reports whether the flow is the default flow of its source.
func (f *SequenceFlow) IsDefault() bool { return f.Source != nil && f.Source.Default == f }

// Collaboration is a set of pools and the messages between them.
type Collaboration struct {
	Element
	Pools        []*Pool
	MessageFlows []*MessageFlow
	Artifacts    []*Artifact
}

// Pool is a participant of a collaboration.
type Pool struct {
	Element
	Process *Scope // nil for a black box
}

// Lane is a part of a pool or process. It has no effect on a run.
type Lane struct {
	Element
	Nodes []*FlowNode
	Lanes []*Lane
}

// MessageFlow carries a message between pools.
type MessageFlow struct {
	Element
	Source, Target MessageEnd
	Message        *EventSubject
}

// MessageEnd is one end of a message flow: a node, or a pool as a whole. Both are nil if the end is missing.
type MessageEnd struct {
	Node *FlowNode
	Pool *Pool // of a node: the pool of its process, if it has one
}

// ArtifactKind is the XML name of an [Artifact].
type ArtifactKind string

// The kinds of artifact. Data associations are drawn as associations are, and so are kept with them.
const (
	TextAnnotation        ArtifactKind = "textAnnotation"
	Group                 ArtifactKind = "group"
	Association           ArtifactKind = "association"
	DataInputAssociation  ArtifactKind = "dataInputAssociation"
	DataOutputAssociation ArtifactKind = "dataOutputAssociation"
)

// Artifact is a part of the drawing that no token passes. Its Name is an annotation's text or a group's category.
type Artifact struct {
	Element
	Kind           ArtifactKind
	Source, Target *Element // of an association of any kind
	Direction      string   // of an association: "", "None", "One" or "Both"
}

// DataKind is the XML name of a [DataElement].
type DataKind string

// The kinds of data element.
const (
	DataObject          DataKind = "dataObject"
	DataObjectReference DataKind = "dataObjectReference"
	DataStore           DataKind = "dataStore"
	DataStoreReference  DataKind = "dataStoreReference"
	DataProperty        DataKind = "property"
	DataInput           DataKind = "dataInput"
	DataOutput          DataKind = "dataOutput"
)

// DataElement is standard BPMN's notion of a variable, or a drawn reference to one.
type DataElement struct {
	Element
	Kind       DataKind
	Scope      *Scope    // nil for a data store
	Node       *FlowNode // the activity or event whose property, input or output it is, if any
	Type       ValueType // from its item definition, if that names a simple type
	Collection bool
	Refers     *DataElement // of a reference
}
