package cases

import (
	"fmt"
	"slices"

	"caselint/model"
	"caselint/runtime/cases"
)

// What a way to get stuck assumes, beyond the values and the order of timers on the way there.

// unmentioned lists what is assumed in blaming guards for refusing strings that the plan never mentions.
func (r *recorder) unmentioned(o *cases.Obstacle) (assumes []string) {
	for ; o != nil; o = o.Behind {
		for _, guard := range o.Guards {
			if guard.Unknowable {
				continue
			}
			for _, use := range guard.Uses {
				assumes = append(assumes, r.unmentionedAt(guard.Args[slices.Index(guard.Vars, use.Var)], use.Path)...)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(assumes)))
}

func (r *recorder) unmentionedAt(field int, path []string) (assumes []string) {
	if given := r.givenBy[field]; given != nil {
		for _, u := range given.unmentioned {
			if len(u.Path) <= len(path) && slices.Equal(u.Path, path[:len(u.Path)]) {
				assumes = append(assumes, u.Assumes)
			}
		}
	}
	return assumes
}

// readingsRelied returns what a run that does not close assumes of the vendor's engine:
// each uncertain clause under whose other reading the same events leave the case a way on.
func (r *recorder) readingsRelied(status model.Status) []string {
	if !r.program.Plan.Traits.ClosedEngine {
		return nil
	}
	var assumes []string
	_, events, _ := r.replay(r.events(), 0, status != model.StatusOpen)
	for reading := range cases.Readings {
		relied := r.unsure&reading != 0
		if status != model.StatusOpen && reading != cases.SecondRunStarts {
			other, _, _ := r.replay(events, reading, stopThere)
			relied = !r.strands(other)
		}
		if relied {
			assumes = append(assumes, reading.Assumption())
		}
	}
	return assumes
}

// strands reports whether a case comes to a stop without closing once the tasks of its ended stages are out of the way.
func (r *recorder) strands(instance *cases.Instance) bool {
	state := instance.State()
	for task := range state.Tasks {
		if state.Tasks[task]&cases.IsRunning != 0 && state.Stages[r.program.Tasks[task].Stage]&cases.IsActive == 0 {
			_ = instance.Apply(new(r.program.EventOf(cases.Input{Kind: cases.Complete, Subject: task}))) // a refusal leaves the case open
		}
	}
	status := instance.Status()
	return status == model.StatusStuck || status == model.StatusFaulted || status == model.StatusAwaitingAgent
}

// rescuers lists what could still free a stuck case, though the plan does not promise it.
func (h *hunt) rescuers(d *Defect, instance *cases.Instance) []string {
	p := h.Program
	if d.Fault != nil {
		return nil
	}
	var assumes []string
	if p.Plan.Agent {
		assumes = append(assumes, "the Case Manager agent, which the plan enables, finds no way on; no rule gives one")
	}
	if stage := d.Obstacle.Stage; stage != model.None && (instance.State().Working(stage) || d.Obstacle.Kind == cases.LoopWithNoWayOut) {
		for _, group := range p.Stages[stage].Ends {
			signals := p.Groups[group].Signals
			if i := slices.IndexFunc(signals, p.IsOutside); i >= 0 && (!p.Groups[group].Condition.Completes || !instance.Refuses(group, signals[i])) {
				return append(assumes, fmt.Sprintf("the stage is not freed by its %s, which fires if %s", p.RuleName(p.Groups[group].Condition), p.DescribeSignal(signals[i])))
			}
		}
	}
	return assumes
}

// guessed lists what a fault assumes if it may come only of a text, list or object that was made without knowing what the formula expects of it.
func guessed(f *cases.Formula, instance *cases.Instance) (assumes []string) {
	if f == nil || f.Unknowable {
		return nil
	}
	values := instance.ValuesOf(f)
	if slices.Contains(values, nil) {
		return nil
	}
	for _, use := range f.Uses {
		value := values[slices.Index(f.Vars, use.Var)]
		if _, isNumber := value.(float64); use.Inexact && !isNumber {
			assumes = append(assumes, use.Var+" can be "+model.FormatValue(value))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(assumes)))
}
