package cases_test

import (
	"strings"
	"testing"

	"caselint/model"
	"caselint/runtime"
)

// rework is a plan whose first stage goes round again until it is ok.
func rework() []string {
	return []string{`
case: P
fields: {ok: bool}
stages:
  - {name: S, required: true, entry: [{when: CaseStarted}], reentry: [{when: {stageCompleted: Fix}}],
     tasks: [{name: A}, {name: B, writes: [ok]}], exit: [{when: {taskCompleted: B}, if: ok == false}]}
  - {name: Fix, entry: [{when: {stageExited: S}}], tasks: [{name: F}]}
  - {name: Side, entry: [{when: CaseStarted}], tasks: [{name: X}]}
`, maestro(nil,
		stage("S", "", required, entries(when("case-entered"), when("selected-stage-completed Fix")), sets(task("A"), task("B", writes("ok", "boolean"))),
			ends(allDone(), when("selected-tasks-completed B if vars.ok === false"))),
		stage("Fix", "selected-stage-exited S", sets(task("F"))),
		stage("Side", "case-entered", sets(task("X"))),
	)}
}

func TestC1AStageHasOneStatusAndEntryClearsIt(t *testing.T) {
	play(t, `
		start
		? S=active Side=active Fix=available
		complete A
		complete B ok=false
		? S=exited Fix=active
		complete F
		? S=active Fix=completed`, rework()...)
}

func TestC2NothingPolls(t *testing.T) {
	play(t, `
		complete A
		set ok=false
		? S=active ok=false`, rework()...)
}

func TestC3InputsAreTakenOneAtATime(t *testing.T) {
	r := play(t, `
		start
		! start
		! complete B
		! complete Nobody
		! complete A oops=1
		! event Nothing
		! message Hello
		event Noise
		? status=open A=running`, `
case: P
events: {Noise: }
stages: [{name: S, required: true, entry: [{when: CaseStarted}], tasks: [{name: A}, {name: B}]}]`)
	r.entry(t, model.TraceUnheard, "")
	err := r.Apply(&model.Event{Type: model.EventComplete, Task: "B"})
	if rejection, _ := err.(*runtime.Rejection); rejection == nil || strings.Join(rejection.Instead, "") != `complete "A"` { //nolint:errorlint // never wrapped
		t.Errorf("the rejection does not say what could happen instead: %#v", err)
	}
}

func TestC4ComputedOutputsSeeEarlierOnes(t *testing.T) {
	play(t, `
		complete A n=2
		? double=4 more=5`, `
case: P
fields: {n: int, double: int, more: int}
stages: [{name: S, required: true, entry: [{when: CaseStarted}], tasks: [{name: A, writes: [n], set: {double: n * 2, more: double + 1}}]}]`,
		maestro(nil, stage("S", "case-entered", required, sets(task("A", object{"data": object{"outputs": []object{
			{"name": "n", "id": "n", "var": "n", "type": "integer", "source": "=n"},
			{"name": "double", "var": "double", "custom": true, "source": "=js:vars.n * 2"},
			{"name": "more", "var": "more", "custom": true, "source": "=js:vars.double + 1"},
		}}})))))
}

func TestC4AMarkedTaskDoesNotStartIfItsStageEnds(t *testing.T) {
	play(t, `
		complete A
		? S=completed B=available`, `
case: P
stages:
  - {name: S, entry: [{when: CaseStarted}], tasks: [{name: A}, {name: B, required: false}]}
  - {name: T, required: true, entry: [{when: CaseStarted}], tasks: [{name: C}]}`,
		maestro(nil, stage("S", "case-entered", sets(task("A"), task("B", optional))), stage("T", "case-entered", required, sets(task("C")))))
}

func TestC4ALivelockFaults(t *testing.T) {
	play(t, "start\n? status=faulted", `
case: P
stages:
  - {name: S, entry: [{when: CaseStarted}, {when: {stageCompleted: S}}]}
  - {name: T, required: true, entry: [{when: CaseStarted}], tasks: [{name: C}]}`,
		maestro(nil, stage("S", "", entries(when("case-entered"), when("selected-stage-completed S")), sets(task("A", object{"skipCondition": "=js:true"})))))
}

func TestC5OneEventEndsAStageAndEntersAnother(t *testing.T) {
	play(t, `
		event Stop
		? S=exited T=active U=active`, `
case: P
events: {Stop: }
stages:
  - {name: T, entry: [{when: Stop}], tasks: [{name: B}]}
  - {name: S, required: true, entry: [{when: CaseStarted}], tasks: [{name: A}], exit: [{when: Stop}]}
  - {name: U, entry: [{when: Stop}], tasks: [{name: C}]}`,
		maestro(nil, stage("T", "wait-for-connector Stop", sets(task("B"))),
			stage("S", "case-entered", required, sets(task("A")), ends(when("wait-for-connector Stop"))), stage("U", "wait-for-connector Stop", sets(task("C")))))
}

func TestC6AListWaitsForAllAndConditionsAreAlternatives(t *testing.T) {
	play(t, `
		complete A
		? Both=available Either=active
		complete B
		? Both=active`, `
case: P
stages:
  - {name: S, entry: [{when: CaseStarted}], tasks: [{name: A}]}
  - {name: T, entry: [{when: CaseStarted}], tasks: [{name: B}]}
  - {name: Both, required: true, entry: [{when: {stageCompleted: [S, T]}}], tasks: [{name: C}]}
  - {name: Either, entry: [{when: {stageCompleted: T}}, {when: {stageCompleted: S}}], tasks: [{name: D}]}`,
		maestro(nil, stage("S", "case-entered", sets(task("A"))), stage("T", "case-entered", sets(task("B"))),
			stage("Both", "selected-stage-completed S,T", required, sets(task("C"))),
			stage("Either", "", entries(when("selected-stage-completed T"), when("selected-stage-completed S")), sets(task("D")))))
}

