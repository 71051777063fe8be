package caseflow

import (
	"caselint/analyze"
	"caselint/model"
	"caselint/rules"
)

const incompleteExample = `
case: Audit
stages:
  - name: Collect
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: Ask}, {name: Receive}, {name: File}]
`

var verificationIncomplete = &rules.Rule{
	Name:     "verification-incomplete",
	Severity: rules.Warning,
	Formats:  rules.AnyFormat,
	Verifies: true,
	Summary:  "The search hit a limit, so the model is not proved sound.",
	Why:      "No way to get stuck was found, but not every run was seen. Dead work is not reported either.",
	Bad:      rules.Example{Text: incompleteExample, Config: "limits: {max-states: 2}\n"},
	Good:     rules.Example{Text: incompleteExample},
	Check:    checkVerificationIncomplete,
}

func checkVerificationIncomplete(p *rules.Pass) {
	space := p.Space()
	if space == nil || space.Verdict() != analyze.Inconclusive {
		return
	}
	var subject *model.Element
	if p.Plan != nil {
		subject = &p.Plan.Element
	} else {
		subject = &p.BPMN.Element
	}
	p.Reportf(subject, "verification stopped after %d states without proving that every run can finish", space.States()).
		Helpf("declare the values of the fields that conditions read, have fewer paths open at once, or split the model; a larger --max-states may also help")
}
