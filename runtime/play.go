package runtime

import (
	"reflect"

	"caselint/model"
)

// Play runs a scenario as one instance, whatever `case` its events name, and checks its expectations.
func Play(engine Engine, scenario *model.Scenario) *Result {
	return play(&driver{engine: engine}, scenario, false)
}

// PlayCovering is [Play] that also reports each goal of [Engine.Goals] that the run covers.
func PlayCovering(engine Engine, scenario *model.Scenario, cover func(goal int)) *Result {
	return play(&driver{engine: engine, cover: cover}, scenario, false)
}

// Record is [Play] that also fills in [Step.Changed].
func Record(engine Engine, scenario *model.Scenario) *Result {
	return play(&driver{engine: engine}, scenario, true)
}

func play(d *driver, scenario *model.Scenario, snapshots bool) *Result {
	d.final = scenario.Expect
	events := scenario.Events
	if len(events) == 0 {
		events = []model.Event{{Type: model.EventStart}}
	}
	r := &run{id: events[0].Case, instance: d.newInstance()}
	steps := make([]Step, 0, len(events))
	var before model.Snapshot
	for i := 0; i < len(events) && !r.halted(); i++ {
		step := d.feed(r, &events[i])
		if snapshots {
			after := r.instance.Snapshot()
			step.Changed = &model.Snapshot{
				Status: after.Status, Stages: changes(before.Stages, after.Stages, model.Available),
				Tasks: changes(before.Tasks, after.Tasks, model.Available), Variables: changes(before.Variables, after.Variables, nil),
			}
			before = after
		}
		steps = append(steps, step)
	}
	result := d.result(r)
	result.Steps = steps
	return result
}

// changes returns the entries that differ in after. One that is gone has the value absent.
func changes[V any](before, after map[string]V, absent V) map[string]V {
	changed := map[string]V{}
	for key, value := range after {
		if old, had := before[key]; !had || !reflect.DeepEqual(old, value) {
			changed[key] = value
		}
	}
	for key := range before {
		if _, has := after[key]; !has {
			changed[key] = absent
		}
	}
	return changed
}
