package plan

import (
	"strings"

	"caselint/rules"
	"caselint/rules/internal/planexpr"
)

var unresolvedMarker = &rules.Rule{
	Name:     "unresolved-marker",
	Severity: rules.Error,
	Formats:  rules.MaestroPlans,
	Summary:  "A value still holds notation from planning the case.",
	Why:      `Authoring tools write $xref(…) and "<- Stage.Task.output" until the ids are known. Maestro evaluates neither, and its validator rejects both.`,
	Covers:   []string{"V26"},
	Bad:      rules.Example{Form: rules.MaestroPlan, Text: amountTaskOpen + `"skipCondition": "=js:vars.$xref('Intake','Check','amount') < 10"` + taskClose},
	Good:     rules.Example{Form: rules.MaestroPlan, Text: amountTaskOpen + `"skipCondition": "=js:vars.amount < 10"` + taskClose},
	Check: func(p *rules.Pass) {
		for _, site := range planexpr.Of(p) {
			isArrow := site.Role == planexpr.Argument && (strings.HasPrefix(site.Text, "<- ") || strings.HasPrefix(site.Text, "-> "))
			if isArrow || site.IsUnresolved() {
				p.ReportAtf(site.Span, site.Owner.ID, "%s of %q still holds planning notation", roleNoun(site.Role), site.Owner.Label()).
					Helpf("replace it with vars.<id>, where <id> is the id of the output that it stands for")
			}
		}
	},
}
