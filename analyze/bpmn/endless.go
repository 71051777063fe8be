package bpmn

import (
	"slices"

	"caselint/analyze"
	"caselint/model"
	"caselint/runtime/bpmn/net"
)

// inescapable marks, by place, the nodes whose token always leaves another in such a node. A run that gets to one
// never ends. The graph shows that even where the tokens pile up, so that no search can see all the states.
func inescapable(n *net.Net) []bool {
	kept := beyondCancelling(n)
	stays := func(f *net.Flow) bool { return f.To != nil && kept[f.To.Place] }
	keeps := func(node *net.Node) bool {
		switch {
		case len(node.Out) == 0 || node.Kind == model.EndEvent,
			slices.ContainsFunc(node.Edge, func(event *net.Node) bool { return event.Interrupts() && !kept[event.Place] }):
			return false
		case Forks(node) && node.Split == net.SplitAll:
			return slices.ContainsFunc(node.Out, stays)
		default:
			return !slices.ContainsFunc(node.Out, func(f *net.Flow) bool { return !stays(f) })
		}
	}
	for stack := slices.Clone(n.Nodes); len(stack) > 0; {
		node := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; kept[node.Place] && !keeps(node) {
			kept[node.Place], stack = false, slices.AppendSeq(stack, node.Previous)
		}
	}
	return kept
}

// beyondCancelling marks, by place, the nodes around which no scope can be cancelled.
func beyondCancelling(n *net.Net) []bool {
	safe, mortal := make([]bool, len(n.Nodes)), make([]bool, len(n.Nodes))
	for _, node := range n.Nodes {
		switch {
		case node.Callee != nil && len(node.Callee.Escapes) > 0, node.Role == net.Throw && node.Event(model.ErrorEvent) != nil && !isCaught(node, model.ErrorEvent):
			return safe // an uncaught error ends everything
		case node.Parent == nil || !cancelsOthers(node):
		case node.Host != nil:
			mortal[node.Host.Place] = true
		case node.StartsHandler():
			mortal[node.Parent.Parent.Place] = true
		default:
			mortal[node.Parent.Place] = true
		}
	}
	for _, node := range n.Nodes {
		scope := node.Parent
		for scope != nil && !mortal[scope.Place] {
			scope = scope.Parent
		}
		safe[node.Place] = scope == nil
	}
	return safe
}

// endlessFlows returns, of each inescapable loop that some run has gone round so far, a flow that closes it.
func (s *Space) endlessFlows() (flows []*net.Flow) {
	ranks := map[int32]bool{}
	for _, f := range s.Net().Flows {
		if f.Back && f.Goal != net.None && s.Reaches(int(f.Goal)) && s.inescapable()[f.To.Place] && !ranks[f.To.Rank] {
			ranks[f.To.Rank], flows = true, append(flows, f)
		}
	}
	return flows
}

// endlessLoops returns the stalls that need no complete search.
func (s *Space) endlessLoops() (stalls []*Stall) {
	for _, f := range s.endlessFlows() {
		witness := s.record(s.through(s.system.goals[f.Goal], s.toRest())).witness()
		if witness == nil {
			continue
		}
		if slices.ContainsFunc(f.To.In, func(in *net.Flow) bool { return in.Goal != net.None && s.system.goals[in.Goal].certain }) {
			witness.Assumes = nil // the run is lost once it is in the loop, whatever is assumed on the way round
		}
		stall := &Stall{Kind: InLoop, Node: f.To, Witness: witness}
		witness.Story = append(witness.Story, goesRoundAgain(f.To))
		leaves := func(out *net.Flow) bool { return out.To == nil || !s.inescapable()[out.To.Place] }
		for _, n := range f.To.Parent.Inside.Nodes {
			if stall.Fork == nil && n.Rank == f.To.Rank && s.inescapable()[n.Place] && slices.ContainsFunc(n.Out, leaves) {
				stall.Fork = n
			}
		}
		stalls = append(stalls, stall)
	}
	return stalls
}

func goesRoundAgain(head *net.Node) analyze.Step {
	return analyze.Step{Text: "The run goes round again, and no input can get it out.", Span: head.NameSpan}
}
