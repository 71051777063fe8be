package plan

// The examples of the rules are these frames around the few lines that matter. Each frame makes a sound plan.
const (
	yamlStages = `case: Refund
fields:
  amount: {type: number, input: true}
  decision: {values: [approve, deny]}
stages:
`
	// yamlReview ends inside the tasks of its one stage.
	yamlReview = yamlStages + `  - name: Review
    required: true
    entry: [{when: CaseStarted}]
    tasks:
      - {name: Decide, writes: [decision], emits: Decided}
`

	planHead = `{"name": "Refund", "version": "27.0.0",
 `
	caseRule = `"caseExitRules": [{"marksCaseComplete": true, "rules": [[{"rule": "required-stages-completed"}]]}]`
	planOpen = planHead + `"metadata": {` + caseRule + `},
 `
	amountVariable = `"variables": {"inputs": [{"id": "amount", "type": "integer"}]},
 `
	stageHead = `{"id": "review", "type": "case-management:Stage", "data": {"label": "Review", "isRequired": true,
  "entryConditions": [{"rules": [[{"rule": "case-entered"}]]}],
  `
	stageStart = `"nodes": [` + stageHead
	stageOpen  = planOpen + stageStart
	stageClose = "}}]}\n"
	completing = `{"marksStageComplete": true, "rules": [[{"rule": "required-tasks-completed"}]]}`
	completion = `"exitConditions": [` + completing + `],
  `
	onStageEntry = `"entryConditions": [{"rules": [[{"rule": "current-stage-entered"}]]}]`
	taskStart    = `"tasks": [[{"id": "decide", "displayName": "Decide", "isRequired": true,
   ` + onStageEntry + `,
   `
	decideTask = taskStart + `"type": "action"}]]`
	stageBody  = completion + decideTask

	// Between planOpen and planClose go keys of the top level.
	planClose = ",\n " + stageStart + stageBody + stageClose
	// Between one of these and stageClose go keys of the stage, or of a second, optional stage.
	wholeStageOpen  = stageOpen + stageBody + ",\n  "
	secondStageOpen = stageOpen + stageBody + secondStage
	secondStage     = `}},
 {"id": "audit", "type": "case-management:Stage", "data": {"label": "Audit",
  `
	// Between one of these and taskClose go keys of the task, or of a second, optional task.
	taskOpen       = stageOpen + completion + taskStart
	amountTaskOpen = planOpen + amountVariable + stageStart + completion + taskStart + `"type": "action", `
	secondTask     = `"type": "action"}],
   [{"type": "rpa", `
	secondTaskOpen  = taskOpen + secondTask
	guardedTaskOpen = planOpen + amountVariable + stageStart + completion + taskStart + secondTask + `"id": "notify", "entryConditions": [{"rules": [[
    `
	taskClose = "}]]" + stageClose

	// withoutSearch is the config of an example whose defect the verifier would report in its own words.
	withoutSearch = `rules:
  case-can-get-stuck: off
  required-stage-exit-uncaught: off
  unreachable-stage: off
  task-never-starts: off
`
)
