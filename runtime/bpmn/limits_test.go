package bpmn_test

import (
	"os"
	"strings"
	"testing"

	"caselint/internal/sketch"
	"caselint/model"
	"caselint/parse"
	"caselint/runtime"
	"caselint/runtime/bpmn"
)

func TestRunsThatNeverEndAreRefused(t *testing.T) {
	for _, c := range []clause{
		{"a cycle of zero length", `r: beside A timer R/PT0S ; start > A`, "+PT1S", "zero"},
		{"a cycle that is tiny", `r: beside A timer R/PT0.001S ; start > A`, "+P1Y", "steps"},
		{"a recursive call", `C: callActivity calledElement="process" ; start > C`, "", "calls deep"},
		{"a huge count", `A: userTask <multiInstanceLoopCharacteristics><loopCardinality>1000000000</loopCardinality></multiInstanceLoopCharacteristics> ; start > A`, "", "at most"},
		{"a loop that never waits", `start > auto > auto`, "", "steps"},
		{"a loop that adds tokens", `t: throw signal S ; start > t > t > A`, "", "look for a loop"},
	} {
		t.Run(c.name, func(t *testing.T) {
			result := runtime.Play(bpmn.Compile(sketch.Parse(t, c.model).BPMN, runtime.Options{}), scenarioOf(t, c.log))
			if result.Status != model.StatusFaulted || !strings.Contains(result.Waits[0].Never, c.want) {
				t.Errorf("the run is %s with %v, want a fault with %q", result.Status, result.Waits, c.want)
			}
		})
	}
}

func TestALongStepKeepsItsWholeTrace(t *testing.T) {
	doc := sketch.Parse(t, `sub: subProcess { ; <multiInstanceLoopCharacteristics><loopCardinality>10000</loopCardinality></multiInstanceLoopCharacteristics> ; start2 > auto ; } ; start > sub`)
	course, _ := summarize(runtime.Play(bpmn.Compile(doc.BPMN, runtime.Options{}), &model.Scenario{}))
	if done := strings.Count(course, "auto "); done != bpmn.MaxItems || !strings.HasSuffix(course, "completed") {
		t.Errorf("%d items were done, and the run ends %q", done, course[len(course)-20:])
	}
}

// FuzzReplay reads a model and gives it the inputs that the picks select.
func FuzzReplay(f *testing.F) {
	for _, text := range []string{
		nested(handler("h", "start-beside message M")+" ; e: on A error E", "late: on sub timer PT1H"),
		`start > or1 ; or1 >[a > 1] A > or2 ; or1 >[default] B > or2 > xor > or1 ; xor > stop`,
		`p: process { ; start > A ; } ; q: process { ; c: catch timer R2/PT1S ; start2 > race > recv ; race > c ; } ; A ~ recv`,
		`tx: transaction { ; u: on A compensate ; U: task isForCompensation="true" ; a: association sourceRef="u" targetRef="U" ; e: end cancel ; start2 > A > e ; } ; start > tx`,
		`A: userTask <multiInstanceLoopCharacteristics><loopCardinality>2</loopCardinality></multiInstanceLoopCharacteristics> ; C: callActivity calledElement="process" ; start > A > C`,
		variables("inputOutput out") + ` ; start > A ; A: serviceTask ` + extension(`<uipath:retry maxRetryCount="1" retryAllErrors="true"/>`) + ` ; e: on A error`,
	} {
		f.Add(sketch.XML(text), []byte{0, 0, 1, 255, 2, 0, 0})
	}
	f.Fuzz(func(t *testing.T, text string, picks []byte) {
		if doc := parse.Model("fuzz.bpmn", []byte(text)); doc.BPMN != nil && !doc.Broken {
			walk(t, bpmn.Compile(doc.BPMN, runtime.Options{}), picks[:min(len(picks), 30)])
		}
	})
}

// walk checks that an event which does not apply leaves the instance as it was.
func walk(t *testing.T, engine *bpmn.Engine, picks []byte) {
	instance := engine.New(runtime.Observer{Trace: func(model.TraceEntry) {}})
	_ = instance.Apply(&model.Event{Type: model.EventStart, Hold: len(picks)%2 == 0}) // it may be undecided
	for _, pick := range picks {
		inputs, before := instance.Inputs(), string(instance.AppendKey(nil))
		if len(inputs) == 0 || inputs[0].Event.Type == model.EventStart {
			break
		}
		event := inputs[int(pick)%len(inputs)].Event
		if pick > 200 {
			event = model.Event{Type: model.EventAdvance, By: "PT2H"}
		}
		if err := instance.Apply(&event); err != nil && string(instance.AppendKey(nil)) != before {
			t.Fatalf("%+v did not apply, but changed the state: %v", event, err)
		}
	}
	instance.Snapshot()
}

func BenchmarkInstance(b *testing.B) {
	data, err := os.ReadFile("../../examples/throughput.bpmn")
	if err != nil {
		b.Fatal(err)
	}
	engine := bpmn.Compile(parse.Model("throughput.bpmn", data).BPMN, runtime.Options{})
	events := []model.Event{{Type: model.EventStart, Data: map[string]any{"approved": true}}}
	for task := range strings.FieldsSeq("t1 t2 t3 t5 t6 t7 t8 t9 t10") {
		events = append(events, model.Event{Type: model.EventComplete, Task: task})
	}
	b.ReportAllocs()
	for b.Loop() {
		instance := engine.New(runtime.Observer{})
		for i := range events {
			if err := instance.Apply(&events[i]); err != nil {
				b.Fatal(err)
			}
		}
	}
}
