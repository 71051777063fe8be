package suppress

import (
	"fmt"

	"caselint/rules"
)

// Stale is the rule that reports a needless suppression, in a model or in a config file.
var Stale = &rules.Rule{
	Name:     "stale-suppression",
	Severity: rules.Warning,
	Formats:  rules.AnyFormat,
	Summary:  "A suppression silences no finding.",
	Why: "The defect was mended, or the element renamed. Remove the suppression: " +
		"left in place, it would hide the defect if that came back.",
	Bad: rules.Example{Text: `case: Claim
stages:
  # caselint-ignore unreachable-stage: not wired up yet
  - name: Intake
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: Register}]
`},
	Good: rules.Example{Text: `case: Claim
stages:
  - name: Intake
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: Register}]
`},
}

func reportStale(d *directive) *rules.Diagnostic {
	return &rules.Diagnostic{
		Rule: Stale, Span: d.place, Element: d.owner.ID,
		Message: fmt.Sprintf("%s finds nothing in %q, so this suppression is not needed", d.rule, d.owner.Label()),
		Help:    "remove the suppression, or move it to the element that it is meant for",
	}
}
