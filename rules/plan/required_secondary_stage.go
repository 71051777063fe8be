package plan

import "caselint/rules"

var requiredSecondaryStage = &rules.Rule{
	Name:     "required-secondary-stage",
	Severity: rules.Warning,
	Formats:  rules.Plans,
	Summary:  "A secondary stage is marked as required.",
	Why:      "Only primary stages count as required (C28), so the case completes without it.",
	Covers:   []string{"D5"},
	Bad:      rules.Example{Text: yamlReview + "  - {name: Audit, secondary: true, required: true, entry: [{when: Requested}],\n     complete: [{when: StageEntered, action: exit-case}]}\n"},
	Good:     rules.Example{Text: yamlReview + "  - {name: Audit, secondary: true, entry: [{when: Requested}],\n     complete: [{when: StageEntered, action: exit-case}]}\n"},
	Check: func(p *rules.Pass) {
		for i := range p.Plan.Stages {
			if stage := &p.Plan.Stages[i]; stage.Required && stage.Secondary {
				p.Reportf(&stage.Element, "stage %q is secondary, so being required has no effect", stage.Label()).
					Helpf("make it primary if every case must complete it, and otherwise optional")
			}
		}
	},
}
