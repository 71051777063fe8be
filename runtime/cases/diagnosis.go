package cases

import (
	"cmp"
	"fmt"
	"slices"

	"caselint/model"
)

// whyNotClosed returns what keeps the plan's regular way to close from firing.
func (d *diagnosis) whyNotClosed() []*Obstacle {
	var regular, others, dead []int
	for i := range d.Groups {
		switch g := &d.Groups[i]; {
		case !g.Condition.Closes():
		case len(g.Signals) == 0:
			dead = append(dead, i)
		case g.Condition.Completes && g.Condition.Slot == model.SlotCase || g.Condition.Action == model.ActionCompleteCase:
			regular = append(regular, i)
		default:
			others = append(others, i)
		}
	}
	for _, group := range regular {
		for _, r := range d.Groups[group].Rules {
			if r.Trigger != model.RequiredStagesCompleted {
				continue
			}
			if obstacles := d.whyRequiredStagesWait(r.Targets); len(obstacles) > 0 {
				return obstacles
			}
			return []*Obstacle{d.whyNoneFires(d.withTrigger(regular, r.Trigger))}
		}
	}
	for _, groups := range [][]int{regular, others, dead} {
		if len(groups) > 0 {
			return []*Obstacle{d.whyNoneFires(groups)}
		}
	}
	return []*Obstacle{d.about(model.None, NoCaseRule, "the plan has no rule that closes the case")}
}

func (d *diagnosis) withTrigger(groups []int, trigger model.Trigger) []int {
	return slices.DeleteFunc(groups, func(group int) bool {
		return !slices.ContainsFunc(d.Groups[group].Rules, func(r model.Rule) bool { return r.Trigger == trigger })
	})
}

// whyRequiredStagesWait returns each distinct cause once, with the stages that it blocks.
func (d *diagnosis) whyRequiredStagesWait(required []model.Ref) []*Obstacle {
	var obstacles []*Obstacle
	for _, target := range required {
		if d.state.Holds(StageCompleted, target.Index) {
			continue
		}
		o := d.whyNot(StageCompleted, target.Index)
		i := slices.IndexFunc(obstacles, func(known *Obstacle) bool { return known.Kind == o.Kind && known.Span == o.Span })
		if i < 0 {
			i, obstacles = len(obstacles), append(obstacles, o)
			o.Awaited = fmt.Sprintf("required stage %q to complete", d.label(target.Index))
		}
		obstacles[i].Blocked = append(obstacles[i].Blocked, target.Index)
	}
	// The stages of a rework loop seem to wait for each other whenever something else keeps the loop from starting.
	if rest := slices.DeleteFunc(slices.Clone(obstacles), func(o *Obstacle) bool { return o.Kind == WaitingInACircle }); len(rest) > 0 {
		return rest
	}
	return obstacles[:min(1, len(obstacles))]
}

// whyNoneFires returns the most telling cause among alternatives, of which there is at least one.
func (d *diagnosis) whyNoneFires(groups []int) *Obstacle {
	var best *Obstacle
	for _, group := range groups {
		if o := d.whyNotFired(group); best == nil || o.rank() < best.rank() {
			best = o
		}
	}
	return best
}

func (d *diagnosis) whyNotFired(group int) *Obstacle {
	g := &d.Groups[group]
	c := g.Condition
	if len(g.Signals) == 0 {
		return d.deadRule(g)
	}
	if c.Slot == model.SlotStageEnd && d.state.Stages[c.Stage]&IsActive == 0 {
		return d.whyNot(StageEntered, c.Stage)
	}
	var unmet *Obstacle
	for i := range g.Rules {
		kind, listed := StatusKind(&g.Rules[i])
		for _, target := range g.Rules[i].Targets {
			if listed && !d.state.Holds(kind, target.Index) {
				if o := d.whyNot(kind, target.Index); unmet == nil || o.rank() < unmet.rank() {
					unmet = o
				}
			}
		}
	}
	switch r := d.history.refusals[int32(group)]; {
	case unmet != nil:
		return unmet
	case r != nil:
		return d.refused(r)
	case slices.ContainsFunc(g.Signals, d.IsOutside):
		signal := g.Signals[slices.IndexFunc(g.Signals, d.IsOutside)]
		if r = d.instance.wouldRefuse(group, signal); r != nil {
			return d.gap(r)
		}
		return d.aboutRule(c, g.Rules[0].Span, OnlyByHatch, "the only way on is the %s, for which %s, and that need never happen", d.DescribeRule(c), d.DescribeSignal(signal))
	case g.Rules[0].Trigger == model.Selected:
		return d.aboutRule(c, g.Rules[0].Span, NotSelected, "stage %q is entered only when a person selects it, and no stage is left to wait for a selection", d.label(c.Stage))
	case c.Reentry && d.state.Stages[c.Stage]&HasEnded == 0:
		return d.aboutRule(c, g.Rules[0].Span, NoEntry, "stage %q is not entered: a re-entry rule applies only once the stage has ended before", d.label(c.Stage))
	default:
		return d.aboutRule(c, g.Rules[0].Span, EventMissed, "the %s fires only at the moment when %s, and that does not happen again", d.DescribeRule(c), d.DescribeSignal(g.Signals[0]))
	}
}

