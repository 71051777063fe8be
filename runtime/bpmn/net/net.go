// Package net compiles a BPMN file, and the files that it calls, to the numbered graph
// that the step function runs on and the verifier reasons about. A net never changes once compiled.
package net

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	"caselint/model"
)

// Net is a compiled model.
type Net struct {
	File *model.Definitions
	// Nodes holds the file's nodes under their own indices, then its processes, then those of called files.
	Nodes []*Node
	Flows []*Flow
	// Processes are those of the file itself that hold any node.
	Processes []*Process
	// Variables are those that can change the course of a run.
	Variables []*Variable
	// Goals counts the things that coverage can reach.
	Goals int32
	// Invalid is a node whose attributes make no sense (B2), and Flaw says how. Such a model faults as it starts.
	Invalid *Node
	Flaw    string

	HasOrJoins, HasConditionals, HasErrorHandlers bool

	names    map[string]*Variable
	aliases  map[string]string // a Maestro variable's id, by its name
	declared map[string]bool
	perItem  map[string]bool // what the engine itself sets, for one item of a loop or for one join
	formulas sync.Map        // by text and language
}

// Role is what a token does in a node.
type Role uint8

// The roles.
const (
	Pass   Role = iota // goes on at once: a start or boundary event, or a gateway that joins nothing
	Throw              // throws the node's definitions and goes on
	Join               // waits for other tokens
	Listen             // waits for an event: a catch event, a receive task or an event-based gateway
	Work               // a task, or a subprocess or call of which nothing is known
	Scope              // runs the nodes inside: a process or a subprocess
	Call               // runs another process
)

// None stands for an index that is absent.
const None = -1

// Node is a flow node or a process.
type Node struct {
	*model.FlowNode
	Place     int32 // in Net.Nodes
	Role      Role
	Split     Split
	InMaestro bool // its file is written for Maestro
	// Automatic means that the activity completes by itself, unless the run is held (B4).
	Automatic bool
	// Deferred means that it throws a message or signal, and so lets other tokens move first (B3).
	Deferred bool
	// Fed means that only senders in the model fire this event; otherwise it can come from outside.
	Fed bool
	// Remembered means that its completions are kept for compensation (B33).
	Remembered bool
	// Rank orders nodes so that flows never lead to a lower one. Nodes share a rank exactly when they share a loop.
	Rank   int32
	Cyclic bool
	Goal   int32 // its start or, for a handler's event, its firing

	Parent  *Node // nil for a process
	Process *Process
	In, Out []*Flow
	Host    *Node   // of a boundary event
	Edge    []*Node // the boundary events of an activity
	Awaits  []*Node // of a listener: itself, or the nodes after an event-based gateway

	Inside *Inside // of a scope
	*Extra         // shared and empty for a plain node
}

// Inside is the content of a process or subprocess.
type Inside struct {
	Nodes []*Node
	// Starts are its start events, the blank ones first. With none, all of Loose start (B1).
	Starts, Loose []*Node
	// Handlers are the start events of its event subprocesses.
	Handlers []*Node
	// Unseen means that it holds, at some depth, a call or an empty subprocess, which may escalate.
	Unseen bool
	// Finish is the completion condition of an ad-hoc subprocess.
	Finish *Formula
}

// Extra holds what few nodes have.
type Extra struct {
	// Receivers hear the messages and signals that the node throws, and Senders is the reverse.
	Receivers, Senders []*Node
	// Wired means that it is an end of a message flow, on which messages wait until they are heard.
	// Wires are the receivers that it reaches in that way.
	Wired bool
	Wires []*Node
	Timer *Timer
	// Spins means that its timer is a cycle of zero length.
	Spins  bool
	Callee *Process
	// Compensation is the activity or event subprocess that undoes it.
	Compensation *Node
	// Guard is a conditional event's condition, a complex gateway's activation, or a standard loop's condition.
	Guard *Formula
	Skip  *Formula
	// Count is a multi-instance activity's cardinality or collection, and Enough its completion condition.
	Count, Enough *Formula
	// Whens holds the condition of each of Loop.Throws, and Sorts that of each error mapping. Nil is true.
	Whens, Sorts []*Formula
	// SortedCodes are the error codes that Sorts name.
	SortedCodes []string
	Outputs     []Output
	// Reopens lists the variables that may have changed each time the activity has run, in a standard loop.
	Reopens []*Variable
}

