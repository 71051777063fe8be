package processflow_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"caselint/internal/corpus"
	"caselint/internal/sketch"
	"caselint/lint"
	"caselint/model"
	"caselint/parse"
	"caselint/rules"
	"caselint/rules/processflow"
	"caselint/runtime"
	"caselint/runtime/bpmn"
)

// findings returns those of this package, having replayed their witnesses.
func findings(t *testing.T, data []byte) []lint.Finding {
	t.Helper()
	file, err := lint.Check(t.Context(), lint.Input{Path: "model.bpmn", Data: data})
	if err != nil {
		t.Fatal(err)
	}
	own := slices.DeleteFunc(file.Findings, func(f lint.Finding) bool { return !slices.Contains(processflow.Rules, f.Definition) })
	for _, f := range own {
		if f.Witness == nil && f.Rule != "dead-activity" {
			t.Errorf("no witness: %s", f.Message)
		} else if f.Witness != nil {
			if err := runtime.Play(bpmn.Compile(parse.Model("model.bpmn", data).BPMN, runtime.Options{}), f.Witness).Err(); err != nil {
				t.Errorf("the witness does not replay: %s: %v", f.Message, err)
			}
		}
	}
	return own
}

func TestFindings(t *testing.T) {
	const stuck, doubled, dead, uncaught = "process-can-get-stuck ", "lack-of-synchronization ", "dead-activity ", "uncaught-error "
	mapped := func(condition string) string {
		return `busy: on A error BUSY ; other: on A error OTHER ; start > A ; busy > B ; other > C ; A: serviceTask <extensionElements><uipath:errorMapping>` +
			`<uipath:error priority="1" errorRef="error_BUSY" condition="=js:` + condition + `"/><uipath:error priority="2" errorRef="error_OTHER"/></uipath:errorMapping></extensionElements>`
	}
	// Each wants one finding, as its rule, severity and element, whose message or help says something; or none.
	for _, c := range []struct{ name, model, want, says string }{
		{"a choice into a parallel join", `start > xor ; xor > A > and ; xor > B > and ; and > C > end`, stuck + "error and", `exclusive gateway "xor" can send the token another way`},
		{"an inclusive split into a parallel join", `start > or ; or > A > and ; or > B > and > end`, stuck + "error and", `make "and" an inclusive gateway`},
		{"only the first of two joins", `start > and1 ; and1 > xor ; xor > A > and2 ; xor > B > and2 > and3 ; and1 > C > and3 > end`, stuck + "error and2", `"xor"`},
		{"a boundary event that leaves a block", `late: on A timer P1D ; start > and1 ; and1 > A > and2 ; and1 > B > and2 > end ; late > end`, stuck + "error and2", `boundary event "late"`},
		{"two start events into a parallel join", `start1 > A > and ; start2 > B > and > end`, stuck + "error and", "only one start event"},
		{"a join that waits for a loose task", `start > and > end ; A > and`, stuck + "error and, " + dead + "warning A", `no flow leads to user task "A"`},
		{"a loop into a parallel join", `start > and > A > xor ; xor > and ; xor > end`, stuck + "error and", "closes a loop"},
		{"a loop with no exit", `start > xor > A > B > xor`, stuck + "error xor", "no way out"},
		{"one whose exit is never taken", `start > xor > A > xor2 ; xor2 >[1 > 2] B ; xor2 >[default] xor`, stuck + "error xor2", "nothing in the loop"},
		{"a gap in the conditions", `start > xor ; xor >[x > 5] A > end ; xor >[x < 5] B > end`, stuck + "error xor", "x = 5"},
		{"no gap", `start > xor ; xor >[x > 5] A > end ; xor >[x <= 5] B > end`, "", ""},
		{"a gap that needs an unknown value", `start > xor ; xor >[s == "a"] A > end ; xor >[s == "b"] B > end`, stuck + "warning xor", "no default flow"},
		{"conditions that agree", `start > and1 ; and1 > A > and2 ; and1 > xor1 ; xor1 >[ok] B > xor2 ; xor1 >[!ok] C > xor2 ; xor2 >[ok] and2 ; xor2 >[!ok] stop ; and2 > end`, "", ""},
		{"a message that may not be sent", `p: process { ; start > xor ; xor > Send > end ; xor > end ; } ; q: process { ; start2 > recv > end2 ; } ; Send ~ recv`, stuck + "error recv", `"Send"`},
		{"a choice of which answer to wait for", `p: process { ; start > xor ; xor > Yes > end ; xor > No > end ; } ; q: process { ; start2 > xor2 ; xor2 > recv1 ; xor2 > recv2 ; } ; Yes ~ recv1 ; No ~ recv2`, stuck + "error xor2", "an event-based gateway"},
		{"pools that wait for each other", `p: process { ; start > recv1 > A ; } ; q: process { ; start2 > recv2 > B ; } ; A ~ recv2 ; B ~ recv1`, stuck + "error recv1", "until this wait is over"},
		{"a message from outside", `start > recv > end`, "", ""},
		{"a process that sends its own start message", `s: start message M ; e: end message M ; s > A > e`, "", ""},
		{"a recursion with no end", `C: callActivity calledElement="process" ; start > C > end`, stuck + "error C", "never returns"},
		{"a recursion with one", `C: callActivity calledElement="process" ; start > xor ; xor > C > end ; xor > end`, "", ""},
		{"a cycle of zero length", `r: beside A timer R/PT0S ; start > A > end`, stuck + "error r", "period of zero"},
		{"a huge count", `A: task <multiInstanceLoopCharacteristics><loopCardinality>99999999</loopCardinality></multiInstanceLoopCharacteristics> ; start > A > end`, stuck + "error A", "at most"},
		{"a start quantity", `A: task startQuantity="2" ; start > A > end`, stuck + "warning A", "startQuantity"},
		{"a placeholder for a condition", `A: task <standardLoopCharacteristics><loopCondition>0</loopCondition></standardLoopCharacteristics> ; start > A > end`, "", ""},

		{"parallel paths into an exclusive merge", `start > and ; and > A > xor ; and > B > xor > C > D > end`, doubled + "error xor", `parallel gateway "and"`},
		{"or into a task", `start > and ; and > A > C ; and > B > C > end`, doubled + "error C", `parallel gateway "and"`},
		{"or into an end event", `start > and ; and > A > end ; and > B > end`, "", ""},
		{"or through a merge to one", `start > and ; and > A > xor ; and > B > xor > end`, doubled + "warning xor", "the end after it"},
		{"a reminder that rejoins", `r: beside A timer P1D ; start > A > xor > B > end ; r > xor`, doubled + "error xor", `boundary event "r"`},
		{"a reminder that ends", `r: beside A timer R/P1D ; start > A > end ; r > Remind > end`, "", ""},
		{"paths with no start event", `A > C ; B > C > end`, doubled + "warning C", "no start event"},
		{"a split that leaves tokens behind", `start > xor1 > and > A > xor2 ; xor2 > xor1 ; xor2 > end ; and > B > end`, doubled + "error and", "each time round"},
		{"a blank condition beside a default flow", `A: task default="A_C" ; f: sequenceFlow sourceRef="A" targetRef="B" <conditionExpression/> ; start > A > C > D ; B > D > end`, "", ""},

		{"a shadowed condition", `start > xor ; xor >[x > 1] A > end ; xor >[x > 5] B > C > end ; xor >[default] end`, dead + "warning B", "never true"},
		{"a longer timer", `soon: on A timer PT1H ; late: on A timer PT2H ; start > A > end ; soon > end ; late > B > end`, dead + "warning B", "shorter timer"},
		{"a path after an end event", `start > end > A`, dead + "warning A", "where tokens end"},
		{"a flow from nowhere", `start > end ; A > end ; f: sequenceFlow targetRef="A"`, dead + "warning A", "comes from no node"},
		{"a link that nothing throws", `c: catch link L ; start > end ; c > A`, dead + "warning A", "nothing throws"},
		{"an error that a mapping makes of another code", mapped("vars.error.code == '503'"), "", ""},
		{"or of a status", mapped("vars.error.status >= 500"), "", ""},
		{"or of a detail", mapped("vars.error.detail.body.reason == 'busy'"), "", ""},
		{"a stall behind such a mapping", mapped("vars.error.message.includes('busy')") + " ; B > xor > D > xor", stuck + "warning xor", "no way out"},
		{"a loose path", `start > end ; xor > A > end`, dead + "warning A", `"xor", to which no flow leads`},
		{"a boundary event on a set of items", `A: userTask <multiInstanceLoopCharacteristics/> ; s: on A signal S ; start > A > end ; s > B > end`, "", ""},

		{"an error out of a subprocess", `sub: subProcess { ; e: end error E ; start2 > e ; } ; other: on sub error F ; start > sub > end`, uncaught + "error e", `"E"`},
		{"one that may be for a caller", `e: end error E ; start > e`, uncaught + "warning e", "caller"},
		{"one that is caught", `sub: subProcess { ; e: end error E ; start2 > e ; } ; h: handler { ; s: start error ; s > A ; } ; start > sub`, "", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			var got []string
			text := ""
			for _, f := range findings(t, []byte(sketch.XML(c.model))) {
				got, text = append(got, fmt.Sprint(f.Rule, " ", f.Severity, " ", f.Element)), text+f.Message+"; "+f.Help+"\n"
			}
			if strings.Join(got, ", ") != c.want || !strings.Contains(text, c.says) {
				t.Errorf("got %q, want %q with %q\n%s", got, c.want, c.says, text)
			}
		})
	}
}

