package caseflow

import (
	"fmt"
	"slices"

	"caselint/analyze"
	"caselint/model"
	"caselint/rules"
	"caselint/runtime/cases"
)

// deadFacts returns nil unless the search can speak for all runs. The agent can start anything, and a fault hides what lies behind it.
func deadFacts(p *rules.Pass) *facts {
	if f := factsOf(p); f != nil && f.space.Exhaustive() && !f.Plan.Agent && !f.faults() {
		return f
	}
	return nil
}

// silence is why a group never fires.
type silence struct {
	why, help string
	span      model.Span
	// upstream is set if it only waits for something that never happens for reasons of its own.
	upstream cases.Signal
	static   bool             // it can never fire as it is written, which other rules report
	guards   []*cases.Formula // that are never true
}

func (f *facts) whySilent(group int) silence {
	g := &f.Groups[group]
	s := silence{span: g.Condition.NameSpan, upstream: cases.NoSignal}
	if len(g.Signals) == 0 {
		s.why, s.span, _ = f.WhyDead(g)
		s.help, s.static = "give the rule something that it can wait for", true
		return s
	}
	if winner := f.outrunBy[group]; winner != nil {
		s.why, s.help = fmt.Sprintf("the %s always fires first on the same event", f.DescribeRule(winner)), "narrow the guard of the rule that fires first, or remove this one"
		return s
	}
	if guard := f.refused[group]; guard != nil {
		return f.falseGuard(guard)
	}
	for i := range g.Rules {
		kind, listed := cases.StatusKind(&g.Rules[i])
		for _, target := range g.Rules[i].Targets {
			if listed && kind != cases.TaskExited && !f.raised[f.SignalOf(kind, target.Index)] {
				return f.neverRaised(kind, target)
			}
		}
	}
	s.why, s.help = "its event never comes at a time when it could fire", "make it listen for an event that is still to come then"
	if c := g.Condition; c.Slot == model.SlotTaskEntry && f.endsWith(g) {
		s.why, s.help = "the event that would start it also ends its stage", "make the task required, or start it earlier"
	} else if f.space.Verdict() != analyze.Sound {
		s.upstream = g.Signals[0] // most likely the case is stuck before then
	}
	return s
}

// endsWith reports whether a signal of the group also triggers an end of its stage that fires.
func (f *facts) endsWith(g *cases.Group) bool {
	return slices.ContainsFunc(f.Stages[g.Condition.Stage].Ends, func(end int) bool {
		return f.fired[f.Groups[end].Index] && slices.ContainsFunc(f.Groups[end].Signals, func(s cases.Signal) bool { return slices.Contains(g.Signals, s) })
	})
}

func (f *facts) falseGuard(guard *cases.Formula) silence {
	s := silence{span: guard.Source.Span, upstream: cases.NoSignal, why: fmt.Sprintf("its guard %s is never true", cases.Quote(guard)), help: "correct the guard, or remove the rule"}
	s.guards = []*cases.Formula{guard}
	if unwritten := f.space.NeverWritten(guard); len(unwritten) > 0 {
		field := &f.Fields[unwritten[0]]
		s.why += fmt.Sprintf(", as %s is always still %s by then", field.ID, model.FormatValue(field.Default))
		s.help = fmt.Sprintf("evaluate the guard on an event that comes after %s is written, or have a task write it first", field.ID)
	}
	return s
}

func (f *facts) neverRaised(kind cases.SignalKind, target model.Ref) silence {
	s := silence{span: target.Span, upstream: f.SignalOf(kind, target.Index)}
	if kind == cases.TaskCompleted || kind == cases.StageEntered || !f.entered(target.Index) {
		s.why, s.help = "it waits for something that in turn waits for it", "give one of them an entry rule that does not depend on the others"
		return s
	}
	other := cases.StageCompleted + cases.StageExited - kind
	s.why = fmt.Sprintf("it waits until %s, and no rule ever ends it that way", f.DescribeSignal(s.upstream))
	s.help = "wait for the kind of end that the stage has; completed and exited do not stand in for each other"
	if f.raised[f.SignalOf(other, target.Index)] && !slices.ContainsFunc(f.Stages[target.Index].Ends, func(end int) bool {
		return f.Groups[end].Condition.Completes == (kind == cases.StageCompleted)
	}) {
		s.upstream = cases.NoSignal
	}
	return s
}

// deadWork is a stage or task that never starts.
type deadWork struct {
	element *model.Element
	silence
	follow []*model.Element // what never starts because this does not
}

// findDead returns the elements, of those that never start, that are to blame themselves.
// Entries gives an element's entry groups, and elementOf the dead element that a signal waits for, or model.None.
func (f *facts) findDead(dead []int, describe func(int) (*model.Element, []int), elementOf func(cases.Signal) int) []*deadWork {
	work := make(map[int]*deadWork, len(dead))
	for _, index := range dead {
		element, entries := describe(index)
		w := &deadWork{element: element, silence: silence{why: "it has no entry rule", help: "give it an entry rule, or remove it", upstream: cases.NoSignal}}
		for i, group := range entries {
			if s := f.whySilent(group); i == 0 || w.upstream != cases.NoSignal && s.upstream == cases.NoSignal {
				w.silence = s
			}
		}
		work[index] = w
	}
	var roots []*deadWork
	rootOf := map[int]*deadWork{} // nil where the cause is no dead element
	var find func(index int) *deadWork
	find = func(index int) *deadWork {
		if root, known := rootOf[index]; known {
			return root
		}
		w := work[index]
		rootOf[index] = w // in a circle, the first is the root
		if w.upstream != cases.NoSignal {
			if up := elementOf(w.upstream); work[up] == nil {
				rootOf[index] = nil
			} else {
				rootOf[index] = find(up)
			}
		}
		return rootOf[index]
	}
	for _, index := range dead {
		if root := find(index); root == work[index] {
			roots = append(roots, root)
		} else if root != nil {
			root.follow = append(root.follow, work[index].element)
		}
	}
	return roots
}

func (f *facts) reportDead(p *rules.Pass, w *deadWork, format string) {
	d := p.Reportf(w.element, format, w.element.Label(), w.why).Helpf("%s", w.help)
	if w.span != (model.Span{}) {
		d.Notef(w.span, "this entry rule never fires")
		if d.FollowsFrom = unknownVariable(p, w.guards...); w.static {
			d.FollowsFrom = unknownReference(p, &model.Ref{Span: w.span})
		}
	}
	for _, element := range w.follow {
		d.Notef(element.NameSpan, "so %q never starts either", element.Label())
	}
}