func TestC6AGroupNeedsAllItsRules(t *testing.T) {
	play(t, `
		start
		! request C
		complete A
		? C=available
		request C
		? C=running`,
		maestro(nil, stage("S", "case-entered", required, sets(task("A"), task("C", entries(when("selected-tasks-completed A & adhoc")))))))
}

func TestC6AnEmptyListOrAMisplacedRuleNeverFires(t *testing.T) {
	play(t, "complete A\n? status=stuck S=active T=available",
		maestro(nil, stage("S", "case-entered", required, sets(task("A", optional))), stage("T", "selected-tasks-completed A")))
}

func TestC6DoneMeansSinceTheLastEntry(t *testing.T) {
	play(t, `
		complete A
		complete B ok=false
		complete F
		? A=running
		complete A
		? S=active`, rework()...)
}

func TestC7MaestroEvaluatesEveryGuardAtEveryStep(t *testing.T) {
	play(t, "start\n? status=faulted", maestro(nil,
		stage("S", "case-entered", required, sets(task("A", writes("r", "object")))), stage("T", "selected-stage-completed S if vars.r.ok")))
	play(t, "start\n? status=open\ncomplete A r=null\n? status=faulted", maestro(variable("r", "object", "{}"),
		stage("S", "case-entered", required, sets(task("A"), task("B"))), stage("T", "selected-stage-completed S if vars.r.ok")))
}

func TestC7YAMLEvaluatesAGuardOnlyWhenItsRuleIsTriggered(t *testing.T) {
	const plan = `
case: P
fields: {r: object}
stages:
  - {name: S, entry: [{when: CaseStarted}], tasks: [{name: A, writes: [r]}]}
  - {name: T, required: true, entry: [{when: {stageCompleted: S}, if: r.ok}], tasks: [{name: B}]}`
	play(t, "start\n? status=open\n"+`complete A r={"ok":true}`+"\n? T=active", plan)
	play(t, "complete A\n? status=faulted\n! complete B", plan)
}

func TestC8GuardsSeeOutputsUnderBothNames(t *testing.T) {
	plan := maestro(variable("verdict", "string", ""),
		stage("S", "case-entered", sets(task("A", object{"data": object{"outputs": []object{
			{"name": "Action", "type": "string", "id": "action", "var": "verdict", "originalVar": "action", "source": "=Action"},
		}}}))),
		stage("T", "selected-stage-completed S if vars.action === 'yes' && vars.verdict === 'yes'", required, sets(task("B"))))
	play(t, "complete A verdict=yes\n? T=active", plan)
	play(t, `{"type": "complete", "task": "A", "result": {"Action": "yes"}}`+"\n? T=active verdict=yes", plan)
}

func TestC8AConnectorRulesGuardDoesNotSeeItsOutputs(t *testing.T) {
	entry := when("wait-for-connector Mail if vars.subject === null")
	with(entry["rules"].([][]object)[0][0]["uipath"].(object), writes("subject", "string")["data"].(object))
	play(t, "event Mail subject=hello\n? S=active subject=hello", maestro(nil, stage("S", "", required, entries(entry), sets(task("A")))))
}

func TestC9DefaultsAreParsedByType(t *testing.T) {
	play(t, "start\n"+`? n=7 yes=true text="" none=null sum=3`, maestro(object{"variables": []object{
		{"id": "n", "type": "integer", "default": "7"}, {"id": "yes", "type": "boolean", "default": "true"},
		{"id": "text", "type": "string", "default": ""}, {"id": "none", "type": "integer", "default": ""}, {"id": "sum", "type": "integer", "default": "=js:1 + 2"},
	}}, stage("S", "case-entered", required, sets(task("A")))), `
case: P
fields: {n: {type: int, default: 7}, "yes": {type: bool, default: true}, text: {type: string, default: ""}, none: int, sum: {type: int, default: 3}}
stages: [{name: S, required: true, entry: [{when: CaseStarted}], tasks: [{name: A}]}]`)
}

func TestC9VariablesSurviveReentry(t *testing.T) {
	play(t, "complete A\ncomplete B ok=false\ncomplete F\n? S=active ok=false", rework()...)
}

func TestAFieldChangeFiresOnlyWhenTheValueChanges(t *testing.T) {
	play(t, `
		start n=1
		set n=1
		? S=active
		set n=2
		? S=completed`, `
case: P
fields: {n: {type: int, input: true}}
stages: [{name: S, required: true, entry: [{when: CaseStarted}], complete: [{when: {fieldChanged: n}}]}]`)
}

func TestAnOpaqueGuardAsksTheLog(t *testing.T) {
	const guard = "new Date().getDay() > 0"
	plan := maestro(nil, stage("S", "case-entered", sets(task("A"))), stage("T", "selected-stage-completed S if "+guard, required, sets(task("B"))))
	r := play(t, "start", plan)
	err := r.Apply(&model.Event{Type: model.EventComplete, Task: "A"})
	if undecided, _ := err.(*runtime.Undecided); undecided == nil || r.Snapshot().Tasks["A"] != model.Running { //nolint:errorlint // never wrapped
		t.Fatalf("got %v with tasks %v, want the case to wait for an assumption", err, r.Snapshot().Tasks)
	}
	for _, text := range []string{"=js:" + guard, guard} {
		play(t, `{"type": "assume", "expression": "`+text+`", "value": true}`+"\ncomplete A\n? T=active", plan)
	}
}
