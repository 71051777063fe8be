package plan

import "caselint/rules"

var duplicateName = &rules.Rule{
	Name:     "duplicate-name",
	Severity: rules.Error,
	Formats:  rules.MaestroPlans,
	Summary:  "Two stages, or two tasks anywhere in the plan, have the same name.",
	Why: "The file refers to stages and tasks by id, but the engine goes by their names, so it takes one for the other. " +
		"A task with no displayName has the name of its resource.",
	Covers: []string{"V11", "D1"},
	Bad:    rules.Example{Form: rules.MaestroPlan, Text: secondTaskOpen + `"id": "notify", "displayName": "Decide", ` + onStageEntry + taskClose},
	Good:   rules.Example{Form: rules.MaestroPlan, Text: secondTaskOpen + `"id": "notify", "displayName": "Notify", ` + onStageEntry + taskClose},
	Check:  checkDuplicateName,
}

func checkDuplicateName(p *rules.Pass) {
	stages, tasks := firstSeen[string]{}, firstSeen[string]{}
	for i := range p.Plan.Stages {
		stage := &p.Plan.Stages[i]
		if first, repeated := stages.repeats(stage.Name, stage.NameSpan); repeated && stage.Name != "" {
			p.Reportf(&stage.Element, "a second stage is named %q, and the engine tells stages apart by name", stage.Name).
				Notef(first, "the first is here").Helpf("give it a label of its own")
		}
	}
	for i := range p.Plan.Tasks {
		task := &p.Plan.Tasks[i]
		if first, repeated := tasks.repeats(task.Name, task.NameSpan); repeated && task.Name != "" {
			// Earlier releases deploy such a plan, and it runs as long as no rule confuses the two.
			warning(p.Reportf(&task.Element, "a second task is named %q, and the engine tells tasks apart by name", task.Name)).
				Notef(first, "the first is here").Helpf("give it a displayName of its own")
		}
	}
}
