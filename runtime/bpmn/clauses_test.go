package bpmn_test

import (
	"fmt"
	"strings"
	"testing"

	"caselint/internal/sketch"
	"caselint/model"
	"caselint/parse/eventlog"
	"caselint/runtime"
	"caselint/runtime/bpmn"
)

// clause is a run of a sketched model.
//
// Its log is a list of events with "; " between them: `A` completes a task, `A!CODE` fails it, `+PT1H` advances the clock,
// `~M` is a message and `{…}` is any event in YAML. It wants the activities and named events in the order in which they end
// (`-A` if cancelled, `!A` if failed, `?A` if skipped), then the status, then after " / " any text that the result must hold.
type clause struct{ name, model, log, want string }

func scenarioOf(t *testing.T, log string) *model.Scenario {
	t.Helper()
	text := "events:\n"
	for _, event := range strings.Split(log, "; ") {
		switch task, code, fails := strings.Cut(event, "!"); {
		case event == "":
			event = "{type: start}"
		case event[0] == '{':
		case event[0] == '+':
			event = fmt.Sprintf("{type: advance, by: %s}", event[1:])
		case event[0] == '~':
			event = fmt.Sprintf("{type: message, name: %s}", event[1:])
		case fails:
			event = fmt.Sprintf("{type: fail, task: %s, error: %q}", task, code)
		default:
			event = fmt.Sprintf("{type: complete, task: %s}", task)
		}
		text += "  - " + event + "\n"
	}
	file := eventlog.ParseScenario("log.yaml", []byte(text))
	if err := file.Err(); err != nil {
		t.Fatal(err)
	}
	return &file.Scenario
}

// summarize returns the course of a run in the form of [clause], and all else that it says.
func summarize(result *runtime.Result) (course, details string) {
	marks := map[model.TraceKind]string{model.TraceTaskCompleted: "", model.TraceEventFired: "",
		model.TraceTaskCancelled: "-", model.TraceTaskFailed: "!", model.TraceTaskSkipped: "?"}
	var ended, notes strings.Builder
	for _, entry := range result.Trace {
		if mark, ends := marks[entry.Kind]; ends && !strings.HasPrefix(entry.Element, "start") && !strings.HasPrefix(entry.Element, "end") {
			ended.WriteString(mark + entry.Element + " ")
		}
		notes.WriteString(entry.Note + "\n")
	}
	course = ended.String() + string(result.Status)
	if len(result.Rejected) > 0 {
		course += " rejected"
	}
	if result.Undecided != nil {
		course += " undecided"
	}
	return course, fmt.Sprint(notes.String(), model.FormatValues(result.Variables), ".\n", result.Tokens, result.Rejected, result.Undecided)
}

func checkClauses(t *testing.T, options runtime.Options, clauses []clause) {
	for _, c := range clauses {
		t.Run(c.name, func(t *testing.T) {
			course, details := summarize(runtime.Play(bpmn.Compile(sketch.Parse(t, c.model).BPMN, options), scenarioOf(t, c.log)))
			if want, detail, _ := strings.Cut(c.want, " / "); course != want || !strings.Contains(details, detail) {
				t.Errorf("got  %s\nwant %s\n%s", course, c.want, strings.TrimSpace(details))
			}
		})
	}
}

func startWith(data string) string { return "{type: start, data: {" + data + "}}" }

