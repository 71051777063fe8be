package cases

import (
	"slices"

	"caselint/model"
	"caselint/runtime/cases"
)

// liveness tells which fields may still be read before they are written again. The others can be forgotten.
type liveness struct {
	*structure
	fields  *fields
	onEntry []fieldSet // by stage: live when it is entered afresh
	always  fieldSet   // live in every state
	onPick  fieldSet   // live when a selection is awaited

	written []fieldSet // by task: surely written between now and its completion
	pending []bool     // by task: it may complete, or complete again, in this activation
	scratch [3]fieldSet
}

func newLiveness(s *structure, f *fields) *liveness {
	l := &liveness{structure: s, fields: f, always: f.newSet(), onPick: f.newSet(), pending: make([]bool, len(s.Tasks))}
	l.onEntry, l.written = f.newSets(len(s.Stages)), f.newSets(len(s.Tasks))
	copy(l.scratch[:], f.newSets(len(l.scratch)))
	idle := make([]cases.TaskBits, len(s.Tasks))
	live := f.newSet()
	for grew := !f.relevant.empty(); grew; {
		grew = false
		for stage := len(s.Stages) - 1; stage >= 0; stage-- {
			clear(live)
			l.addHeard(live, s.SignalOf(cases.StageEntered, stage), nil)
			l.addStage(live, stage, idle, true)
			for _, sla := range s.Stages[stage].SLAs {
				f.addReads(live, s.SLAs[sla].Applies)
			}
			grew = l.onEntry[stage].merge(live, nil) || grew
		}
		for stage := range s.Stages {
			clear(live)
			l.addHeard(live, s.SignalOf(cases.StageSelected, stage), nil)
			grew = l.onPick.merge(live, nil) || grew
		}
	}
	l.learnAlways()
	return l
}

func (l *liveness) learnAlways() {
	l.always.merge(l.fields.pinned, nil)
	for _, signal := range l.outside {
		written := l.fields.newSet()
		if kind, event := l.Split(signal); kind == cases.EventArrived {
			l.fields.addWrites(l.always, written, l.EventWrites[event])
		}
		l.addHeard(l.always, signal, written)
		if kind, _ := l.Split(signal); kind != cases.AlarmRang {
			continue
		}
		for _, group := range l.Listeners(signal) {
			if c := l.Groups[group].Condition; c.Slot == model.SlotTaskEntry { // it fires in an idle stage too (C21)
				l.always.merge(l.onEntry[c.Stage], nil)
				l.always.merge(l.stages[c.Stage].reads, nil)
			}
		}
	}
}

// addHeard adds what case rules and stage entries may read after a signal, except fields that are written by then.
func (l *liveness) addHeard(live fieldSet, signal cases.Signal, written fieldSet) {
	for _, group := range l.Listeners(signal) {
		if g := &l.Groups[group]; !isLocal(g) {
			live.merge(l.groups[group].reads, written)
			if g.Condition.Slot == model.SlotStageEntry {
				live.merge(l.onEntry[g.Condition.Stage], written)
			}
		}
	}
}

// addStage adds what may be read on behalf of a stage whose tasks stand as given. Entering means that its entry is still to be heard.
func (l *liveness) addStage(live fieldSet, stage int, tasks []cases.TaskBits, entering bool) {
	for _, task := range l.Stages[stage].Tasks {
		l.addTask(live, task, tasks[task])
	}
	written := l.scratch[0]
	for _, group := range l.stages[stage].groups {
		g, facts := &l.Groups[group], &l.groups[group]
		if g.Condition.Slot == model.SlotTaskEntry && len(g.Guards) == 0 && l.Tasks[g.Condition.Task].SkipIf == nil {
			continue
		}
		clear(written)
		canFire := entering || facts.foreign || len(g.Rules) > 1
		for _, member := range facts.members {
			canFire = canFire || l.pending[member]
			written.merge(l.written[member], nil)
		}
		if kind, _ := l.Split(g.Signals[0]); !canFire && kind != cases.TaskExited {
			continue
		}
		live.merge(facts.reads, written)
		if g.Condition.Slot == model.SlotStageEnd {
			l.addEnd(live, g.Condition, written)
		} else {
			skipReads := l.scratch[1]
			clear(skipReads)
			l.fields.addReads(skipReads, l.Tasks[g.Condition.Task].SkipIf)
			live.merge(skipReads, written)
		}
	}
}

