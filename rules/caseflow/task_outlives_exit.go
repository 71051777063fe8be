package caseflow

import (
	"caselint/rules"
	"caselint/runtime/cases"
)

const outlivesExample = `
case: Claim
fields:
  fraud: bool
stages:
  - name: Investigation
    required: true
    entry: [{when: CaseStarted}]
    tasks:
      - {name: Score fraud, writes: [fraud], emits: Scored}
      - {name: Inspect site, entry: [{when: StageEntered}]}
    exit:
      - {name: Fraud is likely, when: Scored, if: fraud}
  - name: Fraud hold
    tasks: [{name: Refer}]
    complete: [{when: AllRequiredTasksDone, action: exit-case}]
    entry:
      - when: {stageExited: Investigation}
`

var taskOutlivesExit = &rules.Rule{
	Name:     "task-outlives-exit",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.Plans,
	Verifies: true,
	Summary:  "A task can go on running after its stage has exited.",
	Why:      "An exit ends the stage, not its work. People and robots go on with what is no longer needed, and its outputs are still written.",
	Covers:   []string{"manual:running-tasks"},
	Bad:      rules.Example{Text: outlivesExample},
	Good:     rules.Example{Text: outlivesExample + "        interrupt: true\n"},
	Check:    checkTaskOutlivesExit,
}

func checkTaskOutlivesExit(p *rules.Pass) {
	f := factsOf(p)
	if f == nil {
		return
	}
	f.eachLeftover(f.space.LeftRunning, func(e cases.Effect) bool { return e.Kind == cases.ExitedStage },
		func(stage *cases.Stage, exit *cases.Condition, tasks []int) *rules.Diagnostic {
			return f.reportRule(p, exit, "%s can go on running after stage %q exits", f.nameTasks(tasks), stage.Label()).
				Helpf("if that work should stop, let the stage that takes over interrupt active work")
		})
}
