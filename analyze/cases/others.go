package cases

import (
	"slices"

	"caselint/model"
	"caselint/runtime/cases"
)

// others overestimates all that can happen while one task keeps running, taking every guard to be true.
// It follows the task's own stage rule by rule, and any other stage as a whole.
type others struct {
	*system
	print         *footprint
	reads, writes fieldSet
	raised        marks // signals
	fired         marks // groups
	touched       marks // stages whose rules or tasks may act
	entered       marks // stages
	whole         marks // stages that have been taken as a whole
	queue         []cases.Signal
	// lacked is, for each group, the target that it last lacked. Looking there first keeps a wide join from being read once for each member.
	lacked []int
	// beyond is set if what happens outside the task's stage can matter.
	beyond bool

	ownActs, ownEnds, restarted, interrupts bool
	// returned is set if the task's stage may be interrupted and then returned to, which starts it afresh.
	returned bool
}

func newOthers(sys *system) *others {
	return &others{
		system: sys, reads: sys.world.newSet(), writes: sys.world.newSet(), raised: newMarks(sys.Signals()), fired: newMarks(len(sys.Groups)),
		touched: newMarks(len(sys.Stages)), entered: newMarks(len(sys.Stages)), whole: newMarks(len(sys.Stages)), lacked: make([]int, len(sys.Groups)),
	}
}

// independent reports whether a step commutes with all that can happen without it, but for the joins that it leaves in p.joins.
func (o *others) independent(p *footprint, outlook *outlook) bool {
	// A step that only starts harmless tasks commutes even with the end of its stage: either way, what runs on is forgotten.
	harmless := func(task int) bool { return o.harmless(task, outlook) && o.tasks[task].writes.empty() }
	unseen := !p.movesStages && !p.tests && harmless(p.task) && !slices.ContainsFunc(p.started, func(task int) bool { return !harmless(task) })
	o.explore(p, !unseen)
	switch {
	case o.restarted:
		return false
	case unseen:
	case o.returned && (o.Tasks[p.task].Once || p.writes.meets(o.forgetter.live.onEntry[p.stage])):
		return false // else the fresh start wipes out whether the step was taken
	case o.ownEnds || o.entered.has(p.stage) || o.writes.meets(p.writes) || o.writes.meets(p.reads) || o.reads.meets(p.writes):
		return false
	case p.movesStages && (o.ownActs || o.interrupts || slices.ContainsFunc(p.stages, o.touched.has)):
		return false
	}
	p.joins = slices.DeleteFunc(p.joins, func(group int) bool { return !o.mayHold(group, true) })
	if slices.ContainsFunc(p.joins, o.mayBeUndone) {
		return false
	}
	// A join that others cannot trigger is completed by the step itself, and is part of its footprint.
	p.joins = slices.DeleteFunc(p.joins, func(group int) bool {
		return !slices.ContainsFunc(o.Groups[group].Signals, func(signal cases.Signal) bool { return o.raised.has(int(signal)) })
	})
	return true
}

// mayBeUndone reports whether others may enter a stage that a join lists, and so take back its status.
func (o *others) mayBeUndone(group int) bool {
	return o.beyond && slices.ContainsFunc(o.Groups[group].Signals, func(signal cases.Signal) bool { return o.entered.has(o.StageOf(signal)) })
}

func (o *others) explore(p *footprint, beyond bool) {
	o.print, o.beyond, o.queue = p, beyond, o.queue[:0]
	o.ownActs, o.ownEnds, o.restarted, o.interrupts, o.returned = false, false, false, false, false
	clear(o.reads)
	clear(o.writes)
	for _, m := range []*marks{&o.raised, &o.fired, &o.touched, &o.entered, &o.whole} {
		m.reset()
	}
	for task := cases.NextSet(o.from.Tasks, 0); task < len(o.Tasks); task = cases.NextSet(o.from.Tasks, task+1) {
		if task != p.task && o.from.Tasks[task]&cases.IsRunning != 0 && (beyond || o.Tasks[task].Stage == p.stage) {
			o.complete(task)
		}
	}
	o.restarted = len(o.Listeners(o.SignalOf(cases.TaskExited, p.task))) > 0 // it may fail instead
	for _, group := range o.stages[p.stage].groups {
		if o.groups[group].foreign && !o.groups[group].inert {
			o.fire(group)
		}
	}
	if beyond {
		o.seedElsewhere()
	}
	for len(o.queue) > 0 {
		signal := o.queue[len(o.queue)-1]
		o.queue = o.queue[:len(o.queue)-1]
		for _, group := range o.Listeners(signal) {
			if !o.fired.has(group) && o.mayHold(group, false) {
				o.fire(group)
			}
		}
	}
}