func TestTokensAndGateways(t *testing.T) {
	const (
		twoStarts = `other: start message M ; start > A ; other > B`
		forks     = `start > auto ; auto > autoA ; auto >[x > 1] autoB ; auto >[default] autoC`
		exclusive = `start > xor ; xor >[default] autoC ; xor >[x > 1] autoA ; xor >[x > 0] autoB`
		inclusive = `start > or1 ; or1 >[a] A > or2 ; or1 >[b] B > or2 ; or1 >[default] C > or2 ; or2 > auto`
		race      = `msg: catch message M ; late: catch timer PT1H ; start > race ; race > msg > autoA ; race > late > autoB`
		complexOf = `start > and ; and > A > gate ; and > B > gate ; and > C > gate ; gate > auto ; gate: complexGateway `
	)
	checkClauses(t, runtime.Options{}, []clause{
		{"B1 a scope is open while it holds a token", `start > and ; and > A ; and > B`, "A", "A open"},
		{"B1 a node with no flow out uses its token up", `start > and ; and > A ; and > B`, "A; B", "A B completed"},
		{"B1 the blank start event is the one that fires", twoStarts, "A", "A completed"},
		{"B1 or the one that is named", twoStarts, "{type: start, element: other}; B", "other B completed"},
		{"B1 with no start event, all loose nodes start", `autoA > autoC ; autoB`, "", "autoA autoB autoC completed"},
		{"B2 each token starts the activity anew", `start > and ; and > auto ; and > auto`, "", "auto auto completed"},
		{"B2 unconditional and true flows are taken", forks, startWith("x: 2"), "auto autoA autoB completed"},
		{"B2 the default flow is, if no conditional one is", forks, startWith("x: 0"), "auto autoA autoC completed"},
		{"B2 to take no flow is an incident", `start > auto >[x > 1] end`, startWith("x: 0"), "auto faulted / can take no flow"},
		{"B2 quantities", `A: task completionQuantity="4" ; B: task startQuantity="2" ; start > A > B`, "", "A B B completed"},
		{"B2 a quantity below 1", `A: task startQuantity="-1" ; start > A`, "", "faulted / below 1"},
		{"B3 tokens move in turn, in file order", `start > and ; and > autoA > autoC ; and > autoB > autoD`, "", "autoA autoB autoC autoD completed"},
		{"B3 a throw lets its siblings listen first", `t: throw signal S ; c: catch signal S ; start > and ; and > t ; and > auto > c`, "", "auto t c completed"},
		{"B4 some tasks complete at once", `M: manualTask ; S: scriptTask ; X: sendTask ; W: serviceTask ; start > auto > M > S > X > W`, "", "auto M S X open"},
		{"B4 a held run waits for those too", `start > autoA > autoB`, "{type: start, hold: true}; autoA!E", "!autoA faulted"},
		{"B5 the first true flow", exclusive, startWith("x: 2"), "autoA completed"},
		{"B5 the default comes last", exclusive, startWith("x: 0"), "autoC completed"},
		{"B5 no flow", `start > xor ; xor >[=js:vars.x > 1] A ; xor >[=js:vars.x < 1] B`, startWith("x: 1"), "faulted / with x = 1 (incident 400001)"},
		{"B5 no condition means true", `start > xor ; xor > autoA ; xor > autoB`, "", "autoA completed"},
		{"B5 unless the log chooses", `start > xor ; xor > autoA ; xor > autoB`, "{type: choose, element: xor, flows: [autoB]}; ", "autoB completed"},
		{"B6 conditions are ignored and the join waits", `start > and1 ; and1 >[false] A > and2 ; and1 > B > and2 ; and2 > auto`, "B; A", "B A auto completed"},
		{"B6 a join that lacks a token is stuck", `start > xor ; xor > A > and ; xor > B > and`, "A", "A stuck"},
		{"B7 the join waits for the flows that were taken", inclusive, startWith("a: true, b: true") + "; A; B", "A B auto completed"},
		{"B7 and for no others", inclusive, startWith("a: false, b: false") + "; C", "C auto completed"},
		{"B7 nor for a token that has gone another way", `late: on B timer PT1H ; start > and ; and > A > or ; and > B > or ; or > auto`, "A; +PT1H", "A -B late auto completed"},
		{"B7 paths include boundary events", `late: on B timer PT1H ; start > and ; and > A > or ; and > B ; late > or > auto`, "A; B", "A B auto completed"},
		{"B7 a choice adds to the flows that are sure", `start > auto ; auto >[dice.roll()] autoA ; auto > autoB`, "{type: choose, element: auto, flows: [autoA]}; ", "auto autoA autoB completed"},
		{"B8 the first event withdraws the rest", race, "~M; +PT2H", "msg autoA completed rejected"},
		{"B8 a timer can win", race, "+PT1H", "late autoB completed"},
		{"B9 it fires on its condition and absorbs the rest", complexOf + `<activationCondition>activationCount >= 2</activationCondition>`, "A; B; C", "A B auto C completed"},
		{"B9 with no condition one token is enough", complexOf, "A; B; C", "A auto B C completed"},
	})
}

