package scenario

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"caselint/model"
	"caselint/runtime"
)

// coveringRun is a run with the goals that it covers.
type coveringRun struct {
	events []model.Event
	goals  []int
}

// Generate returns a small set of named scenarios that together cover every goal for which the verifier finds a run.
// Each passes on the model as it is, and checks on the way what each rule does.
func (m *Model) Generate(ctx context.Context) ([]*model.Scenario, error) {
	if m.Space() == nil {
		return nil, fmt.Errorf("cannot generate scenarios for %s: it is compiled output, or has nothing to run", m.Source.Path)
	}
	runs := m.coveringRuns(ctx)
	coveredBy := coverCounts(runs)
	n := m.names()
	var scenarios []*model.Scenario
	for _, run := range runs {
		result := runtime.Record(m.Engine, &model.Scenario{Events: run.events})
		scenarios = append(scenarios, &model.Scenario{
			Name:   m.title(run, coveredBy, result.Status),
			Events: n.in(m.withCheckpoints(n, result.Steps)),
			Expect: m.finalExpectation(n, result),
		})
	}
	m.pinMasked(ctx, scenarios, runs)
	return scenarios, ctx.Err()
}

// tellingKinds orders the kinds of goal by how well they tell one run from another.
var tellingKinds = []model.GoalKind{model.GoalHandler, model.GoalStage, model.GoalRule, model.GoalGuard, model.GoalFlow, model.GoalTask}

// coveringRuns asks the verifier for a run to each goal that no earlier run covers, and drops the runs that later ones make needless.
func (m *Model) coveringRuns(ctx context.Context) []coveringRun {
	space, goals := m.Space(), m.Engine.Goals()
	covered := make([]bool, len(goals))
	var runs []coveringRun
	// Late goals come first: a run to one of them covers many others on its way.
	for goal := len(goals) - 1; goal >= 0 && space != nil && ctx.Err() == nil; goal-- {
		if covered[goal] || !space.Reaches(goal) {
			continue
		}
		witness := space.Cover(goal)
		if witness == nil {
			continue
		}
		hit := map[int]bool{}
		result := runtime.PlayCovering(m.Engine, &model.Scenario{Events: witness.Scenario.Events}, func(goal int) { hit[goal] = true })
		if len(result.Rejected) == 0 && result.Undecided == nil {
			runs = append(runs, coveringRun{witness.Scenario.Events, slices.Sorted(maps.Keys(hit))})
			for goal := range hit {
				covered[goal] = true
			}
		}
	}
	if len(runs) == 0 { // there is nothing to cover, but how the model starts and ends can still change
		return []coveringRun{{events: []model.Event{{Type: model.EventStart, Hold: m.BPMN != nil}}}}
	}
	return needed(runs)
}

func coverCounts(runs []coveringRun) map[int]int {
	counts := map[int]int{}
	for _, run := range runs {
		for _, goal := range run.goals {
			counts[goal]++
		}
	}
	return counts
}

// needed keeps, shortest first, the runs that cover something which the other kept ones do not.
func needed(runs []coveringRun) []coveringRun {
	slices.SortStableFunc(runs, func(a, b coveringRun) int { return cmp.Compare(len(a.events), len(b.events)) })
	counts := coverCounts(runs)
	return slices.DeleteFunc(runs, func(run coveringRun) bool {
		if slices.ContainsFunc(run.goals, func(goal int) bool { return counts[goal] == 1 }) {
			return false
		}
		for _, goal := range run.goals {
			counts[goal]--
		}
		return true
	})
}

// title names a run after the most telling goal that it alone covers.
func (m *Model) title(run coveringRun, coveredBy map[int]int, status model.Status) string {
	if len(run.goals) == len(coveredBy) {
		return fmt.Sprintf("Everything in one run: %s", status)
	}
	goals := m.Engine.Goals()
	own := slices.DeleteFunc(slices.Clone(run.goals), func(goal int) bool { return coveredBy[goal] > 1 })
	goal := goals[slices.MinFunc(own, func(a, b int) int {
		return slices.Index(tellingKinds, goals[a].Kind) - slices.Index(tellingKinds, goals[b].Kind)
	})]
	label := strings.Join(strings.Fields(strings.NewReplacer(`\n`, " ", `\r`, " ").Replace(goal.Label)), " ")
	verb := map[model.GoalKind]string{
		model.GoalHandler: " fires", model.GoalStage: " is entered", model.GoalRule: " fires", model.GoalFlow: " is taken", model.GoalTask: " runs",
	}[goal.Kind]
	return fmt.Sprintf("%s%s%s: %s", strings.ToUpper(label[:1]), label[1:], verb, status)
}
