// Package config reads .caselint.yaml and .bpmnlintrc files, and finds the one that applies to a model.
package config

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"caselint/lint"
	"caselint/model"
	"caselint/rules"
	"caselint/rules/custom"
	"caselint/runtime"
)

// Name is the name of a config file.
const Name = ".caselint.yaml"

// File is one config file.
type File struct {
	source *model.Source
	// notes tells the user what the file asks for and does not get.
	notes []string

	ownRules     []string
	ignore       globs
	layers       []layer // the top level, then the overrides
	suppressions []*suppression
	houseRules   []scoped[custom.HouseRule]
	properties   []scoped[custom.Property]
}

// scoped is a setting for the models that some globs match, or for all if there are none.
type scoped[T any] struct {
	files globs
	value T
}

func inScope[T any](settings []scoped[T], path string) (values []T) {
	for _, setting := range settings {
		if setting.files.include(path) {
			values = append(values, setting.value)
		}
	}
	return values
}

// layer holds the settings that an override can change. What it does not set is zero.
type layer struct {
	files       globs
	preset      *rules.Preset
	levels      map[string]rules.Severity
	ruleOptions map[string]map[string]any
	values      map[string][]any
	precedence  runtime.ErrorPrecedence
	maxStates   int
}

type suppression struct {
	lint.Suppression
	files globs
	span  model.Span
}

// For returns the config of the model at a path from the file's folder, with forward slashes.
func (f *File) For(path string) *lint.Config {
	c := &lint.Config{HouseRules: inScope(f.houseRules, path), Properties: inScope(f.properties, path)}
	for _, l := range f.layers {
		if l.files.include(path) {
			l.applyTo(c)
		}
	}
	for _, s := range f.suppressions {
		if s.files.include(path) {
			c.Suppressions = append(c.Suppressions, &s.Suppression)
		}
	}
	return c
}

func (l layer) applyTo(c *lint.Config) {
	if l.preset != nil {
		c.Preset = *l.preset
	}
	c.Levels = merged(c.Levels, l.levels)
	c.RuleOptions = merged(c.RuleOptions, l.ruleOptions)
	c.Values = merged(c.Values, l.values)
	c.ErrorPrecedence = cmp.Or(l.precedence, c.ErrorPrecedence)
	c.MaxStates = cmp.Or(l.maxStates, c.MaxStates)
}

// merged changes neither map, as configs share them.
func merged[V any](under, over map[string]V) map[string]V {
	switch {
	case len(over) == 0:
		return under
	case len(under) == 0:
		return over
	}
	both := maps.Clone(under)
	maps.Copy(both, over)
	return both
}

// Error lists the faults of a config file.
type Error struct {
	Source   *model.Source
	Problems []model.Problem
}

func (e *Error) Error() string {
	const maxShown = 20
	problems := slices.SortedStableFunc(slices.Values(e.Problems), func(a, b model.Problem) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	var lines []string
	for _, p := range problems[:min(len(problems), maxShown)] {
		at := e.Source.Position(p.Span.Start)
		lines = append(lines, strings.TrimSuffix(fmt.Sprintf("%s:%d:%d: %s; %s", e.Source.Path, at.Line, at.Column, p.Message, p.Help), "; "))
	}
	if len(problems) > maxShown {
		lines = append(lines, fmt.Sprintf("and %d more", len(problems)-maxShown))
	}
	return strings.Join(lines, "\n")
}
