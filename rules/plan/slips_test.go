package plan_test

import "testing"

// Places in the Maestro example.
const (
	payTask    = `"type": "rpa", "displayName": "Pay", "isRequired": true,`
	payData    = `"data": {"name": "=bindings.bPay", "folderPath": "=bindings.bPayFolder"}`
	payEntry   = `{"rule": "selected-tasks-completed", "selectedTasksIds": ["wait"]}`
	afterFirst = `{"rule": "selected-stage-completed", "selectedStageId": "review"}`
	guard      = `=js:vars.decision === 'reject'`
	argument   = `"value": "=vars.total"`
	outputID   = `"id": "decision", "var": "decision"`
	variable   = `"type": "double", "default": "0"`
	usualSLA   = `"count": 1, "unit": "w"`
)

func TestSpelling(t *testing.T) {
	checkSlips(t, maestroExample, []slip{
		{`"version": "27.0.0",`, ``, "warning malformed-plan case-expense: no version", ""},
		{payTask, `"type": "rpa", "displayName": "Pay", "isRequired": "True",`, "error malformed-plan pay", undone},
		{`[[{"rule": "case-entered"}]]`, `[{"rule": "case-entered"}]`, "error malformed-plan review: array of arrays", undone},
		{`["wait"]`, `"wait"`, "error malformed-plan pay", undone},
		{`"api-workflow"`, `"ApiWorkflow"`, "error unknown-type explain", undone},
		{`"api-workflow"`, `"connector-activity"`, `error unknown-type explain: did you mean "execute-connector-activity"`, ""},
		{`"case-entered"`, `"case_entered"`, "error unknown-type review", undone},
		{`"case-entered"`, `"api-event"`, "warning unknown-type review", ""},
		{`"unit": "w"`, `"unit": "M"`, "error unknown-type review", ""},
		{`"case-entered"`, `"condition"`, "error retired-syntax review", ""},
		{payTask, payTask + ` "shouldRunOnReEntry": false,`, "warning retired-syntax pay", payTask + ` "shouldRunOnlyOnce": true,`},
		{payData, `"data": {"name": "=bindings.bPay", "shouldRunOnlyOnce": true, "folderPath": "=bindings.bPayFolder"}`,
			"error misplaced-key pay", payData + ",\n          \"shouldRunOnlyOnce\": true"},
		{payData, `"data": {"name": "=bindings.bPay", "folderPath": "=bindings.bPayFolder", "isRequired": true}`, "warning misplaced-key pay", undone},
		{`{"rules": [[{"rule": "case-entered"}]]}`, `{"conditionExpression": "=js:true", "rules": [[{"rule": "case-entered"}]]}`,
			"error misplaced-key review", `{"rules": [[{"rule": "case-entered", "conditionExpression": "=js:true"}]]}`},
		{`"selectedTasksIds": ["wait"]`, `"selectedTaskIds": ["wait"]`, "error empty-rule pay\nwarning misspelt-key pay", undone},
		{`"id": "explain"`, `"id": "pay"`, "error duplicate-plan-id pay", ""},
		{`"label": "Return"`, `"label": "Review"`, "error duplicate-name return", ""},
		{`"label": "Return"`, `"label": "3. Return"`, "warning invalid-name return", ""},
		{`"displayName": "Approved"`, `"displayName": "Paid"`, "warning duplicate-rule-name review", ""},
		{`"edges": [],`, `"layout": {"nodes": {"review": {}}},`, "warning invalid-plan-drawing case-expense", ""},
	})
}

