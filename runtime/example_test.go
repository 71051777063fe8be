package runtime_test

import (
	"fmt"
	"log"

	"caselint/model"
	"caselint/parse"
	"caselint/runtime"
	"caselint/runtime/engines"
)

func expenses() runtime.Engine {
	doc := parse.Model("expense.case.yaml", []byte(`
case: Expense
fields: {amount: {type: number, input: true}, note: string, lines: list}
stages:
  - name: Check
    required: true
    sla: {within: P2D}
    entry: [{when: CaseStarted}]
    tasks: [{name: Read receipt, emits: Read}, {name: Approve}]
    exit:
      - {name: Small amount, when: Read, if: amount < 50, action: complete-case}
      - {name: Too late, when: {slaBreached: Check}, action: exit-case}
`))
	engine, err := engines.Compile(doc, runtime.Options{})
	if err != nil {
		log.Fatal(err)
	}
	return engine
}

func ExamplePlay() {
	result := runtime.Play(expenses(), &model.Scenario{
		Events: []model.Event{
			{Type: model.EventStart, Data: map[string]any{"amount": 20.0}},
			{Type: model.EventComplete, Task: "Read receipt"},
		},
		Expect: &model.Expectation{Tasks: map[string]model.ElementState{"Approve": model.Running}},
	})
	for _, entry := range result.Steps[1].Trace[:2] {
		fmt.Println(runtime.Narrate(&entry))
	}
	fmt.Println(result.Status, "-", result.Err())
	// Output:
	// task "Read receipt" completes
	// stage "Check" exits, by rule "Small amount" on Read, with amount = 20; action: complete-case
	// completed - task "Approve" is available, expected running
}

func ExampleStream() {
	stream := runtime.NewStream(expenses(), runtime.StreamOptions{
		Emit: func(result *runtime.Result) { fmt.Println(result.Case, result.Status) },
	})
	stream.Feed(&model.Event{Case: "a", Type: model.EventStart, Data: map[string]any{"amount": 80.0}})
	stream.Feed(&model.Event{Case: "b", Type: model.EventAdvance, By: "P3D"})
	stream.Feed(&model.Event{Case: "a", Type: model.EventComplete, Task: "Read receipt"})
	stream.Close()
	// Output:
	// a open
	// b exited
}

func ExampleInstance() {
	instance := expenses().New(runtime.Observer{})
	err := instance.Apply(&model.Event{Type: model.EventComplete, Task: "Approve"})
	fmt.Println(err)
	fmt.Println("possible:", instance.Inputs()[0].Label)
	// Output:
	// task "Approve" is not running; it is available
	// possible: complete "Read receipt"
}
