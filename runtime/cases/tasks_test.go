package cases_test

import "testing"

func looping(interrupt bool) []string {
	flag := map[bool]string{true: "true", false: "false"}[interrupt]
	return []string{`
case: P
fields: {ok: bool}
stages:
  - name: S
    required: true
    entry: [{when: CaseStarted}]
    reentry: [{when: {stageExited: S}, interrupt: ` + flag + `}]
    tasks: [{name: A, writes: [ok]}, {name: Wait, after: P10D, entry: [{when: StageEntered}]}]
    exit: [{when: {taskCompleted: A}, if: ok == false}]
`, maestro(nil, stage("S", "", required, entries(when("case-entered"), when("selected-stage-exited S", object{"isInterrupting": interrupt})),
		sets(task("A", writes("ok", "boolean")), task("Wait", atOnce(), timer("P10D"))), ends(allDone(), when("selected-tasks-completed A if !vars.ok"))))}
}

func TestC21ALeftoverKeepsItsScheduleAndCountsAsDone(t *testing.T) {
	play(t, `
		advance P6D
		complete A ok=false
		complete A ok=true
		advance P4D
		? status=completed`, looping(false)...)
}

func TestC21OnlyAnInterruptingEntryGivesACleanStart(t *testing.T) {
	play(t, `
		advance P6D
		complete A ok=false
		complete A ok=true
		advance P9D
		? Wait=running
		advance P1D
		? status=completed`, looping(true)...)
}

func TestC21ATaskStartsEachTimeItsEntryFires(t *testing.T) {
	play(t, `
		event Mail
		complete Read
		event Mail
		? Read=running`, `
case: P
events: {Mail: }
stages: [{name: S, required: true, entry: [{when: CaseStarted}], tasks: [{name: A}, {name: Read, entry: [{when: Mail}]}]}]`,
		maestro(nil, stage("S", "case-entered", required, sets(task("A"), task("Read", entries(when("wait-for-connector Mail")))))))
}

func TestC21WithoutAnEntryATaskNeverStarts(t *testing.T) {
	play(t, "start\n? A=available status=stuck", maestro(nil, stage("S", "case-entered", required, sets(task("A", entries())))))
}

func TestC21AnSLAStartsATaskInAnIdleStage(t *testing.T) {
	play(t, "advance P1D\n? Idle=available Chase=running", `
case: P
sla: {within: P1D}
stages:
  - {name: S, required: true, entry: [{when: CaseStarted}], tasks: [{name: A}]}
  - {name: Idle, entry: [{when: {stageExited: S}}], tasks: [{name: Chase, entry: [{when: {slaBreached: case}}]}]}`,
		maestro(object{"slaRules": []object{{"id": "sla", "expression": "=js:true", "count": 1, "unit": "d"}}},
			stage("S", "case-entered", required, sets(task("A"))),
			stage("Idle", "selected-stage-exited S", sets(task("Chase", entries(when("sla-status-change sla")))))))
}

func TestC22SetsRunInSequence(t *testing.T) {
	play(t, `
		start
		? Other=running A=running B=available
		complete A
		? B=running C=running
		complete B
		? D=available
		complete C
		? D=running
		complete D
		? Guarded=available Last=available`, maestro(variable("go", "boolean", "false"), stage("S", "case-entered", required, object{"tasks": [][]object{
		{task("Other", atOnce())}, {task("A")}, {task("B"), task("C")}, {task("D")}, {task("Guarded", entries(when("runs-sequentially if vars.go")))}, {task("Last")},
	}})))
}

func TestC22YAMLTasksFollowTheLastWithoutAnEntry(t *testing.T) {
	play(t, "start\n? A=running Other=running B=available\ncomplete A\n? B=running", `
case: P
stages: [{name: S, required: true, entry: [{when: CaseStarted}], tasks: [{name: A}, {name: Other, entry: [{when: StageEntered}]}, {name: B}]}]`)
}

func TestC23ARunOnceTaskCompletesAtOnceOnReentry(t *testing.T) {
	play(t, `
		complete A n=1
		complete B ok=false
		? A=completed B=running n=1
		complete B ok=true
		? status=completed`, `
case: P
fields: {ok: bool, n: int}
stages:
  - {name: S, required: true, entry: [{when: CaseStarted}, {when: {stageExited: S}}],
     tasks: [{name: A, once: true, writes: [n]}, {name: B, writes: [ok]}], exit: [{when: {taskCompleted: B}, if: "!ok"}]}`,
		maestro(nil, stage("S", "", required, entries(when("case-entered"), when("selected-stage-exited S")),
			sets(task("A", object{"shouldRunOnlyOnce": true}, writes("n", "integer")), task("B", writes("ok", "boolean"))),
			ends(allDone(), when("selected-tasks-completed B if !vars.ok")))))
}

