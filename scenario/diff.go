package scenario

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"caselint/model"
	"caselint/runtime"
)

// DefaultDiffSteps is how many events [Compare] tries, in each of its two phases, before it gives up.
const DefaultDiffSteps = 200_000

// Comparison says what a change to a model does.
type Comparison struct {
	Changes []Change
	// Scenario ends differently in the two versions. It is nil if no such run was found.
	Scenario *model.Scenario
	// Differences lists how it ends in each.
	Differences []Detail
	// Inputs is the number of inputs up to which every run was tried, and found to end alike.
	Inputs int
	States int
	// Complete means that the search left nothing out: the scenario is a shortest one, or there is none.
	Complete bool
	// ScriptsDiffer means that a script, or what it is given, has changed. The search runs none, so it is then not complete.
	ScriptsDiffer bool
}

// Compare lists the elements that differ between two versions of a model, and looks for a shortest scenario after
// which their status, stages, tasks or variables differ. It tries at most maxSteps events; 0 means [DefaultDiffSteps].
func Compare(ctx context.Context, before, after *Model, maxSteps int) (*Comparison, error) {
	if before.Format.Kind() != after.Format.Kind() {
		return nil, fmt.Errorf("cannot compare %s with %s: one is a case plan and the other is BPMN", before.Source.Path, after.Source.Path)
	}
	c := &Comparison{Changes: Changes(before.Document, after.Document), Complete: true}
	if before.Source.Text == after.Source.Text {
		return c, nil
	}
	p := newPair(ctx, before, after, cmp.Or(maxSteps, DefaultDiffSteps))
	events := p.breadthFirst(c)
	if events == nil && !c.Complete {
		events = p.alongWitnesses()
	}
	if c.ScriptsDiffer = slices.ContainsFunc(c.Changes, changesScript); c.ScriptsDiffer && events == nil {
		c.Complete = false
	}
	if events != nil {
		c.Scenario, c.Differences = p.describe(events)
	}
	return c, ctx.Err()
}

func changesScript(c Change) bool {
	return c.Noun == model.ScriptTask.Noun() && slices.ContainsFunc(c.Details, func(d Detail) bool {
		return d.Property == "script" || d.Property == "input" || d.Property == "type" || d.Property == "writes"
	})
}

// pair runs two versions side by side.
type pair struct {
	mover
	ctx      context.Context
	maxSteps int
	advances []runtime.Input
}

func newPair(ctx context.Context, before, after *Model, maxSteps int) *pair {
	p := &pair{ctx: ctx, maxSteps: maxSteps, advances: changedDelays(before.Document, after.Document)}
	p.walkers = []*walker{newWalker(before), newWalker(after)}
	p.values = remembered(jointValues(before, after))
	p.partial = before.Space() == nil || after.Space() == nil // there are no values to try
	for _, w := range p.walkers {
		w.adapt = withKnownFields(w.Plan)
	}
	return p
}

func (p *pair) start() []runtime.Instance {
	return []runtime.Instance{p.walkers[0].Engine.New(runtime.Observer{}), p.walkers[1].Engine.New(runtime.Observer{})}
}

func (p *pair) mustStop() bool { return p.tried > p.maxSteps || p.ctx.Err() != nil }

func (m *move) instances() []runtime.Instance {
	return []runtime.Instance{m.to[0].instance, m.to[1].instance}
}

// breadthFirst returns the events of a shortest run that ends differently, or nil, and notes how far it got.
func (p *pair) breadthFirst(c *Comparison) []model.Event {
	type node struct {
		*trail
		instances []runtime.Instance
	}
	seen := map[stateKey]bool{}
	defer func() { c.States, c.Complete = len(seen), c.Complete && !p.partial }()
	for level := []node{{nil, p.start()}}; len(level) > 0; c.Inputs++ {
		var next []node
		for _, from := range level {
			for _, input := range p.inputs(from.instances) {
				if c.Complete = !p.mustStop(); !c.Complete {
					return nil
				}
				for _, m := range p.moves(from.instances, &input) {
					to := node{&trail{from.trail, m.events}, m.instances()}
					if key := p.key(to.instances, nil); !seen[key] {
						if seen[key] = true; p.differ(to.instances) {
							return to.all()
						}
						next = append(next, to)
					}
				}
			}
		}
		level = next
	}
	return nil
}

// inputs lists what either version could take.
func (p *pair) inputs(from []runtime.Instance) []runtime.Input {
	inputs := p.walkers[0].inputs(from[0])
	for _, input := range p.walkers[1].inputs(from[1]) {
		at := slices.IndexFunc(inputs, func(other runtime.Input) bool {
			return other.Label == input.Label && other.Event.Task == input.Event.Task
		})
		if at < 0 {
			inputs = append(inputs, input)
		} else if !slices.Equal(inputs[at].Writes, input.Writes) {
			inputs[at].Writes = slices.Concat(inputs[at].Writes, without(input.Writes, inputs[at].Writes))
		}
	}
	if len(inputs) == 0 || inputs[0].Event.Type == model.EventStart {
		return inputs
	}
	return append(inputs, p.advances...)
}

func (p *pair) differ(instances []runtime.Instance) bool {
	return len(p.mismatches(instances)) > 0
}

// mismatches lists where the new version departs from the old: Want is the old value, and Got the new.
func (p *pair) mismatches(instances []runtime.Instance) []runtime.Mismatch {
	before, after := instances[0].Snapshot(), instances[1].Snapshot()
	var found []runtime.Mismatch
	if before.Status != after.Status {
		found = append(found, runtime.Mismatch{Aspect: runtime.AspectStatus, Want: before.Status, Got: after.Status})
	}
	found = append(found, differentStates(runtime.AspectStages, before.Stages, after.Stages)...)
	found = append(found, differentStates(runtime.AspectTasks, before.Tasks, after.Tasks)...)
	for id, old := range before.Variables {
		if value, ok := after.Variables[id]; ok && !reflect.DeepEqual(old, value) && model.FormatValue(old) != model.FormatValue(value) {
			found = append(found, runtime.Mismatch{Aspect: runtime.AspectVariables, Element: id, Want: old, Got: value})
		}
	}
	slices.SortFunc(found, func(a, b runtime.Mismatch) int {
		const order = "status stages tasks variables"
		return cmp.Or(strings.Index(order, string(a.Aspect))-strings.Index(order, string(b.Aspect)), cmp.Compare(a.Element, b.Element))
	})
	return found
}

func differentStates(aspect runtime.Aspect, before, after map[string]model.ElementState) (found []runtime.Mismatch) {
	for id, old := range before {
		if state := stateOf(after, id); state != old {
			found = append(found, runtime.Mismatch{Aspect: aspect, Element: id, Want: old, Got: state})
		}
	}
	for id, state := range after {
		if _, known := before[id]; !known && state != model.Available {
			found = append(found, runtime.Mismatch{Aspect: aspect, Element: id, Want: model.Available, Got: state})
		}
	}
	return found
}
