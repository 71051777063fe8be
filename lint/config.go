package lint

import (
	"slices"

	"caselint/rules"
	"caselint/rules/catalog"
	"caselint/rules/custom"
	"caselint/runtime"
)

// Config says how a model is checked. The zero value is the default: the recommended rules.
type Config struct {
	Preset rules.Preset
	// Levels turns rules on or off, or changes their severity, whatever the preset.
	Levels map[string]rules.Severity
	// RuleOptions holds the settings of the rules that have any.
	RuleOptions  map[string]map[string]any
	Suppressions []*Suppression
	HouseRules   []custom.HouseRule
	Properties   []custom.Property

	// Values gives the only values of a variable, in place of what the model declares.
	Values          map[string][]any
	ErrorPrecedence runtime.ErrorPrecedence
	MaxStates       int // 0 means [caselint/analyze.DefaultMaxStates]
	NoReduce        bool
}

// Suppression silences one rule on one element.
type Suppression struct {
	Rule    string
	Element string // an id or a name; "" for the whole file
}

// Level returns the severity that the config gives a rule.
func (c *Config) Level(rule *rules.Rule) rules.Severity {
	if level, ok := c.Levels[rule.Name]; ok {
		return level
	}
	if rule.Preset > c.Preset {
		return rules.Off
	}
	return rule.Severity
}

// Rules returns every rule, on or off: those of the catalogue, the house rules, then the properties.
func (c *Config) Rules() []*rules.Rule {
	all := slices.Clip(catalog.All())
	for _, house := range c.HouseRules {
		all = append(all, house.Rule())
	}
	for _, property := range c.Properties {
		all = append(all, property.Rule())
	}
	return all
}
