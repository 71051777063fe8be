package scenario

import (
	"cmp"
	"fmt"
	"strings"

	"caselint/model"
	"caselint/runtime"
)

// describe makes a scenario of a run, and words how it ends in each version.
// The scenario expects what the old version does, unless that cannot take its events.
func (p *pair) describe(events []model.Event) (*model.Scenario, []Detail) {
	instances := p.start()
	var details []Detail
	var refusals [2]string
	for i, w := range p.walkers {
		to, _ := w.apply(instances[i], events)
		if instances[i] = to.instance; to.rejected {
			refusals[i] = "rejected"
		}
	}
	if refusals != [2]string{} {
		details = append(details, Detail{"the last event", cmp.Or(refusals[0], "accepted"), cmp.Or(refusals[1], "accepted")})
	}
	for _, m := range p.mismatches(instances) {
		details = append(details, p.detail(&m))
	}
	before, after := p.destiny(0, instances[0]), p.destiny(1, instances[1])
	if before != after && before != "" && after != "" && (before != instances[0].Status() || after != instances[1].Status()) {
		details = append(details, Detail{"status, if the run goes on", string(before), string(after)})
	}
	subject := p.walkers[0].Model
	result := runtime.Play(subject.Engine, &model.Scenario{Events: events})
	if len(result.Rejected) > 0 {
		subject = p.walkers[1].Model
		result = runtime.Play(subject.Engine, &model.Scenario{Events: events})
	}
	expect := subject.Outcome(result)
	expect.Tasks = subject.names().states(result.Tasks, func(string) bool { return true })
	return &model.Scenario{Name: "A run that the change affects", Model: subject.Source.Path, Events: events, Expect: expect}, details
}

func (p *pair) detail(m *runtime.Mismatch) Detail {
	switch m.Aspect {
	case runtime.AspectStatus:
		return Detail{"status", fmt.Sprint(m.Want), fmt.Sprint(m.Got)}
	case runtime.AspectVariables:
		return Detail{"variable " + m.Element, model.FormatValue(m.Want), model.FormatValue(m.Got)}
	default:
	}
	label, states := m.Element, [2]string{fmt.Sprint(m.Want), fmt.Sprint(m.Got)}
	for i, w := range p.walkers {
		if element, ok := w.Engine.Lookup(m.Element); ok {
			label = element.Label()
		} else {
			states[i] = "absent"
		}
	}
	return Detail{fmt.Sprintf("%s %q", strings.TrimSuffix(string(m.Aspect), "s"), label), states[0], states[1]}
}

// destiny lets one version run on by the first way of its first progress input. It returns the status
// in which that leaves it, or "" if it goes round a loop.
func (p *pair) destiny(version int, instance runtime.Instance) model.Status {
	alone := mover{walkers: p.walkers[version : version+1], values: p.values}
	for seen := map[stateKey]bool{}; instance.Status() == model.StatusOpen; {
		inputs, from := alone.walkers[0].inputs(instance), []runtime.Instance{instance}
		key := alone.key(from, nil)
		if len(inputs) == 0 || seen[key] || alone.tried > p.maxSteps {
			return ""
		}
		seen[key] = true
		event := inputs[0].Event
		event.Data = alone.firstValues(nil, inputs[0].Writes)
		ways := alone.ways(from, event)
		if len(ways) == 0 {
			return ""
		}
		instance = ways[0].to[0].instance
	}
	return instance.Status()
}
