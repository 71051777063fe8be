package bpmn

import (
	"cmp"

	"caselint/model"
	"caselint/runtime/bpmn/net"
)

// recorder holds what a step has done until it is sure to stand: a rejected event leaves no trace.
type recorder struct {
	tracing, covering bool
	trace             []model.TraceEntry
	// A step that never ends would fill the memory with its trace, so the trace is muted past a length, unless patient is set.
	muted, patient bool
	covered        []int32
	// history is the instance's own, by place. It is too large to copy for each event, so changes are undone instead.
	history []record
	undo    []change
}

const longTrace = 5000

// record is the past of one node.
type record struct {
	state uint8 // index into elementStates
	runs  uint8 // up to maxRuns, in Maestro
}

type change struct {
	place int32
	was   record
}

func elementStates() [6]model.ElementState {
	return [...]model.ElementState{model.Available, model.Running, model.Completed, model.Cancelled, model.Failed, model.Skipped}
}

func (m *Machine) edit(n *net.Node) *record {
	m.undo = append(m.undo, change{n.Place, m.history[n.Place]})
	return &m.history[n.Place]
}

func (m *Machine) setState(n *net.Node, state model.ElementState) {
	if m.probe != nil && !m.probe.has(n.Place, Watched) {
		return
	}
	for index, known := range elementStates() {
		switch {
		case known != state:
		case m.probe != nil:
			m.mark(n.Place, 0, markStatus).count = int32(index)
		default:
			m.edit(n).state = uint8(index)
		}
	}
}

func (m *Machine) cover(goal int32) {
	if m.covering && goal != net.None {
		m.covered = append(m.covered, goal)
	}
}

// note adds an entry to the audit trail, about a node if one is given.
func (m *Machine) note(entry model.TraceEntry, n *net.Node) {
	if !m.tracing {
		return
	}
	if m.muted = len(m.trace) == longTrace && !m.patient; m.muted {
		return
	}
	if n != nil {
		entry.Element, entry.Name = n.ID, n.Label()
	}
	entry.Step, entry.At = m.step, m.now
	m.trace = append(m.trace, entry)
}

func (m *Machine) remark(n *net.Node, text string) {
	m.note(model.TraceEntry{Kind: model.TraceNote, Note: text}, n)
}

// fired records that an event has happened.
func (m *Machine) fired(n *net.Node, cause string, wrote map[string]any) {
	m.cover(n.Goal)
	if m.tracing {
		m.note(model.TraceEntry{Kind: model.TraceEventFired, Event: cmp.Or(cause, describeEvent(n)), Values: wrote}, n)
	}
}

func describeEvent(n *net.Node) string {
	if len(n.Events) == 0 {
		return ""
	}
	return describeDefinition(&n.Events[0])
}

func describeDefinition(e *model.EventDefinition) string {
	switch {
	case e.Timer != nil:
		return "timer " + e.Timer.Text
	case e.Name == "":
		return e.Kind.String()
	default:
		return e.Kind.String() + " " + e.Name
	}
}

// ended records that an activity was cancelled or has failed. It passes over other runs.
func (m *Machine) ended(r run, state model.ElementState, cause string) {
	if !r.isToken() || r.phase == resting {
		return
	}
	n := m.node(r.id)
	if !n.Kind.IsActivity() || n.Parent == nil {
		return
	}
	m.setState(n, state)
	kind := model.TraceTaskCancelled
	if state == model.Failed {
		kind = model.TraceTaskFailed
	}
	if r.phase != looping {
		m.note(model.TraceEntry{Kind: kind, Event: cause}, n)
	}
}
