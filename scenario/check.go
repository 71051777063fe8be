package scenario

import (
	"maps"
	"slices"

	"caselint/model"
	"caselint/runtime"
)

// Failure is a run that does not pass.
type Failure struct {
	*runtime.Result
	// Departure is the index in Result.Steps of the first step at which the run departs from what
	// the scenario expects. It is len(Steps) if no one step is to blame.
	Departure int
}

// Check plays a scenario and adds what it covers. It returns nil if the scenario passes.
// If the events name several instances, it returns the failure of the first that fails.
func (c *Coverage) Check(scenario *model.Scenario) *Failure {
	var failure *Failure
	for _, part := range byInstance(scenario) {
		if !runtime.PlayCovering(c.Model.Engine, part, c.cover).Passed() && failure == nil {
			result := runtime.Record(c.Model.Engine, part)
			failure = &Failure{result, departure(result)}
		}
	}
	return failure
}

func byInstance(scenario *model.Scenario) []*model.Scenario {
	var parts []*model.Scenario
	byID := map[string]*model.Scenario{}
	for _, event := range scenario.Events {
		part := byID[event.Case]
		if part == nil {
			part = &model.Scenario{Expect: scenario.Expect}
			byID[event.Case], parts = part, append(parts, part)
		}
		part.Events = append(part.Events, event)
	}
	if parts == nil {
		return []*model.Scenario{scenario}
	}
	return parts
}

func departure(result *runtime.Result) int {
	steps := result.Steps
	first := slices.IndexFunc(steps, func(s runtime.Step) bool { return s.Troubled() })
	failed := result.Failed
	switch {
	case first >= 0:
		steps, failed = steps[:first], steps[first].Failed
	case !result.Expected: // it is stuck or faulted
		failed = []runtime.Mismatch{{Aspect: runtime.AspectStatus, Want: model.StatusOpen}}
	}
	earliest := len(steps)
	for i := range failed {
		earliest = min(earliest, cause(&failed[i], steps))
	}
	return earliest
}

// cause returns the step that made an expectation fail, or len(steps) if none did.
func cause(m *runtime.Mismatch, steps []runtime.Step) int {
	if m.Aspect == runtime.AspectOrder || m.Aspect == runtime.AspectCovers {
		if at := slices.IndexFunc(steps, func(s runtime.Step) bool { return ends(s.Trace, m.Element) }); at >= 0 && m.Element != "" {
			return at
		}
		return len(steps)
	}
	want := model.FormatValue(m.Want)
	state := newState()
	previous, changed, left := model.FormatValue(observe(m, state)), len(steps), -1
	for i := range steps {
		advance(state, &steps[i])
		now := model.FormatValue(observe(m, state))
		if now != previous {
			changed = i
			if previous == want {
				left = i
			}
		}
		previous = now
	}
	switch {
	case left >= 0:
		return left
	case m.Got == model.Active, m.Got == model.Running:
		return len(steps) // it could still end as expected
	default:
		return changed
	}
}

// newState returns the state before any step.
func newState() *model.Snapshot {
	return &model.Snapshot{
		Status: model.StatusOpen, Stages: map[string]model.ElementState{}, Tasks: map[string]model.ElementState{}, Variables: map[string]any{},
	}
}

// advance brings a state past a recorded step.
func advance(state *model.Snapshot, step *runtime.Step) {
	state.Status = step.Changed.Status
	maps.Copy(state.Stages, step.Changed.Stages)
	maps.Copy(state.Tasks, step.Changed.Tasks)
	maps.Copy(state.Variables, step.Changed.Variables)
}

func ends(trace []model.TraceEntry, element string) bool {
	return slices.ContainsFunc(trace, func(e model.TraceEntry) bool { return e.Kind.Ends() && e.Element == element })
}

// observe returns the part of a snapshot that a mismatch is about.
func observe(m *runtime.Mismatch, s *model.Snapshot) any {
	switch m.Aspect {
	case runtime.AspectStatus:
		return s.Status
	case runtime.AspectStages:
		return stateOf(s.Stages, m.Element)
	case runtime.AspectTasks:
		return stateOf(s.Tasks, m.Element)
	default:
		return s.Variables[m.Element]
	}
}

// stateOf takes an element that is absent to be available: it has done nothing.
func stateOf(states map[string]model.ElementState, id string) model.ElementState {
	if state, ok := states[id]; ok {
		return state
	}
	return model.Available
}
