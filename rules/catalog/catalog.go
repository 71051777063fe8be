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

// lists has one line for each package of rules.
func lists() [][]*rules.Rule {
	return [][]*rules.Rule{
		// In any order.
		bpmnlint.Rules,
		caseflow.Rules,
		diagram.Rules,
		handlers.Rules,
		maestro.Rules,
		input.Rules,
		plan.Rules,
		processflow.Rules,
		suppress.Rules,
	}
}

var sorted struct {
	once  sync.Once
	rules []*rules.Rule
}

// All returns every rule, by name. The caller must not change the slice.
func All() []*rules.Rule {
	sorted.once.Do(func() {
		sorted.rules = slices.Concat(lists()...)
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
