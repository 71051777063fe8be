package scenario

import (
	"slices"
	"strings"

	"caselint/model"
	"caselint/runtime"
)

// names maps ids to what a scenario should call them: the display name, where that is plain and names nothing else.
type names map[string]string

func (m *Model) names() names {
	var elements []*model.Element
	if plan := m.Plan; plan != nil {
		for i := range plan.Stages {
			elements = append(elements, &plan.Stages[i].Element)
		}
		for i := range plan.Tasks {
			elements = append(elements, &plan.Tasks[i].Element)
		}
	} else {
		for _, node := range m.BPMN.Nodes {
			elements = append(elements, &node.Element)
		}
	}
	uses := map[string]int{}
	for _, e := range elements {
		uses[e.Name]++
	}
	n := names{}
	for _, e := range elements {
		if e.Name != "" && uses[e.Name] == 1 && e.Name == oneLine(e.Name) {
			if found, ok := m.Engine.Lookup(e.Name); ok && found.ID == e.ID {
				n[e.ID] = e.Name
			}
		}
	}
	for i := 0; m.BPMN != nil && i < len(m.BPMN.Nodes); i++ {
		n.addFlows(m.BPMN.Nodes[i])
	}
	return n
}

// addFlows names the flows out of a split. A choose event looks only among those.
func (n names) addFlows(split *model.FlowNode) {
	uses := map[string]int{}
	for _, flow := range split.Outgoing {
		uses[flow.ID]++
		uses[oneLine(flow.Name)]++
	}
	for _, flow := range split.Outgoing {
		if name := oneLine(flow.Name); name != "" && uses[name] == 1 && split.Kind.IsGateway() {
			n[flow.ID] = name
		}
	}
}

func oneLine(name string) string { return strings.Join(strings.Fields(name), " ") }

func (n names) of(id string) string {
	if name, ok := n[id]; ok {
		return name
	}
	return id
}

// in returns a copy of events that names tasks, stages and elements as people do.
func (n names) in(events []model.Event) []model.Event {
	named := make([]model.Event, len(events))
	for i, e := range events {
		e.Task, e.Stage, e.Element = n.of(e.Task), n.of(e.Stage), n.of(e.Element)
		e.Flows = slices.Clone(e.Flows)
		for j, id := range e.Flows {
			e.Flows[j] = n.of(id)
		}
		named[i] = e
	}
	return named
}

// states returns those of a snapshot's states that keep accepts, by name. It is nil if there are none.
func (n names) states(all map[string]model.ElementState, keep func(id string) bool) map[string]model.ElementState {
	var kept map[string]model.ElementState
	for id, state := range all {
		if keep(id) {
			if kept == nil {
				kept = map[string]model.ElementState{}
			}
			kept[n.of(id)] = state
		}
	}
	return kept
}

// Outcome returns an expectation that holds of a run: its status, every stage, each task that has
// started, and each variable that has a value.
func (m *Model) Outcome(result *runtime.Result) *model.Expectation {
	n := m.names()
	outcome := &model.Expectation{
		Status:    result.Status,
		Stages:    n.states(result.Stages, func(string) bool { return true }),
		Tasks:     n.states(result.Tasks, func(id string) bool { return result.Tasks[id] != model.Available }),
		Variables: map[string]any{},
	}
	for id, value := range result.Variables {
		if value != nil {
			outcome.Variables[id] = value
		}
	}
	return outcome
}
