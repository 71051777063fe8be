package yamlplan

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"caselint/model"
	"caselint/parse/tree"
)

func absent(node *model.Node) bool { return node == nil || node.Kind == model.NullNode }

func quote(text string) string { return strconv.Quote(text) }

func (r *reader) content(node *model.Node) model.Span { return tree.Content(r.src, node) }

// firstKey is a short place to point at in a value that may be long.
func firstKey(node *model.Node) model.Span {
	if members := node.Members(); len(members) > 0 {
		return members[0].KeySpan
	}
	return node.Span
}

func (r *reader) failAt(at model.Span, message, help string) *model.Problem {
	r.problems = append(r.problems, model.Problem{Kind: model.ProblemSyntax, Span: at, Element: r.owner, Message: message, Help: help})
	return &r.problems[len(r.problems)-1]
}

// wrongKind reports a value of the wrong JSON type.
func (r *reader) wrongKind(node *model.Node, subject, want, help string) {
	found := [...]string{
		model.NullNode: "empty", model.BoolNode: node.Text, model.NumberNode: "a number",
		model.StringNode: "text", model.ArrayNode: "a list", model.ObjectNode: "a mapping",
	}[node.Kind]
	r.failAt(firstKey(node), fmt.Sprintf("%s must be %s, but is %s", subject, want, found), help)
}

// misspelt reports a word that is not among the known ones. One that differs only in letter case can be repaired.
func (r *reader) misspelt(word string, at model.Span, message string, known []string) {
	problem := r.failAt(at, message, model.Suggestion(word, known, "use one of "+strings.Join(known, ", ")))
	if nearest := model.Nearest(word, known); strings.EqualFold(nearest, word) && r.src.Slice(at) == word {
		problem.Edits = []model.Edit{{Span: at, NewText: nearest}}
	}
}

// mapping checks that a value is a mapping with no other keys than these.
func (r *reader) mapping(node *model.Node, subject string, keys ...string) bool {
	if node.Kind != model.ObjectNode {
		r.wrongKind(node, subject, "a mapping", "write it with the keys "+strings.Join(keys, ", "))
		return false
	}
	for i := range node.Children {
		switch member := &node.Children[i]; {
		case slices.Contains(keys, member.Key):
		case subject == aTask && (member.Key == "complete" || member.Key == "exit"):
			r.failAt(member.KeySpan, "a task has no "+member.Key+" rules: it ends when its work does", "move the rule to the "+member.Key+" rules of the task's stage")
		case absent(member) && strings.ContainsAny(member.Key, " ()]"):
			r.failAt(member.KeySpan, fmt.Sprintf("%q is read as a key of %s", member.Key, subject), "inside { }, put a value that holds a comma in quotes")
		default:
			r.misspelt(member.Key, member.KeySpan, fmt.Sprintf("%s has no key %q", subject, member.Key), keys)
		}
	}
	return true
}

// isExcused reports whether a missing key follows from another fault: a syntax error, or its own wrong spelling.
func (r *reader) isExcused(node *model.Node, key string) bool {
	return r.partial || slices.ContainsFunc(node.Members(), func(m model.Node) bool { return m.Key != key && model.Nearest(m.Key, []string{key}) != "" })
}

func (r *reader) members(node *model.Node) []model.Node {
	if !absent(node) && node.Kind != model.ObjectNode {
		r.wrongKind(node, node.Key, "a mapping", `write each as "name: value", with no dash`)
	}
	return node.Members()
}

// member makes the element of a field or an event, whose name is its key.
func (r *reader) member(node *model.Node) model.Element {
	r.owner = node.Key
	span := model.Span{Start: node.KeySpan.Start, End: max(node.KeySpan.End, node.Span.End)}
	return model.Element{ID: node.Key, Name: node.Key, Span: span, NameSpan: node.KeySpan}
}

func (r *reader) list(node *model.Node) []model.Node {
	if !absent(node) && node.Kind != model.ArrayNode {
		r.wrongKind(node, node.Key, "a list", `start each item with "- "`)
	}
	return node.Items()
}

// oneOrMore reads a list, or a single value in place of one.
func oneOrMore(node *model.Node) []*model.Node {
	if absent(node) {
		return nil
	}
	if node.Kind != model.ArrayNode {
		return []*model.Node{node}
	}
	items := make([]*model.Node, len(node.Children))
	for i := range items {
		items[i] = &node.Children[i]
	}
	return items
}

func (r *reader) text(node *model.Node) string {
	if node.Is(model.ArrayNode) || node.Is(model.ObjectNode) {
		r.wrongKind(node, node.Key, "text", "put it in quotes")
	}
	return node.Str()
}

func (r *reader) flag(node *model.Node, otherwise bool) bool {
	if absent(node) {
		return otherwise
	}
	if node.Kind != model.BoolNode {
		r.wrongKind(node, node.Key, "true or false", "write true or false, with no quotes")
	}
	return node.True()
}

func (r *reader) number(node *model.Node) *float64 {
	if absent(node) {
		return nil
	}
	if node.Kind != model.NumberNode {
		r.wrongKind(node, node.Key, "a number", "write it with no quotes and no unit")
		return nil
	}
	return &node.Number
}

// condition reads the CEL of `if` or `skipIf`. An empty one is an error, as it would pass for one that always holds.
func (r *reader) condition(node *model.Node) *model.Expression {
	if node == nil {
		return nil
	}
	if strings.TrimSpace(r.text(node)) == "" {
		if !r.partial && (node.Kind == model.NullNode || node.Kind == model.StringNode) {
			r.failAt(node.KeySpan, node.Key+" is empty", "write a condition, or remove the key")
		}
		return nil
	}
	return r.expression(node)
}

func (r *reader) expression(node *model.Node) *model.Expression {
	text := strings.TrimRight(node.Text, "\n")
	if node.Kind == model.NullNode {
		text = "null"
	}
	return &model.Expression{Text: text, Language: model.LanguageCEL, Span: r.content(node)}
}
