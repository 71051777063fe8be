package lint_test

import (
	"context"
	"fmt"
	"log"

	"caselint/lint"
	"caselint/rules"
)

// Nothing takes over when the required stage exits.
const stuckPlan = `case: Claim
fields: {valid: bool}
stages:
  - name: Intake
    required: true
    entry: [{when: CaseStarted}]
    tasks:
      - {name: Check policy, writes: [valid], emits: PolicyChecked}
      - {name: Register}
    exit:
      - {name: Invalid, when: PolicyChecked, if: "!valid"}
`

func ExampleCheck() {
	file, err := lint.Check(context.Background(), lint.Input{Path: "claim.case.yaml", Data: []byte(stuckPlan)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(file.Verdict)
	for _, finding := range file.Findings {
		fmt.Println(finding.Severity, finding.Rule, finding.Element, finding.Witness.Expect.Status)
	}
	// Output:
	// unsound
	// error required-stage-exit-uncaught Intake stuck
}

func ExampleConfig() {
	config := &lint.Config{Suppressions: []*lint.Suppression{{Rule: "required-stage-exit-uncaught", Element: "Intake"}}}
	file, err := lint.Check(context.Background(), lint.Input{Path: "claim.case.yaml", Data: []byte(stuckPlan), Config: config})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(file.Verdict, len(file.Findings), file.Suppressed)
	// Output: unsound 0 1
}

func ExamplePaths() {
	report, err := lint.Paths(context.Background(), []string{"../examples/claim.case.yaml"}, lint.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Files[0].Verdict, report.Count(rules.Error), report.Errors)
	// Output: sound 0 []
}
