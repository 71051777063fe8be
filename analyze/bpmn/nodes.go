package bpmn

import (
	"slices"

	"caselint/model"
	"caselint/runtime/bpmn/net"
)

// Forks reports whether a node can put several tokens out at once.
func Forks(n *net.Node) bool {
	switch {
	case n.Kind == model.EndEvent || n.Kind == model.EventBasedGateway && n.Role == net.Listen:
		return false
	case n.CompletionQuantity > 1:
		return len(n.Out) > 0
	default:
		return len(n.Out) > 1 && n.Split != net.SplitOne && n.Split != net.SplitFreeOne
	}
}

// LeavesTokensBehind reports whether a node is a split that can send one token round a loop and another out of it.
func LeavesTokensBehind(n *net.Node) bool {
	return n.Cyclic && Forks(n) && slices.ContainsFunc(n.Out, func(f *net.Flow) bool { return f.To != nil && f.To.Rank != n.Rank })
}

// Spawns reports whether a node is a boundary event that adds a token beside that of its activity.
func Spawns(n *net.Node) bool { return n.Host != nil && !n.Interrupts() && len(n.Out) > 0 }

// Merges reports whether tokens that come by different flows can leave a node by the same one.
func Merges(n *net.Node) bool {
	return len(n.In) > 1 && n.Kind != model.ParallelGateway && n.Kind != model.EndEvent && n.StartQuantity <= 1
}

// Waits reports whether a token surely stops in a node.
func Waits(n *net.Node) bool {
	if n.Skip != nil || n.Loop != nil {
		return false
	}
	return n.Role == net.Work || n.Role == net.Call || n.Role == net.Listen && !slices.ContainsFunc(n.Awaits, func(e *net.Node) bool { return e.Wired })
}

func isOrJoin(n *net.Node) bool { return n.Role == net.Join && n.Kind != model.ParallelGateway }

// talks reports whether an activity, or anything in it, sends or waits for a message or signal that the model both sends and hears.
func talks(n *net.Node) bool {
	return len(n.Senders)+len(n.Receivers) > 0 || n.Inside != nil && slices.ContainsFunc(n.Inside.Nodes, talks)
}

func spawnsHandler(n *net.Node) bool {
	return n.IsHandler() && n.Role == net.Scope && len(n.Inside.Starts) > 0 && !n.Inside.Starts[0].Interrupts()
}

func exposed(n *net.Node) bool {
	if n.Loop != nil && len(n.Edge) > 0 { // its boundary events listen on the set of its items
		return true
	}
	for scope := n.Parent; scope != nil; scope = scope.Parent {
		if len(scope.Edge)+len(scope.Inside.Handlers) > 0 {
			return true
		}
		if spawnsHandler(scope) {
			break
		}
	}
	return false
}

// followsReminder reports whether a timer of a node can fire only after a shorter, non-interrupting one on a scope around it.
func followsReminder(n *net.Node, timer *net.Timer) bool {
	shorter := func(event *net.Node) bool {
		return event.Timer != nil && !event.Interrupts() && event.Timer.Period < timer.Period
	}
	for scope := n.Parent; scope != nil; scope = scope.Parent {
		if slices.ContainsFunc(scope.Edge, shorter) {
			return true
		}
	}
	return false
}

func listenersOf(n *net.Node) []*net.Node {
	switch {
	case n.Inside != nil && len(n.Inside.Handlers) > 0:
		return slices.Concat(n.Edge, n.Inside.Handlers)
	case len(n.Awaits) == 0:
		return n.Edge
	case len(n.Edge) == 0:
		return n.Awaits
	default:
		return slices.Concat(n.Awaits, n.Edge)
	}
}

// raises reports whether a node throws an error, or an escalation that something may catch.
func raises(n *net.Node) bool {
	if n.Role != net.Throw {
		return n.Loop != nil && len(n.Loop.Throws) > 0
	}
	return n.Event(model.ErrorEvent) != nil || isCaught(n, model.EscalationEvent)
}

// isCaught reports whether a node throws an error or an escalation that some handler matches.
func isCaught(n *net.Node, kind model.EventKind) bool {
	if e := n.Event(kind); e != nil {
		for events := range n.Catchers {
			if net.Match(events, kind, e.Name) != nil {
				return true
			}
		}
	}
	return false
}

func cancelsOthers(n *net.Node) bool {
	switch {
	case n.Host != nil:
		return n.Interrupts() && (n.Host.Role == net.Scope || n.Host.Loop != nil)
	case n.StartsHandler():
		return n.Interrupts()
	default:
		return raises(n) || n.Enough != nil || n.Parent.Inside.Finish != nil && n.Kind.IsActivity() ||
			n.Role == net.Throw && (n.Event(model.TerminateEvent) != nil || n.Event(model.CancelEvent) != nil)
	}
}

// Downstream marks, by place, some nodes and all that could run because a token went on from them.
func Downstream(n *net.Net, from ...*net.Node) []bool {
	reached, left := make([]bool, len(n.Nodes)), make([]bool, len(n.Nodes))
	for stack := slices.Clone(from); len(stack) > 0; {
		node := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; reached[node.Place] {
			continue
		}
		reached[node.Place] = true
		stack = append(slices.AppendSeq(stack, node.Next), node.Receivers...)
		if node.Inside != nil {
			stack = append(stack, node.Inside.Nodes...)
		}
		if node.Compensation != nil {
			stack = append(stack, node.Compensation)
		}
		// What follows the scopes around it comes after it too, though what else is in them does not.
		for scope := node.Parent; scope != nil && !left[scope.Place]; scope = scope.Parent {
			left[scope.Place], stack = true, slices.AppendSeq(stack, scope.Next)
		}
	}
	for place := range left {
		reached[place] = reached[place] || left[place]
	}
	return reached
}
