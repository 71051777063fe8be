package bpmn

import (
	"slices"

	"caselint/analyze"
	"caselint/model"
	"caselint/runtime/bpmn/net"
)

// bottomlessCalls returns a stall for each process that some run calls and that cannot end without calling itself again.
// The search takes a call for a task, so only the graph shows it.
func (s *Space) bottomlessCalls() (stalls []*Stall) {
	var calls []*net.Node
	for _, n := range s.Net().Nodes {
		if n.Role == net.Call && !n.Detaches() {
			calls = append(calls, n)
		}
	}
	if len(calls) == 0 {
		return nil
	}
	returns := returning(calls)
	for _, call := range calls {
		if returns[call.Callee] || !mustRun(call) || call.Goal == net.None || !s.Reaches(int(call.Goal)) {
			continue
		}
		if witness := s.record(s.through(s.system.goals[call.Goal], s.toRest())).witness(); witness != nil {
			witness.Story = append(witness.Story, analyze.Step{Text: "The call starts, and every run of its process makes another.", Span: call.NameSpan})
			returns[call.Callee], stalls = true, append(stalls, &Stall{Kind: InCall, Node: call, Witness: witness})
		}
	}
	return stalls
}

// returning finds the callees that recursion does not keep from ending.
func returning(calls []*net.Node) map[*net.Process]bool {
	returns := map[*net.Process]bool{}
	for _, call := range calls {
		if _, seen := returns[call.Callee]; !seen { // one that cannot end whatever its calls do has another defect
			returns[call.Callee] = !mayEnd(call.Callee.Node, func(*net.Process) bool { return true })
		}
	}
	for grew := true; grew; {
		grew = false
		for _, call := range slices.Backward(calls) {
			if !returns[call.Callee] && mayEnd(call.Callee.Node, func(p *net.Process) bool { return returns[p] }) {
				returns[call.Callee], grew = true, true
			}
		}
	}
	return returns
}

// mustRun reports whether a token that enters an activity surely runs it.
func mustRun(n *net.Node) bool {
	if n.Skip != nil || n.Loop == nil {
		return n.Skip == nil
	}
	if n.Count == nil || n.Count.Blind || len(n.Count.Vars) > 0 {
		return !n.Loop.MultiInstance && !n.Loop.TestBefore
	}
	value, _ := n.Count.Eval(nil, nil)
	count, _ := value.(float64)
	return count > 0
}

// mayEnd reports whether some path through a scope comes to an end, given which callees return.
func mayEnd(scope *net.Node, returns func(*net.Process) bool) bool {
	stack := slices.Concat(scope.Inside.Starts, scope.Inside.Loose, scope.Inside.Handlers)
	for seen := map[*net.Node]bool{}; len(stack) > 0; {
		n := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; seen[n] {
			continue
		}
		seen[n] = true
		switch {
		case mustRun(n) && (n.Role == net.Call && !n.Detaches() && !returns(n.Callee) || n.Role == net.Scope && !mayEnd(n, returns)):
			stack = append(stack, n.Edge...)
		case len(n.Out) == 0 || n.Kind == model.EndEvent || slices.ContainsFunc(n.Out, func(f *net.Flow) bool { return f.To == nil }):
			return true
		default:
			stack = slices.AppendSeq(stack, n.Next)
		}
	}
	return len(scope.Inside.Starts)+len(scope.Inside.Loose) == 0
}
