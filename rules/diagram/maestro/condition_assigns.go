package maestro

import (
	"caselint/expr"
	"caselint/rules"
)

var conditionAssigns = &rules.Rule{
	Name:     "condition-assigns",
	Severity: rules.Warning,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "A condition of a Maestro process assigns a value.",
	Why:      "Conditions may not change variables. Nearly always = was written for a comparison.",
	Covers:   []string{"B39:ASSIGNMENT_NOT_ALLOWED"},
	Bad:      rules.Example{Form: rules.MaestroBPMNBody, Text: beforeCondition + `=js:vars.amount = 0` + afterCondition},
	Good:     rules.Example{Form: rules.MaestroBPMNBody, Text: beforeCondition + `=js:vars.amount === 0` + afterCondition},
	Check:    checkConditionAssigns,
}

func checkConditionAssigns(p *rules.Pass) {
	for _, s := range sites(p) {
		if s.role == roleCondition && assigns(p.Compile(s.Expression)) {
			p.ReportAtf(s.Span, s.element().ID, "the condition of %s assigns a value", s.mention()).Helpf("to compare, write ===")
		}
	}
}

func assigns(e *expr.Expr) bool {
	if e.Opaque != "" && !e.JavaScript && e.Text[0] == '=' { // the C# form, which assigns as JavaScript does
		e = expr.Compile(expr.Maestro, "=js:"+e.Text[1:])
	}
	return e.Assigns
}
