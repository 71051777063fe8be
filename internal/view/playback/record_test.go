package playback

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"caselint/analyze"
	"caselint/internal/view/diagram"
	"caselint/internal/view/plan"
	"caselint/model"
	"caselint/parse"
	"caselint/runtime"
	"caselint/scenario"
)

func compile(t *testing.T, name, text string) (*scenario.Model, *diagram.Diagram) {
	t.Helper()
	m, err := scenario.Compile(parse.Model(name, []byte(text)), analyze.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m, plan.Draw(m.Plan)
}

func complete(task string) model.Event { return model.Event{Type: model.EventComplete, Task: task} }

func TestFramesAddUpToTheRuntimesSnapshots(t *testing.T) {
	text, err := os.ReadFile("../../../examples/claim.case.yaml")
	if err != nil {
		t.Fatal(err)
	}
	m, d := compile(t, "claim.case.yaml", string(text))
	rapid.Check(t, func(t *rapid.T) {
		values := map[string]any{
			"totalAmount": rapid.SampledFrom([]float64{1, 900}).Draw(t, "amount"), "policyValid": true, "fraudScore": rapid.Float64Range(0, 1).Draw(t, "score"),
			"validationResult": map[string]any{"status": "pass"}, "adjusterDecision": "approve", "paymentFailed": rapid.Bool().Draw(t, "failed"),
		}
		instance := m.Engine.New(runtime.Observer{})
		var events []model.Event
		var snapshots []model.Snapshot
		for len(events) < 20 && len(instance.Inputs()) > 0 {
			input := rapid.SampledFrom(instance.Inputs()).Draw(t, "input")
			input.Event.Data = map[string]any{}
			for _, name := range input.Writes {
				input.Event.Data[name] = values[name]
			}
			_ = instance.Apply(&input.Event) // a rejected event is a frame too
			events, snapshots = append(events, input.Event), append(snapshots, instance.Snapshot())
		}
		states, variables := map[diagram.Key]diagram.State{}, map[string]string{}
		for i, frame := range NewRecorder(m.Document, m.Engine, d, 1).Record(&model.Scenario{Events: events}).Frames {
			for _, change := range frame.Changes {
				states[change.Key] = change.State
			}
			for _, v := range frame.Set {
				variables[v.ID] = v.Value
			}
			want := snapshots[i]
			maps.Copy(want.Tasks, want.Stages)
			for id, state := range want.Tasks {
				if got := states[d.Element(id)]; string(got) != strings.TrimPrefix(string(state), string(model.Available)) {
					t.Fatalf("after step %d, %s is %q, want %s", i+1, id, got, state)
				}
			}
			for name, value := range want.Variables {
				if variables[name] != model.FormatValue(value) || frame.Status != want.Status {
					t.Fatalf("after step %d, the case is %s and %s is %s; want %+v", i+1, frame.Status, name, variables[name], want)
				}
			}
		}
	})
}

func chainOf(t *testing.T, tasks int) *Run {
	text, events := "case: C\nstages:\n- name: S\n  required: true\n  entry: [{when: CaseStarted}]\n  tasks:\n", []model.Event{complete("nothing")}
	for i := range tasks {
		text, events = text+fmt.Sprintf("  - {name: T%d}\n", i), append(events, complete(fmt.Sprint("T", i)))
	}
	m, d := compile(t, "chain.case.yaml", text)
	return NewRecorder(m.Document, m.Engine, d, 10).Record(&model.Scenario{Events: events})
}

func TestARunGrowsWithItsLengthAlone(t *testing.T) {
	size := func(run *Run) int {
		data, err := json.Marshal(run)
		if err != nil {
			t.Fatal(err)
		}
		return len(data)
	}
	if short, long := size(chainOf(t, 30)), size(chainOf(t, 300)); long > 12*short {
		t.Errorf("30 steps take %d bytes, and 300 take %d", short, long)
	}
}

func TestAVeryLongRunFoldsItsStart(t *testing.T) {
	frames := chainOf(t, 1000).Frames
	first, last := frames[0], frames[len(frames)-1]
	if want := fmt.Sprint(1001-len(frames), " events, then: "); len(frames) > 200 || !strings.HasPrefix(first.Event, want) || last.Status != model.StatusCompleted {
		t.Errorf("%d frames, from %q to a case that is %s", len(frames), first.Event, last.Status)
	}
	if len(first.Trouble) != 1 || !strings.HasPrefix(first.Trouble[0], "Rejected") {
		t.Errorf("the rejected first event shows as %q", first.Trouble)
	}
}

func TestOnlyTheAlternativeThatFiredIsTaken(t *testing.T) {
	m, err := scenario.Compile(parse.Model("either.case.yaml", []byte(`
case: C
stages:
  - {name: A, entry: [{when: CaseStarted}], tasks: [{name: a}]}
  - {name: B, entry: [{when: CaseStarted}], tasks: [{name: b}]}
  - {name: C, required: true, entry: [{when: {stageCompleted: A}}, {when: {stageCompleted: B}}], tasks: [{name: c}]}
`)), analyze.Options{})
	if err != nil {
		t.Fatal(err)
	}
	// Only Maestro's format can spell one rule with two groups.
	last := &m.Plan.Stages[2]
	last.Entries[0].Groups = append(last.Entries[0].Groups, last.Entries[1].Groups...)
	last.Entries = last.Entries[:1]
	if m, err = scenario.Compile(m.Document, analyze.Options{}); err != nil {
		t.Fatal(err)
	}
	taken := takenLines(m, complete("b"), complete("c"))
	if want := []string{"B → C", "C → Case completed", "Start → A", "Start → B"}; !slices.Equal(taken, want) {
		t.Errorf("took %q, want %q", taken, want)
	}
}

func takenLines(m *scenario.Model, events ...model.Event) (taken []string) {
	d := plan.Draw(m.Plan)
	for key, mark := range NewRecorder(m.Document, m.Engine, d, 1).Record(&model.Scenario{Events: events}).Marks {
		if mark.State == diagram.Taken {
			taken = append(taken, d.Label(key))
		}
	}
	slices.Sort(taken)
	return taken
}

func TestLinesInferredFromEdgesAreTaken(t *testing.T) {
	stage := func(id string) string {
		return fmt.Sprintf(`{"id": %q, "type": "case-management:Stage", "data": {"label": %[1]q, "isRequired": true,
			"tasks": [[{"id": "do%[1]s", "type": "action", "isRequired": true, "data": {}}]]}}`, id)
	}
	m, _ := compile(t, "caseplan.json", `{"root": {"id": "root", "name": "C", "type": "case-management:root", "version": "v12"},
		"nodes": [{"id": "go", "type": "case-management:Trigger", "data": {}}, `+stage("A")+`,`+stage("B")+`,`+stage("C")+`],
		"edges": [
			{"type": "case-management:TriggerEdge", "source": "go", "target": "A"}, {"type": "case-management:TriggerEdge", "source": "go", "target": "B"},
			{"type": "case-management:Edge", "source": "A", "target": "C"}, {"type": "case-management:Edge", "source": "B", "target": "C"}]}`)
	if taken, want := takenLines(m, complete("doB")), []string{"B → C", "Start → A", "Start → B"}; !slices.Equal(taken, want) {
		t.Errorf("took %q, want %q", taken, want)
	}
}

func TestVariablesHaveTheirNamesAndRoles(t *testing.T) {
	m, d := compile(t, "caseplan.json", `{"id": "c", "name": "C", "version": "20.0.0",
		"variables": {"inputOutputs": [
			{"id": "v1", "name": "Amount", "type": "number"}, {"id": "v2", "name": "Note", "type": "string"},
			{"id": "v3", "name": "Error", "type": "string", "default": "none"}, {"id": "v4", "name": "Error", "type": "string"}]},
		"nodes": [{"id": "A", "type": "case-management:Stage", "data": {"label": "A", "tasks": [],
			"entryConditions": [{"id": "e", "rules": [[{"id": "r", "rule": "case-entered", "conditionExpression": "=js:vars.v1 > 1"}]]}]}}]}`)
	start := model.Event{Type: model.EventStart, Data: map[string]any{"v2": "urgent"}}
	var got []string
	for _, v := range NewRecorder(m.Document, m.Engine, d, 1).Record(&model.Scenario{Events: []model.Event{start}}).Frames[0].Set {
		got = append(got, v.Name+":"+string(v.Role))
	}
	if want := []string{"Amount:read", "Error (v3):", "Error (v4):", "Note:written"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
