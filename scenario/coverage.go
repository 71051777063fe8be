package scenario

import (
	"sync/atomic"

	"caselint/model"
)

// Coverage collects what the scenarios of one model cover. It is safe for concurrent use.
type Coverage struct {
	Model *Model
	hit   []atomic.Bool
}

// NewCoverage returns a coverage with nothing covered.
func NewCoverage(m *Model) *Coverage {
	return &Coverage{Model: m, hit: make([]atomic.Bool, len(m.Engine.Goals()))}
}

func (c *Coverage) cover(goal int) { c.hit[goal].Store(true) }

// GoalState says how a goal stands.
type GoalState string

// The states of a goal.
const (
	Covered     GoalState = "covered"
	Missed      GoalState = "missed"
	Unreachable GoalState = "unreachable" // the verifier proves that no run covers it, so it is not counted
)

// Goal is a stage, task, rule, guard outcome, flow or handler, with how it stands.
type Goal struct {
	model.Goal
	State GoalState
}

// Tally counts the goals that are covered, and all that can be.
type Tally struct{ Covered, Total int }

// Percent is 100 if there is nothing to cover.
func (t Tally) Percent() float64 {
	if t.Total == 0 {
		return 100
	}
	return 100 * float64(t.Covered) / float64(t.Total)
}

// Report is the coverage of a model.
type Report struct {
	Model *Model
	Goals []Goal // in the order of [caselint/runtime.Engine.Goals]
	Tally
	ByKind map[model.GoalKind]Tally
	// Unproven means that the verifier did not see every run, so that some missed goals may be unreachable.
	Unproven bool
}

// Report sums up the coverage so far. It verifies the model if any goal is not covered.
func (c *Coverage) Report() *Report {
	report := &Report{Model: c.Model, ByKind: map[model.GoalKind]Tally{}}
	for i, goal := range c.Model.Engine.Goals() {
		state, covered := Covered, 1
		if !c.hit[i].Load() {
			state, covered = Missed, 0
			if space := c.Model.Space(); space == nil || !space.Complete() {
				report.Unproven = true
			} else if !space.Reaches(i) {
				state = Unreachable
			}
		}
		report.Goals = append(report.Goals, Goal{goal, state})
		if state != Unreachable {
			kind := report.ByKind[goal.Kind]
			report.ByKind[goal.Kind] = Tally{kind.Covered + covered, kind.Total + 1}
			report.Tally = Tally{report.Covered + covered, report.Total + 1}
		}
	}
	return report
}
