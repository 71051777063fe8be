// Package suppress reads the directives by which a model silences a rule on one of its elements:
//
//	caselint-ignore RULE[, RULE…]: REASON
//
// One stands in a YAML comment, or on a line of an element's description or documentation.
// It covers that element and what lies inside it.
package suppress

import (
	"sort"
	"strings"
	"unicode"

	"caselint/model"
)

// Keyword begins a directive.
const Keyword = "caselint-ignore"

// directive silences one rule. A line that names two rules gives two.
type directive struct {
	rule, reason string
	place        model.Span // where a finding about the directive points
	owner        *model.Element
	used         bool
}

func findDirectives(doc *model.Document) []*directive {
	if !strings.Contains(doc.Source.Text, Keyword) {
		return nil
	}
	var found []*directive
	elements := doc.Elements()
	for _, element := range elements {
		for line := range strings.Lines(element.Description) {
			if _, rest, ok := strings.Cut(line, Keyword); ok {
				found = appendDirectives(found, rest, element.NameSpan, element)
			}
		}
	}
	if doc.Format == model.FormatYAMLPlan && doc.Plan != nil {
		found = appendComments(found, doc, newNest(elements, func(e *model.Element) model.Span { return extent(doc, e) }))
	}
	return found
}

// appendDirectives reads what follows the keyword.
func appendDirectives(found []*directive, rest string, place model.Span, owner *model.Element) []*directive {
	names, reason, _ := strings.Cut(rest, ":")
	if strings.TrimSpace(reason) == "" { // prose may stand where the colon was forgotten: judge only the first word
		names, _, _ = strings.Cut(strings.TrimSpace(names), " ")
	}
	rules := strings.FieldsFunc(names, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if len(rules) == 0 {
		rules = []string{""}
	}
	for _, rule := range rules {
		found = append(found, &directive{rule: rule, reason: strings.TrimSpace(reason), place: place, owner: owner})
	}
	return found
}

// appendComments gives each comment to the innermost element on its own line or, if it stands alone, on the next with content.
func appendComments(found []*directive, doc *model.Document, elements nest[*model.Element]) []*directive {
	source, owner := doc.Source, doc.Root()
	for number := source.Position(int32(len(source.Text))).Line; number > 0; number-- {
		span := source.Line(number)
		line := source.Slice(span)
		if content := strings.TrimLeft(line, " \t-"); content != "" && content[0] != '#' {
			owner, _ = elements.innermost(span.End - int32(len(content)))
		}
		before, rest, ok := strings.Cut(line, Keyword)
		at := span.Start + int32(len(before))
		if ok && strings.HasSuffix(strings.TrimRight(before, " \t"), "#") && !inString(doc.Plan.Raw, at) {
			found = appendDirectives(found, rest, model.Span{Start: at, End: span.End}, owner)
		}
	}
	return found
}

func inString(node *model.Node, offset int32) bool {
	for node != nil && len(node.Children) > 0 {
		after := sort.Search(len(node.Children), func(i int) bool { return node.Children[i].Span.Start > offset })
		node = &node.Children[max(after-1, 0)]
	}
	return node.Is(model.StringNode) && node.Span.Contains(offset)
}

// extent is the text that an element's directives cover. A YAML field's name lies before its span.
func extent(doc *model.Document, e *model.Element) model.Span {
	switch {
	case e == doc.Root():
		return model.SpanOf(0, len(doc.Source.Text)+1)
	case e.NameSpan == model.Span{}:
		return e.Span
	default:
		return model.Span{Start: min(e.Span.Start, e.NameSpan.Start), End: max(e.Span.End, e.NameSpan.End)}
	}
}
