package scenario

import (
	"maps"
	"slices"
	"time"

	"caselint/analyze/values"
	"caselint/expr"
	"caselint/model"
	"caselint/model/iso8601"
	"caselint/runtime"
)

// jointValues returns the values that tell apart the conditions of both versions at once. Each version's
// own would not do: with a limit moved from 500 to 600, both may be content with 100 and 1000.
func jointValues(before, after *Model) func(variable string) []any {
	table := values.New(slices.Concat(before.conditions(), after.conditions()))
	shapes := map[string]model.Shape{}
	before.declare(table, shapes)
	after.declare(table, shapes)
	return func(variable string) []any {
		all := slices.Concat(before.Values(variable), after.Values(variable))
		if len(all) > 0 && after.options.Values[variable] == nil {
			for _, joint := range table.Merge(variable, table.Of(variable, shapes[variable])).Values {
				if joint.Assumes == "" {
					all = append(all, joint.Value)
				}
			}
		}
		seen := map[string]bool{}
		return slices.DeleteFunc(all, func(value any) (again bool) {
			text := model.FormatValue(value)
			again, seen[text] = seen[text], true
			return again
		})
	}
}

func compileExpr(e *model.Expression) *expr.Expr {
	if e == nil {
		return nil
	}
	return expr.Compile(expr.Language(e.Language), e.Text)
}

// conditions returns every guard and condition of the model, and nil for each that is absent.
func (m *Model) conditions() (all []*expr.Expr) {
	add := func(e *model.Expression) { all = append(all, compileExpr(e)) }
	if m.Plan == nil {
		for _, flow := range m.BPMN.Flows {
			add(flow.Condition)
		}
		for _, node := range m.BPMN.Nodes {
			if event := node.Event(model.ConditionalEvent); event != nil {
				add(event.Condition)
			}
			if node.Maestro != nil {
				add(node.Maestro.Skip)
			}
		}
		return all
	}
	for _, condition := range m.Plan.Conditions() {
		for rule := range condition.Rules {
			add(rule.Guard)
		}
	}
	for i := range m.Plan.Tasks {
		add(m.Plan.Tasks[i].Skip)
	}
	for i := range m.Plan.SLAs {
		add(m.Plan.SLAs[i].Guard)
	}
	return all
}

// declare tells a table of the model's variables and of those that are computed, and notes their shapes.
func (m *Model) declare(table *values.Table, shapes map[string]model.Shape) {
	add := func(id string, shape model.Shape) {
		shapes[id] = shape
		table.Declare(id, shape)
	}
	if m.Plan == nil {
		for _, scope := range m.BPMN.Scopes {
			for i := range scope.Variables {
				add(scope.Variables[i].ID, scope.Variables[i].Shape)
			}
		}
		return
	}
	for i := range m.Plan.Fields {
		add(m.Plan.Fields[i].ID, m.Plan.Fields[i].Shape)
	}
	for i := range m.Plan.Tasks {
		for _, output := range m.Plan.Tasks[i].Outputs {
			if output.Computed != nil {
				table.Assign(m.Plan.Fields[output.Field].ID, compileExpr(output.Computed))
			}
		}
	}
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
