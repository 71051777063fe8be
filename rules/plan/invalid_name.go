package plan

import (
	"strings"

	"caselint/model"
	"caselint/rules"
)

var invalidName = &rules.Rule{
	Name:     "invalid-name",
	Severity: rules.Warning,
	Formats:  rules.MaestroPlans,
	Summary:  "A name is empty, or holds a character that Maestro reserves.",
	Why:      `The engine builds its keys from names. The designer refuses ":" in any name, "." in the name of a case or a stage, and a stage with no label.`,
	Covers:   []string{"D1"},
	Bad:      rules.Example{Form: rules.MaestroPlan, Text: secondTaskOpen + `"id": "notify", "displayName": "Step 2: Notify", ` + onStageEntry + taskClose},
	Good:     rules.Example{Form: rules.MaestroPlan, Text: secondTaskOpen + `"id": "notify", "displayName": "Step 2 - Notify", ` + onStageEntry + taskClose},
	Check:    checkInvalidName,
}

func checkInvalidName(p *rules.Pass) {
	check := func(e *model.Element, noun, reserved string) {
		if at := strings.IndexAny(e.Name, reserved); at >= 0 {
			p.Reportf(e, "the name of %s %q holds %q, which Maestro reserves", noun, e.Name, e.Name[at:at+1]).Helpf("replace it with a dash or a space")
		}
	}
	check(&p.Plan.Element, "case", ":.")
	for i := range p.Plan.Stages {
		stage := &p.Plan.Stages[i].Element
		if check(stage, "stage", ":."); strings.TrimSpace(stage.Name) == "" {
			p.Reportf(stage, "stage %q has no name, and the engine tells stages apart by name", stage.ID).Helpf(`give it a "label" in its data`)
		}
	}
	for i := range p.Plan.Tasks {
		check(&p.Plan.Tasks[i].Element, "task", ":")
	}
	for i := range p.Plan.SLAs {
		sla := &p.Plan.SLAs[i]
		check(&sla.Element, "SLA", ":")
		for j := range sla.Escalations {
			check(&sla.Escalations[j].Element, "escalation", ":")
		}
	}
}
