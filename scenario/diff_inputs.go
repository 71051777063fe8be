package scenario

import (
	"maps"
	"math"
	"slices"
	"time"

	"caselint/model"
	"caselint/model/iso8601"
	"caselint/runtime"
)

// mergeValues returns the values that tell apart the conditions of either version. Where those differ, it adds
// a number between each two neighbours: with a limit moved from 500 to 600, only such a number shows it.
func mergeValues(before, after []any) []any {
	if model.FormatValue(before) == model.FormatValue(after) {
		return before
	}
	var merged []any
	seen := map[string]bool{}
	add := func(value any) {
		if text := model.FormatValue(value); !seen[text] {
			seen[text], merged = true, append(merged, value)
		}
	}
	var numbers []float64
	whole := true
	for _, value := range slices.Concat(before, after) {
		add(value)
		if number, ok := value.(float64); ok {
			numbers, whole = append(numbers, number), whole && number == math.Trunc(number)
		}
	}
	slices.Sort(numbers)
	for i := 1; i < len(numbers); i++ {
		between := numbers[i-1]/2 + numbers[i]/2
		if whole {
			between = math.Floor(between)
		}
		add(between)
	}
	return merged
}

// withKnownFields keeps from a plan the values of fields that only the other version has, for which it would reject the event.
func withKnownFields(plan *model.Plan) func(model.Event) model.Event {
	if plan == nil {
		return nil
	}
	known := map[string]bool{}
	for i := range plan.Fields {
		known[plan.Fields[i].ID] = true
	}
	return func(event model.Event) model.Event {
		event.Data = maps.Clone(event.Data)
		maps.DeleteFunc(event.Data, func(field string, _ any) bool { return !known[field] })
		return event
	}
}

// changedDelays returns an advance of the clock for each delay that only one version has. The state of
// an instance holds no time, so these are the only events by which a changed timer or SLA can show.
func changedDelays(before, after *model.Document) []runtime.Input {
	olds, news := delays(before), delays(after)
	var lengths []time.Duration
	for _, changed := range slices.Concat(without(olds, news), without(news, olds)) {
		lengths = append(lengths, changed.length)
	}
	slices.Sort(lengths)
	var inputs []runtime.Input
	for _, length := range slices.Compact(lengths) {
		inputs = append(inputs, runtime.Input{Event: model.Event{Type: model.EventAdvance, By: iso8601.FormatDuration(length)}})
	}
	return inputs
}

// delay is a timer, an SLA or its warning.
type delay struct {
	owner  string
	length time.Duration
}

func delays(doc *model.Document) (all []delay) {
	add := func(owner string, length time.Duration) { all = append(all, delay{owner, length}) }
	addTimer := func(owner string, timer *model.Timer) {
		if timer == nil {
			return
		}
		if length, err := iso8601.ParseDuration(timer.Text); err == nil {
			add(owner, length)
		} else if cycle, err := iso8601.ParseCycle(timer.Text); err == nil {
			add(owner, cycle.Period)
		}
	}
	if doc.Plan == nil {
		for _, node := range doc.BPMN.Nodes {
			if event := node.Event(model.TimerEvent); event != nil {
				addTimer(node.ID, event.Timer)
			}
		}
		return all
	}
	for i := range doc.Plan.Tasks {
		addTimer(doc.Plan.Tasks[i].ID, doc.Plan.Tasks[i].Timer)
	}
	for _, sla := range doc.Plan.SLAs {
		add(sla.ID, sla.Within)
		for _, escalation := range sla.Escalations {
			add(sla.ID, time.Duration(float64(sla.Within)*escalation.Percent/100).Round(time.Millisecond))
		}
	}
	return all
}
