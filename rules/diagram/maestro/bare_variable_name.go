package maestro

import (
	"strings"

	"caselint/model"
	"caselint/rules"
)

var bareVariableName = &rules.Rule{
	Name:     "bare-variable-name",
	Severity: rules.Warning,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "A condition of a Maestro process names a variable without `vars.`.",
	Why: "Maestro finds variables only as vars.ID. A bare name, or one in `${…}` as other engines write it, makes the " +
		"condition fail when the token gets there.",
	Covers: []string{"B37"},
	Bad:    rules.Example{Form: rules.MaestroBPMNBody, Text: beforeCondition + `=${amount == 0}` + afterCondition},
	Good:   rules.Example{Form: rules.MaestroBPMNBody, Text: beforeCondition + `=js:vars.amount === 0` + afterCondition},
	Check:  checkBareVariableName,
}

func checkBareVariableName(p *rules.Pass) {
	for _, s := range sites(p) {
		if name := leadingBareName(s.Text); s.role == roleCondition && s.Language == model.LanguageMaestro && name != "" {
			p.ReportAtf(s.Span, s.element().ID, "the condition of %s reads %s, which is no variable to Maestro", s.mention(), name).
				Helpf("write the condition as JavaScript after =js:, with each variable as vars.ID")
		}
	}
}

// leadingBareName returns the name that an expression starts with, unless it is a keyword, a root or a function.
// It looks at the text, as such an expression is in no language that can be compiled.
func leadingBareName(text string) string {
	text = strings.TrimLeft(strings.TrimPrefix(text, "=js:"), "=${!( ")
	name := propertyAt("." + text)
	rest := strings.TrimSpace(text[len(name):])
	if name == "" || '0' <= name[0] && name[0] <= '9' || strings.Contains(rest, "=>") {
		return ""
	}
	switch strings.ToLower(name) {
	case "true", "false", "null", "undefined", "nan", "infinity", "vars", "result", "error", "metadata", "iterator", "bindings":
		return ""
	}
	if rest != "" && !strings.ContainsAny(rest[:1], "=!<>&|})") {
		return ""
	}
	return name
}
