package plan

import (
	"strconv"
	"strings"

	"caselint/model"
	"caselint/rules"
	"caselint/rules/internal/planexpr"
)

var looseEquality = &rules.Rule{
	Name:     "loose-equality",
	Severity: rules.Info,
	Preset:   rules.Strict,
	Formats:  rules.MaestroPlans,
	Summary:  "A condition compares with == or != where JavaScript converts types.",
	Why:      `With ==, an unset "" equals both false and 0, while "true" does not equal true. Comparing with null, or with text that is no number, is safe.`,
	Covers:   []string{"U26"},
	Bad:      rules.Example{Form: rules.MaestroPlan, Text: amountTaskOpen + `"skipCondition": "=js:vars.amount == 0"` + taskClose},
	Good:     rules.Example{Form: rules.MaestroPlan, Text: amountTaskOpen + `"skipCondition": "=js:vars.amount === 0"` + taskClose},
	Check:    checkLooseEquality,
}

func checkLooseEquality(p *rules.Pass) {
	for _, site := range planexpr.Of(p) {
		if !site.Role.IsCondition() || !strings.HasPrefix(site.Text, jsPrefix) {
			continue
		}
		for _, use := range p.Compile(site.Expression).Uses {
			if isEquality(use) && len(use.Op) == len("==") && isConvertible(use.Constant) {
				p.ReportAtf(site.Variable(p.Source, use.Var), site.Owner.ID, "%s converts vars.%s before it compares it with %s", use.Op, use.Var, model.FormatValue(use.Constant)).
					Helpf("write %s=", use.Op)
				break
			}
		}
	}
}

func isConvertible(constant any) bool {
	if text, ok := constant.(string); ok {
		_, err := strconv.ParseFloat(text, 64)
		return text == "" || err == nil
	}
	return constant != nil
}
