package net

import (
	"slices"

	"caselint/model"
)

// Match returns the event that catches an error or escalation: the first with its code, else the first catch-all (B20).
func Match(events []*Node, kind model.EventKind, code string) *Node {
	var catchAll *Node
	for _, event := range events {
		for _, definition := range event.Events {
			switch {
			case definition.Kind != kind:
			case definition.Name == "" && catchAll == nil:
				catchAll = event
			case definition.Name == code && code != "":
				return event
			}
		}
	}
	return catchAll
}

// Catchers yields, from the inside out, the boundary events and event subprocess starts that surround the node.
func (n *Node) Catchers(yield func([]*Node) bool) {
	for ; n.Parent != nil; n = n.Parent {
		if !yield(n.Edge) {
			return
		}
		interrupted := n.IsHandler() && len(n.Inside.Starts) > 0 && n.Inside.Starts[0].Interrupts()
		if !interrupted && !yield(n.Parent.Inside.Handlers) {
			return
		}
	}
}

// Catches reports whether a handler around the node, in its own process, catches an error.
func (n *Node) Catches(code string) bool {
	for events := range n.Catchers {
		if Match(events, model.ErrorEvent, code) != nil {
			return true
		}
	}
	return false
}

// Failures appends the codes with which an activity is taken to be able to fail:
// those that a handler around it names, "" if a catch-all is around it, those that its callee throws,
// and those that its error mappings may turn into one of these.
func (n *Node) Failures(codes []string) []string {
	add := func(code string) {
		if !slices.Contains(codes, code) {
			codes = append(codes, code)
		}
	}
	if n.Callee != nil && !n.Detaches() {
		codes = append(codes, n.Callee.Escapes...)
	}
	for events := range n.Catchers {
		for _, event := range events {
			for _, definition := range event.Events {
				if definition.Kind == model.ErrorEvent {
					add(definition.Name)
				}
			}
		}
	}
	if len(codes) > 0 {
		for _, code := range n.SortedCodes {
			add(code)
		}
	}
	return codes
}

// sorter compiles the condition of an error mapping. A failure in a search has a code and nothing else,
// so it can tell the outcome only of a condition that compares that with given codes.
func (c *compiler) sorter(n *Node, condition *model.Expression) *Formula {
	f := c.Formula(condition)
	if f == nil || f.Blind {
		return f
	}
	for _, use := range f.Uses {
		if use.Var != "error" {
			continue
		}
		code, isText := use.Constant.(string)
		if !isText || use.Inexact || !slices.Equal(use.Path, []string{"code"}) || !slices.Contains([]string{"==", "===", "!=", "!=="}, use.Op) {
			return &Formula{Expr: f.Expr, Names: f.Names, Blind: true}
		}
		extra := c.extra(n)
		extra.SortedCodes = append(extra.SortedCodes, code)
	}
	return f
}

// findEscapes passes each uncaught error from its process on to those that call it.
func (c *compiler) findEscapes() {
	var callers map[*Process][]*Node
	for _, n := range c.Nodes {
		if n.Callee != nil && !n.Detaches() {
			if callers == nil {
				callers = map[*Process][]*Node{}
			}
			callers[n.Callee] = append(callers[n.Callee], n)
		}
	}
	var escape func(from *Node, code string)
	escape = func(from *Node, code string) {
		if p := from.Process; len(callers[p]) > 0 && !slices.Contains(p.Escapes, code) && !from.Catches(code) {
			p.Escapes = append(p.Escapes, code)
			for _, call := range callers[p] {
				escape(call, code)
			}
		}
	}
	for _, n := range c.Nodes {
		if event := n.Event(model.ErrorEvent); n.Role == Throw && event != nil {
			escape(n, event.Name)
		}
	}
}
