package cases_test

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"

	"caselint/analyze"
	"caselint/analyze/cases"
	"caselint/internal/plangen"
	"caselint/model"
	"caselint/parse"
	"caselint/runtime"
)

var (
	firstSeed = flag.Uint64("first-seed", 0, "the seed of the first random plan")
	seeds     = flag.Uint64("seeds", 400, "how many random plans to try")
)

func readPlan(tb testing.TB, text string) *model.Plan {
	tb.Helper()
	doc := parse.Model("plan", []byte(text))
	if doc.Broken || doc.Plan == nil {
		tb.Fatalf("the plan is broken: %+v\n%s", doc.Problems, text)
	}
	return doc.Plan
}

// causes returns, for each defect, what it blames and whether it is certain.
func causes(space *cases.Space) map[string]bool {
	all := map[string]bool{}
	for _, d := range space.Defects() {
		key := fmt.Sprint("fault at ", d.Formula != nil)
		if d.Obstacle != nil {
			key = fmt.Sprintf("%s (uncaught exit: %t)", d.Obstacle.Element.ID, d.Obstacle.Kind.IsUncaughtExit())
		}
		all[key] = all[key] || len(d.Witness.Assumes) == 0
	}
	return all
}

func checkWitness(t *testing.T, space *cases.Space, w *analyze.Witness) {
	t.Helper()
	if w == nil {
		t.Error("a run that the search found does not replay")
	} else if err := runtime.Play(space.Engine(), &w.Scenario).Err(); err != nil {
		t.Errorf("a witness does not replay: %v", err)
	}
}

// compareSearches reports whether both searches ended, and whether they blame the same elements.
func compareSearches(t *testing.T, plan *model.Plan, maxStates int) (compared, sameBlame bool) {
	t.Helper()
	full := cases.Explore(plan, analyze.Options{NoReduce: true, MaxStates: maxStates})
	reduced := cases.Explore(plan, analyze.Options{})
	if !full.Complete() {
		return false, false
	}
	if full.Verdict() != reduced.Verdict() || full.Verdict() == analyze.Inconclusive {
		t.Errorf("the verdict is %s, but %s without reductions", reduced.Verdict(), full.Verdict())
	}
	for _, d := range slices.Concat(full.Defects(), reduced.Defects()) {
		if checkWitness(t, reduced, d.Witness); !slices.Contains([]model.Status{"stuck", "faulted", "open", "awaiting-agent"}, d.Witness.Scenario.Expect.Status) {
			t.Errorf("a witness ends %s", d.Witness.Scenario.Expect.Status)
		}
	}
	for goal, what := range reduced.Engine().Goals() {
		if reduced.Complete() && full.Reaches(goal) != reduced.Reaches(goal) {
			t.Errorf("%s: reached is %t, but %t without reductions", what.Label, reduced.Reaches(goal), full.Reaches(goal))
		} else if reduced.Reaches(goal) {
			checkWitness(t, reduced, reduced.Cover(goal))
		}
	}
	if sameBlame = maps.Equal(causes(full), causes(reduced)); !sameBlame {
		t.Logf("blames %v, but %v without reductions", causes(reduced), causes(full))
	}
	return true, sameBlame
}

func TestReductionsKeepEveryOutcome(t *testing.T) { compareOnRandomPlans(t, plangen.Random, *seeds) }

func compareOnRandomPlans(t *testing.T, generate func(seed uint64) string, count uint64) {
	t.Helper()
	compared, differ, sound := 0, 0, 0
	for seed := *firstSeed; seed < *firstSeed+count; seed++ {
		text := generate(seed)
		plan := readPlan(t, text)
		if seed%3 == 0 {
			plan.Traits = model.Traits{WaitBeforeEnd: true, EarlierStepOrigins: true, EagerGuards: true}
		}
		ended, sameBlame := compareSearches(t, plan, 20_000)
		if t.Failed() {
			t.Fatalf("seed %d:\n%s", seed, text)
		}
		if ended {
			compared++
		}
		if ended && !sameBlame {
			differ++
			t.Logf("at seed %d", seed)
		}
		if cases.Explore(plan, analyze.Options{}).Verdict() == analyze.Sound {
			sound++
		}
	}
	t.Logf("compared %d plans, of which %d are sound; %d differ in blame", compared, sound, differ)
	// Where a plan has several defects that mask each other, the searches may meet them in different orders.
	if differ > compared/100 {
		t.Errorf("%d of %d plans differ in what is blamed", differ, compared)
	}
	if compared < int(count)*3/4 || sound < compared/5 || sound > compared*4/5 {
		t.Errorf("the random plans test too little: %d compared, %d sound", compared, sound)
	}
}

func BenchmarkLargePlan(b *testing.B) {
	plan := readPlan(b, plangen.Large(100))
	for b.Loop() {
		if space := cases.Explore(plan, analyze.Options{}); space.Verdict() != analyze.Sound {
			b.Fatalf("the verdict is %s after %d states", space.Verdict(), space.States())
		} else {
			b.ReportMetric(float64(space.States()), "states")
		}
	}
}
