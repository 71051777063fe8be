package plan

import (
	"slices"

	"caselint/model"
	"caselint/rules"
)

var noRequiredStage = &rules.Rule{
	Name:     "no-required-stage",
	Severity: rules.Error,
	Formats:  rules.Plans,
	Summary:  "A rule waits for the required stages, but no primary stage is required.",
	Why:      "A rule over an empty list never fires (C6). Stages are optional unless they say otherwise, and secondary stages never count.",
	Covers:   []string{"V5"},
	Bad:      rules.Example{Config: withoutSearch, Text: yamlStages + "  - name: Review\n    entry: [{when: CaseStarted}]\n"},
	Good:     rules.Example{Text: yamlStages + "  - name: Review\n    required: true\n    entry: [{when: CaseStarted}]\n"},
	Check:    checkNoRequiredStage,
}

func checkNoRequiredStage(p *rules.Pass) {
	for _, c := range conditions(p) {
		for rule := range c.Rules {
			if rule.Trigger != model.RequiredStagesCompleted || rule.Misplaced || len(rule.Targets) > 0 || c.Implicit && closesOtherwise(p) {
				continue
			}
			d := reportInf(p, c, rule.Span, "%s waits for all required stages, but no primary stage is required", ownerOf(p, c)).
				Helpf("set %s on the stages that every case must complete", spelling(p, `"isRequired": true`, "required: true"))
			rejectedByMaestro(p, d)
		}
	}
}

// closesOtherwise reports whether a YAML plan does without its default complete rule.
func closesOtherwise(p *rules.Pass) bool {
	return slices.ContainsFunc(conditions(p), func(c model.Placed) bool {
		return !c.Implicit && (c.Action == model.ActionCompleteCase || c.Action == model.ActionExitCase)
	})
}
