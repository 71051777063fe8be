package caseflow

import (
	"caselint/model"
	"caselint/rules"
	"caselint/runtime/cases"
)

var taskNeverStarts = &rules.Rule{
	Name:     "task-never-starts",
	Severity: rules.Warning,
	Formats:  rules.Plans,
	Verifies: true,
	Covers:   []string{"U8", "U21"},
	Summary:  "No run starts this task, though its stage is entered.",
	Why:      "Most often it is an optional task that follows the last required one: the event that would start it completes the stage first.",
	Bad: rules.Example{Text: `
case: Claim
stages:
  - name: Settlement
    required: true
    entry: [{when: CaseStarted}]
    tasks:
      - {name: Pay}
      - {name: Notify claimant, required: false}
`},
	Good: rules.Example{Text: `
case: Claim
stages:
  - name: Settlement
    required: true
    entry: [{when: CaseStarted}]
    tasks:
      - {name: Pay}
      - {name: Notify claimant}
`},
	Check: checkTaskNeverStarts,
}

func checkTaskNeverStarts(p *rules.Pass) {
	f := deadFacts(p)
	if f == nil {
		return
	}
	var dead []int
	for task := range f.Tasks {
		if !f.started[task] && f.entered(f.Tasks[task].Stage) {
			dead = append(dead, task)
		}
	}
	describe := func(task int) (*model.Element, []int) { return &f.Tasks[task].Element, f.Tasks[task].Entries }
	taskOf := func(signal cases.Signal) int {
		if kind, task := f.Split(signal); kind == cases.TaskCompleted {
			return task
		}
		return model.None
	}
	for _, w := range f.findDead(dead, describe, taskOf) {
		f.reportDead(p, w, "task %q never starts: %s")
	}
}