// whyNot returns why a stage or task does not reach the status that a rule waits for.
func (d *diagnosis) whyNot(kind SignalKind, subject int) *Obstacle {
	signal := d.SignalOf(kind, subject)
	if o, known := d.causes[signal]; known {
		return o
	}
	isTask := kind == TaskCompleted || kind == TaskExited
	if isTask {
		d.causes[signal] = d.aboutTask(subject, WaitingInACircle, "task %q waits for a task that waits for it in turn", d.Tasks[subject].Label())
		d.causes[signal] = d.whyTaskWaits(subject)
	} else {
		d.causes[signal] = d.about(subject, WaitingInACircle, "stage %q waits for a stage that waits for it in turn", d.label(subject))
		d.causes[signal] = d.whyStageWaits(kind, subject)
	}
	return d.causes[signal]
}

func (d *diagnosis) aboutTask(task int, kind ObstacleKind, format string, args ...any) *Obstacle {
	o := d.about(d.Tasks[task].Stage, kind, format, args...)
	o.Element, o.Span = &d.Tasks[task].Element, d.Tasks[task].NameSpan
	return o
}

func (d *diagnosis) whyTaskWaits(task int) *Obstacle {
	t := &d.Tasks[task]
	switch status := d.state.StageState(t.Stage); {
	case len(t.Entries) == 0:
		return d.aboutTask(task, NoEntry, "task %q has no entry rule, so it never starts", t.Label())
	case status == model.Available:
		return d.whyNot(StageEntered, t.Stage)
	case status != model.Active:
		return d.aboutTask(task, EventMissed, "task %q can no longer start, as its stage has ended", t.Label())
	default:
		return d.whyNoneFires(t.Entries)
	}
}

func (d *diagnosis) whyStageWaits(kind SignalKind, stage int) *Obstacle {
	switch status := d.state.StageState(stage); {
	case status == model.Active:
		return d.whyNotEnded(stage)
	case status == model.Available && len(d.Stages[stage].Entries) == 0:
		return d.about(stage, NoEntry, "stage %q has no entry rule, so it is never entered", d.label(stage))
	case status == model.Available && kind != StageEntered:
		return d.whyNot(StageEntered, stage)
	case status == model.Available:
		return d.whyNoneFires(d.firstEntries(stage))
	}
	past := &d.history.stages[stage]
	if past.follower != 0 || past.gap != nil {
		if o := d.aftermath(stage); o != nil {
			return o
		}
	}
	if d.Stages[stage].Counts() && kind == StageCompleted {
		return d.uncaughtExit(stage, past)
	}
	did, awaited := "exits", "completion"
	if d.state.Holds(StageCompleted, stage) {
		did, awaited = "completes", "exit"
	}
	if kind == StageEntered {
		awaited = "being active"
	}
	o := d.about(stage, EndedOtherWay, "stage %q %s, but what follows it waits only for its %s", d.label(stage), did, awaited)
	if past.endedBy != model.None && !past.interrupted {
		o.Condition = d.Groups[past.endedBy].Condition
		o.Span = o.Condition.NameSpan
	}
	return o
}

// firstEntries returns the entries of a stage without its re-entry rules, unless it has no others.
func (d *diagnosis) firstEntries(stage int) []int {
	all := d.Stages[stage].Entries
	if first := slices.DeleteFunc(slices.Clone(all), func(group int) bool { return d.Groups[group].Condition.Reentry }); len(first) > 0 {
		return first
	}
	return all
}

func (d *diagnosis) whyNotEnded(stage int) *Obstacle {
	ends := d.Stages[stage].Ends
	completions := slices.DeleteFunc(slices.Clone(ends), func(group int) bool { return !d.Groups[group].Condition.Completes })
	switch {
	case len(completions) > 0:
		return d.whyNoneFires(completions)
	case len(ends) > 0:
		return d.whyNoneFires(ends)
	default:
		return d.about(stage, NoEnd, "stage %q has no rule that ends it", d.label(stage))
	}
}

