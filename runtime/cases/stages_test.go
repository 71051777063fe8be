package cases_test

import "testing"

// racing is a plan whose first stage can exit on its first task while a timer runs.
func racing() []string {
	return []string{`
case: P
fields: {bad: bool, late: bool}
stages:
  - name: S
    entry: [{when: CaseStarted}]
    tasks: [{name: A, writes: [bad]}, {name: Next, required: false}, {name: Slow, entry: [{when: StageEntered}], writes: [late]}]
    exit: [{when: {taskCompleted: A}, if: bad == true}]
  - {name: OnDone, required: true, entry: [{when: {stageCompleted: S}}], tasks: [{name: B}]}
  - {name: OnExit, entry: [{when: {stageExited: S}}], tasks: [{name: C}]}
`, maestro(nil,
		stage("S", "case-entered", sets(task("A", writes("bad", "boolean")), task("Next", optional), task("Slow", atOnce(), writes("late", "boolean"))),
			ends(allDone(), when("selected-tasks-completed A if vars.bad"))),
		stage("OnDone", "selected-stage-completed S", required, sets(task("B"))),
		stage("OnExit", "selected-stage-exited S", sets(task("C"))),
	)}
}

func TestC10ACompletionCompletesAndAnExitExitsAtOnce(t *testing.T) {
	play(t, "complete A bad=false\n? S=active\ncomplete Slow\n? S=completed", racing()...)
	play(t, "complete A bad=true\n? S=exited", racing()...)
}

func TestC11TheExitWinsOverTheCompletion(t *testing.T) {
	play(t, "complete Slow\ncomplete A bad=true\n? S=exited OnDone=available", racing()...)
}

func TestC11AmongExitsTheFirstWins(t *testing.T) {
	play(t, "complete A\n? S=exited status=exited", `
case: P
stages:
  - name: S
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: A, emits: Done}]
    exit: [{when: Done, action: exit-case}, {when: Done, action: complete-case}]`)
	play(t, "complete A\n? S=exited status=stuck", maestro(nil, stage("S", "case-entered", required, sets(task("A")),
		ends(when("selected-tasks-completed A"), when("selected-tasks-completed A", object{"type": "wait-for-user"})))))
}

func TestC12RunningTasksOutliveTheirStage(t *testing.T) {
	play(t, `
		complete A bad=true
		? S=exited Next=available Slow=running
		complete Slow late=true
		? S=exited late=true`, racing()...)
}

func TestC13CompletedAndExitedAreDisjoint(t *testing.T) {
	play(t, "complete A bad=true\n? OnExit=active OnDone=available\ncomplete Slow\ncomplete C\n? status=stuck", racing()...)
	play(t, "complete A bad=false\ncomplete Slow\n? OnExit=available OnDone=active", racing()...)
}

func TestC14EveryStageWhoseEntryFiresIsEntered(t *testing.T) {
	play(t, "start\n? S=active Side=active", rework()...)
}

// interrupted is a plan with parallel work and a leftover, and three stages that outside events enter.
func interrupted() []string {
	return []string{`
case: P
events: {Urgent: , Mild: , Lane: }
stages:
  - {name: S, entry: [{when: CaseStarted}], tasks: [{name: Left, entry: [{when: StageEntered}], required: false}, {name: A}]}
  - {name: T, required: true, entry: [{when: CaseStarted}], tasks: [{name: B}]}
  - {name: Hard, entry: [{when: Urgent, interrupt: true}], tasks: [{name: H}, {name: H2}]}
  - {name: Soft, entry: [{when: Mild}, {when: Urgent}], tasks: [{name: M}, {name: M2}]}
  - {name: Second, secondary: true, entry: [{when: Lane}], tasks: [{name: L}]}
  - {name: AfterT, entry: [{when: {stageExited: T}}], tasks: [{name: Z}]}
`, maestro(nil,
		stage("S", "case-entered", sets(task("Left", atOnce(), optional), task("A"))),
		stage("T", "case-entered", required, sets(task("B"))),
		stage("Hard", "", entries(when("wait-for-connector Urgent", interrupting)), sets(task("H"), task("H2"))),
		stage("Soft", "", entries(when("wait-for-connector Mild"), when("wait-for-connector Urgent")), sets(task("M"), task("M2"))),
		stage("Second", "", secondary, entries(when("wait-for-connector Lane", object{"isInterrupting": false})), sets(task("L"))),
		stage("AfterT", "selected-stage-exited T", sets(task("Z"))),
	)}
}