func (l *liveness) addTask(live fieldSet, task int, bits cases.TaskBits) {
	facts, written := &l.tasks[task], l.written[task]
	running, done := bits&cases.IsRunning != 0, bits&cases.IsDone != 0
	clear(written)
	l.pending[task] = running || !done || facts.repeats || slices.ContainsFunc(facts.before, func(earlier int) bool { return l.pending[earlier] })
	if !l.pending[task] {
		return
	}
	if !running && !done {
		for _, earlier := range facts.before {
			written.merge(l.written[earlier], nil)
		}
	}
	live.merge(facts.reads, written)
	if facts.exported {
		l.addHeard(live, l.SignalOf(cases.TaskExited, task), written)
	}
	if t := &l.Tasks[task]; !done && (running || t.SkipIf == nil && !t.Once) {
		written.merge(facts.writes, nil)
	}
	if facts.exported {
		l.addHeard(live, l.SignalOf(cases.TaskCompleted, task), written)
	}
}

func (l *liveness) addEnd(live fieldSet, c *cases.Condition, written fieldSet) {
	kind := cases.StageExited
	if c.Completes {
		kind = cases.StageCompleted
	}
	l.addHeard(live, l.SignalOf(kind, c.Stage), written)
	if c.Action == model.ActionWaitForSelection {
		live.merge(l.onPick, written)
	}
}

// of returns the live fields of a state. The set is valid until the next call.
func (l *liveness) of(state *cases.State) fieldSet {
	live := l.scratch[2]
	copy(live, l.always)
	for stage := cases.NextSet(state.Stages, 0); stage < len(l.Stages); stage = cases.NextSet(state.Stages, stage+1) {
		bits := state.Stages[stage]
		if bits&cases.AwaitsSelection != 0 {
			live.merge(l.onPick, nil)
			l.addHeard(live, l.SignalOf(cases.StageCompleted, stage), nil)
			l.addHeard(live, l.SignalOf(cases.StageExited, stage), nil)
		}
		if bits&cases.IsActive != 0 {
			l.addStage(live, stage, state.Tasks, false)
			if l.returns {
				live.merge(l.onEntry[stage], nil)
			}
		}
	}
	for stage := range origins(l.Program, state) {
		live.merge(l.onEntry[stage], nil)
	}
	for task := cases.NextSet(state.Tasks, 0); task < len(l.Tasks); task = cases.NextSet(state.Tasks, task+1) {
		if stage := l.Tasks[task].Stage; state.Tasks[task]&cases.IsRunning != 0 && state.Stages[stage]&cases.IsActive == 0 {
			l.addTask(live, task, cases.IsRunning)
			if !l.tasks[task].fresh { // in a new activation it would run ahead of the tasks before it
				live.merge(l.stages[stage].reads, nil)
				for _, signal := range l.stages[stage].exports {
					l.addHeard(live, signal, nil)
				}
			}
		}
	}
	return live
}

// origins yields the stages that some return to origin could enter.
func origins(p *cases.Program, state *cases.State) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		bytesPerSet := (len(p.Stages) + 7) / 8
		for i := cases.NextSet(state.Origins, 0); i < len(state.Origins); i = cases.NextSet(state.Origins, i+1) {
			for bit := range 8 {
				if state.Origins[i]&(1<<bit) != 0 && !yield(i%bytesPerSet*8+bit) {
					return
				}
			}
		}
	}
}
