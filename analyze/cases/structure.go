package cases

import (
	"slices"

	"caselint/analyze"
	"caselint/model"
	"caselint/runtime/cases"
)

// structure holds what the reductions know of a plan before any run.
type structure struct {
	*cases.Program
	stages []stageFacts
	tasks  []taskFacts
	groups []groupFacts

	// listed marks the signals whose status a rule reads in a later step than the one that raised it.
	listed       []bool
	hasAllStages bool // some rule waits for all required stages
	returns      bool // some stage returns to its origin
	softReturn   bool // … after an entry that cancelled nothing
	// timed marks the clocks that can change the course of a run, and ordered is set if there are several.
	timed   []bool
	ordered bool
	outside []cases.Signal // that can be raised at any time, and are not inert
	inert   []bool         // by signal
}

type stageFacts struct {
	groups        []int          // its ends and its tasks' entries
	exports       []cases.Signal // of it and its tasks, heard elsewhere
	reads, writes fieldSet
	waits         bool
	returns       bool
	pinned        bool // its status is never forgotten
	reenters      bool // it has re-entry rules
	hasAlarm      bool // that a rule hears
}

type taskFacts struct {
	reads, writes fieldSet // reads: of its computed outputs
	before        []int    // tasks of its stage that must complete for it to start
	repeats       bool     // it can start more than once in one activation
	exported      bool     // its completion or exit is heard outside its stage
	joined        bool     // a rule of its stage waits for it and for something else
	unheard       bool     // nothing hears of its end or reads what it writes
	pinned        bool
	soleWriter    bool // nothing else writes what it does
	// fresh is set if a run left over from an earlier activation is as good as the run that a new one would start.
	fresh bool
}

type groupFacts struct {
	reads   fieldSet
	members []int // tasks of its own stage that must be done for it to fire
	foreign bool  // a signal from outside its stage triggers it
	isJoin  bool  // it holds only once several things have happened
	inert   bool  // all its signals are
}

func newStructure(p *cases.Program, f *fields, watches []analyze.Watch) *structure {
	s := &structure{
		Program: p, stages: make([]stageFacts, len(p.Stages)), tasks: make([]taskFacts, len(p.Tasks)),
		groups: make([]groupFacts, len(p.Groups)), listed: make([]bool, p.Signals()), timed: make([]bool, len(p.Clocks)),
		inert: make([]bool, p.Signals()),
	}
	for i := range s.stages {
		s.stages[i].reads, s.stages[i].writes = f.newSet(), f.newSet()
		s.stages[i].writes.add(p.Stages[i].EndFlags...)
		for _, sla := range p.Stages[i].SLAs {
			f.addReads(s.stages[i].reads, p.SLAs[sla].Applies)
		}
	}
	for i := range p.Groups {
		s.learnGroup(i, f)
	}
	for i := range p.Tasks {
		s.learnTask(i, f)
	}
	s.pinWatched(watches)
	s.learnInert()
	s.learnClocks()
	for signal := range cases.Signal(p.Signals()) {
		s.learnSignal(signal)
	}
	s.learnFreshness(f)
	return s
}

// isLocal reports whether a group can fire only while its stage is active.
func isLocal(g *cases.Group) bool {
	return g.Condition.Slot == model.SlotStageEnd || g.Condition.Slot == model.SlotTaskEntry
}

func (s *structure) learnGroup(index int, f *fields) {
	g, facts := &s.Groups[index], &s.groups[index]
	c := g.Condition
	if facts.reads = f.newSet(); len(g.Signals) == 0 {
		return
	}
	f.addReads(facts.reads, g.Guards...)
	facts.foreign = slices.ContainsFunc(g.Signals, func(signal cases.Signal) bool { return s.StageOf(signal) != c.Stage })
	for i := range g.Rules {
		s.learnRule(g, &g.Rules[i], facts)
	}
	if c.Slot == model.SlotCase {
		return
	}
	stage := &s.stages[c.Stage]
	stage.reenters = stage.reenters || c.Reentry
	// Whether such an entry is progress depends on whether the stage was ever entered.
	stage.pinned = stage.pinned || c.Interrupts && s.Stages[c.Stage].Counts() && slices.ContainsFunc(g.Signals, s.IsOutside)
	if isLocal(g) {
		stage.groups = append(stage.groups, index)
		stage.reads.merge(facts.reads, nil)
		f.addWrites(stage.reads, stage.writes, g.Late)
	}
	stage.waits = stage.waits || c.Action == model.ActionWaitForSelection
	if c.Action == model.ActionReturnToOrigin {
		stage.returns, s.returns = true, true
		s.softReturn = s.softReturn || slices.ContainsFunc(s.Stages[c.Stage].Entries, func(entry int) bool { return !s.Groups[entry].Condition.Interrupts })
	}
}

func (s *structure) learnRule(g *cases.Group, r *model.Rule, facts *groupFacts) {
	kind, listed := cases.StatusKind(r)
	if !listed {
		return
	}
	isJoin := len(g.Rules) > 1 || len(r.Targets) > 1
	facts.isJoin = facts.isJoin || isJoin
	s.hasAllStages = s.hasAllStages || r.Trigger == model.RequiredStagesCompleted
	for _, target := range r.Targets {
		signal := s.SignalOf(kind, target.Index)
		own := isLocal(g) && s.StageOf(signal) == g.Condition.Stage
		if own && kind == cases.TaskCompleted {
			facts.members = append(facts.members, target.Index)
			s.tasks[target.Index].joined = s.tasks[target.Index].joined || isJoin
		}
		// A stage's own rules read its tasks only while it is active, and then nothing of them is forgotten.
		if isJoin && !own && (r.Trigger != model.RequiredStagesCompleted || len(g.Rules) > 1) {
			s.listed[signal] = true
		}
	}
}

