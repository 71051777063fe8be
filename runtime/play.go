package runtime

import "caselint/model"

// Play runs a scenario as one instance, whatever `case` its events name, and checks its expectations.
func Play(engine Engine, scenario *model.Scenario) *Result {
	return play(&driver{engine: engine}, scenario, false)
}

// PlayCovering is [Play] that also reports each goal of [Engine.Goals] that the run covers.
func PlayCovering(engine Engine, scenario *model.Scenario, cover func(goal int)) *Result {
	return play(&driver{engine: engine, cover: cover}, scenario, false)
}

// Record is [Play] that also takes a snapshot after each step.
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
	for i := 0; i < len(events) && !r.halted(); i++ {
		step := d.feed(r, &events[i])
		if snapshots {
			step.After = new(r.instance.Snapshot())
		}
		steps = append(steps, step)
	}
	result := d.result(r)
	result.Steps = steps
	return result
}