func TestWiring(t *testing.T) {
	checkSlips(t, maestroExample, []slip{
		{`"selectedStageId": "review"`, `"selectedStageId": "rewiew"`, `error unknown-reference payment: did you mean "review"`, ""},
		{`"marksCaseComplete": true`, `"marksCaseComplete": false`, "warning missing-case-completion case-expense", ""},
		{afterFirst, `{"rule": "selected-tasks-completed", "selectedTasksIds": ["decide"]}`, "error misplaced-rule payment: selected-stage-exited", ""},
		{afterFirst, `{"rule": "sla-status-change"}`, "error empty-rule payment: slaId", ""},
		{afterFirst, `{"rule": "sla-status-change", "slaId": "slaUsual", "escalationId": "any"}`, "warning missing-sla payment\nwarning invalid-sla payment", ""},
		{afterFirst, `{"rule": "user-selected-stage"}`, "warning unpaired-selection payment", ""},
		{afterFirst, `{"rule": "selected-stage-exited", "selectedStageId": "return"}`, "warning stage-never-exits payment", ""},
		{`"displayName": "Rejected",`, `"displayName": "Rejected", "type": "wait-for-user",`, "error unpaired-selection review", ""},
		{`"displayName": "Rejected",`, `"displayName": "Rejected", "exitToStageId": "payment",`, "warning exit-target-not-routed review", ""},
		{`"displayName": "Rejected",`, `"displayName": "Rejected", "exitToStageId": "return",`, "", ""},
		{`"displayName": "Rejected",`, `"displayName": "Exit rule 1",`, "info undocumented-exit-rule review", ""},
		{`"isInterrupting": true`, `"isInterrupting": false`, "warning secondary-always-interrupts return", ""},
		{`["wait"]`, `["decide"]`, "warning task-outside-stage pay", ""},
		{payEntry, `{"rule": "runs-sequentially"}`, "warning sequence-runs-in-parallel pay", ""},
		{payEntry, `{"rule": "adhoc"}`, "warning awaits-adhoc-task pay", ""},
		{payEntry, `{"rule": "task-exited", "selectedTasksIds": ["pay"], "errorCategories": ["User"]}`,
			"warning invalid-task-exit-rule pay: turn them on\nwarning invalid-task-exit-rule pay: own exit\nwarning invalid-task-exit-rule pay: failures only", ""},
	})
}

func TestExpressions(t *testing.T) {
	checkSlips(t, maestroExample, []slip{
		{guard, `vars.decision === 'reject'`, "error expression-prefix review", undone},
		{guard, `=vars.decision === 'reject'`, "warning expression-prefix review", undone},
		{guard, `=JS:vars.decision === 'reject'`, "warning expression-prefix review", undone},
		{guard, `$vars.decision === 'reject'`, "error expression-prefix review", undone},
		{guard, `the manager says no`, "error expression-prefix review", ""},
		{guard, `=js:decision === 'reject'`, "error unknown-reference review", undone},
		{guard, `=js:vars.Decision === 'reject'`, `error unknown-reference review: did you mean "decision"`, ""},
		{guard, `=js:vars.stageHasRun_Payment && Math.abs(vars.total) > 1`, "", ""},
		{guard, `=js:vars.decision = 'reject'`, "error invalid-expression review: assigns", ""},
		{guard, `=js:vars.decision === 'reject`, "error invalid-expression review", ""},
		{guard, `=js:vars.decision === 'Reject'`, `warning impossible-comparison review: did you mean "reject"`, ""},
		{guard, `=js:vars.total === '0'`, "warning impossible-comparison review: number", ""},
		{guard, `=js:String(vars.total) === '0' || Number(vars.decision) === 1`, "", ""},
		{guard, `=js:vars.decision?.toUpperCase() === 'REJECT' || vars.decision + '!' === 'reject!'`, "", ""},
		{guard, `=js:(vars.decision || 'none') === 'none'`, "", ""},
		{guard, `=js:vars.total == '0'`, "info loose-equality review", ""},
		{guard, `=js:vars.$xref('Review','Decide','Action')`, "error unresolved-marker review", ""},
		{guard, `=js:event.kind === 'reject'`, "warning guard-reads-event review", ""},
		{argument, `"value": "=metadata.ExternalId"`, "warning expression-prefix check", `"value": "=js:metadata.ExternalId"`},
		{argument, `"value": "=vars.totl"`, "warning unknown-reference check", ""},
		{argument, `"value": "$100 = vars. and more"`, "", ""},
		{argument, `"value": "<- Review.Decide.Action"`, "error unresolved-marker check", ""},
	})
}

