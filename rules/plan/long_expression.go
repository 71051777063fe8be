package plan

import (
	"caselint/rules"
	"caselint/rules/internal/planexpr"
)

var longExpression = &rules.Rule{
	Name:     "long-expression",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.MaestroPlans,
	Summary:  "A condition is longer than 500 characters.",
	Why:      "Maestro is reported to drop an over-long condition without a word. Its limit is not published, so this one is a cautious guess.",
	Covers:   []string{"U37"},
	Bad: rules.Example{Form: rules.MaestroPlan, Text: amountTaskOpen + `"skipCondition": "=js:` +
		longTest + longTest + longTest + longTest + longTest + longTest + `false"` + taskClose},
	Good: rules.Example{Form: rules.MaestroPlan, Text: amountTaskOpen + `"skipCondition": "=js:vars.amount < 100"` + taskClose},
	Check: func(p *rules.Pass) {
		const longest = 500
		for _, site := range planexpr.Of(p) {
			if site.Role.IsCondition() && len(site.Text) > longest {
				p.ReportAtf(site.Span, site.Owner.ID, "%s of %q is over %d characters long", roleNoun(site.Role), site.Owner.Label(), longest).
					Helpf("compute the answer in a task's output, and test that variable")
			}
		}
	},
}

const longTest = `vars.amount > 100 && vars.amount < 200 || vars.amount > 300 && vars.amount < 400 || vars.amount === 0 || `
