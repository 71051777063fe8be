package runtime_test

import (
	"path/filepath"
	"reflect"
	"testing"

	"caselint/internal/corpus"
	"caselint/parse"
	"caselint/parse/eventlog"
	"caselint/runtime"
	"caselint/runtime/engines"
)

// FuzzReplayPlan replays any scenario on any plan, twice: the results must be equal.
func FuzzReplayPlan(f *testing.F) {
	for _, plan := range []string{"../examples/claim.case.yaml", "../examples/expense/caseplan.json"} {
		scenarios, _ := filepath.Glob(filepath.Join(filepath.Dir(plan), "*.scenario.json"))
		for _, scenario := range scenarios {
			f.Add(corpus.Read(f, plan), corpus.Read(f, scenario))
		}
		f.Add(corpus.Read(f, plan), []byte(`{"events":[{"type":"advance","by":"P9D"},{"type":"pause"},{"type":"resume"},{"type":"fail","task":"Decide"},
			{"type":"retry","task":"Decide"},{"type":"event","name":"ClaimWithdrawn"},{"type":"select","stage":"Review"},{"type":"request"},
			{"type":"set","data":{"fraudScore":1}},{"type":"decide","enter":["Review"]},{"type":"trigger","element":"case"},{"type":"cancel"}]}`))
	}
	f.Fuzz(func(t *testing.T, plan, log []byte) {
		engine, err := engines.Compile(parse.Model("plan", plan), runtime.Options{})
		file := eventlog.ParseScenario("log.json", log)
		if err != nil || file.Err() != nil {
			t.Skip()
		}
		first, second := runtime.Play(engine, &file.Scenario), runtime.Play(engine, &file.Scenario)
		if first.Status != second.Status || !reflect.DeepEqual(first.Waits, second.Waits) || !reflect.DeepEqual(first.Tasks, second.Tasks) {
			t.Errorf("two replays differ:\n%+v\n%+v", first.Snapshot, second.Snapshot)
		}
	})
}
