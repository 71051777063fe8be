package scenario_test

import (
	"context"
	"fmt"
	"log"

	"caselint/analyze"
	"caselint/parse"
	"caselint/scenario"
)

func review(limit int) *scenario.Model {
	plan := fmt.Appendf(nil, `
case: Expense
fields:
  amount: {type: int, min: 0, input: true}
stages:
  - name: Check
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: Read receipt, emits: Read}, {name: Approve}]
    exit: [{name: Small amount, when: Read, if: amount < %d, action: complete-case}]
`, limit)
	m, err := scenario.Compile(parse.Model("expense.case.yaml", plan), analyze.Options{})
	if err != nil {
		log.Fatal(err)
	}
	return m
}

func ExampleModel_Generate() {
	m := review(50)
	scenarios, err := m.Generate(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	coverage := scenario.NewCoverage(m)
	for _, s := range scenarios {
		failure := coverage.Check(s)
		fmt.Printf("%s (passes: %v, coverage so far: %.0f%%)\n", s.Name, failure == nil, coverage.Report().Percent())
	}
	// Output:
	// Exit rule "Small amount" of stage "Check" fires: completed (passes: true, coverage so far: 71%)
	// Guard `amount < 50` of "Check" is false: completed (passes: true, coverage so far: 100%)
}

func ExampleCompare() {
	comparison, err := scenario.Compare(context.Background(), review(50), review(51), 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(comparison.Scenario.Events[0].Data)
	for _, d := range comparison.Differences {
		fmt.Printf("%s: %s, now %s\n", d.Property, d.Old, d.New)
	}
	// Output:
	// map[amount:50]
	// status: open, now completed
	// stage "Check": active, now exited
	// task "Approve": running, now available
}