// variables declares Maestro variables, each as its kind, its id and any further attributes.
func variables(declarations ...string) string {
	xml := ""
	for _, declaration := range declarations {
		words := append(strings.SplitN(declaration, " ", 3), "")
		xml += fmt.Sprintf(`<uipath:%s id=%q name=%[2]q %s/>`, words[0], words[1], words[2])
	}
	return extension(`<uipath:variables>` + xml + `</uipath:variables>`)
}

func extension(xml string) string { return `<extensionElements>` + xml + `</extensionElements>` }

func activity(xml string) string { return extension(`<uipath:activity>` + xml + `</uipath:activity>`) }

func output(variable, source string) string {
	return fmt.Sprintf(`<uipath:output name="out" var=%q source=%q/>`, variable, source)
}

func TestActivities(t *testing.T) {
	many := func(attributes, content string) string {
		return `start > A > auto ; A: userTask <multiInstanceLoopCharacteristics ` + attributes + `>` + content + `</multiInstanceLoopCharacteristics>`
	}
	const three = `<loopCardinality>3</loopCardinality>`
	each := func(kind, content string) string {
		return variables("inputOutput items", "inputOutput out") + ` ; start > A ; A: ` + kind + ` ` + content + `<multiInstanceLoopCharacteristics>` +
			extension(`<uipath:loopCharacteristics inputCollection="=vars.items" inputElement="item"/>`) + `</multiInstanceLoopCharacteristics>`
	}
	while := func(attributes, condition string) string {
		return `start > A ; A: task <standardLoopCharacteristics ` + attributes + `><loopCondition>` + condition + `</loopCondition></standardLoopCharacteristics>`
	}
	local := variables("inputOutput outer default=\"out\"", "inputOutput got") + ` ; sub: subProcess { ; ` + variables(`inputOutput own default="in"`) +
		activity(output("got", "=js:vars.own + vars.outer")) + ` ; start2 > A ; } ; start > sub ; late: on sub timer PT1H`
	const calls = `main: process { ; C: callActivity calledElement="other" ; late: on C timer PT1H ; start > C > auto ; } ; other: process { ; start2 > xor >[x > 0] A ; }`
	checkClauses(t, runtime.Options{}, []clause{
		{"B10 a subprocess sees outer variables, and exports by its mappings", local, "A", `A sub completed / got = "inout", outer = "out".`},
		{"B10 cancelling skips the mappings", local, "+PT1H", `-A -sub late completed / got = null`},
		{"B11 a callee gets the variables and returns its own", calls, startWith("x: 1") + "; {type: complete, task: A, data: {y: 2}}", "A C auto completed / x = 1, y = 2"},
		{"B11 cancelling reaches the callee", calls, startWith("x: 1") + "; +PT1H", "-A -C late completed"},
		{"B11 an unknown callee is a task", `C: callActivity calledElement="elsewhere" ; start > C`, "C", "C completed"},
		{"B11 an Async call does not wait", `C: callActivity ` + activity(`<uipath:type value="Orchestrator.StartAgenticProcessAsync"/>`) + ` ; start > C`, "", "C completed"},
		{"B12 items run together", many("", three), "", "open / A:3"},
		{"B12 or in turn", many(`isSequential="true"`, three), "A", "A open / A:1"},
		{"B12 the completion condition cancels the rest", many("", three+`<completionCondition>nrOfCompletedInstances == 2</completionCondition>`), "A; A", "A A -A auto completed"},
		{"B12 a boundary event covers the set", many("", three) + ` ; late: on A timer PT1H`, "A; +PT1H", "A -A -A late completed"},
		{"B12 one item's error fails the set", many("", three) + ` ; bad: on A error`, "A!E", "!A -A -A bad completed"},
		{"B12 no items", many("", `<loopCardinality>0</loopCardinality>`), "", "auto completed"},
		{"B12 a negative count", many("", `<loopCardinality>-1</loopCardinality>`), "", "faulted / not -1"},
		{"B12 outputs gather in item order", each("serviceTask", activity(output("out", "=result"))),
			startWith("items: [a, b]") + "; {type: complete, task: A, item: 1, result: second}; {type: complete, task: A, result: first}", `A A completed / out = ["first", "second"]`},
		{"B13 a task reads its item", each("task", activity(output("out", "=js:iterator.item + iterator.loopCounter"))), startWith("items: [a, b]"), `A A completed / out = ["a0", "b1"]`},
		{"B13 items run in batches of 50", each("userTask", ""), startWith("items: [" + strings.Repeat("0, ", 60) + "0]"), "open / A:50"},
		{"B13 a null collection", each("userTask", ""), "", "faulted / 400007"},
		{"B13 one that is no list", each("userTask", ""), startWith("items: true"), "faulted / 400008"},
		{"B14 a loop tests after each run", while("", "false"), "", "A completed"},
		{"B14 or before", while(`testBefore="true"`, "false"), "", "completed"},
		{"B14 and stops at its maximum", while(`loopMaximum="3"`, "true"), "", "A A A completed"},
		{"B14 Maestro refuses a 101st run", variables() + ` ; start > auto > auto`, "", strings.Repeat("auto ", 100) + "faulted / 400009"},
		{"B15 each loose activity runs once", `sub: adHocSubProcess { ; A ; B ; } ; start > sub`, "B; A", "B A sub completed"},
		{"B15 in turn, until the condition holds", `sub: adHocSubProcess ordering="Sequential" { ; A ; B ; C ; <completionCondition>done</completionCondition> ; } ; start > sub`,
			startWith("done: false") + "; A; {type: complete, task: B, data: {done: true}}", "A B sub completed"},
	})
}

