package scenario

import (
	"caselint/model"
	"caselint/runtime"
)

// withCheckpoints returns the events of a recorded run, with an expect event wherever a rule acts.
// Without them, a model that lost a rule could reach the same end by another way, and pass.
func (m *Model) withCheckpoints(n names, steps []runtime.Step) []model.Event {
	ruled, state := m.tasksWithRules(), newState()
	var events []model.Event
	for i, step := range steps {
		events = append(events, *step.Event)
		if i == len(steps)-1 {
			break // the final expectation follows
		}
		advance(state, &step)
		stages, tasks := actedOn(step.Trace, ruled)
		// A task that a rule starts next must not have started yet.
		_, nextTasks := actedOn(steps[i+1].Trace, ruled)
		for id := range nextTasks {
			tasks[id] = tasks[id] || ruled[id] != "" && state.Stages[ruled[id]] == model.Active
		}
		check := &model.Expectation{
			Stages: n.states(state.Stages, func(id string) bool { return stages[id] }),
			Tasks:  n.states(state.Tasks, func(id string) bool { return tasks[id] }),
		}
		if check.Stages != nil || check.Tasks != nil {
			events = append(events, model.Event{Type: model.EventExpect, Expectation: check})
		}
	}
	return events
}

// tasksWithRules maps each task that has an entry rule of its own, and does not just follow another, to its stage.
func (m *Model) tasksWithRules() map[string]string {
	ruled := map[string]string{}
	for i := 0; m.Plan != nil && i < len(m.Plan.Tasks); i++ {
		task := &m.Plan.Tasks[i]
		for j := range task.Entries {
			for rule := range task.Entries[j].Rules {
				if !rule.Sequential && !task.Entries[j].Implicit {
					ruled[task.ID] = m.Plan.Stages[task.Stage].ID
				}
			}
		}
	}
	return ruled
}

// actedOn returns the stages that a step changes, and the tasks that it starts by their rules or skips.
func actedOn(trace []model.TraceEntry, ruled map[string]string) (stages, tasks map[string]bool) {
	stages, tasks = map[string]bool{}, map[string]bool{}
	for i := range trace {
		switch entry := &trace[i]; entry.Kind {
		case model.TraceStageEntered, model.TraceStageCompleted, model.TraceStageExited:
			stages[entry.Element] = true
		case model.TraceTaskStarted, model.TraceTaskSkipped:
			tasks[entry.Element] = ruled[entry.Element] != ""
		default:
		}
	}
	return stages, tasks
}

// finalExpectation insists on the status and on every stage. Of the tasks it leaves out those that an event
// completes and those that were never near, which the rest implies. The order shows the way through a process or a loop.
func (m *Model) finalExpectation(n names, result *runtime.Result) *model.Expectation {
	near := map[string]bool{}
	for i := 0; m.Plan != nil && i < len(m.Plan.Tasks); i++ {
		task := &m.Plan.Tasks[i]
		near[task.ID] = result.Stages[m.Plan.Stages[task.Stage].ID] != model.Available
	}
	expect := &model.Expectation{
		Status: result.Status,
		Stages: n.states(result.Stages, func(string) bool { return true }),
		Tasks: n.states(result.Tasks, func(id string) bool {
			return result.Tasks[id] != model.Completed && (near[id] || result.Tasks[id] != model.Available)
		}),
	}
	for _, entry := range result.Trace {
		isStage := entry.Kind == model.TraceStageCompleted || entry.Kind == model.TraceStageExited
		if isStage || m.BPMN != nil && entry.Kind.Ends() {
			expect.Order = append(expect.Order, n.of(entry.Element))
		}
	}
	return expect
}
