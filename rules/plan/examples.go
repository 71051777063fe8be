package plan

// The examples of the rules are these frames around the few lines that matter.
const (
	yamlStages = `case: Refund
fields:
  amount: {type: number, input: true}
  decision: {values: [approve, deny]}
stages:
`
	// yamlReview is a sound plan that ends inside its one stage.
	yamlReview = yamlStages + `  - name: Review
    required: true
    entry: [{when: CaseStarted}]
    tasks:
      - {name: Decide, writes: [decision], emits: Decided}
`

	planOpen = `{"name": "Refund", "version": "27.0.0",
 `
	stageStart = `"nodes": [{"id": "review", "type": "case-management:Stage", "data": {"label": "Review",
  `
	stageClose = "}}]}\n"
	// planClose follows a key of the top level.
	planClose = `,
 "nodes": [{"id": "review", "type": "case-management:Stage", "data": {"label": "Review"}}]}
`
	stageOpen = planOpen + stageStart
	taskStart = `"tasks": [[{"id": "decide", "displayName": "Decide",
   `
	taskOpen  = stageOpen + taskStart
	taskClose = "}]]" + stageClose
)
