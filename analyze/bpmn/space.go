// Package bpmn verifies BPMN models: it feeds the runtime's step function to the search,
// keeps the states few, and turns what the search finds into witnesses that replay.
// docs/bpmn-verification.md says what is searched and why the reductions lose nothing.
package bpmn

import (
	"cmp"
	"slices"
	"sync"

	"caselint/analyze"
	"caselint/analyze/search"
	"caselint/model"
	"caselint/runtime"
	"caselint/runtime/bpmn"
	"caselint/runtime/bpmn/net"
)

// enoughStates is the budget after which a search stops if it already holds a certain way to get stuck.
const enoughStates = 10_000

// Space is the explored behaviour of a BPMN file. It is not safe for concurrent use.
type Space struct {
	engine  *bpmn.Engine
	system  *system
	graph   *search.Graph
	watches []analyze.Watch

	doomed      func() []bool
	inescapable func() []bool
	drains      func() bool
	stalls      func() []*Stall
	paths       func() [2]*search.Paths // certain, then any
	toFinish    func() *search.Routes
	toRest      func() *search.Routes // to the end of a step that is paused
}

// Explore searches the runs of a file.
func Explore(definitions *model.Definitions, options analyze.Options) *Space {
	s := &Space{engine: bpmn.Compile(definitions, options.Runtime), watches: options.Watch}
	s.engine.Net().Track(watchFormulas(s.engine.Net(), options.Watch))
	s.drains = sync.OnceValue(func() bool { return s.system.alwaysDrains() })
	s.inescapable = sync.OnceValue(func() []bool { return inescapable(s.Net()) })
	s.explore(&options, true, false)
	// A fault ends its step, so which of the step's tokens had moved by then matters, and folding changes that.
	if s.system.folds && slices.ContainsFunc(s.system.faults, func(f *bpmn.Fault) bool { return f.Kind != bpmn.FaultUncaught && f.Kind != bpmn.FaultCrowd }) {
		s.explore(&options, false, false)
	}
	s.doomed = sync.OnceValue(s.graph.Doomed)
	if s.system.hasty && slices.Contains(s.doomed(), true) && !s.graph.CertainlyDoomed() {
		s.seekCertainty(options)
	}
	s.stalls = sync.OnceValue(s.findStalls)
	s.paths = sync.OnceValue(func() [2]*search.Paths {
		return [2]*search.Paths{s.graph.ShortestPaths(search.Certain), s.graph.ShortestPaths(search.Any)}
	})
	s.toFinish = sync.OnceValue(func() *search.Routes { return s.graph.RoutesTo(s.graph.Finished) })
	s.toRest = sync.OnceValue(func() *search.Routes {
		return s.graph.RoutesTo(func(state search.State) bool { return !s.isPaused(state) })
	})
	return s
}

// seekCertainty searches a little for a way to get stuck that needs no assumption, and keeps that search if it finds one.
func (s *Space) seekCertainty(options analyze.Options) {
	system, graph := s.system, s.graph
	options.MaxStates = min(cmp.Or(options.MaxStates, enoughStates), enoughStates)
	if s.explore(&options, system.folds, true); s.graph.CertainlyDoomed() {
		s.doomed = sync.OnceValue(s.graph.Doomed)
	} else {
		s.system, s.graph = system, graph
	}
}

func (s *Space) explore(options *analyze.Options, fold, wary bool) {
	n := s.engine.Net()
	s.system = newSystem(s.engine, newShape(n), &domains{Net: n, declared: options.Values})
	s.system.wary = wary
	watched := s.markWatched()
	limits := search.Limits{MaxStates: cmp.Or(options.MaxStates, analyze.DefaultMaxStates), Cancel: options.Cancel}
	if watching := len(s.watches) > 0; !options.NoReduce {
		if s.system.reduce(watched, watching, fold && !watching); !watching {
			limits.EnoughStates, limits.Lost = enoughStates, s.isSettled
		}
	}
	s.graph = search.Explore(s.system, s.system.machine.Append(nil), limits)
}

// isSettled reports whether the graph shows the verdict, so that the search need not go on.
func (s *Space) isSettled() bool {
	s.system.cutShort = s.floodsAndDrains()
	return s.system.cutShort || len(s.endlessFlows()) > 0
}

// floodsAndDrains reports whether tokens were seen to meet, after which their states can be past counting, and all can end nonetheless.
func (s *Space) floodsAndDrains() bool { return len(s.system.collisions) > 0 && s.drains() }

func (s *Space) isPaused(state search.State) bool {
	encoded := s.graph.Bytes(state)
	return encoded[0] != faulted && bpmn.IsPaused(encoded)
}

// Net returns the graph that was searched.
func (s *Space) Net() *net.Net { return s.engine.Net() }

// Verdict says whether every run can finish.
func (s *Space) Verdict() analyze.Verdict {
	switch {
	case len(s.Stalls()) > 0:
		return analyze.Unsound
	case s.system.cutShort || s.graph.Complete() && s.system.skimped && s.floodsAndDrains():
		return analyze.Sound
	case !s.graph.Complete() || s.system.skimped || slices.Contains(s.doomed(), true): // a way to get stuck that did not replay proves nothing
		return analyze.Inconclusive
	default:
		return analyze.Sound
	}
}

// States returns the number of states that were seen.
func (s *Space) States() int { return s.graph.Len() }

// Complete reports whether every reachable state was seen. None is past a pile of tokens or messages.
func (s *Space) Complete() bool {
	return s.graph.Complete() && !s.system.skimped &&
		!slices.ContainsFunc(s.system.faults, func(f *bpmn.Fault) bool { return f.Kind == bpmn.FaultPile || f.Kind == bpmn.FaultMail })
}

// Exhaustive reports whether what no explored run does, no run can do: the search was complete, and its values stood for all.
func (s *Space) Exhaustive() bool { return s.Complete() && !s.system.domains.sampled }

// Engine returns the runtime that was searched.
func (s *Space) Engine() runtime.Engine { return s.engine }

// Reaches reports whether some run covers a goal.
func (s *Space) Reaches(goal int) bool { return s.system.goals[goal].seen }

// pathTo returns a shortest path to a state, without doubt if there is such a one.
func (s *Space) pathTo(state search.State) []search.Edge {
	if paths := s.paths(); !paths[0].Reaches(state) {
		return paths[1].To(state)
	}
	return s.paths()[0].To(state)
}

// through returns a path that takes an edge, and goes on to a target or else to the end of the edge's step.
func (s *Space) through(at site, targets *search.Routes) []search.Edge {
	path := s.pathTo(at.from)
	rest, ok := targets.From(at.edge.To)
	if !ok {
		rest, _ = s.toRest().From(at.edge.To)
	}
	return append(append(path, at.edge), rest...)
}

// Cover returns a run that covers a goal and then finishes, if it can.
func (s *Space) Cover(goal int) *analyze.Witness {
	if !s.Reaches(goal) {
		return nil
	}
	return s.record(s.through(s.system.goals[goal], s.toFinish())).witness()
}

// Values returns the representative values of a variable.
func (s *Space) Values(variable string) (all []any) {
	if v := s.Net().Variable(s.Net().VariableID(variable)); v != nil {
		for _, representative := range s.system.domains.of(v).Values {
			all = append(all, representative.Value)
		}
	}
	return all
}
