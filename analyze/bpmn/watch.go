package bpmn

import (
	"caselint/analyze"
	"caselint/analyze/search"
	"caselint/expr"
	"caselint/model"
	"caselint/runtime"
	"caselint/runtime/bpmn"
	"caselint/runtime/bpmn/net"
)

// markWatched keeps the activities that a property reads in the state, and returns the variables that it reads.
func (s *Space) markWatched() map[*net.Variable]bool {
	if len(s.watches) == 0 {
		return nil
	}
	variables := map[*net.Variable]bool{}
	for i, f := range watchFormulas(s.Net(), s.watches) {
		for _, id := range f.Names {
			if v := s.Net().Variable(id); v != nil {
				variables[v] = true
			}
		}
		for _, n := range s.watchedActivities(s.watches[i].Condition) {
			s.system.traits[n.Place] |= bpmn.Watched
		}
	}
	return variables
}

func (s *Space) watchedActivities(condition *expr.Expr) (activities []*net.Node) {
	for _, n := range s.Net().Nodes[:len(s.Net().File.Nodes)] {
		for _, use := range condition.Uses {
			if use.Var == "tasks" && n.Kind.IsActivity() && (len(use.Path) == 0 || use.Path[0] == n.ID || use.Path[0] == n.Name) {
				activities = append(activities, n)
				break
			}
		}
	}
	return activities
}

// Watched returns a run to a state in which a watched condition has the wanted outcome, or nil.
func (s *Space) Watched(index int) *analyze.Witness {
	watch := s.watches[index]
	activities := s.watchedActivities(watch.Condition)
	for _, paths := range s.paths() {
		for _, state := range paths.Order[1:] {
			if s.isPaused(state) {
				continue
			}
			if open, ok := s.satisfy(watch, activities, paths, state); ok {
				r := s.record(paths.To(state))
				for v, value := range open {
					r.give(v, value)
				}
				if witness := r.witness(); witness != nil {
					return witness
				}
			}
		}
	}
	return nil
}

// satisfy looks for values of the variables that are still open in a state, with which the watch gets its outcome there.
func (s *Space) satisfy(watch analyze.Watch, activities []*net.Node, paths *search.Paths, state search.State) (map[*net.Variable]any, bool) {
	sys := s.system
	if fault := sys.faultOf(s.graph.Bytes(state)); fault == nil {
		sys.load(s.graph.Bytes(state))
	} else if isBound(fault) {
		return nil, false
	} else {
		s.record(paths.To(state)) // such a state keeps nothing but its fault, so the machine has to be led there
	}
	tasks := map[string]any{}
	for _, n := range activities {
		tasks[n.ID] = string(sys.machine.StateOf(n))
		if known, isShared := tasks[n.Name]; !isShared || known == string(model.Available) {
			tasks[n.Name] = tasks[n.ID]
		}
	}
	builtIn := map[string]any{"status": string(sys.machine.Status()), "tasks": tasks, "stages": map[string]any{}}
	arguments := make([]any, len(watch.Condition.Vars))
	for choices := new(runtime.Choices); ; {
		open := map[*net.Variable]any{}
		for i, name := range watch.Condition.Vars {
			id := s.Net().VariableID(name)
			value, isSet := sys.machine.Global(id)
			switch v := s.Net().Variable(id); {
			case isBuiltIn(name):
				value = builtIn[name]
			case !isSet && v != nil:
				all := sys.domains.of(v).Values
				value = all[choices.Choose(len(all))].Value
				open[v] = value
			}
			arguments[i] = value
		}
		if holds, err := watch.Condition.Test(arguments, nil); err == nil && holds == watch.Want {
			return open, true
		}
		if !choices.Next() {
			return nil, false
		}
	}
}
