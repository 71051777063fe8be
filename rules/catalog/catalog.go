// Package catalog lists every rule.
package catalog

import (
	"slices"
	"strings"
	"sync"

	"caselint/rules"
	"caselint/rules/caseflow"
	"caselint/rules/diagram"
	"caselint/rules/diagram/bpmnlint"
	"caselint/rules/diagram/handlers"
	"caselint/rules/diagram/maestro"
	"caselint/rules/input"
	"caselint/rules/plan"
	"caselint/rules/processflow"
	"caselint/rules/suppress"
)

// Group is the rules about one subject.
type Group struct {
	Title string
	Rules []*rules.Rule
}

// Groups returns every rule, in the order of the reference.
func Groups() []Group {
	return []Group{
		{"Any model", slices.Concat(input.Rules, suppress.Rules)},
		{"Case behaviour", caseflow.Rules},
		{"Case plans", plan.Rules},
		{"BPMN behaviour", processflow.Rules},
		{"BPMN handlers", handlers.Rules},
		{"BPMN structure", diagram.Rules},
		{"Maestro BPMN", maestro.Rules},
		{"Shared with bpmnlint", bpmnlint.Rules},
	}
}

var sorted struct {
	once  sync.Once
	rules []*rules.Rule
}

// All returns every rule, by name. The caller must not change the slice.
func All() []*rules.Rule {
	sorted.once.Do(func() {
		for _, group := range Groups() {
			sorted.rules = append(sorted.rules, group.Rules...)
		}
		slices.SortFunc(sorted.rules, func(a, b *rules.Rule) int { return strings.Compare(a.Name, b.Name) })
	})
	return sorted.rules
}

// Find returns the rule of that name, or nil.
func Find(name string) *rules.Rule {
	all := All()
	at, found := slices.BinarySearchFunc(all, name, func(r *rules.Rule, name string) int { return strings.Compare(r.Name, name) })
	if !found {
		return nil
	}
	return all[at]
}

// Names returns the name of every rule, in order.
func Names() []string {
	names := make([]string, len(All()))
	for i, rule := range All() {
		names[i] = rule.Name
	}
	return names
}
