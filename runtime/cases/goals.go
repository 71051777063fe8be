package cases

import (
	"fmt"

	"caselint/model"
)

// goals are what coverage counts: stages, then tasks, then rules and guard outcomes.
type goals struct {
	list        []model.Goal
	ofCondition []int
	ofFormula   []int // its true outcome; false is the next
}

// Goals lists what coverage counts.
func (p *Program) Goals() []model.Goal { return p.goals().list }

// GoalOf returns the goal that an effect covers, or model.None.
func (p *Program) GoalOf(e Effect) int {
	switch e.Kind {
	case EnteredStage:
		return int(e.Subject)
	case StartedTask:
		return len(p.Stages) + int(e.Subject)
	case Fired:
		return p.goals().ofCondition[p.Groups[e.Group].Index]
	case GuardHeld:
		return p.goals().ofFormula[e.Subject]
	case GuardRefused:
		if held := p.goals().ofFormula[e.Subject]; held != model.None {
			return held + 1
		}
	default:
	}
	return model.None
}

func (p *Program) listGoals() *goals {
	g := &goals{ofCondition: make([]int, len(p.Conditions)), ofFormula: make([]int, len(p.Formulas))}
	add := func(kind model.GoalKind, owner *model.Element, span model.Span, format string, args ...any) int {
		g.list = append(g.list, model.Goal{Kind: kind, Element: owner.ID, Span: span, Label: fmt.Sprintf(format, args...)})
		return len(g.list) - 1
	}
	addOutcomes := func(f *Formula, what string) {
		if f != nil && (len(f.Args) > 0 || f.Unknowable) {
			g.ofFormula[f.Index] = add(model.GoalGuard, f.Owner, f.Source.Span, "%s %s of %q is true", what, Quote(f), f.Owner.Label())
			add(model.GoalGuard, f.Owner, f.Source.Span, "%s %s of %q is false", what, Quote(f), f.Owner.Label())
		}
	}
	for i := range g.ofFormula {
		g.ofFormula[i] = model.None
	}
	for _, stage := range p.Stages {
		add(model.GoalStage, &stage.Element, stage.NameSpan, "stage %q", stage.Label())
	}
	for _, task := range p.Tasks {
		add(model.GoalTask, &task.Element, task.NameSpan, "task %q", task.Label())
	}
	for i := range p.Conditions {
		c := &p.Conditions[i]
		if g.ofCondition[i] = model.None; !c.Implicit {
			g.ofCondition[i] = add(model.GoalRule, p.Plan.Owner(c.Placed), c.NameSpan, "%s", p.DescribeRule(c))
		}
	}
	for i := range p.Groups {
		for _, guard := range p.Groups[i].Guards {
			addOutcomes(guard, "guard")
		}
	}
	for i := range p.Tasks {
		addOutcomes(p.Tasks[i].SkipIf, "skip condition")
	}
	for i := range p.SLAs {
		addOutcomes(p.SLAs[i].Applies, "SLA condition")
	}
	return g
}
