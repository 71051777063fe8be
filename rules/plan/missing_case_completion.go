package plan

import (
	"slices"

	"caselint/model"
	"caselint/rules"
)

var missingCaseCompletion = &rules.Rule{
	Name:     "missing-case-completion",
	Severity: rules.Error,
	Formats:  rules.Plans,
	Summary:  "No rule completes the case.",
	Why:      "The end of a stage never closes the case by itself (C13), so every case stays open. Maestro's validator rejects the plan.",
	Covers:   []string{"V4"},
	Bad:      rules.Example{Config: withoutSearch, Form: rules.MaestroPlan, Text: planHead + `"metadata": {"caseExitRules": []}` + planClose},
	Good:     rules.Example{Form: rules.MaestroPlan, Text: planHead + `"metadata": {` + caseRule + `}` + planClose},
	Check:    checkMissingCaseCompletion,
}

func closesByAction(p *rules.Pass) bool {
	return slices.ContainsFunc(conditions(p), func(c model.Placed) bool {
		return c.Slot == model.SlotStageEnd && c.Action == model.ActionCompleteCase
	})
}

func checkMissingCaseCompletion(p *rules.Pass) {
	if slices.ContainsFunc(p.Plan.CaseRules, completes) || closesByAction(p) {
		return
	}
	d := p.Reportf(&p.Plan.Element, "no rule completes the case").Helpf("%s", spelling(p,
		`add a case rule with "marksCaseComplete": true, such as required-stages-completed`,
		"add a complete rule to the case, or remove the empty list to get the default"))
	if rejectedByMaestro(p, d); len(p.Plan.CaseRules) > 0 {
		warning(d) // it can still close, as exited
	}
}
