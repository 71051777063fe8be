package plan

import (
	"slices"

	"caselint/model"
	"caselint/rules"
)

var stageWithoutEntry = &rules.Rule{
	Name:     "stage-without-entry",
	Severity: rules.Warning,
	Formats:  rules.Plans,
	Summary:  "A stage has no entry rule.",
	Why:      "Only entry rules start a stage: its place in the file and the edges of the drawing do not. A plan whose agent can enter stages is exempt.",
	Covers:   []string{"V7"},
	Bad:      rules.Example{Config: withoutSearch, Text: yamlReview + "  - name: Payment\n    required: true\n"},
	Good:     rules.Example{Text: yamlReview + "  - name: Payment\n    required: true\n    entry: [{when: {stageCompleted: Review}}]\n"},
	Check:    checkStageWithoutEntry,
}

// isManaged reports whether something besides the rules may enter and end stages.
func isManaged(p *rules.Pass) bool {
	return p.Plan.Agent && (!isMaestro(p) || len(sections(p).ManagerTasks()) > 0)
}

func checkStageWithoutEntry(p *rules.Pass) {
	if isManaged(p) {
		return
	}
	for i := range p.Plan.Stages {
		stage := &p.Plan.Stages[i]
		if !slices.ContainsFunc(stage.Entries, func(c model.Condition) bool { return !c.Reentry }) {
			p.Reportf(&stage.Element, "stage %q has no entry rule, so it never starts", stage.Label()).Helpf("%s", spelling(p,
				"add an entry condition: case-entered for the first stage, selected-stage-completed for a later one",
				"add an entry rule: CaseStarted for the first stage, stageCompleted for a later one")).FollowsFrom = deadWork(model.SlotStageEntry, stage.ID)
		}
	}
}