func (o *others) seedElsewhere() {
	for stage := cases.NextSet(o.from.Stages, 0); stage < len(o.Stages); stage = cases.NextSet(o.from.Stages, stage+1) {
		if stage != o.print.stage && o.from.Stages[stage]&cases.IsActive != 0 {
			o.takeWhole(stage)
		}
		if o.from.Stages[stage]&cases.AwaitsSelection != 0 {
			o.ownEnds = o.ownEnds || stage == o.print.stage
			o.raiseSelections()
		}
	}
	for _, in := range o.side {
		o.world.addWrites(o.reads, o.writes, o.WritesOf(in))
	}
	for _, signal := range o.outside {
		o.raise(signal)
	}
}

func (o *others) raise(signal cases.Signal) {
	if o.raised.add(int(signal)) {
		o.queue = append(o.queue, signal)
	}
}

func (o *others) raiseSelections() {
	for stage := range o.Stages {
		o.raise(o.SignalOf(cases.StageSelected, stage))
	}
}

func (o *others) complete(task int) {
	if stage := o.Tasks[task].Stage; stage == o.print.stage {
		o.ownActs = true
	} else {
		o.touched.add(stage)
	}
	o.reads.merge(o.tasks[task].reads, nil)
	o.writes.merge(o.tasks[task].writes, nil)
	o.raise(o.SignalOf(cases.TaskCompleted, task))
	o.raise(o.SignalOf(cases.TaskExited, task))
}

func (o *others) takeWhole(stage int) {
	facts := &o.stages[stage]
	if o.touched.add(stage); !o.whole.add(stage) {
		return
	}
	o.reads.merge(facts.reads, nil)
	o.writes.merge(facts.writes, nil)
	for _, signal := range facts.exports {
		o.raise(signal)
	}
	if facts.waits {
		o.raiseSelections()
	}
	if facts.returns { // to a stage that is or was active; any other has been taken already
		for origin := range origins(o.Program, &o.from) {
			o.enter(origin)
		}
		if o.returned = true; o.softReturn {
			o.enter(o.print.stage)
		}
	}
}

func (o *others) enter(stage int) {
	o.entered.add(stage)
	o.takeWhole(stage)
}

// mayHold reports whether all that a group lists has happened or may happen. With the step, its own signals count too.
func (o *others) mayHold(group int, withStep bool) bool {
	for i := range o.Groups[group].Rules {
		r := &o.Groups[group].Rules[i]
		kind, listed := cases.StatusKind(r)
		for n := 0; listed && n < len(r.Targets); n++ {
			j := (o.lacked[group] + n) % len(r.Targets)
			subject := r.Targets[j].Index
			signal := o.SignalOf(kind, subject)
			if o.raised.has(int(signal)) || o.from.Holds(kind, subject) || withStep && slices.Contains(o.print.signals, signal) {
				continue
			}
			if o.beyond || o.StageOf(signal) == o.print.stage {
				o.lacked[group] = j
				return false
			}
		}
	}
	return true
}

func (o *others) fire(group int) {
	g := &o.Groups[group]
	c := g.Condition
	o.fired.add(group)
	o.reads.merge(o.groups[group].reads, nil)
	o.world.addWrites(o.reads, o.writes, g.Late)
	switch {
	case c.Slot == model.SlotCase:
	case c.Slot == model.SlotStageEntry:
		// An escape hatch cancels the task whether it has run or not, and what its stage reads is in the summary.
		o.interrupts = o.interrupts || c.Interrupts && !slices.ContainsFunc(g.Signals, o.IsOutside)
		if o.beyond {
			o.enter(c.Stage)
		}
	case c.Stage != o.print.stage:
		if o.touched.add(c.Stage); o.beyond && o.groups[group].foreign && c.Task != model.None {
			o.takeWhole(c.Stage) // an SLA starts a task in an idle stage too (C21)
		}
	case c.Slot == model.SlotStageEnd:
		o.ownEnds, o.ownActs = o.ownEnds || !c.Closes(), true
	case c.Task == o.print.task:
		o.restarted = true
	default:
		o.world.addReads(o.reads, o.Tasks[c.Task].SkipIf)
		o.complete(c.Task)
	}
}
