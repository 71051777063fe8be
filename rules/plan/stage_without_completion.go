package plan

import (
	"slices"

	"caselint/rules"
)

var stageWithoutCompletion = &rules.Rule{
	Name:     "stage-without-completion",
	Severity: rules.Warning,
	Formats:  rules.Plans,
	Summary:  "A stage has no rule that ends it, or is required and has none that completes it.",
	Why: "A stage does not end when its tasks do: it needs a rule. An exit rule leaves it exited, which does not count " +
		"for the required stages (C28). A plan whose agent can end stages is exempt.",
	Covers: []string{"V8"},
	Bad: rules.Example{Config: withoutSearch, Form: rules.MaestroPlan, Text: stageOpen + decideTask + `,
  "exitConditions": [{"rules": [[{"rule": "required-tasks-completed"}]]}]` + stageClose},
	Good: rules.Example{Form: rules.MaestroPlan, Text: stageOpen + decideTask + `,
  "exitConditions": [{"marksStageComplete": true, "rules": [[{"rule": "required-tasks-completed"}]]}]` + stageClose},
	Check: checkStageWithoutCompletion,
}

func checkStageWithoutCompletion(p *rules.Pass) {
	if isManaged(p) {
		return
	}
	help := spelling(p, `give it an exit condition with "marksStageComplete": true`, "add a complete rule, or remove the empty list to get the default")
	for i := range p.Plan.Stages {
		switch stage := &p.Plan.Stages[i]; {
		case len(stage.Entries) == 0: // that it never starts comes first
		case len(stage.Ends) == 0:
			p.Reportf(&stage.Element, "stage %q has no rule that ends it", stage.Label()).Helpf("%s", help)
		case stage.Required && !stage.Secondary && !slices.ContainsFunc(stage.Ends, completes):
			p.Reportf(&stage.Element, "stage %q is required, but can only exit and never complete", stage.Label()).Helpf("%s", help).
				FollowsFrom = rules.Key{Rule: "required-stage-exit-uncaught", Element: stage.ID}
		}
	}
}
