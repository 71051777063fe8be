package net

import (
	"slices"

	"caselint/model"
)

// Variable is a variable on which the course of a run depends.
type Variable struct {
	ID    string
	Index int32 // in Net.Variables
	Shape model.Shape
	// Written means that the model says what writes it. Otherwise any activity may.
	Written bool
	// Input means that it is declared as an argument of its scope.
	Input bool
	// Readers are the formulas that decide by it, or that compute another such variable from it.
	Readers []*Formula
}

// Variable returns the variable with that id if the course of a run depends on it, or else nil.
func (n *Net) Variable(id string) *Variable { return n.names[id] }

// Deciders yields the formulas that the verifier evaluates when a token enters or leaves the node.
func (n *Node) Deciders(yield func(*Formula) bool) {
	for _, flow := range n.Out {
		if flow.Guard != nil && !yield(flow.Guard) {
			return
		}
	}
	if !n.Kind.IsActivity() && n.Skip == nil {
		return
	}
	var finish *Formula
	if n.Inside != nil {
		finish = n.Inside.Finish
	}
	for _, list := range [...][]*Formula{{n.Guard, n.Skip, n.Enough, finish}, n.Whens, n.Sorts} {
		for _, f := range list {
			if f != nil && !yield(f) {
				return
			}
		}
	}
}

// ErrorInputs yields the variables in which an error start event stores its error (B36).
func (n *Node) ErrorInputs(yield func(id string) bool) {
	if !n.InMaestro || n.Kind != model.StartEvent || n.Event(model.ErrorEvent) == nil {
		return
	}
	for scope := n.Parent; scope != nil; scope = scope.Parent {
		for _, local := range scope.Body.Variables {
			if local.Owner == n.FlowNode && local.Kind == model.VariableInput && !yield(local.ID) {
				return
			}
		}
	}
}

// Track makes the course of a run count as depending on some more formulas. It must be called before the net is used.
func (n *Net) Track(formulas []*Formula) {
	if len(formulas) == 0 {
		return
	}
	writers, shapes, inputs := map[string][]Output{}, map[string]model.Shape{}, map[string]bool{}
	for _, node := range n.Nodes {
		for _, o := range node.Outputs {
			writers[o.Target] = append(writers[o.Target], o)
		}
		if node.Inside != nil {
			for _, data := range node.Body.Data {
				if data.Type != "" && !data.Collection {
					shapes[data.Label()] = model.Shape{Type: data.Type}
				}
			}
			for _, local := range node.Body.Variables {
				shapes[local.ID], inputs[local.ID] = local.Shape, local.Kind == model.VariableInput
			}
		}
	}
	if n.names == nil {
		n.names = map[string]*Variable{}
	}
	seen := map[*Formula]bool{}
	for i := 0; i < len(formulas); i++ { // the sources of outputs are appended
		f := formulas[i]
		if f == nil || seen[f] || f.Blind {
			continue
		}
		seen[f] = true
		for _, id := range f.Names {
			v := n.names[id]
			if v == nil {
				v = &Variable{ID: id, Index: int32(len(n.Variables)), Shape: shapes[id], Written: len(writers[id]) > 0, Input: inputs[id]}
				n.names[id], n.Variables = v, append(n.Variables, v)
				for _, o := range writers[id] {
					formulas = append(formulas, n.Source(o))
				}
			}
			v.Readers = append(v.Readers, f)
		}
	}
}

func (c *compiler) track() {
	var deciders []*Formula
	for _, n := range c.Nodes {
		for f := range n.Deciders {
			deciders = append(deciders, f)
		}
	}
	c.Track(deciders)
	if len(c.Variables) > 0 {
		c.reopenInLoops()
	}
}

// reopenInLoops lets what a loop reads change each time round, where the notation does not say who writes variables.
// Elsewhere a value stays as it was first read, so that conditions on one variable agree.
func (c *compiler) reopenInLoops() {
	byRank := map[int32][]*Variable{}
	add := func(list []*Variable, f *Formula) []*Variable {
		for _, id := range f.Names {
			if v := c.names[id]; v != nil && !v.Written && !slices.Contains(list, v) {
				list = append(list, v)
			}
		}
		return list
	}
	for _, n := range c.Nodes {
		if n.InMaestro {
			continue
		}
		for f := range n.Deciders {
			for around := n; around != nil; around = around.Parent {
				if around.Cyclic {
					byRank[around.Rank] = add(byRank[around.Rank], f)
				}
				if around.Loop != nil && !around.Loop.MultiInstance && (around != n || f == n.Guard) {
					around.Reopens = add(around.Reopens, f)
				}
			}
		}
	}
	for _, flow := range c.Flows {
		if flow.Back {
			flow.Reopens = byRank[flow.From.Rank]
		}
	}
}
