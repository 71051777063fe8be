package caseflow

import (
	"caselint/model"
	"caselint/rules"
)

var unreachableStage = &rules.Rule{
	Name:     "unreachable-stage",
	Severity: rules.Warning,
	Formats:  rules.Plans,
	Verifies: true,
	Covers:   []string{"U5", "U8", "U25"},
	Summary:  "No run of the case enters this stage.",
	Why:      "Its tasks never start, so work that the plan promises is skipped. Stages that only follow it are listed with it.",
	Bad: rules.Example{Text: `
case: Claim
fields:
  suspicious: bool
stages:
  - name: Intake
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: Screen, writes: [suspicious]}, {name: File}]
  - name: Inquiry
    entry: [{when: CaseStarted, if: suspicious == true}]
    tasks: [{name: Inquire}]
`},
	Good: rules.Example{Text: `
case: Claim
fields:
  suspicious: bool
stages:
  - name: Intake
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: Screen, writes: [suspicious]}, {name: File}]
  - name: Inquiry
    entry: [{when: {taskCompleted: Screen}, if: suspicious == true}]
    tasks: [{name: Inquire}]
`},
	Check: checkUnreachableStage,
}

func checkUnreachableStage(p *rules.Pass) {
	f := deadFacts(p)
	if f == nil {
		return
	}
	var dead []int
	for stage := range f.Stages {
		if !f.entered(stage) {
			dead = append(dead, stage)
		}
	}
	describe := func(stage int) (*model.Element, []int) { return &f.Stages[stage].Element, f.Stages[stage].Entries }
	for _, w := range f.findDead(dead, describe, f.StageOf) {
		f.reportDead(p, w, "stage %q is never entered: %s")
	}
}
