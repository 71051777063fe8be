package bpmn_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"caselint/internal/corpus"
	"caselint/model"
	"caselint/model/iso8601"
	"caselint/parse"
	"caselint/runtime"
	"caselint/runtime/bpmn"
)

type betsyCase struct {
	ID, Model string
	Start     []string
	Variables map[string]any
	Tasks     map[string]struct {
		Set               map[string]any
		Add               map[string]float64
		ThrowError, Takes string
	}
	Observe []string
	Expect  struct {
		Completed, Overlap []string
		Error              string
		Variables          map[string]any
	}
}

func load(tb testing.TB, path string) *model.Definitions {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	doc := parse.Model(path, data)
	if doc.BPMN == nil || doc.Broken {
		tb.Fatalf("%s cannot be read: %+v", path, doc.Problems)
	}
	return doc.BPMN
}

func TestBetsyConformance(t *testing.T) {
	data, err := os.ReadFile(corpus.Path(t, "betsy/cases.json"))
	if err != nil {
		t.Fatal(err)
	}
	var suite struct{ Cases []betsyCase }
	if err := json.Unmarshal(data, &suite); err != nil || len(suite.Cases) != 201 {
		t.Fatalf("read %d cases, want 201: %v", len(suite.Cases), err)
	}
	for _, c := range suite.Cases {
		t.Run(c.ID, func(t *testing.T) {
			run := startBetsy(t, &c)
			run.finish()
			run.check()
		})
	}
}

type betsyRun struct {
	*betsyCase
	t         *testing.T
	instance  runtime.Instance
	completed []string
	overlap   bool
}

func startBetsy(t *testing.T, c *betsyCase) *betsyRun {
	definitions := load(t, corpus.Path(t, "betsy/"+c.Model))
	credit := map[string]string{}
	for _, n := range definitions.Nodes {
		if _, scripted := c.Tasks[n.ID]; scripted {
			n.Kind = model.ServiceTask // so that it waits for this test to do what its script would
		}
		if credit[n.ID] = n.ID; n.Call != nil && n.Call.Task != nil {
			credit[n.ID] = n.Call.Task.ID
		}
	}
	r := &betsyRun{betsyCase: c, t: t}
	r.instance = bpmn.Compile(definitions, runtime.Options{}).New(runtime.Observer{Trace: func(e model.TraceEntry) {
		if e.Kind == model.TraceTaskCompleted && slices.Contains(c.Observe, credit[e.Element]) {
			r.completed = append(r.completed, credit[e.Element])
		}
	}})
	for _, process := range c.Start {
		r.apply(model.Event{Type: model.EventStart, Process: process, Data: c.Variables})
	}
	return r
}

func (r *betsyRun) apply(e model.Event) {
	if err := r.instance.Apply(&e); err != nil {
		r.t.Fatalf("%+v: %v", e, err)
	}
}

// finish does the scripted tasks, and moves the clock a second at a time for longer than any timer of the suite.
func (r *betsyRun) finish() {
	spent := map[string]time.Duration{}
	for seconds := 0; seconds < 120 && r.instance.Status() == model.StatusOpen; {
		now, acted := r.instance.Snapshot(), false
		r.overlap = r.overlap || !slices.ContainsFunc(r.Expect.Overlap, func(id string) bool { return now.Tasks[id] != model.Running })
		for _, id := range slices.Sorted(maps.Keys(r.Tasks)) {
			task := r.Tasks[id]
			takes, _ := iso8601.ParseDuration(task.Takes)
			if now.Tasks[id] != model.Running || acted {
				continue
			}
			if spent[id] += time.Second; spent[id] <= takes {
				continue
			}
			event := model.Event{Type: model.EventComplete, Task: id, Data: map[string]any{}, Error: task.ThrowError}
			maps.Copy(event.Data, task.Set)
			for name, amount := range task.Add {
				event.Data[name] = now.Variables[name].(float64) + amount
			}
			if task.ThrowError != "" {
				event.Type = model.EventFail
			}
			r.apply(event)
			acted = true
		}
		if !acted {
			r.apply(model.Event{Type: model.EventAdvance, By: "PT1S"})
			seconds++
		}
	}
}

func (r *betsyRun) check() {
	end := r.instance.Snapshot()
	slices.Sort(r.completed)
	if !slices.Equal(r.completed, r.Expect.Completed) {
		r.t.Errorf("completed %v, want %v", r.completed, r.Expect.Completed)
	}
	fault, want := "none", strings.Replace(r.Expect.Error, "loadOrRuntime", "runtime", 1)
	if end.Status == model.StatusFaulted {
		if fault = "runtime"; strings.HasPrefix(end.Waits[0].Never, "nothing catches") {
			fault = "uncaughtErrorEvent"
		}
	}
	if fault != want {
		r.t.Errorf("error is %s, want %s: %+v", fault, want, end.Waits)
	}
	for name, value := range r.Expect.Variables {
		if !reflect.DeepEqual(end.Variables[name], value) {
			r.t.Errorf("%s = %v, want %v", name, end.Variables[name], value)
		}
	}
	if len(r.Expect.Overlap) > 0 && !r.overlap {
		r.t.Errorf("%v never ran together", r.Expect.Overlap)
	}
}

// The four models were run on Maestro. Each gives its script's mapping a type that keeps the script from running.
func TestRecordedRunsOfMaestro(t *testing.T) {
	for i := 1; i <= 4; i++ {
		data, err := os.ReadFile(corpus.Path(t, fmt.Sprintf("maestro/history/product-calc-%d-variables.json", i)))
		if err != nil {
			t.Fatal(err)
		}
		var recorded struct {
			Data struct {
				Variables []struct {
					Elements []struct{ ElementID string }
					Globals  map[string]any
				}
			}
		}
		if err := json.Unmarshal(data, &recorded); err != nil {
			t.Fatal(err)
		}
		engine := bpmn.Compile(load(t, corpus.Path(t, fmt.Sprintf("maestro/bpmn/vendor-product-calc-%d.bpmn", i))), runtime.Options{})
		got, want := runtime.Play(engine, &model.Scenario{}), recorded.Data.Variables[0]
		var path []string
		for _, entry := range got.Trace {
			if entry.Kind.Ends() {
				path = append(path, entry.Element)
			}
		}
		if !slices.EqualFunc(path, want.Elements, func(id string, e struct{ ElementID string }) bool { return id == e.ElementID }) {
			t.Errorf("run %d went through %v, want %v", i, path, want.Elements)
		}
		// The export changes the case of ids and drops their underscores.
		plain := func(values map[string]any) map[string]any {
			keyed := map[string]any{}
			for id, value := range values {
				keyed[strings.ToLower(strings.ReplaceAll(id, "_", ""))] = value
			}
			return keyed
		}
		if got.Status != model.StatusCompleted || !reflect.DeepEqual(plain(got.Variables), plain(want.Globals)) {
			t.Errorf("run %d is %s with %v, want completed with %v", i, got.Status, got.Variables, want.Globals)
		}
	}
}
