package caseflow

import (
	"fmt"
	"strconv"
	"strings"

	analysis "caselint/analyze/cases"
	"caselint/model"
	"caselint/rules"
	"caselint/runtime/cases"
)

// facts is what the runs of a plan were seen to do.
type facts struct {
	*cases.Program
	space    *analysis.Space
	canClose bool

	raised  []bool // by signal; a task's completion counts also when it is instant
	started []bool // by task; also when it is skipped
	fired   []bool // by condition
	// By group: a guard of it that was false, and a condition that fired ahead of it.
	refused  map[int]*cases.Formula
	outrunBy map[int]*cases.Condition
}

// factsOf returns nil if the plan is not verified.
func factsOf(p *rules.Pass) *facts { return rules.Shared(p, gatherFacts) }

func gatherFacts(p *rules.Pass) *facts {
	space, ok := p.Space().(*analysis.Space)
	if !ok {
		return nil
	}
	program := space.Program
	f := &facts{
		Program: program, space: space, canClose: space.CanClose(), raised: make([]bool, program.Signals()), started: make([]bool, len(program.Tasks)),
		fired: make([]bool, len(program.Conditions)), refused: map[int]*cases.Formula{}, outrunBy: map[int]*cases.Condition{},
	}
	for _, site := range space.Sites() {
		f.raised[program.SignalOfInput(site.Input)] = true
		for _, e := range site.Effects {
			f.add(e)
		}
	}
	return f
}

func (f *facts) add(e cases.Effect) {
	raise := func(kind cases.SignalKind) { f.raised[f.SignalOf(kind, int(e.Subject))] = true }
	switch e.Kind {
	case cases.EnteredStage:
		raise(cases.StageEntered)
	case cases.CompletedStage:
		raise(cases.StageCompleted)
	case cases.ExitedStage:
		raise(cases.StageExited)
	case cases.StartedTask, cases.SkippedTask: // a task that starts can complete, though the search may have forgotten it by then
		f.started[e.Subject] = true
		raise(cases.TaskCompleted)
	case cases.Fired:
		f.fired[f.Groups[e.Group].Index] = true
	case cases.GuardRefused, cases.WouldRefuse:
		if e.Group != model.None && !f.Formulas[e.Subject].Unknowable {
			f.refused[int(e.Group)] = f.Formulas[e.Subject]
		}
	case cases.Outrun:
		f.outrunBy[int(e.Group)] = f.Groups[e.Subject].Condition
	default:
	}
}

func (f *facts) entered(stage int) bool { return f.raised[f.SignalOf(cases.StageEntered, stage)] }

// firstOfEach calls report for the nearest site of each distinct key that match finds among the effects of a move.
func firstOfEach[K comparable](f *facts, match func(analysis.Site, cases.Effect) (K, bool), report func(K, analysis.Site, cases.Effect) (done bool)) {
	done := map[K]bool{}
	for _, site := range f.space.Sites() {
		for _, e := range site.Effects {
			if key, ok := match(site, e); ok && !done[key] {
				done[key] = report(key, site, e)
			}
		}
	}
}

func (f *facts) conditionOf(e cases.Effect) *cases.Condition {
	if e.Group == model.None {
		return nil
	}
	return f.Groups[e.Group].Condition
}

// reportRule reports a finding at a condition, on the element that holds it.
func (f *facts) reportRule(p *rules.Pass, c *cases.Condition, format string, args ...any) *rules.Diagnostic {
	return p.ReportAtf(c.NameSpan, f.Plan.Owner(c.Placed).ID, format, args...)
}

// nameTasks words a list of tasks as the subject of a sentence: `tasks "A" and "B"`.
func (f *facts) nameTasks(tasks []int) string {
	const mostNamed = 3
	var names []string
	for _, task := range tasks[:min(len(tasks), mostNamed)] {
		names = append(names, strconv.Quote(f.Tasks[task].Label()))
	}
	if len(tasks) == 1 {
		return "task " + names[0]
	}
	if len(tasks) > mostNamed {
		names = append(names, fmt.Sprintf("%d more", len(tasks)-mostNamed))
	}
	return "tasks " + strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}
