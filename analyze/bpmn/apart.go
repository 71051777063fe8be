package bpmn

import (
	"slices"

	"caselint/model"
	"caselint/runtime/bpmn"
	"caselint/runtime/bpmn/net"
)

// runsApart reports whether a node is an inclusive split whose branches cannot affect each other or what follows.
// Whatever some of them do together, one of them then does alone.
func (p *footprints) runsApart(n *net.Node) bool {
	facts := p.of(n)
	if n.Kind != model.InclusiveGateway || facts.form != block || facts.wild || facts.closer != nil && (facts.leaky || !isOrJoin(facts.closer)) {
		return false
	}
	return !slices.ContainsFunc(p.branchesOf(n), p.entangles)
}

func (p *footprints) entangles(n *net.Node) bool {
	own := p.nodes[n.Place].own
	return own.writes != 0 || own.marks&(lasting|cancels|racy|visible) != 0 || p.of(n).wild ||
		n.Inside != nil && slices.ContainsFunc(n.Inside.Nodes, p.entangles)
}

// toggle is a variable that does nothing but turn one branch of such a split on or off.
type toggle struct {
	split *net.Node
	guard *net.Formula
}

// findToggles marks the splits whose branches run apart, and returns their toggles.
func (p *footprints) findToggles() (toggles map[*net.Variable]toggle) {
	var uses map[*net.Formula]int
	for _, n := range p.Nodes {
		if !p.runsApart(n) {
			continue
		}
		if p.traits[n.Place] |= bpmn.Apart; uses == nil {
			toggles, uses = map[*net.Variable]toggle{}, p.formulaUses()
		}
		for _, f := range n.Out {
			if f.Guard == nil || f.Guard.Blind || len(f.Guard.Names) != 1 || len(f.Guard.Vars) != 1 || uses[f.Guard] > 1 {
				continue
			}
			if v := p.Variable(f.Guard.Names[0]); v != nil && len(v.Readers) == 1 {
				toggles[v] = toggle{n, f.Guard}
			}
		}
	}
	return toggles
}

// formulaUses counts the places of each formula, as those with the same text are one.
func (p *footprints) formulaUses() map[*net.Formula]int {
	uses := map[*net.Formula]int{}
	for _, n := range p.Nodes {
		for f := range n.Deciders {
			uses[f]++
		}
		for _, o := range n.Outputs {
			uses[p.Source(o)]++
		}
	}
	return uses
}

func (t toggle) gives(value any, outcome bool) bool {
	holds, err := t.guard.Test([]any{value}, nil)
	return err == nil && holds == outcome
}

// chooseValue picks among the values of a variable. Once a step has turned one toggle of a split on, it leaves the others off.
func (s *system) chooseValue(v *net.Variable) int {
	all, off := s.domains.of(v).Values, -1
	t, isToggle := s.toggles[v]
	for i := 0; isToggle && off < 0 && i < len(all); i++ {
		if all[i].Assumes == "" && t.gives(all[i].Value, false) {
			off = i
		}
	}
	if off >= 0 && s.toggled == t.split {
		return off
	}
	at := s.choices.Choose(len(all))
	if off >= 0 && t.gives(all[at].Value, true) {
		s.toggled = t.split
	}
	return at
}
