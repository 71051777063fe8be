// Package cases verifies case plans: it feeds the runtime's step function to the search,
// keeps the states few, and turns what the search finds into witnesses that replay.
package cases

import (
	"cmp"
	"slices"
	"sync"

	"caselint/analyze"
	"caselint/analyze/search"
	"caselint/model"
	"caselint/runtime"
	"caselint/runtime/cases"
)

// enoughStates is the budget after which a search stops if it already holds a certain way to get stuck.
const enoughStates = 2_500

// Space is the explored behaviour of a case plan. It is not safe for concurrent use.
type Space struct {
	Program *cases.Program

	system  *system
	graph   *search.Graph
	watches []analyze.Watch
	shown   int // events in the witnesses of lesser findings

	doomed   func() []bool
	defects  func() []*Defect
	paths    func() [2]*search.Paths // certain, then any
	sites    func() []Site
	covering func() map[int]Site
	toFinish func() *search.Routes
}

// Explore searches the runs of a plan.
func Explore(plan *model.Plan, options analyze.Options) *Space {
	p := cases.Compile(plan)
	f := newFields(p, &options)
	st := newStructure(p, f, options.Watch)
	s := &Space{Program: p, system: newSystem(st, f, !options.NoReduce), watches: options.Watch}
	limits := search.Limits{MaxStates: cmp.Or(options.MaxStates, analyze.DefaultMaxStates), Cancel: options.Cancel}
	if !options.NoReduce && len(options.Watch) == 0 {
		limits.EnoughStates = enoughStates
	}
	s.graph = search.Explore(s.system, unstarted(), limits)
	s.doomed, s.defects = sync.OnceValue(s.graph.Doomed), sync.OnceValue(s.findDefects)
	s.paths = sync.OnceValue(func() [2]*search.Paths {
		return [2]*search.Paths{s.graph.ShortestPaths(search.Certain), s.graph.ShortestPaths(search.Any)}
	})
	s.sites, s.covering = sync.OnceValue(s.findSites), sync.OnceValue(s.findCovering)
	s.toFinish = sync.OnceValue(func() *search.Routes { return s.graph.RoutesTo(s.graph.Finished) })
	return s
}

// Verdict says whether the case can always close.
func (s *Space) Verdict() analyze.Verdict {
	switch {
	case len(s.Defects()) > 0:
		return analyze.Unsound
	case !s.Complete() || slices.Contains(s.doomed(), true): // a way to get stuck that did not replay proves nothing
		return analyze.Inconclusive
	default:
		return analyze.Sound
	}
}

// States returns the number of states that were seen.
func (s *Space) States() int { return s.graph.Len() }

// Complete reports whether every reachable state was seen.
func (s *Space) Complete() bool { return s.graph.Complete() && !s.system.overflowed }

// Exhaustive reports whether what no explored run does, no run can do: the search was complete, and its values stood for all.
func (s *Space) Exhaustive() bool { return s.Complete() && !s.system.world.sampled }

// CanClose reports whether some run may close the case, by whatever inputs.
func (s *Space) CanClose() bool {
	for state := range search.State(s.graph.Len()) {
		if s.graph.Finished(state) {
			return true
		}
	}
	return !s.Exhaustive() || s.Program.Plan.Agent
}

// Engine returns the runtime that was searched.
func (s *Space) Engine() runtime.Engine { return s.Program }

// Site is a move together with the nearest place where a run makes it.
type Site struct {
	*Move
	paths *search.Paths
	from  search.State
	edge  search.Edge
}

func (site Site) path() []search.Edge { return append(site.paths.To(site.from), site.edge) }

// Sites lists every distinct move, those that need no assumption first, and then the nearest.
func (s *Space) Sites() []Site { return s.sites() }

func (s *Space) findSites() []Site {
	sites := make([]Site, 0, len(s.system.moves))
	seen := make([]bool, len(s.system.moves))
	for i, paths := range s.paths() {
		for _, from := range paths.Order {
			for _, e := range s.graph.Edges(from) {
				if !seen[e.Move] && (i > 0 || search.Certain(e)) {
					seen[e.Move] = true
					sites = append(sites, Site{&s.system.moves[e.Move], paths, from, e})
				}
			}
		}
	}
	return sites
}

// Show returns a run that ends with the site's move, or nil if it does not replay or there is no budget left for it.
func (s *Space) Show(site Site) *analyze.Witness {
	if path := site.path(); s.affords(path) {
		return s.record(path).witness(stopThere)
	}
	return nil
}

// maxShownEvents bounds the witnesses of a plan's lesser findings, which would otherwise grow with the square of its size.
const maxShownEvents = 50_000

func (s *Space) affords(path []search.Edge) bool {
	s.shown += len(path)
	return s.shown <= maxShownEvents
}

func (s *Space) findCovering() map[int]Site {
	covering := map[int]Site{}
	for _, site := range s.Sites() {
		for _, e := range site.Effects {
			goal := s.Program.GoalOf(e)
			if _, known := covering[goal]; !known && goal != model.None {
				covering[goal] = site
			}
		}
	}
	return covering
}

// Reaches reports whether some run covers a goal.
func (s *Space) Reaches(goal int) bool {
	_, ok := s.covering()[goal]
	return ok
}

// Cover returns a run that covers a goal and then closes the case, if it can.
func (s *Space) Cover(goal int) *analyze.Witness {
	site, ok := s.covering()[goal]
	if !ok {
		return nil
	}
	rest, _ := s.toFinish().From(site.edge.To)
	return s.record(append(site.path(), rest...)).witness(stopThere)
}

// Values returns the representative values of a field.
func (s *Space) Values(variable string) []any {
	field, ok := s.Program.Field(variable)
	if !ok {
		return nil
	}
	var all []any
	for _, choice := range s.system.world.allChoices(field) {
		all = append(all, choice.Value)
	}
	return all
}

// NeverWritten returns the fields that a guard read only ever before anything had given them a value of their own.
func (s *Space) NeverWritten(guard *cases.Formula) []int {
	var unwritten []int
	for i, field := range guard.Args {
		if s.system.world.readWritten[guard.Index]&(1<<min(i, 63)) == 0 {
			unwritten = append(unwritten, field)
		}
	}
	return unwritten
}
