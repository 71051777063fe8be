package cases_test

import (
	"strings"
	"testing"

	"caselint/model"
)

func TestC27TheAgentDecidesWhereNoRuleDoesAndThenAPerson(t *testing.T) {
	plans := racing()
	play(t, "complete A bad=true\n! "+`{"type": "decide", "enter": ["OnDone"]}`, plans...)
	play(t, `
		complete A bad=true
		complete Slow
		complete C
		? status=awaiting-agent
		{"type": "decide", "escalate": true}
		? status=awaiting-person
		! {"type": "decide", "exit": ["OnDone"]}
		{"type": "decide", "enter": ["OnDone"], "run": ["Next"]}
		? status=open B=running Next=running
		{"type": "decide", "cancel": ["Next"], "complete": ["OnDone"]}
		? status=completed Next=cancelled`,
		plans[0]+"agent: true\n", strings.Replace(plans[1], `"metadata":{`, `"metadata":{"caseManagerData":{"enabled":true},`, 1))
}

func TestC28AnExitedRequiredStageBlocksTheCaseUntilItCompletes(t *testing.T) {
	play(t, `
		complete X
		complete A
		complete B ok=false
		complete F
		complete A
		? status=open
		complete B ok=true
		? status=completed`, rework()...)
}

func TestC28AnOptionalStageMayExit(t *testing.T) {
	play(t, "event Stop\ncomplete B\n? S=exited status=completed", `
case: P
events: {Stop: }
stages:
  - {name: S, entry: [{when: CaseStarted}], tasks: [{name: A}], exit: [{when: Stop}]}
  - {name: T, required: true, entry: [{when: CaseStarted}], tasks: [{name: B}]}`,
		maestro(nil, stage("S", "case-entered", sets(task("A")), ends(when("wait-for-connector Stop"))), stage("T", "case-entered", required, sets(task("B")))))
}

func TestC28AStuckCaseSaysWhatItWaitsForAndWhy(t *testing.T) {
	r := play(t, "complete A bad=true\ncomplete Slow\ncomplete C\n? status=stuck", racing()...)
	waits := r.Snapshot().Waits
	if len(waits) != 1 || waits[0].For != `required stage "OnDone" to complete` || !strings.Contains(waits[0].Never, `after stage "OnExit" ends`) {
		t.Errorf("the case waits for %+v", waits)
	}
}

func TestC29ACaseRuleClosesBeforeAnyEntryAndEndsAllWork(t *testing.T) {
	play(t, "complete A\n? status=exited Next=available B=cancelled\n! complete B", `
case: P
exit: [{when: {stageCompleted: S}}]
complete: [{when: {stageCompleted: S}}]
stages:
  - {name: S, entry: [{when: CaseStarted}], tasks: [{name: A}]}
  - {name: T, entry: [{when: CaseStarted}], tasks: [{name: B}]}
  - {name: Next, entry: [{when: {stageCompleted: S}}], tasks: [{name: C}]}`,
		maestro(object{"caseExitRules": []object{when("selected-stage-completed S"), when("selected-stage-completed S", completing)}},
			stage("S", "case-entered", sets(task("A"))), stage("T", "case-entered", sets(task("B"))), stage("Next", "selected-stage-completed S", sets(task("C")))))
}

