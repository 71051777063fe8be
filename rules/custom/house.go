// Package custom makes rules from what a team writes in its config: house rules, which test
// each element of a kind, and properties, which are proved over all runs. Both are in CEL.
package custom

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"caselint/expr"
	"caselint/model"
	"caselint/rules"
)

// HouseRule is a condition that each element of a kind must meet.
type HouseRule struct {
	Name     string
	Severity rules.Severity
	Each     Subject
	Where    *expr.Expr // picks the elements that it applies to; nil for all
	Require  *expr.Expr
	Message  string // what is wrong with an element that fails
	Help     string
}

// Rule returns the house rule as a rule like any other.
func (h HouseRule) Rule() *rules.Rule {
	why := fmt.Sprintf("A house rule: each %s must meet `%s`.", h.Each, h.Require.Text)
	if h.Where != nil {
		why = fmt.Sprintf("A house rule: each %s with `%s` must meet `%s`.", h.Each, h.Where.Text, h.Require.Text)
	}
	return &rules.Rule{
		Name: h.Name, Severity: h.Severity, Formats: h.Each.formats(),
		Summary: h.Message, Why: why, Check: h.check,
	}
}

func (h HouseRule) check(p *rules.Pass) {
	for _, item := range rules.Shared(p, describeModel)[h.Each] {
		fails, err := h.fails(item.variables)
		if err != nil {
			p.Reportf(item.element, "house rule %s cannot be evaluated on %s %q: %v", h.Name, item.noun, item.element.Label(), err).
				Helpf("mend its condition in the config")
			return
		}
		if fails {
			p.Reportf(item.element, "%s %q: %s", item.noun, item.element.Label(), h.Message).
				Helpf("%s", cmp.Or(h.Help, "change it so that `"+h.Require.Text+"` holds"))
		}
	}
}

func (h HouseRule) fails(variables map[string]any) (bool, error) {
	if h.Where != nil {
		if applies, err := test(h.Where, variables); err != nil || !applies {
			return false, err
		}
	}
	holds, err := test(h.Require, variables)
	return !holds, err
}

func test(condition *expr.Expr, variables map[string]any) (bool, error) {
	values := make([]any, len(condition.Vars))
	for i, name := range condition.Vars {
		values[i] = variables[name]
	}
	return condition.Test(values, nil)
}

func compile(text string) (*expr.Expr, error) {
	condition := expr.Compile(expr.CEL, text)
	switch {
	case condition.Err != nil:
		return nil, condition.Err
	case condition.Opaque != "":
		return nil, errors.New("it cannot be evaluated: " + condition.Opaque)
	}
	return condition, nil
}

// Compile reads a condition of a house rule, and refuses names that the subject does not offer.
func (s Subject) Compile(text string) (*expr.Expr, error) {
	condition, err := compile(text)
	if err != nil {
		return nil, err
	}
	variables := s.sample()
	for _, name := range condition.Vars {
		if _, ok := variables[name]; !ok {
			return nil, unknown(fmt.Sprintf("a rule on each %s has no variable %q", s, name), name, variables)
		}
	}
	for _, use := range condition.Uses {
		value := variables[use.Var]
		for i, key := range use.Path {
			object, isObject := value.(map[string]any)
			if !isObject {
				break
			}
			var ok bool
			if value, ok = object[key]; !ok {
				path := strings.Join(append([]string{use.Var}, use.Path[:i]...), ".")
				return nil, unknown(fmt.Sprintf("%s has no field %q", path, key), key, object)
			}
		}
	}
	return condition, nil
}

func unknown(message, name string, known map[string]any) error {
	names := slices.Sorted(maps.Keys(known))
	return errors.New(message + "; " + model.Suggestion(name, names, "use one of "+strings.Join(names, ", ")))
}
