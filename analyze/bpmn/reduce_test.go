package bpmn_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"caselint/analyze"
	"caselint/analyze/bpmn"
	"caselint/expr"
	"caselint/internal/corpus"
	"caselint/internal/sketch"
	"caselint/model"
	"caselint/parse"
	"caselint/runtime"
)

var (
	firstSeed = flag.Uint64("first-seed", 0, "the seed of the first random model")
	seeds     = flag.Uint64("seeds", 400, "how many random models to try")
)

func checkWitness(t *testing.T, space *bpmn.Space, what string, w *analyze.Witness) {
	t.Helper()
	if w == nil {
		t.Errorf("the run that the search found for %s does not replay", what)
	} else if err := runtime.Play(space.Engine(), &w.Scenario).Err(); err != nil {
		t.Errorf("the witness of %s does not replay: %v", what, err)
	}
}

// properties returns what a search says of a model, and replays every witness.
func properties(t *testing.T, space *bpmn.Space) map[string]bool {
	t.Helper()
	found := map[string]bool{string(space.Verdict()): true}
	for _, stall := range space.Stalls() {
		checkWitness(t, space, "a stall at "+stall.Node.ID, stall.Witness)
		if len(stall.Witness.Assumes) == 0 {
			found["is certainly stuck"] = true
		}
	}
	for _, c := range space.Collisions() {
		checkWitness(t, space, "a collision at "+c.Node.ID, space.Show(c))
		found["tokens meet"] = true
	}
	for _, uncaught := range space.UncaughtErrors() {
		checkWitness(t, space, "the error of "+uncaught.Node.ID, uncaught.Witness)
		found["uncaught at "+uncaught.Node.ID] = true
	}
	for i, goal := range space.Engine().Goals() {
		if space.Reaches(i) {
			found["reaches "+goal.Label] = true
		}
	}
	return found
}

func onlyIn(a, b map[string]bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(a)), func(key string) bool { return b[key] })
}

// compareSearches reports whether the unreduced search ended, so that there was something to compare.
func compareSearches(t *testing.T, definitions *model.Definitions, maxStates int) bool {
	t.Helper()
	full := bpmn.Explore(definitions, analyze.Options{NoReduce: true, MaxStates: maxStates})
	reduced := bpmn.Explore(definitions, analyze.Options{MaxStates: maxStates})
	want, got := properties(t, full), properties(t, reduced)
	if full.AlwaysDrains() && slices.ContainsFunc(full.Stalls(), func(s *bpmn.Stall) bool { return s.Kind != bpmn.InCall }) {
		t.Error("the graph is taken to show that every run can finish, but one cannot")
	}
	if !full.Complete() {
		return false
	}
	if !maps.Equal(got, want) {
		t.Errorf("only the full search finds %q, and only the reduced one %q", onlyIn(want, got), onlyIn(got, want))
	}
	for goal, about := range reduced.Engine().Goals() {
		if reduced.Reaches(goal) && len(definitions.Nodes) < 200 {
			checkWitness(t, reduced, about.Label, reduced.Cover(goal))
		}
	}
	return true
}

func eachRandomModel(t *testing.T, test func(t *testing.T, seed uint64, definitions *model.Definitions) (compared bool)) {
	compared := uint64(0)
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		text := randomModel(seed)
		if !t.Run(fmt.Sprint(seed), func(t *testing.T) {
			if test(t, seed, sketch.Parse(t, text).BPMN) {
				compared++
			}
		}) && *seeds == 1 {
			t.Log(strings.TrimPrefix(text, subjects))
		}
	}
	if t.Logf("%d of %d models were compared", compared, *seeds); compared < *seeds*3/4 {
		t.Error("too few unreduced searches ended")
	}
}

func TestReductionsKeepEveryProperty(t *testing.T) {
	eachRandomModel(t, func(t *testing.T, _ uint64, definitions *model.Definitions) bool {
		return compareSearches(t, definitions, 3000)
	})
}

func TestAnEndlessLoopIsCertainWhateverItsPartnerAssumes(t *testing.T) {
	const text = `p: process { ; start > A > A ; A > end ; } ; q: process { ; s: start message M ; s > xor ; xor >[default] B > C ; xor >[${dice.roll()}] D > C
B: userTask <multiInstanceLoopCharacteristics/> ; } ; A ~ s`
	for _, noReduce := range []bool{false, true} {
		if !properties(t, bpmn.Explore(sketch.Parse(t, text).BPMN, analyze.Options{NoReduce: noReduce}))["is certainly stuck"] {
			t.Errorf("no certain stall with NoReduce %t", noReduce)
		}
	}
}

func TestReductionsKeepWhatIsWatched(t *testing.T) {
	eachRandomModel(t, func(t *testing.T, seed uint64, definitions *model.Definitions) bool {
		random := rand.New(rand.NewPCG(seed, 2))
		activities := slices.DeleteFunc(slices.Clone(definitions.Nodes), func(n *model.FlowNode) bool { return !n.Kind.IsActivity() })
		atom := func() string {
			if others := []string{`status == "completed"`, `status == "faulted"`, "ok == true", "x > 1"}; len(activities) == 0 || random.IntN(4) == 0 {
				return others[random.IntN(len(others))]
			}
			states := []model.ElementState{model.Running, model.Running, model.Completed, model.Available, model.Cancelled}
			return fmt.Sprintf("tasks[%q] == %q", activities[random.IntN(len(activities))].ID, states[random.IntN(len(states))])
		}
		condition := atom() + " && " + atom()
		options := analyze.Options{MaxStates: 3000, Watch: []analyze.Watch{{Condition: expr.Compile(expr.CEL, condition), Want: true}}}
		reduced := bpmn.Explore(definitions, options)
		options.NoReduce = true
		full := bpmn.Explore(definitions, options)
		if !full.Complete() || !reduced.Complete() {
			return false
		}
		if want, got := full.Watched(0), reduced.Watched(0); (want == nil) != (got == nil) {
			t.Errorf("`%s` holds somewhere: %t in the full search, %t in the reduced one", condition, want != nil, got != nil)
		} else if got != nil {
			checkWitness(t, reduced, condition, got)
		}
		return true
	})
}

func read(tb testing.TB, path string) *model.Document {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return parse.Model(path, data)
}

func TestCorpusReductionsKeepEveryProperty(t *testing.T) {
	compared, paths := 0, slices.Concat(corpus.Files(t, "bpmn", ".bpmn"), corpus.Files(t, "maestro/bpmn", ".bpmn"), corpus.Files(t, "betsy", ".bpmn"))
	for _, path := range paths {
		t.Run(strings.TrimPrefix(path, corpus.Path(t, "")), func(t *testing.T) {
			if doc := read(t, path); !doc.Broken && compareSearches(t, doc.BPMN, 10_000) {
				compared++
			}
		})
	}
	if t.Logf("%d of %d files were compared", compared, len(paths)); compared < len(paths)*9/10 {
		t.Error("too few unreduced searches ended")
	}
}
