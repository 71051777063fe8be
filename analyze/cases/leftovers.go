package cases

import (
	"slices"

	"caselint/analyze"
	"caselint/analyze/search"
	"caselint/model"
	"caselint/runtime"
	"caselint/runtime/cases"
)

// The search finishes early, or forgets, the tasks that make no difference to whether a case closes.
// To show one that outlives its stage, these functions put such completions off and watch the real runtime.

// LeftRunning returns the tasks that can still be running when a site's move ends a stage, and a run that shows it.
func (s *Space) LeftRunning(site Site, stage int) ([]int, *analyze.Witness) {
	return s.leftovers(site, nil, stage, cases.LeftRunning)
}

// CarriedOver is [Space.LeftRunning] for tasks that are then still running when the stage is entered again.
func (s *Space) CarriedOver(site Site, stage int) ([]int, *analyze.Witness) {
	back, ok := s.wayBack(site, stage)
	if !ok {
		return nil, nil
	}
	return s.leftovers(site, back, stage, cases.CarriedOver)
}

func (s *Space) leftovers(site Site, then []search.Edge, stage int, kind cases.EffectKind) ([]int, *analyze.Witness) {
	path := site.path()
	run := s.moves(path)
	needed := s.neededFor(run, stage)
	if len(needed) == len(s.Program.Stages[stage].Tasks) {
		return nil, nil
	}
	r := s.record(append(path, then...))
	for i := len(run) - 2; i > 0 && !enters(r.steps[i].effects, stage); i-- {
		if in := r.steps[i].input; in.Kind == cases.Complete && s.Program.Tasks[in.Subject].Stage == stage && !needed[in.Subject] {
			r.steps = slices.Delete(r.steps, i, i+1)
		}
	}
	var tasks []int
	instance := s.Program.NewCase(runtime.Observer{})
	instance.OnEffect = func(e cases.Effect) {
		if e.Kind == kind && s.Program.Tasks[e.Subject].Stage == stage {
			tasks = append(tasks, int(e.Subject))
		}
	}
	for _, event := range r.events() {
		if tasks = tasks[:0]; instance.Apply(&event) != nil {
			return nil, nil
		}
	}
	tasks = slices.DeleteFunc(tasks, func(task int) bool { return instance.State().Tasks[task]&cases.IsRunning == 0 })
	if len(tasks) == 0 {
		return nil, nil
	}
	return tasks, r.witness(stopThere)
}

// moves returns the moves of a path that take an input.
func (s *Space) moves(path []search.Edge) []*Move {
	moves := make([]*Move, 0, len(path))
	for _, e := range path {
		if move := &s.system.moves[e.Move]; move.reveals == nil {
			moves = append(moves, move)
		}
	}
	return moves
}

func enters(effects []cases.Effect, stage int) bool {
	return slices.ContainsFunc(effects, func(e cases.Effect) bool { return e.Kind == cases.EnteredStage && int(e.Subject) == stage })
}

// neededFor returns the tasks of a stage without whose completion the last move of a run would not be what it is.
func (s *Space) neededFor(run []*Move, stage int) map[int]bool {
	sys, last := s.system, run[len(run)-1]
	needed, reads := map[int]bool{}, sys.world.newSet()
	var need func(tasks ...int)
	need = func(tasks ...int) {
		for _, task := range tasks {
			if !needed[task] && sys.Tasks[task].Stage == stage {
				needed[task] = true
				for _, entry := range sys.Tasks[task].Entries {
					need(sys.groups[entry].members...)
				}
			}
		}
	}
	if last.Input.Kind == cases.Complete {
		need(last.Input.Subject)
	}
	for _, e := range last.Effects {
		if e.Kind == cases.Fired {
			need(sys.groups[e.Group].members...)
			reads.merge(sys.groups[e.Group].reads, nil)
		}
	}
	for i := len(run) - 2; i > 0 && !enters(run[i].Effects, stage); i-- {
		if in := run[i].Input; in.Kind == cases.Complete && sys.tasks[in.Subject].writes.meets(reads) {
			need(in.Subject)
		}
	}
	return needed
}

// wayBack finds a short way from a site to a new entry into the stage, on which nothing cancels or completes its tasks.
func (s *Space) wayBack(site Site, stage int) ([]search.Edge, bool) {
	const maxVisited = 2000
	cancels := func(m *Move) bool {
		return m.Input.Kind == cases.Complete && m != site.Move && s.Program.Tasks[m.Input.Subject].Stage == stage ||
			slices.ContainsFunc(m.Effects, func(e cases.Effect) bool {
				return e.Kind == cases.Fired && s.Program.Groups[e.Group].Condition.Interrupts
			})
	}
	if cancels(site.Move) {
		return nil, false
	}
	if enters(site.Effects, stage) {
		return nil, true
	}
	type visit struct {
		previous int
		via      search.Edge
	}
	visits, seen := []visit{{model.None, site.edge}}, map[search.State]bool{site.edge.To: true}
	for i := 0; i < len(visits) && i < maxVisited; i++ {
		for _, e := range s.graph.Edges(visits[i].via.To) {
			move := &s.system.moves[e.Move]
			switch {
			case cancels(move):
			case enters(move.Effects, stage):
				way := []search.Edge{e}
				for at := i; at > 0; at = visits[at].previous {
					way = append(way, visits[at].via)
				}
				slices.Reverse(way)
				return way, true
			case !seen[e.To]:
				seen[e.To], visits = true, append(visits, visit{i, e})
			}
		}
	}
	return nil, false
}
