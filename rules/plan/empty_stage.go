package plan

import "caselint/rules"

var emptyStage = &rules.Rule{
	Name:     "empty-stage",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.Plans,
	Summary:  "A stage has no tasks.",
	Why:      "It does no work, and is most often unfinished. A stage that only marks a milestone or waits for an event is fine; suppress the finding there.",
	Covers:   []string{"V10"},
	Bad:      rules.Example{Text: yamlStages + "  - name: Review\n    required: true\n    entry: [{when: CaseStarted}]\n"},
	Good:     rules.Example{Text: yamlReview},
	Check: func(p *rules.Pass) {
		for i := range p.Plan.Stages {
			if stage := &p.Plan.Stages[i]; len(stage.Tasks) == 0 {
				p.Reportf(&stage.Element, "stage %q has no tasks", stage.Label()).Helpf("add its tasks, or remove it")
			}
		}
	},
}