func TestAHandlerThatNeverRunsIsOneFinding(t *testing.T) {
	const handler = "h#: handler { ; s#: start error E ; s# > H# ; } ; "
	first, second := strings.ReplaceAll(handler, "#", "1"), strings.ReplaceAll(handler, "#", "2")
	for want, text := range map[string]string{
		"duplicate-error-subprocess":   first + second + "start > A",
		"duplicate-error-boundary":     "b1: on A error E ; b2: on A error E ; start > A ; b1 > B ; b2 > xor > C",
		"boundary-subprocess-conflict": first + "b: on A error E ; start > A ; b > end",
		"dead-activity":                first + "sub: subProcess { ; g: handler { ; s: start error ; s > end ; } ; start2 > A ; } ; start > sub",
		"unknown-reference":            "b: on Missing timer P1D ; start > A ; b > B",
	} {
		file, err := lint.Check(t.Context(), lint.Input{Path: "model.bpmn", Data: []byte(sketch.XML(text))})
		if err != nil || len(file.Findings) != 1 || file.Findings[0].Rule != want {
			t.Errorf("want only %s, got %+v, %v", want, file.Findings, err)
		}
	}
}

func TestTheWitnessOfARecursionStopsInTheCall(t *testing.T) {
	found := findings(t, []byte(sketch.XML(`C: callActivity calledElement="process" ; start > C > end`)))
	if len(found) != 1 || found[0].Witness.Expect.Status != model.StatusOpen {
		t.Errorf("got %+v", found)
	}
}

