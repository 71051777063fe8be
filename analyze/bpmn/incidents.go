package bpmn

import (
	"slices"

	"caselint/analyze"
	"caselint/analyze/search"
	"caselint/runtime/bpmn"
	"caselint/runtime/bpmn/net"
)

// Collision is a place that holds two tokens of one scope, or more messages than it should.
type Collision struct {
	// Node is where they are or, if Flow is set, the join that they wait before.
	Node *net.Node
	Flow *net.Flow
	// Passes means that the tokens go through Node one after the other, and end.
	Passes bool
	// Unbounded means that they were seen to pile up past [bpmn.MaxPile]. Mail means that it is messages that do.
	Unbounded, Mail bool

	site site
}

// Collisions returns the places where tokens meet, in file order.
func (s *Space) Collisions() []*Collision {
	sys := s.system
	if len(sys.collisions)+len(sys.faults) == 0 {
		return nil
	}
	type key struct {
		place int32
		mail  bool
	}
	found := map[key]*Collision{}
	var all []*Collision
	at := func(k key, here site) *Collision {
		here.certain = s.paths()[0].Reaches(here.from) && search.Certain(here.edge)
		c := found[k]
		if c == nil {
			c = &Collision{Node: sys.nodeAt(k.place), Flow: sys.FlowAt(k.place), Passes: sys.has(k.place, bpmn.Counted), Mail: k.mail, site: here}
			found[k], all = c, append(all, c)
		} else if here.certain && !c.site.certain {
			c.site = here
		}
		return c
	}
	for _, c := range sys.collisions {
		at(key{place: c.place}, c.site)
	}
	for fault, here := range s.faultSites(bpmn.FaultPile, bpmn.FaultMail) {
		at(key{fault.Place, fault.Kind == bpmn.FaultMail}, here).Unbounded = true
	}
	slices.SortStableFunc(all, func(a, b *Collision) int { return int(a.Node.Place - b.Node.Place) })
	return all
}

// Show returns a run up to a collision, or nil if it does not replay.
func (s *Space) Show(c *Collision) *analyze.Witness {
	return s.record(s.through(c.site, s.toRest())).witness()
}

// faultSites yields each fault of some kinds with the edge by which it is best reached.
func (s *Space) faultSites(kinds ...bpmn.FaultKind) func(func(*bpmn.Fault, site) bool) {
	return func(yield func(*bpmn.Fault, site) bool) {
		if !slices.ContainsFunc(s.system.faults, func(f *bpmn.Fault) bool { return slices.Contains(kinds, f.Kind) }) {
			return
		}
		for state := range search.State(s.graph.Len()) {
			fault := s.system.faultOf(s.graph.Bytes(state))
			if fault == nil || !slices.Contains(kinds, fault.Kind) {
				continue
			}
			path := s.pathTo(state)
			last := site{edge: path[len(path)-1]}
			if len(path) > 1 {
				last.from = path[len(path)-2].To
			}
			if !yield(fault, last) {
				return
			}
		}
	}
}

// Uncaught is an error that the model throws and no handler catches.
type Uncaught struct {
	// Node is the error end event, or the call activity whose callee has one.
	Node    *net.Node
	Code    string
	Witness *analyze.Witness
}

// UncaughtErrors returns the errors that some run throws in vain. Failures that are only supposed of tasks do not count.
func (s *Space) UncaughtErrors() (all []Uncaught) {
	for fault, here := range s.faultSites(bpmn.FaultUncaught) {
		if n := fault.Node; n.Role == net.Throw || n.Callee != nil && slices.Contains(n.Callee.Escapes, fault.Code) {
			if witness := s.record(s.through(here, s.toRest())).witness(); witness != nil {
				all = append(all, Uncaught{n, fault.Code, witness})
			}
		}
	}
	return all
}