// Timer is a timer whose text is a readable literal.
type Timer struct {
	Date    time.Time     // when it first fires, if that is fixed
	Period  time.Duration // until it first fires, and between firings
	End     time.Time
	Firings int // or iso8601.Endless
}

// Split says how a node picks among its outgoing flows.
type Split uint8

// The kinds of split.
const (
	SplitAll      Split = iota // every flow
	SplitOne                   // the first true flow (B5)
	SplitTrue                  // every true flow (B2, B7)
	SplitFreeOne               // any one: no flow has a condition
	SplitFreeSome              // any that the modeller likes
)

// IsFree reports whether no condition has a say in the split.
func (s Split) IsFree() bool { return s == SplitFreeOne || s == SplitFreeSome }

// Flow is a sequence flow, or the jump from a link throw to its catch, which has no SequenceFlow.
type Flow struct {
	*model.SequenceFlow
	Place    int32 // after those of all nodes
	From, To *Node // either is nil where the flow dangles or crosses the edge of its scope
	Guard    *Formula
	Fallback bool // the default flow
	// Back marks one flow at least of every loop.
	Back bool
	// Goal is its being taken. With a Guard, the next two are that being true and false.
	Goal int32
	// Reopens lists the variables that may have changed when the loop comes round.
	Reopens []*Variable
}

// Process is a top-level process.
type Process struct {
	*Node
	// Entries are the nodes at which an instance can begin: Inside.Starts, and those that wait for a first message.
	Entries []*Node
	// Group is the index of the first process that exchanges messages or signals with it, however indirectly.
	Group int
	// Called means that a call activity of the file runs it.
	Called bool
	// Invoked means that another process starts it with a message or signal.
	Invoked bool
	// Escapes lists the codes of the errors that it throws and does not catch, if it is called.
	Escapes []string
	// Bindings are the defaults of a Maestro process's resource bindings.
	Bindings map[string]any
}

// FlowAt returns the flow that has a place, or nil if a node has it.
func (n *Net) FlowAt(place int32) *Flow {
	if int(place) < len(n.Nodes) {
		return nil
	}
	return n.Flows[int(place)-len(n.Nodes)]
}

// IsHandler reports whether the node is an event subprocess.
func (n *Node) IsHandler() bool { return n.TriggeredByEvent && n.Kind.IsSubprocess() }

// StartsHandler reports whether the node is the start event of an event subprocess.
func (n *Node) StartsHandler() bool { return n.Kind == model.StartEvent && n.Parent.IsHandler() }

// Interrupts reports whether a boundary event, or the start of an event subprocess, cancels what it listens on.
func (n *Node) Interrupts() bool {
	return n.Interrupting || n.Event(model.ErrorEvent) != nil || n.Event(model.CancelEvent) != nil
}

// Within reports whether the node is the scope or lies in it.
func (n *Node) Within(scope *Node) bool {
	for n != nil && n != scope {
		n = n.Parent
	}
	return n != nil
}

// Recurs reports whether the node, or a scope around it, lies on a loop of flows or is a standard loop.
func (n *Node) Recurs() bool {
	for n != nil && !n.Cyclic && (n.Loop == nil || n.Loop.MultiInstance) {
		n = n.Parent
	}
	return n != nil
}

// Title names the node for people: `user task "Approve"`.
func (n *Node) Title() string {
	noun := n.Kind.Noun()
	switch {
	case n.Parent == nil && n.Inside != nil:
		noun = "process"
	case n.IsHandler():
		noun = "event subprocess"
	}
	return fmt.Sprintf("%s %s", noun, Quote(&n.Element))
}

// Title names the flow for people, by its name or else by its ends.
func (f *Flow) Title() string {
	switch {
	case f.SequenceFlow == nil:
		return "the link to " + Quote(&f.To.Element)
	case f.Name != "" || f.Source == nil || f.Target == nil:
		return "flow " + Quote(&f.Element)
	default:
		return "the flow from " + Quote(&f.Source.Element) + " to " + Quote(&f.Target.Element)
	}
}

// Quote gives an element's label in quotes, on one line: modellers break names to fit their shapes.
func Quote(e *model.Element) string {
	label := strings.Join(strings.Fields(e.Name), " ")
	return strconv.Quote(cmp.Or(label, e.ID))
}
