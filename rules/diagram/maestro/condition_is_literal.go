package maestro

import (
	"strings"

	"caselint/model"
	"caselint/rules"
)

var conditionIsLiteral = &rules.Rule{
	Name:     "condition-is-literal",
	Severity: rules.Warning,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "A condition of a Maestro process does not start with \"=\".",
	Why: "Maestro takes such text as a literal and does not evaluate it (B37), so the condition does not depend on any " +
		"variable.",
	Covers: []string{"B37"},
	Bad:    rules.Example{Form: rules.MaestroBPMNBody, Text: beforeCondition + `vars.amount == 0` + afterCondition},
	Good:   rules.Example{Form: rules.MaestroBPMNBody, Text: beforeCondition + `=js:vars.amount === 0` + afterCondition},
	Check:  checkConditionIsLiteral,
}

func checkConditionIsLiteral(p *rules.Pass) {
	for _, s := range sites(p) {
		if s.role == roleCondition && s.Language == model.LanguageJUEL && !strings.EqualFold(s.Text, "true") && !strings.EqualFold(s.Text, "false") {
			p.ReportAtf(s.Span, s.element().ID, `the condition of %s does not start with "=", so Maestro takes it for plain text`, s.mention()).
				Helpf("write it as JavaScript after =js:, with each variable as vars.ID")
		}
	}
}