func TestConfiguration(t *testing.T) {
	connector := func(data string) string {
		return `"type": "execute-connector-activity", "data": {"context": [{"name": "connectorKey", "value": "mail"}` + data + `]}, "x": {`
	}
	const mailTask = `"type": "api-workflow", "displayName": "Send the reasons", "isRequired": true,
          "entryConditions": [{"rules": [[{"rule": "current-stage-entered"}]]}],
          "data": {`
	const mailEntry = `"isRequired": true, "entryConditions": [{"rules": [[{"rule": "current-stage-entered"}]]}], `
	checkSlips(t, maestroExample, []slip{
		{variable, `"type": "number", "default": "0"`, "warning invalid-variable total", undone},
		{variable, `"type": "double", "default": "none"`, "warning invalid-variable total", ""},
		{variable, `"type": "object", "default": {"a": "b"}`, "warning invalid-variable total", `"type": "object", "default": "{\"a\": \"b\"}"`},
		{argument, `"value": "", "required": true`, "warning invalid-input check", ""},
		{argument, `"value": ""`, "warning incomplete-mapping check", ""},
		{argument, `"body": {}`, "warning incomplete-mapping check\nwarning invalid-input check", ""},
		{outputID, `"var": "decision"`, "warning invalid-output decide: no id", ""},
		{outputID, `"id": "decision", "var": "total"`, "warning invalid-output decide: originalVar\nwarning guard-reads-late-output review\nwarning guard-reads-late-output review",
			`"id": "decision", "var": "total", "originalVar": "decision"`},
		{`"var": "total"`, `"var": "sum"`, "warning invalid-output start: not declared", ""},
		{`"type": "string", "id": "decision"`, `"type": "file", "id": "decision"`, "warning invalid-output decide: attachment", ""},
		{`=bindings.bPay"`, `Payroll"`, "warning invalid-binding pay: literal", ""},
		{`=bindings.bPay"`, `=bindings.bPaid"`, "warning invalid-binding pay: no such binding", ""},
		{`=bindings.bPay"`, `=bindings.bMail"`, "warning invalid-binding pay: one resource", ""},
		{payData, `"data": {}`, "warning unconfigured-task pay", ""},
		{`"Approve the report?"`, `""`, "warning invalid-action-task decide", ""},
		{`"taskTitle"`, `"recipient": "a@example.com", "taskTitle"`, "warning invalid-action-task decide", `"recipient": {"Type": 2, "Value": "a@example.com"}, "taskTitle"`},
		{`"timerType"`, `"timer"`, "error invalid-plan-timer wait", undone},
		{`"P1D"`, `"1 day"`, "error invalid-plan-timer wait", ""},
		{`"P1D"`, `"=vars.total"`, "", ""},
		{usualSLA, `"count": 5, "unit": "min"`, "warning invalid-sla review: 15 to 1000", ""},
		{usualSLA, `"duration": "P7D"`, `warning invalid-sla review: no key "duration"`, ""},
		{usualSLA, usualSLA + `, "escalationRule": [{"triggerInfo": {"type": "at-risk"}}]`, "warning invalid-sla review: a recipient and an atRiskPercentage", ""},
		{`=js:vars.total > 1000`, `=js:true`, "warning unreachable-sla review", ""},
		{mailTask, mailEntry + connector(`], "inputs": [{"name": "body", "target": "body", "body": {"to": "=vars.total"}}`), "", ""},
		{mailTask, mailEntry + connector(`], "inputs": [{"name": "body", "target": "body", "body": "{}"}`), "warning invalid-input explain: is a string", ""},
		{mailTask, mailEntry + connector(`], "inputs": [{"name": "body", "target": "body", "value": {}}`), "warning invalid-input explain: has a value", ""},
		{mailTask, mailEntry + connector(`], "inputs": [{"name": "to", "value": "x"}`), "warning invalid-input explain: on its own", ""},
		{mailTask, mailEntry + connector(`, {"name": "connection", "value": "=bindings.bMail"}, {"name": "resourceKey", "value": "other"}`), "warning invalid-connector explain", ""},
	})
}

func TestYAMLPlans(t *testing.T) {
	const denial = `        if: adjusterDecision == "deny"`
	checkSlips(t, yamlExample, []slip{
		{`fraudScore > 0.9`, `fraudScor > 0.9`, `error unknown-reference Investigation: did you mean "fraudScore"`, ""},
		{`totalAmount < 500 AND`, `totalAmount < 500 AND AND`, "error invalid-expression Review", ""},
		{`    required: true`, `    Required: true`, "error syntax Intake", undone},
		{`{name: Extract details}`, `{name: Extract details, set: {adjusterDecision: deny}}`, `error unknown-reference Extract details: '"deny"'`, ""},
		{`== "deny"`, `== "denied"`, "warning impossible-comparison Assessment", ""},
		{`policyValid == false`, `policyValid == "false"`, "warning impossible-comparison Intake", ""},
		{`writes: [paymentFailed], `, ``, "warning exit-watches-unwritten-field Settlement", ""},
		{`- when: Selected`, `- when: Requested`, "warning unpaired-selection Settlement", ""},
		{`- when: ClaimWithdrawn`, `- when: {slaBreached: case}`, "warning missing-sla Withdrawn", ""},
		{`[{when: StageEntered}]`, `[{when: Selected}]`, "warning misplaced-rule Inspect site", ""},
		{denial, denial + "\n      - {name: Again, when: {taskCompleted: Decide claim}, if: adjusterDecision == \"deny\"}", "warning duplicate-exit Assessment", ""},
		{denial, `    complete: [{when: AllRequiredTasksDone, if: adjusterDecision == "approve"}]`, "warning unguarded-exit Assessment", ""},
	})
}
