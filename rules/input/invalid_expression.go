package input

import (
	"strings"

	"caselint/expr"
	"caselint/model"
	"caselint/rules"
	"caselint/rules/internal/planexpr"
)

var invalidExpression = &rules.Rule{
	Name:     "invalid-expression",
	Severity: rules.Error,
	Formats:  rules.AnyFormat,
	Summary:  "A guard, a condition or a computed value is malformed.",
	Why: "The engine refuses the model, or fails when it comes to evaluate the expression. " +
		"In BPMN, text with no prefix such as ${…} or = may be a note for people, so it is never reported; in a process that is not executable the rest is a warning.",
	Covers:   []string{"D2"},
	Bad:      rules.Example{Text: exampleStart + "      - when: CaseStarted\n        if: amount => 0\n"},
	Good:     rules.Example{Text: goodExample},
	OnBroken: true,
	Check:    checkInvalidExpression,
}

func checkInvalidExpression(p *rules.Pass) {
	switch {
	case p.Plan != nil:
		checkPlanExpressions(p)
	case p.BPMN != nil && !p.BPMN.Compiled:
		checkProcessExpressions(p)
	}
}

func checkPlanExpressions(p *rules.Pass) {
	for _, site := range planexpr.Of(p) {
		if site.IsUnresolved() {
			continue
		}
		switch compiled := p.Compile(site.Expression); {
		case compiled.Err != nil:
			d := reportMalformed(p, site.Part(p.Source, compiled.Err.Offset, compiled.Err.Offset+1), site.Owner, site.Expression, compiled.Err)
			if !compiled.JavaScript && site.Language == model.LanguageMaestro {
				d.AtMost = rules.Warning // the older forms are not documented
			}
		case compiled.Assigns && site.Role.IsCondition():
			p.ReportAtf(site.Span, site.Owner.ID, "this condition of %q assigns to a variable", site.Owner.Label()).
				Helpf("compare with ===; only outputs can change a variable")
		}
	}
}

func reportMalformed(p *rules.Pass, at model.Span, owner *model.Element, e *model.Expression, err *expr.SyntaxError) *rules.Diagnostic {
	language := strings.ToUpper(string(e.Language))
	if e.Language == model.LanguageMaestro {
		language = `JavaScript after "=js:"`
	}
	return p.ReportAtf(at, owner.ID, "an expression of %q is malformed: %s", owner.Label(), err.Message).Helpf("write it in %s", language)
}

func checkProcessExpressions(p *rules.Pass) {
	for _, flow := range p.BPMN.Flows {
		if !flow.IsDefault() { // engines ignore the condition of a default flow
			checkProcessExpression(p, &flow.Element, flow.Scope, flow.Condition)
		}
	}
	for _, node := range p.BPMN.Nodes {
		for _, e := range expressionsOf(node) {
			checkProcessExpression(p, &node.Element, node.Scope, e)
		}
	}
}

func expressionsOf(node *model.FlowNode) []*model.Expression {
	var all []*model.Expression
	add := func(expressions ...*model.Expression) {
		for _, e := range expressions {
			if e != nil {
				all = append(all, e)
			}
		}
	}
	add(node.Activation)
	for i := range node.Events {
		add(node.Events[i].Condition, node.Events[i].TimerExpr)
	}
	if loop := node.Loop; loop != nil {
		add(loop.Condition, loop.Cardinality, loop.Collection, loop.OutputItem, loop.Completion)
	}
	if node.Body != nil {
		add(node.Body.Completion)
	}
	if maestro := node.Maestro; maestro != nil {
		add(maestro.Skip)
		for _, mappings := range [...][]model.Mapping{maestro.Context, maestro.Inputs, maestro.Outputs} {
			for i := range mappings {
				if strings.HasPrefix(mappings[i].Value.Text, "=js:") {
					add(&mappings[i].Value)
				}
			}
		}
		for i := range maestro.ErrorMapping {
			add(maestro.ErrorMapping[i].Condition)
		}
	}
	return all
}

func checkProcessExpression(p *rules.Pass, owner *model.Element, scope *model.Scope, e *model.Expression) {
	if e == nil || e.Language == model.LanguageOpaque {
		return
	}
	compiled := p.Compile(e)
	if compiled.Err == nil {
		return
	}
	at := e.Span
	if p.Source.Slice(at) == e.Text { // with no character references, offsets carry over
		at.Start += int32(min(compiled.Err.Offset, len(e.Text)))
		at.End = min(at.Start+1, at.End)
	}
	d := reportMalformed(p, at, owner, e, compiled.Err)
	runs := scope.Process().Executable || p.BPMN.Profile == model.ProfileMaestro
	if !runs || e.Language == model.LanguageMaestro && !compiled.JavaScript {
		d.AtMost = rules.Warning
	}
}
