package diagram

import (
	"cmp"
	"math"
	"slices"

	"caselint/model"
	"caselint/rules"
)

var busyLoop = &rules.Rule{
	Name:     "busy-loop",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.BPMN,
	Summary:  "A loop of an executable process never waits for anything.",
	Why: "Made only of gateways, plain tasks and calls, it spins at full speed until the engine stops it. A process that " +
		"calls itself without waiting is such a loop too.",
	Covers: []string{"camunda-compat:no-loop"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order" isExecutable="true">
  <startEvent id="start"/>
  <task id="check"/>
  <exclusiveGateway id="done" default="done-check"/>
  <endEvent id="end"/>
  <sequenceFlow id="start-check" sourceRef="start" targetRef="check"/>
  <sequenceFlow id="check-done" sourceRef="check" targetRef="done"/>
  <sequenceFlow id="done-check" sourceRef="done" targetRef="check"/>
  <sequenceFlow id="done-end" sourceRef="done" targetRef="end">
    <conditionExpression>ready</conditionExpression>
  </sequenceFlow>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order" isExecutable="true">
  <startEvent id="start"/>
  <userTask id="check"/>
  <exclusiveGateway id="done" default="done-check"/>
  <endEvent id="end"/>
  <sequenceFlow id="start-check" sourceRef="start" targetRef="check"/>
  <sequenceFlow id="check-done" sourceRef="check" targetRef="done"/>
  <sequenceFlow id="done-check" sourceRef="done" targetRef="check"/>
  <sequenceFlow id="done-end" sourceRef="done" targetRef="end">
    <conditionExpression>ready</conditionExpression>
  </sequenceFlow>
</process>
`},
	Check: checkBusyLoop,
}

func checkBusyLoop(p *rules.Pass) {
	starts := make([][]*model.FlowNode, len(p.BPMN.Scopes))
	for i, scope := range p.BPMN.Scopes {
		starts[i] = scope.BlankStarts()
	}
	successors := func(n *model.FlowNode) []*model.FlowNode {
		if !p.BPMN.Runs(n.Scope) || n.Maestro != nil {
			return nil
		}
		return stepsWithoutWaiting(n, starts)
	}
	for _, loop := range cycles(p.BPMN.Nodes, successors) {
		slices.SortFunc(loop, func(a, b *model.FlowNode) int { return cmp.Compare(a.Index, b.Index) })
		if at := slices.IndexFunc(loop, func(n *model.FlowNode) bool { return n.Kind.IsTask() || n.Call != nil }); at >= 0 {
			p.Reportf(&loop[at].Element, "%s lies on a loop in which nothing waits", loop[at].Mention()).
				Helpf("add a timer, or a task that does the work")
		}
	}
}

// stepsWithoutWaiting returns the nodes that a token at n goes on to at once, given the blank starts of each scope.
func stepsWithoutWaiting(n *model.FlowNode, starts [][]*model.FlowNode) []*model.FlowNode {
	switch n.Kind {
	case model.SubProcess:
		return starts[n.Body.Index]
	case model.CallActivity:
		if n.Call.Process == n.Scope.Process() {
			return starts[n.Call.Process.Index]
		}
	case model.EndEvent:
		if n.Scope.Node == nil || len(n.Events) > 0 {
			return nil
		}
		n = n.Scope.Node
	case model.PlainTask, model.ManualTask, model.StartEvent, model.ExclusiveGateway, model.InclusiveGateway, model.ParallelGateway:
	default:
		return nil
	}
	var next []*model.FlowNode
	for _, flow := range n.Outgoing {
		if flow.Target != nil {
			next = append(next, flow.Target)
		}
	}
	return next
}

// cycles returns the strongly connected components that hold a cycle, by Tarjan's method.
func cycles(nodes []*model.FlowNode, successors func(*model.FlowNode) []*model.FlowNode) (found [][]*model.FlowNode) {
	const unvisited, finished = 0, math.MaxInt
	low := make([]int, len(nodes)) // the lowest place on the stack, from 1, that each node can reach
	var stack []*model.FlowNode
	var visit func(n *model.FlowNode)
	visit = func(n *model.FlowNode) {
		stack = append(stack, n)
		place, next := len(stack), successors(n)
		low[n.Index] = place
		for _, successor := range next {
			if low[successor.Index] == unvisited {
				visit(successor)
			}
			low[n.Index] = min(low[n.Index], low[successor.Index])
		}
		if low[n.Index] < place {
			return
		}
		component := stack[place-1:]
		if len(component) > 1 || slices.Contains(next, n) {
			found = append(found, slices.Clone(component))
		}
		for _, member := range component {
			low[member.Index] = finished
		}
		stack = stack[:place-1]
	}
	for _, n := range nodes {
		if low[n.Index] == unvisited {
			visit(n)
		}
	}
	return found
}
