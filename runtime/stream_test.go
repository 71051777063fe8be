package runtime_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"caselint/model"
	"caselint/runtime"
)

func randomEvent(random *rand.Rand) model.Event {
	at := time.Date(2030, 1, 1+random.IntN(4), 0, 0, 0, random.IntN(2), time.UTC)
	return []model.Event{
		{Type: model.EventStart, Data: map[string]any{"amount": float64(random.IntN(100))}},
		{Type: model.EventSet, At: at, Data: map[string]any{"amount": 60.5, "note": "é", "lines": []any{true}}},
		{Type: model.EventSet, Data: map[string]any{"note": nil, "amount": 0.0}},
		{Type: model.EventComplete, Task: "Read receipt", Item: new(0), Result: false},
		{Type: model.EventComplete, Task: "Approve", At: at},
		{Type: model.EventAdvance, By: "P1D"},
		{Type: model.EventExpect, Expectation: &model.Expectation{Status: model.StatusOpen}},
	}[random.IntN(7)]
}

// So many instances are open at once that most of them sleep.
func TestStreamAgreesWithPlayingEachInstanceAlone(t *testing.T) {
	const instances = 6000
	engine, random := expenses(), rand.New(rand.NewPCG(1, 2))
	alone, got := map[string][]model.Event{}, map[string]*runtime.Result{}
	var order []string
	stream := runtime.NewStream(engine, runtime.StreamOptions{Emit: func(result *runtime.Result) {
		if first := got[result.Case]; result.Late {
			first.Rejected, first.Failed = append(first.Rejected, result.Rejected...), append(first.Failed, result.Failed...)
		} else {
			got[result.Case], order = result, append(order, result.Case)
		}
	}})
	for line := range 4 * instances {
		event := randomEvent(random)
		event.Case, event.Line = fmt.Sprint(line%instances), line+1
		alone[event.Case] = append(alone[event.Case], event)
		stream.Feed(&event)
	}
	order = nil
	stream.Close()
	if !slices.IsSortedFunc(order, func(a, b string) int { return alone[a][0].Line - alone[b][0].Line }) {
		t.Error("the last results are not in the order in which their instances began")
	}
	describe := func(result *runtime.Result) string {
		for i := range result.Rejected {
			result.Rejected[i].Reason = "" // a freed instance words it otherwise
		}
		return model.FormatValue(result)
	}
	for id, events := range alone {
		if got, want := describe(got[id]), describe(runtime.Play(engine, &model.Scenario{Events: events})); got != want {
			t.Fatalf("got  %s\nwant %s", got, want)
		}
	}
}

func TestAFreedInstanceIsNotRestarted(t *testing.T) {
	var results []*runtime.Result
	stream := runtime.NewStream(expenses(), runtime.StreamOptions{Brief: true, Emit: func(result *runtime.Result) {
		if result.Case == "0" {
			results = append(results, result)
		}
	}})
	for i := range 2000 {
		stream.Feed(&model.Event{Type: model.EventCancel, Case: fmt.Sprint(i)})
	}
	if len(results) != 1 {
		t.Fatal("the first instance has not been freed")
	}
	stream.Feed(&model.Event{Type: model.EventExpect, Case: "0", Expectation: &model.Expectation{Status: model.StatusCancelled}})
	stream.Feed(&model.Event{Type: model.EventStart, Case: "0", Line: 9})
	stream.Close()
	if len(results) != 2 || !results[1].Late || results[1].Rejected[0].Line != 9 || results[1].Status != model.StatusCancelled {
		t.Errorf("got %s", model.FormatValue(results))
	}
}
