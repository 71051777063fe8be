package config

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"caselint/expr"
	"caselint/model"
	"caselint/parse/tree"
	"caselint/rules"
	"caselint/rules/custom"
)

func (r *reader) houseRule(entry *model.Node) scoped[custom.HouseRule] {
	r.only(entry, "name", "each", "where", "require", "message", "help", "level", "files")
	r.needs(entry, "house rule", "name", "each", "require", "message")
	rule := custom.HouseRule{
		Name: r.newRuleName(entry.Get("name")), Severity: r.level(entry.Get("level"), rules.Error),
		Each:    custom.Subject(r.choice(entry.Get("each"), "kind of element", custom.Subjects()...)),
		Message: r.text(entry.Get("message")), Help: r.text(entry.Get("help")),
	}
	if rule.Each != "" {
		rule.Where = r.condition(entry.Get("where"), rule.Each.Compile)
		rule.Require = r.condition(entry.Get("require"), rule.Each.Compile)
	}
	return scoped[custom.HouseRule]{r.files(entry), rule}
}

func (r *reader) property(entry *model.Node) scoped[custom.Property] {
	r.only(entry, "name", string(custom.Never), string(custom.Always), string(custom.Reachable), "message", "level", "files")
	r.needs(entry, "property", "name")
	property := custom.Property{
		Name: r.newRuleName(entry.Get("name")), Severity: r.level(entry.Get("level"), rules.Error), Message: r.text(entry.Get("message")),
	}
	claims := 0
	for _, claim := range []custom.Claim{custom.Never, custom.Always, custom.Reachable} {
		if node := entry.Get(string(claim)); !isAbsent(node) {
			property.Claim, property.Condition = claim, r.condition(node, custom.CompileProperty)
			claims++
		}
	}
	if claims != 1 {
		r.fail(entry.Span, "", `a property must have one of "never", "always" and "reachable"`)
	}
	return scoped[custom.Property]{r.files(entry), property}
}

// newRuleName reads the name of a user's rule, which must be fit to stand in a suppression.
func (r *reader) newRuleName(node *model.Node) string {
	name := r.text(node)
	unfit := func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("-_./", c)
	}
	switch {
	case name == "":
	case strings.ContainsFunc(name, unfit):
		r.fail(node.Span, "join words with hyphens, and put the sentence under `message`", "%q cannot be the name of a rule", name)
	case slices.Contains(r.ruleNames, name):
		r.fail(node.Span, "choose another name", "there is already a rule named %q", name)
	default:
		r.ruleNames, r.file.ownRules = append(r.ruleNames, name), append(r.file.ownRules, name)
	}
	return name
}

func (r *reader) condition(node *model.Node, compile func(string) (*expr.Expr, error)) *expr.Expr {
	if isAbsent(node) {
		return nil
	}
	condition, err := compile(r.text(node))
	if err != nil {
		span, source := node.Span, r.file.source
		if syntax, ok := errors.AsType[*expr.SyntaxError](err); ok && node.Is(model.StringNode) {
			span.Start = tree.Locate(source, tree.Content(source, node), node.Text, min(syntax.Offset, len(node.Text)))
		}
		r.fail(span, "", "bad condition: %v", err)
	}
	return condition
}