func TestC15AnInterruptingEntryCancelsEverything(t *testing.T) {
	play(t, `
		complete A
		event Mild
		? S=completed Left=running T=active
		event Urgent
		? S=completed Left=cancelled T=exited B=cancelled Hard=active`, interrupted()...)
}

func TestC16ASecondaryStageAlwaysInterrupts(t *testing.T) {
	play(t, "event Lane\n? S=exited T=exited B=cancelled Second=active", interrupted()...)
}

func TestC17InterruptionIsSilentAndSparesItsOwnRound(t *testing.T) {
	play(t, "event Urgent\n? T=exited AfterT=available Hard=active Soft=active M=running", interrupted()...)
}

func TestC17EntryIntoAnActiveStageIsIgnoredUnlessItInterrupts(t *testing.T) {
	play(t, `
		event Urgent
		complete M
		complete H
		event Mild
		? M=completed M2=running
		event Urgent
		? Hard=active H=running H2=cancelled`, interrupted()...)
}

func TestC18AdvanceNamesNoDestination(t *testing.T) {
	play(t, "complete A\n? S=completed T=available status=stuck", maestro(nil,
		stage("S", "case-entered", sets(task("A")), ends(with(allDone(), object{"exitToStageId": "T"}))), stage("T", "selected-stage-exited S", required)))
}

func selecting() []string {
	return []string{`
case: P
events: {Lane: }
fields: {ok: bool}
stages:
  - {name: S, entry: [{when: CaseStarted}], tasks: [{name: A}, {name: Next, required: false}], complete: [{when: AllRequiredTasksDone, action: wait-for-selection}]}
  - {name: T, required: true, entry: [{when: Selected}], tasks: [{name: B}]}
  - {name: Barred, entry: [{when: Selected, if: ok == true}], tasks: [{name: C}]}
  - {name: Second, secondary: true, entry: [{when: Lane}], tasks: [{name: L}]}
`, maestro(variable("ok", "boolean", "false"),
		stage("S", "case-entered", sets(task("A"), task("Next", optional)), ends(with(allDone(), object{"type": "wait-for-user"}))),
		stage("T", "user-selected-stage", required, sets(task("B"))),
		stage("Barred", "user-selected-stage if vars.ok", sets(task("C"))),
		stage("Second", "wait-for-connector Lane", secondary, sets(task("L"))),
	)}
}

func TestC19WaitForSelection(t *testing.T) {
	play(t, `
		start
		! select T
		complete A
		? status=open Next=available
		! select Barred
		! select S
		select T
		? S=completed T=active
		! select T`, selecting()...)
	play(t, "complete A\n? S=completed", selecting()[0])
	play(t, "complete A\n? S=active", selecting()[1])
}

func TestC19AnInterruptionCancelsTheWait(t *testing.T) {
	play(t, "complete A\nevent Lane\n! select T", selecting()...)
}

func returningLanes() []string {
	back := ends(with(allDone(), object{"type": "return-to-origin"}))
	return []string{`
case: P
events: {Query: , Audit: }
stages:
  - {name: S, required: true, entry: [{when: CaseStarted}], tasks: [{name: A}, {name: A2}]}
  - {name: T, entry: [{when: CaseStarted}], tasks: [{name: B}]}
  - {name: Q, secondary: true, entry: [{when: Query}], tasks: [{name: Ask}], complete: [{when: AllRequiredTasksDone, action: return-to-origin}]}
  - {name: R, secondary: true, entry: [{when: Audit}], tasks: [{name: Look}], complete: [{when: AllRequiredTasksDone, action: return-to-origin}]}
`, maestro(nil,
		stage("S", "case-entered", required, sets(task("A"), task("A2"))), stage("T", "case-entered", sets(task("B"))),
		stage("Q", "wait-for-connector Query", secondary, sets(task("Ask")), back), stage("R", "wait-for-connector Audit", secondary, sets(task("Look")), back),
	)}
}

func TestC20ReturnToOriginEntersEachOriginAfresh(t *testing.T) {
	play(t, `
		complete A
		event Query
		event Query
		complete Ask
		? Q=completed S=active T=active A=running`, returningLanes()...)
}

func TestC20NestedLanesStrandTheCase(t *testing.T) {
	play(t, "event Query\nevent Audit\ncomplete Look\n? status=stuck Q=exited S=exited", returningLanes()...)
}