// nested is a subprocess whose task A runs beside task B, with more inside and outside it.
func nested(inside, outside string) string {
	return `sub: subProcess { ; start2 > and ; and > A ; and > B ; ` + inside + ` ; } ; start > sub > autoNext ; ` + outside
}

// handler is an event subprocess that does nothing but start.
func handler(id, start string) string {
	return fmt.Sprintf(`%s: handler { ; start%[1]s: %s ; }`, id, start)
}

func TestHandlersAndErrors(t *testing.T) {
	const sorts = `<uipath:errorMapping><uipath:error priority="2" errorRef="error_ANY"/>` +
		`<uipath:error priority="1" errorRef="error_BUSY" retryable="true" condition="=js:vars.error.code == '503'"/></uipath:errorMapping>`
	failing := func(policy string) string {
		return `busy: on A error BUSY ; any: on A error ANY ; start > A ; A: serviceTask ` + extension(sorts+policy)
	}
	retry := func(attributes string) string {
		return failing(`<uipath:retry maxRetryCount="2" retryBackoff="PT1M" ` + attributes + `/>`)
	}
	rethrow := func(start string) string {
		return `h: handler { ; startH: ` + start + ` ; endH: end error E ; startH > endH ; }`
	}
	escalates := func(outside string) string { return nested(`up: throw escalation U ; A > up > auto`, outside) }
	checkClauses(t, runtime.Options{}, []clause{
		{"B16 a boundary event cancels its activity", `m: on A message M ; start > A`, "~M", "-A m completed"},
		{"B16 or adds a token each time", `m: beside A message M ; start > A`, "~M; ~M; A", "m m A completed"},
		{"B16 only while the activity runs", `m: on A message M ; start > A > B`, "A; ~M", "A open / nothing is listening"},
		{"B16 an error always interrupts", `e: beside A error ; start > A`, "A!E", "!A e completed"},
		{"B17 an event subprocess listens while its scope is active", nested(handler("h", "start message M"), "autoNext > C"), "A; B; ~M", "A B sub autoNext open"},
		{"B18 after an interruption the subprocess leaves normally", nested(handler("h", "start message M"), ""), "~M", "-B -A h sub autoNext completed"},
		{"B18 and none of its handlers can start", `start > A ; h: handler { ; startH: start message M ; startH > H ; } ; ` + handler("g", "start-beside message N"), "~M; ~N; H", "-A H h completed"},
		{"B18 each non-interrupting trigger makes an instance", `start > A ; h: handler { ; startH: start-beside message M ; startH > H ; }`, "~M; ~M; A", "A open / H:2"},
		{"B19 of two handlers for one code, the first wins", `start > A ; ` + handler("h", "start error E") + " ; " + handler("g", "start error E"), "A!E", "!A h completed"},
		{"B20 codes compare exactly", `e: on A error E ; start > A`, "A!e", "!A faulted"},
		{"B20 an error with no code catches all", `<error id="bare"/> ; e: boundaryEvent attachedToRef="A" <errorEventDefinition errorRef="bare"/> ; start > A`, "A!E", "!A e completed"},
		{"B21 the task's boundary event comes first", nested(`e: on A error ; `+handler("h", "start error E"), ""), "A!E", "!A e open"},
		{"B21 then the event subprocess beside it", nested(handler("h", "start error"), `e: on sub error E`), "A!E", "!A -B h sub autoNext completed"},
		{"B21 then the boundary event of the subprocess", nested("", `e: on sub error ; `+handler("h", "start error E")), "A!E", "!A -B !sub e completed"},
		{"B21 then the event subprocess one level out", nested(`e: on A error OTHER`, handler("h", "start error E")), "A!E", "!A -B !sub h completed"},
		{"B21 a code beats a catch-all", `any: on A error ; e: on A error E ; start > A`, "A!E", "!A e completed"},
		{"B22 the trail says where the orders differ", `e: on A error ; start > A ; ` + handler("h", "start error"), "A!E", "!A e completed / with error precedence subprocess-first"},
		{"B23 an error out of an interrupting handler goes outward", nested(rethrow("start message M")+" ; "+handler("g", "start error"), `e: on sub error E`), "~M", "-B -A !h !sub e completed"},
		{"B23 one out of a non-interrupting handler can start a sibling", nested(rethrow("start-beside message M")+" ; "+handler("g", "start error"), ""), "~M", "!h -B -A g sub autoNext completed"},
		{"B24 the first mapping by priority names the error", failing(""), "A!503", "!A busy completed"},
		{"B24 one with no condition takes the rest", retry(""), "A!404", "!A any completed"},
		{"B24 retries come before handlers", retry(""), "A!503; +PT1M; A!503; +PT1M; A!503", "!A !A !A busy completed"},
		{"B24 an exponential wait", retry(`retryBackoffType="exponential" retryAllErrors="true"`), "A!404; +PT1M; A!404; +PT1M; A", "!A !A open rejected / retry 2 of 2 after PT2M"},
		{"B24 maxDuration bounds the tries", retry(`maxDuration="PT90S"`), "A!503; +PT1M; A!503", "!A !A busy completed"},
		{"B24 boundary timers keep running", retry("") + ` ; late: on A timer PT30S`, "A!503; +PT1M", "!A -A late completed"},
		{"B25 an uncaught error faults the instance", variables() + ` ; e: end error E ; start > e`, "", "e faulted / 400000"},
		{"B25 no handler catches an incident", `start > xor >[false] A ; ` + handler("h", "start error"), "", "faulted"},
		{"B25 an operator can retry a failed task", `start > A`, "A!E; {type: retry, task: A}; A", "!A A completed"},
		{"B26 the thrower of an escalation goes on", escalates(`e: beside sub escalation U`), "A", "A up e auto open"},
		{"B26 unless the handler interrupts", escalates(`e: on sub escalation`), "A", "A up -B -sub e completed"},
		{"B26 an uncaught one does nothing", escalates(`e: on sub escalation OTHER`), "A", "A up auto open"},
	})
	checkClauses(t, runtime.Options{ErrorPrecedence: runtime.SubprocessFirst}, []clause{
		{"B22 subprocess-first puts the handler before the task's boundary event", `e: on A error ; start > A ; ` + handler("h", "start error"), "A!E", "!A h completed / with error precedence innermost"},
		{"B22 but not one that is further out", nested(`e: on A error`, handler("h", "start error")), "A!E", "!A e open"},
	})
}

