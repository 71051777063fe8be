package cases_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"caselint/analyze"
	"caselint/analyze/cases"
	"caselint/expr"
	"caselint/internal/plangen"
	"caselint/model"
	"caselint/runtime"
)

// randomCondition joins two or three tests of a plan's stages, tasks, fields and status.
func randomCondition(plan *model.Plan, r *rand.Rand) string {
	pick := func(options ...string) string { return options[r.IntN(len(options))] }
	var tests []string
	for range 2 + r.IntN(2) {
		switch op := pick("==", "==", "!="); r.IntN(6) {
		case 0, 1:
			tests = append(tests, fmt.Sprintf("stages[%q] %s %q", plan.Stages[r.IntN(len(plan.Stages))].ID, op, pick("available", "active", "completed", "exited")))
		case 2, 3:
			tests = append(tests, fmt.Sprintf("tasks[%q] %s %q", plan.Tasks[r.IntN(len(plan.Tasks))].ID, op, pick("available", "running", "completed", "cancelled")))
		case 4:
			tests = append(tests, fmt.Sprintf("status %s %q", op, pick("open", "stuck", "completed", "exited")))
		default:
			tests = append(tests, pick("a == true", "b == false", `d == "z"`, "count > 1", "n == 7"))
		}
	}
	return strings.Join(tests, " && ")
}

func holdsAfter(space *cases.Space, w *analyze.Witness, condition *expr.Expr) bool {
	result := runtime.Play(space.Engine(), &w.Scenario)
	stages, tasks := map[string]any{}, map[string]any{}
	for name, state := range result.Stages {
		stages[name] = string(state)
	}
	for name, state := range result.Tasks {
		tasks[name] = string(state)
	}
	var args []any
	for _, name := range condition.Vars {
		value, builtIn := map[string]any{"stages": stages, "tasks": tasks, "status": string(result.Status)}[name]
		if !builtIn {
			value = result.Variables[name]
		}
		args = append(args, value)
	}
	holds, err := condition.Test(args, nil)
	return holds && err == nil
}

func TestReductionsKeepWhatAPropertyReads(t *testing.T) {
	reached := 0
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		text := plangen.Random(seed)
		plan := readPlan(t, text)
		condition := expr.Compile(expr.CEL, randomCondition(plan, rand.New(rand.NewPCG(seed, 1))))
		watch := []analyze.Watch{{Condition: condition, Want: true}}
		full := cases.Explore(plan, analyze.Options{Watch: watch, NoReduce: true, MaxStates: 5000})
		if !full.Complete() {
			continue
		}
		reduced := cases.Explore(plan, analyze.Options{Watch: watch})
		want, got := full.Watched(0), reduced.Watched(0)
		// A case that cannot close is open while idle work runs on, which the reductions leave out.
		lingers := full.Verdict() != analyze.Sound && got == nil && (strings.Contains(condition.Text, `== "open"`) || strings.Contains(condition.Text, `!= "stuck"`))
		if (want == nil) != (got == nil) && !lingers {
			t.Errorf("seed %d: %s is reached: %t, but %t without reductions", seed, condition.Text, got != nil, want != nil)
		}
		for _, w := range []*analyze.Witness{want, got} {
			if w != nil && !holdsAfter(reduced, w, condition) {
				t.Errorf("seed %d: %s is false after its witness", seed, condition.Text)
			}
		}
		if got != nil {
			reached++
		}
	}
	if reached < int(*seeds)/10 {
		t.Errorf("only %d conditions are reached", reached)
	}
}
