// Package bpmn runs BPMN processes. One step function, the [Machine], serves both replay, which
// answers its open choices from a log, and the verifier, which tries every answer.
// Comments cite the clauses of docs/bpmn-semantics.md.
package bpmn

import (
	"fmt"

	"caselint/model"
	"caselint/runtime"
	"caselint/runtime/bpmn/net"
)

// The limits of a run. Passing one faults the instance.
const (
	MaxSteps     = 500_000 // that one event may set off, timers that fall due included
	MaxHeldSteps = 30_000  // the same while activities wait for the log, beside one for each flow
	MaxTokens    = 25_000  // at one time
	MaxItems     = 10_000  // of a multi-instance activity
	MaxCallDepth = 200     // of call activities
)

// tokensPerStep is how many tokens or variables may be looked through for the price of one step.
const tokensPerStep = 32

// Machine is the step function, with the state that it works on and its scratch space.
type Machine struct {
	state
	*Engine
	probe *prober // nil in replay
	recorder

	given   map[string]any // the data of the event that is being applied
	steps   int
	cancels int
	changed bool      // a variable has, since conditional events were last tested
	current *net.Node // where the latest step was

	doomed    []ref
	arguments []any
	taken     []*net.Flow
	subset    []*net.Flow
	moves     []Move
	codes     []string
	reach     reach
}

// FaultKind says why an instance faulted.
type FaultKind uint8

// The kinds of fault.
const (
	FaultNoFlow     FaultKind = iota // a node has flows and can take none
	FaultExpression                  // an expression failed
	FaultUncaught                    // nothing caught an error
	FaultInvalid                     // the model makes no sense
	FaultLimit                       // a limit of Maestro's, or of ours, was passed
	FaultPile                        // in a search: tokens pile up at Place
	FaultMail                        // in a search: messages pile up for Node
	FaultCrowd                       // in a search: more instances of a process or handler than it follows
)

// Fault is an incident (B25).
type Fault struct {
	Kind    FaultKind
	Node    *net.Node
	Place   int32
	Formula *net.Formula // that failed
	Code    string       // Maestro's incident code, or the code of the uncaught error
	Message string
}

// stop ends a step early by unwinding it. Its error is nil for a fault, which the state records.
type stop struct{ err error }

// guard runs a step to its end or to its stop.
func (m *Machine) guard(step func()) (err error) {
	defer func() {
		switch stopped := recover().(type) {
		case nil:
		case stop:
			err = stopped.err
		default:
			panic(stopped)
		}
	}()
	m.steps, m.cancels = 0, 0
	step()
	return nil
}

// raise faults the instance.
func (m *Machine) raise(fault Fault) {
	m.fault, m.closed = &fault, model.StatusFaulted
	m.note(model.TraceEntry{Kind: model.TraceFaulted, Event: fault.Code, Note: fault.Message}, fault.Node)
	panic(stop{})
}

// incident faults the instance with one of Maestro's codes, which other files do not get.
func (m *Machine) incident(kind FaultKind, n *net.Node, f *net.Formula, code, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if n.InMaestro && code != "" {
		message += " (incident " + code + ")"
	} else {
		code = ""
	}
	m.raise(Fault{Kind: kind, Node: n, Formula: f, Code: code, Message: message})
}

// overrun faults the instance for passing one of our limits. The trace of so long a step would help nobody.
func (m *Machine) overrun(format string, args ...any) {
	const keep = 200
	if m.muted = false; len(m.trace) > keep {
		m.trace = m.trace[:keep]
		m.note(model.TraceEntry{Kind: model.TraceNote, Note: "the rest of this step is left out"}, nil)
	}
	m.incident(FaultLimit, m.current, nil, "", "%s, the last at %s; look for a loop that never waits or never ends",
		fmt.Sprintf(format, args...), m.current.Title())
}

func (m *Machine) reject(format string, args ...any) {
	panic(stop{&runtime.Rejection{Reason: fmt.Sprintf(format, args...)}})
}

func (m *Machine) undecided(options []model.Event, format string, args ...any) {
	panic(stop{&runtime.Undecided{Reason: fmt.Sprintf(format, args...), Options: options}})
}

func (m *Machine) tick(n *net.Node) {
	m.current = n
	if m.steps++; m.steps <= MaxHeldSteps {
		return
	}
	limit := MaxSteps
	if m.hold {
		limit = MaxHeldSteps + len(m.net.Flows)
	}
	if m.steps > limit {
		m.overrun("one event set off more than %d steps", limit)
	}
}

func (m *Machine) push(kind workKind, place int32, scope ref) {
	m.queue = append(m.queue, work{kind, place, scope})
}

// settle moves tokens until none can move (B3). In a search it may pause before a choice, and then returns false.
func (m *Machine) settle() bool {
	for {
		if m.changed && m.net.HasConditionals && !m.hold {
			m.testConditionals()
		}
		switch {
		case m.head < len(m.queue):
			next := m.head
			if m.calm {
				next = len(m.queue) - 1
			}
			w := m.queue[next]
			if m.probe != nil && m.pausesBefore(w) {
				return false
			}
			if m.calm {
				m.queue = m.queue[:next]
			} else {
				m.head++
			}
			if m.head == len(m.queue) {
				m.queue, m.head = m.queue[:0], 0
			}
			m.perform(w)
		case m.net.HasOrJoins && m.fireOrJoin():
		case len(m.throws) > 0:
			w := m.throws[0]
			m.throws = append(m.throws[:0], m.throws[1:]...)
			m.act(m.net.Nodes[w.place], w.scope)
		default:
			return true
		}
	}
}

func (m *Machine) perform(w work) {
	switch w.kind {
	case arriving:
		m.arrive(m.net.FlowAt(w.place), w.scope)
	case entering:
		m.enter(m.net.Nodes[w.place], w.scope)
	case iterating:
		m.iterate(w.scope)
	}
}