func TestEvents(t *testing.T) {
	const name = `<uipath:context><uipath:input name="name" value="M"/></uipath:context>`
	mail := func(reference, life string) string {
		event := func(kind, xml string) string {
			return extension(`<uipath:event><uipath:type value="Maestro.`+kind+`MessageEvent"/>`+name+xml+`</uipath:event>`) + `<messageEventDefinition/>`
		}
		return `start > t > A > c ; t: intermediateThrowEvent ` +
			event("Send", `<uipath:input name="ItemData" type="json">{"Reference":"`+reference+`","TimeToLive":"`+life+`"}</uipath:input>`) +
			` ; c: intermediateCatchEvent ` + event("Receive", `<uipath:input name="Reference" value="7"/>`)
	}
	undoable := func(task string) string {
		return fmt.Sprintf(`on%s: on %[1]s compensate ; Undo%[1]s: task isForCompensation="true" ; to%[1]s: association sourceRef="on%[1]s" targetRef="Undo%[1]s" ; `, task)
	}
	both := undoable("autoA") + undoable("autoB") + undoable("autoC")
	transaction := func(end string) string {
		return `tx: transaction { ; ` + undoable("autoA") + `e: end ` + end + ` ; start2 > autoA > e ; } ; start > tx > autoNext ; c: on tx cancel ; bad: on tx error`
	}
	checkClauses(t, runtime.Options{}, []clause{
		{"B27 every listener hears, those that cancel last", nested(`m: on A message M ; c: catch message M ; and > c`, `outer: on sub message M`), "~M", "c -A m -B -sub outer completed"},
		{"B27 a catch hears only once reached", `c: catch message M ; start > A > c`, "~M; A", "A open / nothing is listening"},
		{"B27 a message starts a process", `s: start message M ; s > auto`, "~M", "s auto completed"},
		{"B27 a message flow keeps its message", `p: process { ; start > autoSend ; } ; q: process { ; start2 > A > recv ; } ; autoSend ~ recv`, "A", "autoSend A recv completed"},
		{"B28 a message waits for its time to live", mail("7", "PT1H"), "A", "t A c completed"},
		{"B28 and no longer", mail("7", "PT1H"), "+PT2H; A", "t A open"},
		{"B28 Reference is the key", mail("8", "PT1H"), `A; {type: message, name: M, key: "8"}`, "t A open"},
		{"B29 a signal reaches every listener and start", `p: process { ; t: throw signal S ; c: catch signal S ; start > and ; and > t ; and > c ; } ; q: process { ; s: start signal S ; }`, "", "t c s completed"},
		{"B29 it is not stored", `t: throw signal S ; c: catch signal S ; start > t > c`, "", "t stuck"},
		{"B29 it may cancel its thrower", nested(`t: throw signal S ; A > t > auto`, `c: on sub signal S`), "A", "A t -B -sub c completed"},
		{"B30 a cycle fires after each period", `r: beside A timer R3/PT10S ; start > A`, "+PT9S; +PT1H", "r r r open"},
		{"B30 a date in the past fires at once", `d: catch timer 2000-01-01T00:00:00Z ; start > d`, `{type: start, at: "2020-01-01T00:00:00Z"}`, "d completed"},
		{"B30 ties go by the order of arming", `b: catch timer PT60M ; a: catch timer PT1H ; start > and ; and > a ; and > b`, "+PT1H", "a b completed"},
		{"B30 an expression is read on arming", variables("inputOutput wait") + ` ; d: catch timer =vars.wait ; start > d`,
			startWith("wait: PT1H") + "; {type: set, data: {wait: P9D}}; +PT1H", "d completed"},
		{"B31 a link", `t: throw link L ; c: catch link L ; start > t ; c > auto`, "", "t c auto completed"},
		{"B31 terminate ends its own scope", nested(`A > stop`, ""), "A", "A stop -B sub autoNext completed"},
		{"B31 in an event subprocess, only that", `start > A ; h: handler { ; startH: start-beside message M ; startH > stop ; }`, "~M", "stop h open"},
		{"B31 a multiple catch needs any one", `c: catch message M + message N ; start > c`, "~N", "c completed"},
		{"B31 a parallel one needs all", `<message id="M"/> ; <message id="N"/> ; start > and ; and > c ; and > A ; c: intermediateCatchEvent parallelMultiple="true" ` +
			`<messageEventDefinition messageRef="M"/><messageEventDefinition messageRef="N"/>`, "~N; ~N; A; ~M", "A c completed"},
		{"B32 a condition is tested on arming", `c: on auto conditional x > 1 ; start > auto`, startWith("x: 2"), "-auto c completed"},
		{"B32 it fires again only after being false", `c: beside A conditional x > 1 ; start > A`,
			startWith("x: 2") + "; {type: set, data: {x: 3}}; {type: set, data: {x: 0}}; {type: set, data: {x: 2}}", "c c open"},
		{"B33 what has completed is undone in reverse", both + `t: throw compensate ; start > autoA > autoB > t > autoC`, "", "autoA autoB t UndoautoB UndoautoA autoC completed"},
		{"B33 or only the activity that is named", both + `t: throw compensate activityRef="autoA" ; start > autoA > autoB > t > autoC`, "", "autoA autoB t UndoautoA autoC completed"},
		{"B33 a subprocess undoes its children", `sub: subProcess { ; ` + undoable("autoA") + `start2 > autoA ; } ; t: throw compensate ; start > sub > t`, "", "autoA sub t UndoautoA completed"},
		{"B34 cancel compensates, then leaves by its boundary event", transaction("cancel"), "", "autoA e UndoautoA -tx c completed"},
		{"B34 an error leaves without compensation", transaction("error E"), "", "autoA e !tx bad completed"},
	})
}

