package scenario

import (
	"strings"
	"testing"
)

func TestDeparture(t *testing.T) {
	const events = `events:
  - {type: start, data: {totalAmount: 900}}
  - {type: complete, task: Check policy, data: {policyValid: true}}
  - {type: complete, task: Extract details}
  - {type: complete, task: Score fraud, data: {fraudScore: 0.95}}
  - {type: complete, task: Refer to investigators}
`
	coverage := NewCoverage(compile(t, claimPath, read(t, claimPath)))
	for rest, want := range map[string]int{
		"expect: {status: completed}":                                     4,
		"expect: {status: completed, stages: {Investigation: completed}}": 3,
		"expect: {stages: {Investigation: available}}":                    2,
		"expect: {stages: {Review: active}}":                              5,
		"expect: {variables: {policyValid: false}}":                       1,
		"expect: {order: [Investigation, Intake]}":                        2,
		"  - {type: complete, task: Pay}":                                 5,
		"  - {type: expect, tasks: {Inspect site: running}}":              3,
	} {
		if failure := coverage.Check(parseScenario(t, events+rest)); failure == nil || failure.Departure != want {
			t.Errorf("%s: got %+v, want step %d", rest, failure, want)
		}
	}
}

func TestEachInstanceOfAScenarioRunsByItself(t *testing.T) {
	coverage := NewCoverage(compile(t, claimPath, read(t, claimPath)))
	failure := coverage.Check(parseScenario(t, "events: [{type: start, case: a}, {type: start, case: b}, {type: cancel, case: b}]\nexpect: {status: open}"))
	if failure == nil || failure.Case != "b" || len(failure.Rejected) > 0 {
		t.Errorf("got %+v", failure)
	}
}

func TestCoverageLeavesOutWhatIsUnreachable(t *testing.T) {
	coverage := NewCoverage(compile(t, permitPath, read(t, permitPath)))
	coverage.Check(parseScenario(t, "events: [{type: start, data: {fee: 5}}]"))
	report, states := coverage.Report(), map[GoalState][]string{}
	for _, goal := range report.Goals {
		states[goal.State] = append(states[goal.State], goal.Label)
	}
	for state, want := range map[GoalState]string{Covered: `stage "Apply"`, Missed: `stage "Hearing"`, Unreachable: `task "Pay back"`} {
		if !strings.Contains(strings.Join(states[state], "|"), want) {
			t.Errorf("%s is not %s", want, state)
		}
	}
	if report.Covered != len(states[Covered]) || report.Total != len(report.Goals)-len(states[Unreachable]) || report.Unproven {
		t.Errorf("got %+v of %d goals", report.Tally, len(report.Goals))
	}
}