func TestALoopThatPilesTokensUpIsStuckToo(t *testing.T) {
	found := findings(t, []byte(sketch.XML(`start > xor > A > and ; and > xor ; and > B > end`)))
	if !slices.ContainsFunc(found, func(f lint.Finding) bool { return f.Rule == "process-can-get-stuck" && f.Element == "and" }) {
		t.Errorf("got %+v", found)
	}
}

// B.2.0 is a showcase of elements that was not drawn to run. Its two joins can lack a token, and nothing catches its error.
func TestCorpusWitnessesReplayAndReferenceModelsHaveNoFalseError(t *testing.T) {
	var errors []string
	for _, path := range slices.Concat(corpus.Files(t, "bpmn", ".bpmn"), corpus.Files(t, "maestro/bpmn", ".bpmn")) {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range findings(t, data) {
			if f.Severity == rules.Error && filepath.Base(filepath.Dir(path)) == "Reference" {
				errors = append(errors, filepath.Base(path)+" "+f.Rule)
			}
		}
	}
	slices.Sort(errors)
	if want := []string{"B.2.0.bpmn process-can-get-stuck", "B.2.0.bpmn process-can-get-stuck", "B.2.0.bpmn uncaught-error"}; !slices.Equal(errors, want) {
		t.Errorf("got %q", errors)
	}
}