// refused explains a false guard. If the same signal entered another stage, the cause lies down that branch or is the branching itself.
func (d *diagnosis) refused(r *refusal) *Obstacle {
	c, taken := d.Groups[r.group].Condition, int(r.taken)-1
	if c.Slot != model.SlotStageEntry || taken == model.None {
		return d.gap(r)
	}
	o := d.aftermath(taken)
	if o != nil && (o.Kind != DeadEnd || d.Stages[o.Stage].Secondary || !d.Stages[c.Stage].Counts() || !d.Stages[taken].Counts()) {
		return o
	}
	o = d.aboutRule(c, r.guard.Source.Span, StageBypassed, "the case cannot complete without stage %q, but passes it by for stage %q: its entry needs %s",
		d.label(c.Stage), d.label(taken), d.explain(r))
	o.Guards = []*Formula{r.guard}
	return o
}

// gap explains a signal on which every guard was false. The first guard stands for them all.
func (d *diagnosis) gap(r *refusal) *Obstacle {
	c := d.Groups[r.group].Condition
	var all []*refusal
	for _, group := range d.Listeners(r.signal) {
		other, oc := d.history.refusals[int32(group)], d.Groups[group].Condition
		if other != nil && other.signal == r.signal && oc.Slot == c.Slot && (c.Slot == model.SlotStageEntry || oc.Stage == c.Stage && oc.Task == c.Task) {
			all = append(all, other)
		}
	}
	if len(all) > 0 {
		r, all = all[0], all[1:]
		c = d.Groups[r.group].Condition
	}
	var o *Obstacle
	switch span, when := r.guard.Source.Span, d.DescribeSignal(r.signal); c.Slot {
	case model.SlotStageEntry:
		o = d.aboutRule(c, span, EntryGap, "no stage is entered when %s: stage %q needs %s", when, d.label(c.Stage), d.explain(r))
	case model.SlotStageEnd:
		o = d.aboutRule(c, span, EndGap, "stage %q does not end when %s: its %s needs %s", d.label(c.Stage), when, d.RuleName(c), d.explain(r))
	case model.SlotTaskEntry:
		o = d.aboutRule(c, span, TaskRefused, "task %q is waited for but does not start: its entry needs %s", d.Tasks[c.Task].Label(), d.explain(r))
	default:
		o = d.aboutRule(c, span, CaseGap, "no rule closes the case when %s: the %s needs %s", when, d.RuleName(c), d.explain(r))
	}
	o.Guards, o.onOutside = []*Formula{r.guard}, d.IsOutside(r.signal)
	for _, other := range all {
		o.Guards = append(o.Guards, other.guard)
		o.Notes = append(o.Notes, model.Note{Span: other.guard.Source.Span, Message: "this guard is false too"})
	}
	return o
}

func (d *diagnosis) deadRule(g *Group) *Obstacle {
	why, span, missing := d.WhyDead(g)
	o := d.aboutRule(g.Condition, span, DeadRule, "the %s never fires: %s", d.DescribeRule(g.Condition), why)
	o.Missing = missing
	return o
}

// WhyDead says why a group that has no signals can never fire, where, and which name is missing if that is why.
func (p *Program) WhyDead(g *Group) (why string, span model.Span, missing *model.Ref) {
	for i := range g.Rules {
		r := &g.Rules[i]
		if len(p.RuleSignals(g.Condition, r)) > 0 {
			continue
		}
		if j := slices.IndexFunc(r.Targets, func(t model.Ref) bool { return t.Index == model.None }); j >= 0 {
			return fmt.Sprintf("it names %q, which does not exist", r.Targets[j].Name), r.Targets[j].Span, &r.Targets[j]
		}
		switch {
		case r.Misplaced || r.Trigger == model.Selected:
			why = fmt.Sprintf("the engine has no %q rule in this place", r.Spelled)
		case r.Trigger == model.RequiredTasksCompleted:
			why = "it waits for the required tasks, and there is none"
		case r.Trigger == model.RequiredStagesCompleted:
			why = "it waits for the required stages, and there is none"
		case r.Trigger == model.SLAAtRisk || r.Trigger == model.SLABreached:
			why = "the SLA that it listens to has no such deadline"
		case r.Trigger == model.TriggerUnknown:
			why = fmt.Sprintf("the engine does not know the rule %q", r.Spelled)
		default:
			why = "its list is empty"
		}
		return why, cmp.Or(r.Span, g.Condition.NameSpan), nil
	}
	return "it has no rules", g.Condition.NameSpan, nil
}