func TestMaestroAndDialects(t *testing.T) {
	script := func(kind, code string) string {
		return variables("inputOutput a", "inputOutput out") + ` ; bad: on S error ; start > S ; S: scriptTask ` +
			extension(`<uipath:scriptVersion value="v3"/><uipath:mapping><uipath:type value="`+kind+`"/>`+
				`<uipath:input name="args" type="json">{"a":"=vars.a","b":7}</uipath:input>`+output("out", "=result.response")+`</uipath:mapping>`) + `<script>` + code + `</script>`
	}
	split := func(condition string) string {
		return `start > xor ; xor >[` + condition + `] autoYes ; xor >[default] autoNo`
	}
	const zeebe = `<extensionElements><zeebe:properties/></extensionElements> ; `
	checkClauses(t, runtime.Options{}, []clause{
		{"B35 what Maestro only draws still runs", `p: process isExecutable="false" { ; ` + variables() + ` ; t: throw link L ; c: catch link L ; start > t ; c > auto ; }`, "", "t c auto completed"},
		{"B36 an output reads the result", variables("inputOutput out") + ` ; start > A ; A: serviceTask ` + activity(output("out", "=result.total")),
			"{type: complete, task: A, result: {total: 5}}", "A completed / out = 5"},
		{"B36 or the error", variables("inputOutput out") + ` ; e: on A error ; start > A ; A: serviceTask ` + activity(output("out", "=Error.code")), "A!E", `!A e completed / out = "E"`},
		{"B36 a skip condition", variables("inputOutput x") + ` ; start > A > auto ; A: userTask ` + extension(`<uipath:activity skipCondition="=js:vars.x > 1"/>`), startWith("x: 2"), "?A auto completed"},
		{"B36 a script reads args and writes through outputs", script("BPMN.Variables", "return a * b"), startWith("a: 6"), "S completed / out = 42"},
		{"B36 args needs no type", strings.Replace(script("BPMN.Variables", "return a * b"), ` type="json"`, "", 1), startWith("a: 6"), "S completed / out = 42"},
		{"B36 args can pass all variables", strings.Replace(script("BPMN.Variables", "return vars.a * b"), `"a":"=vars.a"`, `"vars":"=vars"`, 1), startWith("a: 6"), "S completed / out = 42"},
		{"B36 a script that throws fails its task", script("BPMN.Variables", "throw new Error()"), "", "!S bad completed"},
		{"B36 under another mapping type it does not run", script("BPMN.ScriptTask", "return a * b"), startWith("a: 6"), "S completed / out = null"},
		{"B36 an error start keeps the error", variables("inputOutput out") + ` ; start > A ; h: handler { ; ` + variables(`input caught elementId="startH"`) +
			` ; startH: start error ; startH > S ; S: task ` + activity(output("out", "=vars.caught.element")) + ` ; }`, "A!E", `!A S h completed / out = "A"`},
		{"B37 text with no = is a literal", variables("inputOutput out") + ` ; start > S ; S: task ` + activity(output("out", "vars.out")), "", `S completed / out = "vars.out"`},
		{"B37 the C# form", variables("inputOutput a") + " ; " + split(`=vars.a.Count == 2`), startWith("a: [1, 2]"), "autoYes completed"},
		{"B37 a condition that fails", variables("inputOutput a") + " ; " + split(`=js:vars.a.b.c`), "", "faulted / 400302"},
		{"B38 FEEL", zeebe + split(`=a = 1 and not(b != "x") and unknown = null`), startWith("a: 1, b: x"), "autoYes completed"},
		{"B38 JUEL", split(`${a gt 1 and not empty s and s.contains("x")}`), startWith("a: 2, s: xyz"), "autoYes completed"},
		{"B38 unsupported text is never guessed", split(`${dice.roll()}`), "", "open undecided / choose"},
		{"B38 nor is a placeholder", split(`0`), "", "open undecided / neither true nor false"},
	})
}