func TestC24ASkippedTaskCompletesWithNoOutputs(t *testing.T) {
	plans := []string{`
case: P
fields: {small: bool, n: int}
stages: [{name: S, required: true, entry: [{when: CaseStarted}], tasks: [{name: A, writes: [small]}, {name: B, skipIf: small, writes: [n]}, {name: C}]}]`,
		maestro(nil, stage("S", "case-entered", required, sets(task("A", writes("small", "boolean")), task("B", object{"skipCondition": "=vars.small"}, writes("n", "integer")), task("C"))))}
	play(t, "complete A small=true\n? B=skipped C=running n=null\ncomplete C\n? status=completed", plans...)
	play(t, "complete A small=false\n? B=running", plans...)
}

func TestC24AnAdHocTaskStartsOnlyOnRequest(t *testing.T) {
	play(t, `
		start
		! request Extra
		set allowed=true
		? Extra=available
		request Extra
		complete Extra
		complete A
		! request Extra`, `
case: P
fields: {allowed: {type: bool, default: false}}
stages:
  - {name: S, entry: [{when: CaseStarted}], tasks: [{name: A}, {name: Extra, entry: [{when: Requested, if: allowed}]}]}
  - {name: T, required: true, entry: [{when: CaseStarted}], tasks: [{name: B}]}`,
		maestro(variable("allowed", "boolean", "false"),
			stage("S", "case-entered", sets(task("A"), task("Extra", optional, entries(when("adhoc if vars.allowed"))))), stage("T", "case-entered", required, sets(task("B")))))
}

func TestC25AFailureFaultsTheCaseUntilARetry(t *testing.T) {
	play(t, `
		start
		! retry A
		fail A
		? status=faulted A=failed
		! complete A
		retry A
		? status=open A=running`, rework()...)
}

func TestC25AFailedTaskCanExitInstead(t *testing.T) {
	plan := func(exitRules bool) string {
		onlyUser := when("task-exited A")
		onlyUser["rules"].([][]object)[0][0]["exitReasons"] = []string{"userExited"}
		return maestro(object{"caseExecutionExitsOnTaskFailure": true, "caseExecutionUsesTaskExitRules": exitRules},
			stage("S", "case-entered", required, sets(task("A"), task("Mend", optional, entries(when("task-exited A"))), task("Ask", optional, entries(onlyUser)))))
	}
	play(t, "fail A\n? status=open A=failed Mend=running Ask=available\ncomplete Mend\n? S=active status=stuck", plan(true))
	play(t, "cancel A\n? Mend=running Ask=running", plan(true))
	play(t, "fail A\n? status=stuck Mend=available", plan(false))
}

func TestC26ATimerCompletesOnceAndAChildCaseWaitsForTheLog(t *testing.T) {
	play(t, `
		advance PT59M
		? Tick=running
		advance P1Y
		? Tick=completed Child=running
		complete Child
		? status=completed`, `
case: P
stages: [{name: S, required: true, entry: [{when: CaseStarted}], tasks: [{name: Tick, after: PT1H}, {name: Child, type: child-case}]}]`,
		maestro(nil, stage("S", "case-entered", required, sets(
			task("Tick", object{"type": "wait-for-timer", "data": object{"timerType": "timeCycle", "timeCycle": "R3/PT1H"}}), task("Child", object{"type": "case-management"})))))
}

func TestTimestampsMoveTheClock(t *testing.T) {
	play(t, `
		{"type": "start", "at": "2031-03-01T00:00:00Z"}
		! {"type": "complete", "task": "Nobody", "at": "2031-03-02T00:00:00Z"}
		{"type": "complete", "task": "A", "data": {"ok": true}, "at": "2031-03-10T00:00:00Z"}
		? Wait=running
		{"type": "complete", "task": "Wait", "at": "2031-03-11T00:00:01Z"}
		? status=completed`, looping(false)...)
}

func TestInstantCompletionsGoOnAfterOneOfThemInterrupts(t *testing.T) {
	play(t, "start\n? S=exited B=skipped C=running", `
case: P
stages:
  - {name: S, required: true, entry: [{when: CaseStarted}], tasks: [{name: A, skipIf: "true"}, {name: A2}]}
  - {name: T, secondary: true, entry: [{when: {taskCompleted: A}}], tasks: [{name: B, skipIf: "true"}, {name: C}]}`)
}
