package cases

import (
	"slices"

	"caselint/analyze"
	"caselint/analyze/search"
	"caselint/expr"
	"caselint/model"
	"caselint/runtime/cases"
)

// pinWatched keeps the reductions from touching the stages and tasks that a property reads.
func (s *structure) pinWatched(watches []analyze.Watch) {
	for _, watch := range watches {
		stages, tasks := s.watchedElements(watch.Condition)
		for _, stage := range stages {
			s.stages[stage].pinned = true
		}
		for _, task := range tasks {
			s.tasks[task].pinned = true
		}
	}
}

func (s *structure) watchedElements(condition *expr.Expr) (stages, tasks []int) {
	find := func(use expr.Use, count int, named func(string) []int) []int {
		if len(use.Path) > 0 {
			return named(use.Path[0])
		}
		all := make([]int, count)
		for i := range all {
			all[i] = i
		}
		return all
	}
	for _, use := range condition.Uses {
		switch use.Var {
		case "stages":
			stages = append(stages, find(use, len(s.Stages), s.StagesNamed)...)
		case "tasks":
			tasks = append(tasks, find(use, len(s.Tasks), s.TasksNamed)...)
		}
	}
	return stages, tasks
}

// Watched returns a run to a state in which a watched condition has the wanted outcome, or nil.
func (s *Space) Watched(index int) *analyze.Witness {
	watch := s.watches[index]
	stages, tasks := s.system.watchedElements(watch.Condition)
	for _, paths := range s.paths() {
		for _, state := range paths.Order[1:] {
			s.system.decode(s.graph.Bytes(state))
			status := s.statusOf(state)
			holds, err := watch.Condition.Test(s.watchArguments(watch.Condition, status, stages, tasks), nil)
			if err != nil || holds != watch.Want {
				continue
			}
			ending := stopThere
			if status != model.StatusOpen && slices.Contains(watch.Condition.Vars, "status") {
				ending = runOn
			}
			if witness := s.record(paths.To(state)).witness(ending); witness != nil {
				return witness
			}
		}
	}
	return nil
}

// statusOf returns the status of the state that has been decoded.
func (s *Space) statusOf(state search.State) model.Status {
	switch {
	case s.system.from.Phase() != cases.Open:
		return s.system.from.Status()
	case !s.doomed()[state] || slices.ContainsFunc(s.graph.Edges(state), func(e search.Edge) bool { return e.Kind&search.Progress != 0 }):
		return model.StatusOpen
	case s.Program.Plan.Agent:
		return model.StatusAwaitingAgent
	default:
		return model.StatusStuck
	}
}

func (s *Space) watchArguments(condition *expr.Expr, status model.Status, stages, tasks []int) []any {
	p, state := s.Program, &s.system.from
	args := make([]any, len(condition.Vars))
	for i, name := range condition.Vars {
		states := map[string]any{}
		switch field, isField := p.Field(name); {
		case isField:
			args[i] = s.system.world.value(field, s.system.fromValues[field])
		case name == "status":
			args[i] = string(status)
		case name == "stages":
			for _, stage := range stages {
				states[p.Stages[stage].Name], states[p.Stages[stage].ID] = string(state.StageState(stage)), string(state.StageState(stage))
			}
			args[i] = states
		case name == "tasks":
			for _, task := range tasks {
				states[p.Tasks[task].Name], states[p.Tasks[task].ID] = string(state.TaskState(task)), string(state.TaskState(task))
			}
			args[i] = states
		}
	}
	return args
}
