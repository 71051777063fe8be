package caseflow

import (
	"slices"

	analysis "caselint/analyze/cases"
	"caselint/model"
	"caselint/rules"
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
	if o.Missing != nil {
		d.FollowsFrom = unknownReference(p, o.Missing)
	}
	return d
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