// Each case is a statement of the vendor's page on event subprocesses. Its rules for configuration are lint rules.
func TestTheManualOnEventSubprocesses(t *testing.T) {
	const parallel = `start > and ; and > A ; and > B ; `
	checkClauses(t, runtime.Options{}, []clause{
		{"it is not on the main flow, and does nothing until triggered", `start > A ; ` + handler("h", "start message M"), "A", "A completed"},
		{"it may be in the scope of a process", parallel + handler("h", "start error E"), "B!E", "!B -A h completed"},
		{"or in that of a subprocess, which alone it cancels", nested(handler("h", "start error E"), "start > C"), "A!E", "!A -B h sub autoNext open / C:1"},
		{"it is not triggered before its scope is active", `sub: subProcess { ; start2 > A ; ` + handler("h", "start message M") + ` ; } ; start > C > sub`, "~M; C; A", "C A sub completed"},
		{"nor after", nested(handler("h", "start message M"), "autoNext > C"), "A; B; ~M; C", "A B sub autoNext C completed"},
		{"an error start needs its code", parallel + handler("h", "start error E"), "A!OTHER", "!A faulted"},
		{"unless it catches all", parallel + handler("h", "start error"), "A!OTHER", "!A -B h completed"},
		{"one for a code stands beside a catch-all", parallel + handler("any", "start error") + " ; " + handler("h", "start error E"), "A!E", "!A -B h completed"},
		{"it comes before the boundary event of its scope", nested(handler("h", "start error E"), "e: on sub error E"), "A!E", "!A -B h sub autoNext completed"},
		{"an error start always interrupts", parallel + handler("h", "start-beside error E"), "A!E", "!A -B h completed"},
		{"it serves every task of its scope, at any depth", nested("", handler("h", "start error")), "B!E", "!B -A !sub h completed"},
		{"boundary events alone work as before", parallel + `e: on A error E`, "A!E; B", "!A e B completed"},
		{"a boundary event keeps the error that it matches", parallel + `e: on A error E ; ` + handler("h", "start error"), "A!E; B", "!A e B completed"},
		{"the event subprocess gets the others", parallel + `e: on A error E ; ` + handler("h", "start error"), "A!OTHER", "!A -B h completed"},
		{"a message start needs its message", parallel + handler("h", "start message M"), "~OTHER", "open"},
		{"an interrupting one stops every path", parallel + handler("h", "start message M"), "~M", "-B -A h completed"},
		{"a non-interrupting one runs beside the main flow", `start > A > B ; h: handler { ; startH: start-beside message M ; startH > H ; }`, "~M; A; H; B", "A H h B completed"},
		{"and can be triggered at any time", `start > A > B ; ` + handler("h", "start-beside message M"), "~M; A; ~M; B", "h A h B completed"},
		{"it overrides no other message event", nested(`c: catch message M ; and > c ; `+handler("h", "start-beside message M"), handler("g", "start-beside message M")), "~M", "h c g open"},
		{"even if it interrupts", parallel + `m: beside A message M ; ` + handler("h", "start message M"), "~M", "m -B -A h completed"},
		{"the main flow pauses at a catch event", `c: catch message M ; start > c > auto`, "", "open / c:1"},
	})
	checkClauses(t, runtime.Options{ErrorPrecedence: runtime.SubprocessFirst}, []clause{
		{"read literally, it comes before a boundary event in the same scope", parallel + `e: on A error E ; ` + handler("h", "start error E"), "A!E", "!A -B h completed"},
	})
}
