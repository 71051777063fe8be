package caseflow

import (
	"cmp"
	"slices"

	analysis "caselint/analyze/cases"
	"caselint/model"
	"caselint/rules"
	"caselint/rules/internal/planexpr"
	"caselint/runtime/cases"
)

// sameCause names the rules whose finding on the element that a defect blames is that defect, seen without a run.
var sameCause = []string{
	"unreachable-stage", "task-never-starts", "rule-never-fires",
	"missing-case-completion", "no-required-stage", "no-required-task", "stage-without-entry", "stage-without-completion",
	"task-without-entry", "empty-rule", "stage-never-exits", "unpaired-selection", "missing-sla",
}

// reportObstacle reports a way to get stuck at its cause, with its consequences as related places.
func (f *facts) reportObstacle(p *rules.Pass, defect *analysis.Defect) *rules.Diagnostic {
	o, format := defect.Obstacle, "the case can get stuck: %s"
	if !f.canClose {
		format = "the case can never close: %s"
	}
	d := p.ReportAtf(o.Span, o.Element.ID, format, o.Why).Show(defect.Witness)
	d.Related = slices.Clone(o.Notes)
	for _, stage := range o.Blocked {
		if stage != o.Stage {
			d.Notef(f.Stages[stage].NameSpan, "so required stage %q never completes", f.Stages[stage].Label())
			d.Subsumes = append(d.Subsumes, rules.Key{Rule: "unreachable-stage", Element: f.Stages[stage].ID})
		}
	}
	for _, cause := range []*cases.Obstacle{o, o.Behind} {
		if cause == nil || cause.Kind.IsUncaughtExit() {
			continue
		}
		for _, rule := range sameCause {
			d.Subsumes = append(d.Subsumes, rules.Key{Rule: rule, Element: cause.Element.ID})
		}
	}
	if o.Kind == cases.DeadRule {
		d.Subsumes = append(d.Subsumes, rules.Key{Rule: "misplaced-rule", Element: o.Element.ID})
	}
	if o.Kind == cases.ExitNotTakenOver {
		d.Subsumes = append(d.Subsumes, rules.Key{Rule: "unpaired-selection", Element: o.Element.ID})
	}
	if o.Kind.IsUncaughtExit() || o.Kind == cases.EndedOtherWay {
		f.subsumeFollowers(d, o)
	}
	d.FollowsFrom = unknownVariable(p, o.Guards...)
	if o.Missing != nil {
		d.FollowsFrom = unknownReference(p, o.Missing)
	} else if len(d.Assumes) > 0 {
		d.FollowsFrom = cmp.Or(d.FollowsFrom, brokenGuard(p, o.Span))
	}
	return d
}

// subsumeFollowers takes in the stages that are dead because they wait for the completion of one that only ever exits.
func (f *facts) subsumeFollowers(d *rules.Diagnostic, o *cases.Obstacle) {
	completion := f.SignalOf(cases.StageCompleted, o.Stage)
	for _, group := range f.Listeners(completion) {
		c := f.Groups[group].Condition
		if !f.raised[completion] && f.space.Exhaustive() && c.Slot == model.SlotStageEntry && !f.entered(c.Stage) && !slices.Contains(o.Blocked, c.Stage) {
			d.Notef(f.Stages[c.Stage].NameSpan, "so stage %q is never entered", f.Stages[c.Stage].Label())
			d.Subsumes = append(d.Subsumes, rules.Key{Rule: "unreachable-stage", Element: f.Stages[c.Stage].ID})
		}
	}
}

// unknownVariable returns the key of the finding that reports an undeclared variable which one of the formulas reads.
func unknownVariable(p *rules.Pass, formulas ...*cases.Formula) rules.Key {
	for _, formula := range formulas {
		for _, name := range formula.Vars {
			if _, declared := planexpr.FieldsOf(p)[name]; declared {
				continue
			}
			for _, site := range planexpr.Of(p) {
				if slices.Contains(p.Compile(site.Expression).Vars, name) {
					return rules.Key{Rule: string(model.ProblemUnknownReference), Element: site.Owner.ID}
				}
			}
		}
	}
	return rules.Key{}
}

// brokenGuard returns the key of the finding that would say why the guard at a place cannot be evaluated.
func brokenGuard(p *rules.Pass, at model.Span) rules.Key {
	for _, site := range planexpr.Of(p) {
		if site.Role != planexpr.Guard || !site.Span.Contains(at.Start) {
			continue
		}
		if guard := p.Compile(site.Expression); guard.Err != nil {
			return rules.Key{Rule: "invalid-expression", Element: site.Owner.ID}
		} else if guard.Opaque != "" && !guard.JavaScript {
			return rules.Key{Rule: "expression-prefix", Element: site.Owner.ID}
		}
	}
	return rules.Key{}
}

// unknownReference returns the key of the finding that reports a missing name.
func unknownReference(p *rules.Pass, missing *model.Ref) rules.Key {
	for _, problem := range p.Problems {
		if problem.Span == missing.Span || slices.ContainsFunc(problem.Related, func(n model.Note) bool { return n.Span == missing.Span }) {
			return rules.Key{Rule: string(problem.Kind), Element: problem.Element}
		}
	}
	return rules.Key{}
}
