package cases

import (
	"slices"

	"caselint/model"
	"caselint/runtime/cases"
)

// forgetter erases from a state all that no rule can still read, so that states which differ only in their past are one.
type forgetter struct {
	*structure
	graph *stageGraph
	live  *liveness
	gated marks
}

func newForgetter(s *structure, f *fields) *forgetter {
	return &forgetter{structure: s, graph: newStageGraph(s), live: newLiveness(s, f), gated: newMarks(len(s.Stages) + 1)}
}

func (f *forgetter) forget(state *cases.State, values []valueID) {
	if state.Phase() != cases.Open {
		f.forgetClosed(state, values)
		return
	}
	o := f.graph.of(state)
	f.forgetStages(state, o)
	f.forgetTasks(state, o, nil)
	if !slices.ContainsFunc(values, func(v valueID) bool { return v != initial }) && !f.hasLeftovers(state) {
		return
	}
	live := f.live.of(state)
	if f.forgetTasks(state, o, live) {
		live = f.live.of(state)
	}
	for field, value := range values {
		if value != initial && !live.has(field) {
			values[field] = initial
		}
	}
}

func (f *forgetter) forgetClosed(state *cases.State, values []valueID) {
	for stage := range state.Stages {
		if !f.stages[stage].pinned {
			state.Stages[stage] = 0
		}
	}
	for task := cases.NextSet(state.Tasks, 0); task < len(f.Tasks); task = cases.NextSet(state.Tasks, task+1) {
		if !f.tasks[task].pinned {
			state.Tasks[task] = 0
		}
	}
	for field := range values {
		if !f.live.fields.watched.has(field) {
			values[field] = initial
		}
	}
	clear(state.Clocks)
	clear(state.Origins)
}

func (f *forgetter) hasLeftovers(state *cases.State) bool {
	for task := cases.NextSet(state.Tasks, 0); task < len(f.Tasks); task = cases.NextSet(state.Tasks, task+1) {
		if state.Tasks[task]&cases.IsRunning != 0 && state.Stages[f.Tasks[task].Stage]&cases.IsActive == 0 {
			return true
		}
	}
	return false
}

func (f *forgetter) forgetStages(state *cases.State, o *outlook) {
	hopeless := f.markGates(state, o)
	for stage := cases.NextSet(state.Stages, 0); stage < len(f.Stages); stage = cases.NextSet(state.Stages, stage+1) {
		facts := &f.stages[stage]
		if facts.pinned {
			continue
		}
		keep := cases.IsActive | cases.AwaitsSelection | cases.CompletesLater
		if facts.reenters && o.ahead[stage] {
			keep |= cases.HasEnded
		}
		counted := f.hasAllStages && f.Stages[stage].Counts() && !hopeless && !f.gated.has(stage)
		if counted || f.stillListed(f.SignalOf(cases.StageCompleted, stage), o) {
			keep |= cases.IsCompleted
		}
		if f.stillListed(f.SignalOf(cases.StageExited, stage), o) {
			keep |= cases.IsExited
		}
		state.Stages[stage] &= keep
	}
}

// markGates marks the stages that must be entered again before some unfinished required stage can be, so that whether
// they are completed now does not matter. It reports whether some unfinished required stage is out of reach altogether.
func (f *forgetter) markGates(state *cases.State, o *outlook) (hopeless bool) {
	f.gated.reset()
	if !f.hasAllStages {
		return false
	}
	for stage := range f.Stages {
		if !f.Stages[stage].Counts() || state.Stages[stage]&cases.IsCompleted != 0 {
			continue
		}
		if !o.ahead[stage] {
			return true
		}
		for gate := o.gates[stage]; f.gated.add(gate); {
			gate = o.gates[gate]
		}
	}
	return false
}

// stillListed reports whether a rule that reads the status behind a signal may be triggered again.
func (f *forgetter) stillListed(signal cases.Signal, o *outlook) bool {
	return f.listed[signal] && slices.ContainsFunc(f.Listeners(signal), func(group int) bool {
		return f.groups[group].isJoin && slices.ContainsFunc(f.Groups[group].Signals, func(trigger cases.Signal) bool {
			kind, _ := f.Split(trigger)
			stage := f.StageOf(trigger)
			return stage == model.None || o.ahead[stage] || kind == cases.TaskCompleted || kind == cases.TaskExited
		})
	})
}

// forgetTasks reports whether it dropped a running task. Without the live fields, it keeps those that write any.
func (f *forgetter) forgetTasks(state *cases.State, o *outlook, live fieldSet) (dropped bool) {
	for task := cases.NextSet(state.Tasks, 0); task < len(f.Tasks); task = cases.NextSet(state.Tasks, task+1) {
		facts, stage := &f.tasks[task], f.Tasks[task].Stage
		if facts.pinned {
			continue
		}
		keep := cases.IsRunning
		if o.ahead[stage] && state.Tasks[task]&cases.HasRun != 0 {
			keep |= cases.HasRun | cases.IsDone
		}
		active := state.Stages[stage]&cases.IsActive != 0
		if active && (facts.joined || !facts.repeats) || f.listed[f.SignalOf(cases.TaskCompleted, task)] {
			keep |= cases.IsDone
		}
		if active || f.listed[f.SignalOf(cases.TaskExited, task)] {
			keep |= cases.HasQuit
		}
		unread := facts.writes.empty() || live != nil && facts.soleWriter && !live.meets(facts.writes)
		// A task that can be skipped matters while it runs, as its skip condition is not read again until it ends.
		idle := facts.unheard && f.Tasks[task].SkipIf == nil || !active && unread && f.harmless(task, o)
		if state.Tasks[task]&cases.IsRunning != 0 && idle {
			keep, dropped = keep&^cases.IsRunning, true
			if clock := f.Tasks[task].Clock; clock != model.None {
				state.Clocks[clock] = 0
			}
		}
		state.Tasks[task] &= keep
	}
	return dropped
}

// harmless reports whether, its writes aside, it makes no difference that a task goes on running after its stage ends.
func (s *structure) harmless(task int, o *outlook) bool {
	facts, stage := &s.tasks[task], s.Tasks[task].Stage
	return !facts.exported && !facts.pinned && facts.reads.empty() && (facts.fresh || !o.carries[stage]) &&
		(!s.Tasks[task].Once || !s.mayEnterAgain(stage, o))
}

func (s *structure) mayEnterAgain(stage int, o *outlook) bool {
	return o.carries[stage] || s.returns || slices.ContainsFunc(s.Stages[stage].Entries, func(group int) bool { return s.Groups[group].Condition.Interrupts })
}