// deadlines is a plan whose stage has an SLA of two days if it is urgent and else of ten, at risk halfway.
func deadlines() []string {
	escalations := func(id string) []object {
		return []object{{
			"id": id, "displayName": "Warn", "triggerInfo": object{"type": "at-risk", "atRiskPercentage": 50},
			"action": object{"type": "notification", "recipients": []object{{"scope": "UserGroup", "target": "1", "value": "Leads"}}},
		}}
	}
	return []string{`
case: P
fields: {urgent: {type: bool, default: false}}
stages:
  - name: S
    required: true
    entry: [{when: CaseStarted}]
    sla: [{if: urgent, within: P2D, atRisk: 50}, {within: P10D, atRisk: 50}]
    tasks: [{name: A}, {name: Tick, after: P10D, required: false, entry: [{when: StageEntered}]}, {name: Chase, required: false, entry: [{when: {slaAtRisk: S}}]},
            {name: AfterTick, required: false, entry: [{when: {taskCompleted: Tick}}]}]
    exit: [{when: {slaBreached: S}}]
`, maestro(variable("urgent", "boolean", "false"), stage("S", "case-entered", required,
		object{"slaRules": []object{
			{"id": "fast", "expression": "=js:vars.urgent", "count": 2, "unit": "d", "escalationRule": escalations("e1")},
			{"id": "slow", "expression": "=js:true", "count": 10, "unit": "d", "escalationRule": escalations("e2")},
		}},
		sets(task("A"), task("Tick", optional, atOnce(), timer("P10D")), task("Chase", optional, entries(when("sla-status-change fast,e1"), when("sla-status-change slow,any"))),
			task("AfterTick", optional, entries(when("selected-tasks-completed Tick")))),
		ends(allDone(), when("sla-status-change fast"), when("sla-status-change slow"))))}
}

func TestC30TheFirstSLAThatAppliesIsChosenWhenTheClockStarts(t *testing.T) {
	play(t, "start urgent=true\nadvance P1D\n? Chase=running S=active\nadvance P1D\n? S=exited", deadlines()...)
	play(t, "start\nset urgent=true\nadvance P4D\n? Chase=available\nadvance P1D\n? Chase=running\ncomplete Chase\nadvance P4D\n? Chase=completed S=active", deadlines()...)
}

func TestC30AtEqualTimesTimersGoFirstAndEscalationsOnlyNotify(t *testing.T) {
	r := play(t, "advance P10D\n? S=exited AfterTick=running", deadlines()...)
	if e := r.entry(t, model.TraceEscalation, "S"); e.Rule != "Warn" || e.Note != "notifies Leads" || e.At.Sub(r.entry(t, model.TraceSLABreached, "S").At).Hours() != -5*24 {
		t.Errorf("the escalation is %+v", e)
	}
}

func TestC30AnSLACanBeTriggeredByName(t *testing.T) {
	play(t, "trigger S:breached\n? S=exited\n! trigger S:at-risk", deadlines()...)
}

func TestC31APauseStopsSLAsAndQueuesInputs(t *testing.T) {
	play(t, `
		start urgent=true
		! resume
		pause
		advance P30D
		? Chase=available Tick=running
		resume
		? S=active Chase=available Tick=completed
		pause
		complete A
		! complete A
		? A=running
		resume
		? status=completed`, deadlines()...)
}

func TestC31CancelEndsEverything(t *testing.T) {
	play(t, "start\npause\ncancel\n? status=cancelled A=cancelled", deadlines()...)
}

func TestC32TheAuditTrailHasRuleEventValuesAndAction(t *testing.T) {
	for _, plan := range []string{`
case: P
fields: {valid: bool}
stages:
  - {name: S, required: true, entry: [{when: CaseStarted}], tasks: [{name: A, writes: [valid], emits: Checked}],
     exit: [{name: Invalid, when: Checked, if: valid == false}]}`,
		maestro(nil, stage("S", "case-entered", required, sets(task("A", writes("valid", "boolean"))),
			ends(when("selected-tasks-completed A if vars.valid === false", object{"displayName": "Invalid"})))),
	} {
		e := play(t, "start\nadvance PT1H\ncomplete A valid=false", plan).entry(t, model.TraceStageExited, "S")
		named := e.Event == "Checked" || e.Event == `task "A" completes`
		if e.Step != 2 || e.At.IsZero() || e.Rule != "Invalid" || !named || e.Values["valid"] != false || e.Action != "advance" {
			t.Errorf("the exit is recorded as %+v", e)
		}
	}
}
