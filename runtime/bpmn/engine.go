package bpmn

import (
	"fmt"
	"strings"
	"sync"

	"caselint/model"
	"caselint/model/iso8601"
	"caselint/runtime"
	"caselint/runtime/bpmn/net"
)

// Engine is a compiled BPMN file. It implements [runtime.Engine].
type Engine struct {
	net        *net.Net
	precedence runtime.ErrorPrecedence
	groups     [][]*net.Process
	machines   sync.Pool

	indexOnce, flowsOnce, goalsOnce sync.Once
	flows                           map[string]*model.Element
	named                           map[string][]*net.Node // by id, then by name
	goals                           []model.Goal
}

// Compile prepares a file, and those that it calls, to be run.
func Compile(definitions *model.Definitions, options runtime.Options) *Engine {
	e := &Engine{net: net.Compile(definitions, options.FindProcess), precedence: options.ErrorPrecedence}
	first := make([]int, len(e.net.Processes))
	for i, p := range e.net.Processes {
		if p.Group == i {
			first[i], e.groups = len(e.groups), append(e.groups, nil)
		}
		e.groups[first[p.Group]] = append(e.groups[first[p.Group]], p)
	}
	return e
}

// Net returns the graph that the engine runs on.
func (e *Engine) Net() *net.Net { return e.net }

// New returns an instance that has not started yet.
func (e *Engine) New(observer runtime.Observer) runtime.Instance { return e.NewInstance(observer) }

// NewInstance is [Engine.New] for callers that need more than the interface.
func (e *Engine) NewInstance(observer runtime.Observer) *Instance {
	return &Instance{engine: e, observer: observer, state: state{now: iso8601.Epoch()}, history: make([]record, len(e.net.Nodes))}
}

// nodesNamed returns the nodes and processes that have an id or a name.
func (e *Engine) nodesNamed(name string) []*net.Node {
	e.indexOnce.Do(func() {
		e.named = make(map[string][]*net.Node, len(e.net.Nodes))
		for i, n := range e.net.Nodes {
			if others := e.named[n.ID]; others != nil {
				e.named[n.ID] = append(others, n)
			} else {
				e.named[n.ID] = e.net.Nodes[i : i+1 : i+1]
			}
		}
		for _, n := range e.net.Nodes {
			if name := oneLine(n.Name); name != "" && name != n.ID {
				e.named[name] = append(e.named[name], n)
			}
		}
	})
	if nodes := e.named[name]; nodes != nil {
		return nodes
	}
	return e.named[oneLine(name)]
}

// Node returns the node or process that has an id, or nil.
func (e *Engine) Node(id string) *net.Node {
	if nodes := e.nodesNamed(id); len(nodes) > 0 {
		return nodes[0]
	}
	return nil
}

func oneLine(name string) string { return strings.Join(strings.Fields(name), " ") }

// Lookup finds a node, process or flow by id or display name. Of several with one name it prefers an activity.
func (e *Engine) Lookup(name string) (*model.Element, bool) {
	if nodes := e.nodesNamed(name); len(nodes) > 0 {
		for _, n := range nodes {
			if n.ID == name || n.Kind.IsActivity() && n.Parent != nil {
				return &n.Element, true
			}
		}
		return &nodes[0].Element, true
	}
	e.flowsOnce.Do(func() {
		e.flows = map[string]*model.Element{}
		for _, f := range e.net.File.Flows {
			if f.Name != "" && e.flows[f.Name] == nil {
				e.flows[f.Name] = &f.Element
			}
			e.flows[f.ID] = &f.Element
		}
	})
	element, ok := e.flows[name]
	return element, ok
}

// Goals lists the file's activities and handlers, then each flow with the outcomes of its condition.
func (e *Engine) Goals() []model.Goal {
	e.goalsOnce.Do(func() {
		e.goals = make([]model.Goal, e.net.Goals)
		for _, n := range e.net.Nodes {
			switch {
			case n.Goal == net.None:
			case n.StartsHandler():
				e.goals[n.Goal] = model.Goal{Kind: model.GoalHandler, Element: n.Parent.ID, Label: n.Parent.Title(), Span: n.Parent.NameSpan}
			case n.Host != nil:
				e.goals[n.Goal] = model.Goal{Kind: model.GoalHandler, Element: n.ID, Label: n.Title(), Span: n.NameSpan}
			default:
				e.goals[n.Goal] = model.Goal{Kind: model.GoalTask, Element: n.ID, Label: n.Title(), Span: n.NameSpan}
			}
		}
		for _, f := range e.net.Flows {
			if f.Goal == net.None {
				continue
			}
			title := f.Title()
			if f.Name != "" && f.From != nil { // many flows are named "Yes"
				title += " of " + net.Quote(&f.From.Element)
			}
			e.goals[f.Goal] = model.Goal{Kind: model.GoalFlow, Element: f.ID, Label: title, Span: f.NameSpan}
			for i, outcome := range [...]bool{true, false} {
				if f.Guard != nil {
					label := fmt.Sprintf("the condition of %s being %t", title, outcome)
					e.goals[int(f.Goal)+1+i] = model.Goal{Kind: model.GoalGuard, Element: f.ID, Label: label, Span: f.Condition.Span}
				}
			}
		}
	})
	return e.goals
}

// FreeSplits returns the source of each flow out of a split that has no conditions, by the flow's id. A case plan has none.
func FreeSplits(engine runtime.Engine) map[string]*net.Node {
	splits := map[string]*net.Node{}
	if process, ok := engine.(*Engine); ok {
		for _, flow := range process.Net().Flows {
			if flow.SequenceFlow != nil && flow.From != nil && flow.From.Split.IsFree() {
				splits[flow.ID] = flow.From
			}
		}
	}
	return splits
}
