package cases

import (
	"slices"

	"caselint/model"
	"caselint/runtime/cases"
)

// stubborn finds a running task whose completion can be taken first without losing any outcome,
// because nothing that could happen before it depends on it or disturbs it.
type stubborn struct {
	*system
	others *others
	print  footprint
}

// footprint is what the completion of a task touches in the present state, over all its ways.
type footprint struct {
	task            int
	stage           int
	reads, writes   fieldSet
	started         []int // tasks
	stages          []int // entered or ended, or listed by a rule that it triggers
	signals         []cases.Signal
	joins           []int // groups that it triggers and that do not hold yet; then only those that others could complete
	movesStages     bool  // it is heard outside its stage, or ends it
	opens           bool  // it starts or could start something, so it is not interchangeable with other members of a join
	tests           bool  // it evaluates a guard
	testsCompletion bool  // … of a complete rule
}

func newStubborn(sys *system) *stubborn {
	s := &stubborn{system: sys, others: newOthers(sys)}
	s.print.reads, s.print.writes = sys.world.newSet(), sys.world.newSet()
	return s
}

// maxCandidates bounds the tasks that are tried in one state, so that a state costs no more than a few steps.
const maxCandidates = 64

// pick returns such a task or model.None, and whether the side inputs should be tried beside it.
// They need not be, but trying them where stages change keeps witnesses short and their blame the same.
func (s *stubborn) pick() (task int, withSide bool) {
	if len(s.running) == 0 || len(s.running) == 1 && len(s.side) == 0 {
		return model.None, false
	}
	o := s.forgetter.graph.of(&s.from)
	var waiting [][]int // the joins of tasks that are independent but for those
	for _, task := range s.running[:min(len(s.running), maxCandidates)] {
		p := &s.print
		if !s.measure(task, p) || !s.others.independent(p, o) {
			continue
		}
		// A join must still be able to fire as late as it could. It can if another of its members is left to do it.
		hasTwin := !p.opens && slices.ContainsFunc(waiting, func(joins []int) bool { return slices.Equal(joins, p.joins) })
		if len(p.joins) == 0 || hasTwin {
			return task, p.movesStages || !slices.ContainsFunc(s.Stages[p.stage].Tasks, func(t int) bool { return s.from.Tasks[t]&cases.IsDone != 0 })
		}
		if !p.opens {
			waiting = append(waiting, slices.Clone(p.joins))
		}
	}
	return model.None, false
}

// measure completes a task on trial and records its footprint. It reports false if the step reaches too far to be taken first.
func (s *stubborn) measure(task int, p *footprint) bool {
	*p = footprint{task: task, stage: s.Tasks[task].Stage, reads: p.reads, writes: p.writes, started: p.started[:0], stages: p.stages[:0], signals: p.signals[:0], joins: p.joins[:0]}
	copy(p.reads, s.tasks[task].reads)
	copy(p.writes, s.tasks[task].writes)
	ok := !s.ordered || s.Tasks[task].Clock == model.None
	var closes, staysOpen, reveals bool
	s.eachWay(cases.Input{Kind: cases.Complete, Subject: task}, func() {
		reveals = reveals || len(s.world.revealed) > 0
		if phase := s.next.Phase(); phase == cases.ClosedCompleted || phase == cases.ClosedExited {
			closes = true
			s.accountClosing(p)
			return
		}
		staysOpen = true
		for _, e := range s.world.effects {
			ok = ok && s.account(e, p)
		}
	})
	// A way that closes the case hides nothing, provided that the task's own result decides and can also leave the case open.
	ok = ok && staysOpen && (!closes || !reveals)
	p.opens = p.opens || p.tests && !p.movesStages && (p.testsCompletion || slices.ContainsFunc(p.joins, s.isExit))
	slices.Sort(p.joins)
	p.joins = slices.Compact(p.joins)
	return ok && !p.writes.meets(s.world.pinned) && (!p.movesStages || !s.returns)
}

func (s *stubborn) isExit(group int) bool { return !s.Groups[group].Condition.Completes }

func (s *stubborn) accountClosing(p *footprint) {
	p.tests = true
	for _, e := range s.world.effects {
		if e.Group != model.None {
			p.reads.merge(s.groups[e.Group].reads, nil)
		}
	}
}

func (s *stubborn) account(e cases.Effect, p *footprint) bool {
	subject := int(e.Subject)
	switch e.Kind {
	case cases.CompletedTask, cases.SkippedTask, cases.ReusedTask:
		p.movesStages = p.movesStages || s.tasks[subject].exported
		p.tests = p.tests || e.Kind != cases.CompletedTask
		return !s.tasks[subject].pinned && s.accountSignal(s.SignalOf(cases.TaskCompleted, subject), p)
	case cases.StartedTask:
		p.opens, p.started = true, append(p.started, subject)
		return !s.tasks[subject].pinned && (!s.ordered || s.Tasks[subject].Clock == model.None)
	case cases.EnteredStage:
		p.opens = true
		// Entry erases the stage's earlier status, which some rule may be about to read.
		return s.from.Stages[subject]&(cases.IsCompleted|cases.IsExited) == 0 && s.accountStage(cases.StageEntered, subject, p) &&
			!slices.ContainsFunc(s.Stages[subject].Tasks, func(task int) bool { return s.from.Tasks[task] != 0 })
	case cases.CompletedStage:
		return s.accountStage(cases.StageCompleted, subject, p)
	case cases.ExitedStage:
		return s.accountStage(cases.StageExited, subject, p)
	case cases.GuardHeld, cases.GuardRefused, cases.WouldRefuse:
		// A guard beside the join is evaluated or outrun, depending on which member comes last.
		p.tests, p.opens = true, p.opens || e.Group == model.None || s.Groups[e.Group].Condition.Slot != model.SlotStageEnd
		p.testsCompletion = p.testsCompletion || e.Group != model.None && !s.isExit(int(e.Group))
		s.world.addReads(p.reads, s.Formulas[subject])
		return true
	case cases.Outrun:
		p.reads.merge(s.groups[e.Group].reads, nil)
		return true
	case cases.Fired:
		c := s.Groups[e.Group].Condition
		return !c.Interrupts && len(s.Groups[e.Group].Late) == 0 &&
			(c.Task == model.None || len(s.Tasks[c.Task].Entries) == 1 && s.from.Tasks[c.Task] == 0 && !s.tasks[c.Task].repeats)
	case cases.Unsure:
		return true
	default:
		return false
	}
}

func (s *stubborn) accountStage(kind cases.SignalKind, stage int, p *footprint) bool {
	facts := &s.stages[stage]
	p.movesStages, p.stages = true, append(p.stages, stage)
	if kind != cases.StageEntered {
		p.writes.add(s.Stages[stage].EndFlags...)
	}
	return !facts.pinned && !facts.hasAlarm && !s.listed[s.SignalOf(cases.StageEntered, stage)] && s.accountSignal(s.SignalOf(kind, stage), p)
}

// accountSignal records the joins that a signal of the step reaches.
func (s *stubborn) accountSignal(signal cases.Signal, p *footprint) bool {
	p.signals = append(p.signals, signal)
	for _, group := range s.Listeners(signal) {
		g := &s.Groups[group]
		if c := g.Condition; c.Reentry || isLocal(g) && c.Stage != s.StageOf(signal) {
			p.stages = append(p.stages, c.Stage) // its status decides whether the rule listens
		}
		if len(g.Rules) > 1 {
			return false
		}
		if s.groups[group].isJoin {
			p.joins = append(p.joins, group)
		}
	}
	return true
}
