package caseplan

import (
	"cmp"
	"fmt"
	"slices"

	"caselint/model"
)

// subscribe points a connector rule at its event. Rules that listen for the same thing share one.
func (r *reader) subscribe(rule *model.Rule, c *model.Condition) {
	config := rule.Raw.Get("uipath")
	connector, operation := Context(config, "connectorKey").Str(), Context(config, "operation").Str()
	id, key := rule.ID, rule.ID
	if connector == "" || connector == Placeholder || operation == "" || operation == Placeholder {
		operation = ""
	} else {
		id, key = connector+"."+operation, subscription(config)
	}
	index, known := r.subscriptions[key]
	if !known {
		index = len(r.plan.Events)
		r.subscriptions[key] = index
		if operation != "" {
			id = r.ids.Claim(id)
		}
		r.plan.Events = append(r.plan.Events, model.OutsideEvent{
			Element: model.Element{ID: id, Name: cmp.Or(operation, c.Name), Span: rule.Raw.Span, NameSpan: rule.Span},
		})
	}
	event := &r.plan.Events[index]
	event.Aliases = append(event.Aliases, operation, rule.ID, c.Name)
	rule.Targets = []model.Ref{{Name: event.ID, Index: index, Span: rule.Span}}
	rule.Outputs = r.outputs(config)
}

// subscription spells out what a connector listens for: its context and its filters, in a fixed order.
func subscription(config *model.Node) string {
	parts := map[string]any{}
	for _, name := range [...]string{"connectorKey", "operation", "objectName", "resourceKey"} {
		parts[name] = Context(config, name).Str()
	}
	for _, input := range Objects(config.Get("inputs")) {
		parts["input "+input.Get("name").Str()] = either(input.Get("body"), input.Get("value")).Value()
	}
	return fmt.Sprintf("%#v", parts)
}

// dropSharedAliases leaves only the names that mean one event, so that a log is never taken for another.
// An event that has lost its name is known by its id.
func (r *reader) dropSharedAliases() {
	events := r.plan.Events
	meanings := map[string]int{"": 2}
	for i := range events {
		events[i].Aliases = slices.Compact(slices.Sorted(slices.Values(append(events[i].Aliases, events[i].ID))))
		for _, alias := range events[i].Aliases {
			meanings[alias]++
		}
	}
	for i := range events {
		event := &events[i]
		event.Aliases = slices.DeleteFunc(event.Aliases, func(alias string) bool { return meanings[alias] > 1 || alias == event.ID })
		if meanings[event.Name] > 1 {
			event.Name = ""
		}
	}
}