func (s *structure) learnTask(index int, f *fields) {
	task, facts := &s.Tasks[index], &s.tasks[index]
	facts.reads, facts.writes = f.newSet(), f.newSet()
	f.addWrites(facts.reads, facts.writes, task.Writes)
	facts.soleWriter = !facts.writes.meets(f.writtenTwice)
	facts.unheard = facts.reads.empty() && facts.writes.empty() && !task.Once &&
		len(s.Listeners(s.SignalOf(cases.TaskCompleted, index)))+len(s.Listeners(s.SignalOf(cases.TaskExited, index))) == 0
	stage := &s.stages[task.Stage]
	stage.reads.merge(facts.reads, nil)
	stage.writes.merge(facts.writes, nil)
	f.addReads(stage.reads, task.SkipIf)
	if facts.repeats = len(task.Entries) > 1; len(task.Entries) == 1 {
		entry := &s.groups[task.Entries[0]]
		facts.repeats = entry.foreign || slices.ContainsFunc(entry.members, func(member int) bool { return member >= index })
		if !facts.repeats {
			facts.before = entry.members
		}
	}
}

func (s *structure) learnClocks() {
	for i := range s.Clocks {
		s.timed[i] = s.Clocks[i].Task != model.None || len(s.Listeners(s.SignalOf(cases.AlarmRang, i))) > 0
	}
	count := 0
	for i := range s.Clocks {
		clock := &s.Clocks[i]
		if !s.timed[i] || s.isReminder(i) && !s.canComeLate(i) {
			continue
		}
		count++
		if clock.SLA != model.None && s.SLAs[clock.SLA].Stage != model.None {
			s.stages[s.SLAs[clock.SLA].Stage].hasAlarm = true
		}
	}
	s.ordered = count > 1
}

func (s *structure) learnSignal(signal cases.Signal) {
	stage, listeners := s.StageOf(signal), s.Listeners(signal)
	kind, subject := s.Split(signal)
	if stage == model.None {
		if len(listeners) > 0 && !s.inert[signal] && kind != cases.CaseStarted && kind != cases.StageSelected {
			s.outside = append(s.outside, signal)
		}
		return
	}
	if slices.ContainsFunc(listeners, func(group int) bool {
		g := &s.Groups[group]
		return !isLocal(g) || g.Condition.Stage != stage
	}) {
		s.stages[stage].exports = append(s.stages[stage].exports, signal)
		if kind == cases.TaskCompleted || kind == cases.TaskExited {
			s.tasks[subject].exported = true
		}
	}
}

// learnFreshness finds the tasks whose leftover runs cannot be told from new ones. Those are the tasks that start with
// their stage, and those late in a sequence where all that comes after is unobserved and the stage waits for all before.
func (s *structure) learnFreshness(f *fields) {
	plain := func(task int) bool {
		t := &s.Tasks[task]
		return len(t.Entries) == 1 && !s.tasks[task].repeats && len(s.Groups[t.Entries[0]].Guards) == 0 &&
			t.SkipIf == nil && !t.Once && t.Clock == model.None && len(s.Groups[t.Entries[0]].Signals) > 0
	}
	settled := s.settledEnds(f)
	unobserved, awaited := make([]bool, len(s.Tasks)), make([]bool, len(s.Tasks))
	for task := len(s.Tasks) - 1; task >= 0; task-- {
		facts := &s.tasks[task]
		unobserved[task] = plain(task) && s.Tasks[task].Required && !facts.exported && facts.writes.empty() && facts.reads.empty() &&
			!slices.ContainsFunc(s.Listeners(s.SignalOf(cases.TaskCompleted, task)), func(group int) bool {
				if next := s.Groups[group].Condition.Task; next != model.None {
					return next <= task || !unobserved[next]
				}
				return !settled[group]
			})
	}
	for task := range s.Tasks {
		before := s.tasks[task].before
		follows := plain(task) && !slices.ContainsFunc(before, func(earlier int) bool { return !awaited[earlier] })
		awaited[task] = follows && s.Tasks[task].Required
		s.tasks[task].fresh = follows && (len(before) == 0 || unobserved[task])
	}
}

// settledEnds marks the groups that end a stage when all its required tasks are done, on values that are final by then.
func (s *structure) settledEnds(f *fields) []bool {
	settled := make([]bool, len(s.Groups))
	for i := range s.Groups {
		g := &s.Groups[i]
		if g.Condition.Slot != model.SlotStageEnd || len(g.Rules) != 1 || g.Rules[0].Trigger != model.RequiredTasksCompleted {
			continue
		}
		open := f.newSet()
		open.merge(s.groups[i].reads, nil)
		for _, member := range s.groups[i].members {
			for word := range open {
				open[word] &^= s.tasks[member].writes[word] &^ f.writtenTwice[word]
			}
		}
		settled[i] = !open.meets(f.writtenLater)
	}
	return settled
}
