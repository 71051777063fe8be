package suppress

import (
	"fmt"

	"caselint/model"
	"caselint/rules"
)

var invalidSuppression = &rules.Rule{
	Name:     "invalid-suppression",
	Severity: rules.Warning,
	Formats:  rules.AnyFormat,
	Summary:  "A caselint-ignore directive gives no reason, or names no known rule.",
	Why: "Such a directive silences nothing. Write `caselint-ignore RULE: REASON`, " +
		"so that the next reader can tell whether the exception still holds.",
	Bad: rules.Example{Text: `case: Claim
stages:
  - name: Intake
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: Register}]
  # caselint-ignore unreachable-stage
  - name: Appeal
    entry: [{when: {stageExited: Intake}}]
    tasks: [{name: Hear appeal}]
`},
	Good: rules.Example{Text: `case: Claim
stages:
  - name: Intake
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: Register}]
  # caselint-ignore unreachable-stage: Intake gets its exit rule in the next release
  - name: Appeal
    entry: [{when: {stageExited: Intake}}]
    tasks: [{name: Hear appeal}]
`},
}

func reportInvalid(d *directive, isKnown bool, ruleNames []string) *rules.Diagnostic {
	finding := &rules.Diagnostic{Rule: invalidSuppression, Span: d.place, Element: d.owner.ID}
	switch {
	case d.rule == "":
		finding.Message = "this suppression names no rule, so it has no effect"
		return finding.Helpf("write `%s RULE: REASON`", Keyword)
	case isKnown:
		finding.Message = fmt.Sprintf("the suppression of %s gives no reason, so it has no effect", d.rule)
		return finding.Helpf("write `%s %s: REASON`", Keyword, d.rule)
	}
	finding.Message = fmt.Sprintf("this suppression names %q, which is no rule", d.rule)
	finding.Help = model.Suggestion(d.rule, ruleNames, "use a name that `caselint rules` lists")
	return finding
}
