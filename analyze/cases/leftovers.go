package cases

import (
	"slices"

	"caselint/analyze"
	"caselint/analyze/search"
	"caselint/model"
	"caselint/runtime/cases"
)

// The search finishes early, or forgets, the tasks that make no difference to whether a case closes.
// To find one that outlives its stage, these functions take a run's last moves again, with such completions put off.

// Leftovers are tasks that are still running when they should not be.
type Leftovers struct {
	Tasks []int
	// Witness shows it. It is nil once the witnesses of a very large plan have used up their budget.
	Witness *analyze.Witness
}

// LeftRunning returns the tasks that can still be running when a site's move ends a stage.
func (s *Space) LeftRunning(site Site, stage int) Leftovers {
	return s.leftovers(site, nil, stage, cases.LeftRunning)
}

// CarriedOver is [Space.LeftRunning] for tasks that are then still running when the stage is entered again.
func (s *Space) CarriedOver(site Site, stage int) Leftovers {
	back, ok := s.wayBack(site, stage)
	if !ok {
		return Leftovers{}
	}
	return s.leftovers(site, back, stage, cases.CarriedOver)
}

func (s *Space) leftovers(site Site, then []search.Edge, stage int, kind cases.EffectKind) Leftovers {
	path := site.path()
	entry := max(0, len(path)-2)
	for entry > 0 && !enters(s.system.moves[path[entry].Move].Effects, stage) {
		entry--
	}
	activation := s.moves(path[entry:])
	needed := s.neededFor(activation, stage)
	putOff := func(i int) bool {
		in := activation[i].Input
		return i > 0 && in.Kind == cases.Complete && s.Program.Tasks[in.Subject].Stage == stage && !needed[in.Subject]
	}
	var run []*Move
	for i, move := range activation {
		if !putOff(i) {
			run = append(run, move)
		}
	}
	before := search.State(0)
	if entry > 0 {
		before = path[entry-1].To
	}
	found := Leftovers{Tasks: s.stillRunning(before, append(run, s.moves(then)...), stage, kind)}
	if len(found.Tasks) > 0 && s.affords(path) {
		r := s.record(append(path, then...))
		for i, first := len(activation)-1, len(s.moves(path[:entry])); i > 0; i-- {
			if putOff(i) {
				r.steps = slices.Delete(r.steps, first+i, first+i+1)
			}
		}
		if found.Witness = r.witness(stopThere); found.Witness == nil {
			return Leftovers{}
		}
	}
	return found
}

// stillRunning takes moves from a state, forgetting nothing, and returns the stage's tasks of which the last has an effect of that kind.
func (s *Space) stillRunning(from search.State, run []*Move, stage int, kind cases.EffectKind) (tasks []int) {
	sys := s.system
	sys.decode(s.graph.Bytes(from))
	for _, move := range run {
		if move.Input.Kind == cases.Complete && sys.from.Tasks[move.Input.Subject]&cases.IsRunning == 0 || sys.from.Phase() > cases.Open {
			return nil
		}
		sys.world.choices.Follow(move.choices)
		sys.step(move.Input)
		copy(sys.from.Bytes, sys.next.Bytes)
		copy(sys.fromValues, sys.world.values)
	}
	for _, e := range sys.world.leftovers {
		if task := int(e.Subject); e.Kind == kind && sys.Tasks[task].Stage == stage && sys.next.Tasks[task]&cases.IsRunning != 0 {
			tasks = append(tasks, task)
		}
	}
	return tasks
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
