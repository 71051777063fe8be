package config

import (
	"fmt"
	"slices"
	"strings"

	"caselint/model"
	"caselint/rules"
	"caselint/rules/catalog"
)

// reader takes typed values from a tree, and notes each that is wrong. An absent or null value is empty, and no fault.
type reader struct {
	file      *File
	ruleNames []string
	problems  []model.Problem
}

func (r *reader) fail(span model.Span, help, format string, args ...any) {
	r.problems = append(r.problems, model.Problem{Kind: model.ProblemSyntax, Span: span, Message: fmt.Sprintf(format, args...), Help: help})
}

// Suggest words the help for a name that is not one of those known.
func Suggest(name string, known []string) string {
	const maxListed = 12
	if len(known) > maxListed {
		return model.Suggestion(name, known, "`caselint rules` lists them")
	}
	return model.Suggestion(name, known, "use one of "+strings.Join(known, ", "))
}

func isAbsent(node *model.Node) bool { return node == nil || node.Kind == model.NullNode }

func (r *reader) is(node *model.Node, kind model.NodeKind, wanted string) bool {
	switch {
	case isAbsent(node):
	case node.Kind == kind:
		return true
	case node.Key != "":
		r.fail(node.Span, "", "%q must be %s", node.Key, wanted)
	default:
		r.fail(node.Span, "", "expected %s", wanted)
	}
	return false
}

func (r *reader) members(node *model.Node) []model.Node {
	r.is(node, model.ObjectNode, "a mapping of keys to values")
	return node.Members()
}

func (r *reader) items(node *model.Node) []model.Node {
	r.is(node, model.ArrayNode, "a list")
	return node.Items()
}

func oneOrMore(node *model.Node) []model.Node {
	if isAbsent(node) || node.Is(model.ArrayNode) {
		return node.Items()
	}
	return []model.Node{*node}
}

// text accepts a number or a boolean too, as an id or a condition can look like one.
func (r *reader) text(node *model.Node) string {
	if node.Is(model.ArrayNode) || node.Is(model.ObjectNode) {
		r.is(node, model.StringNode, "text")
	}
	return strings.TrimSpace(node.Str())
}

// only checks that a mapping has no other keys than these.
func (r *reader) only(node *model.Node, keys ...string) {
	for _, member := range r.members(node) {
		if !slices.Contains(keys, member.Key) {
			r.fail(member.KeySpan, Suggest(member.Key, keys), "unknown key %q", member.Key)
		}
	}
}

// needs checks that an entry has a value for each of these keys.
func (r *reader) needs(entry *model.Node, what string, keys ...string) {
	for _, key := range keys {
		if value := entry.Get(key); isAbsent(value) || value.Is(model.StringNode) && r.text(value) == "" {
			r.fail(entry.Span, "add it", "this %s has no %q", what, key)
		}
	}
}

// choice reads one of some words, and returns "" for anything else.
func (r *reader) choice(node *model.Node, what string, words ...string) string {
	if word := r.text(node); isAbsent(node) || slices.Contains(words, word) {
		return word
	}
	r.fail(node.Span, Suggest(node.Str(), words), "unknown %s %q", what, node.Str())
	return ""
}

func (r *reader) positive(node *model.Node) int {
	const wanted, limit = "a whole number from 1 to 2000000000", 2e9
	if !r.is(node, model.NumberNode, wanted) {
		return 0
	}
	if node.Number < 1 || node.Number > limit || node.Number != float64(int(node.Number)) {
		r.fail(node.Span, "", "%q must be %s", node.Key, wanted)
	}
	return int(node.Number)
}

// level reads a severity. It also takes bpmnlint's spellings, and the false that some YAML tools make of `off`.
func (r *reader) level(node *model.Node, fallback rules.Severity) rules.Severity {
	switch strings.ToLower(node.Str()) {
	case "off", "0", "false":
		return rules.Off
	case "info", "3":
		return rules.Info
	case "warning", "warn", "1":
		return rules.Warning
	case "error", "2":
		return rules.Error
	}
	r.choice(node, "level", "off", "info", "warning", "error")
	return fallback
}

// isRule checks a rule's name.
func (r *reader) isRule(name string, span model.Span) bool {
	known := slices.Contains(r.ruleNames, name)
	if !known {
		r.fail(span, Suggest(name, r.ruleNames), "unknown rule %q", name)
	}
	return known
}

// levelAndOptions is the length of the long form of a rule's setting.
const levelAndOptions = 2

// setRule reads a rule's setting: LEVEL, or [LEVEL, OPTIONS].
func (r *reader) setRule(l *layer, name string, setting *model.Node) {
	parts := oneOrMore(setting)
	if len(parts) == 0 || len(parts) > levelAndOptions || isAbsent(&parts[0]) || parts[0].Is(model.ObjectNode) {
		r.fail(setting.KeySpan, "write a level, such as `warning`, or `[warning, {option: value}]`", "rule %q has no level", name)
		return
	}
	l.levels[name] = r.level(&parts[0], rules.Off)
	if len(parts) == levelAndOptions && r.members(&parts[1]) != nil {
		l.ruleOptions[name] = parts[1].Value().(map[string]any)
	}
}

// checkOptions refuses the options that a rule would ignore.
func (r *reader) checkOptions(setting *model.Node) {
	parts := setting.Items()
	if len(parts) < levelAndOptions || len(parts[1].Members()) == 0 {
		return
	}
	if rule := catalog.Find(setting.Key); rule != nil && rule.Options != nil {
		r.only(&parts[1], rule.Options...)
	} else {
		r.fail(parts[1].Span, "give only its level", "rule %q has no options", setting.Key)
	}
}

func newLayer() layer {
	return layer{levels: map[string]rules.Severity{}, ruleOptions: map[string]map[string]any{}, values: map[string][]any{}}
}
