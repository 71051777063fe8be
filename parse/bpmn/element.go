package bpmn

import (
	"strconv"
	"strings"

	"caselint/model"
	"caselint/parse/xmlread"
)

// identify reads the id and name of the current tag.
func (p *parser) identify(e *model.Element) {
	id, name := p.Attr("id").Trimmed(), p.Attr("name")
	e.ID, e.Name = id.Text, strings.TrimSpace(name.Text)
	e.Span.Start = p.Start()
	switch {
	case e.Name != "":
		e.NameSpan = name.Span
	case e.ID != "":
		e.NameSpan = id.Span
	default:
		e.NameSpan = p.NameSpan
	}
}

// MaxElements is how many nodes, flows and other elements of the model a file may have.
const MaxElements = 200_000

// begin identifies the current tag's element and makes its id stand for item. It returns the element's depth.
func (p *parser) begin(e *model.Element, item any) int {
	p.identify(e)
	if p.elements++; p.elements > MaxElements {
		p.Refuse("split the model into smaller files", "the model has more than the limit of %d elements", MaxElements)
	}
	if e.ID != "" {
		if first, taken := p.ids[e.ID]; taken {
			p.defs.Repeats = append(p.defs.Repeats, model.Repeat{First: first.Element, Second: e})
		} else {
			p.ids[e.ID] = identified{e, item}
		}
	}
	return p.Depth()
}

// child moves to the next child of an element, taking up its documentation on the way.
// At the element's end it completes the element's span and returns false.
func (p *parser) child(e *model.Element, depth int) bool {
	for p.Child(depth) {
		if p.name() != "documentation" {
			return true
		}
		p.describe(e)
	}
	e.Span = p.SpanFrom(e.Span.Start)
	return false
}

// longestDescription bounds the joining of an element's documentation, which copies it each time.
const longestDescription = 16 << 10

func (p *parser) describe(e *model.Element) {
	switch text := p.Text().Text; {
	case e.Description == "":
		e.Description = text
	case text != "" && len(e.Description) < longestDescription:
		e.Description += "\n" + text
	}
}

// leaf reads an element of which only the start tag and the documentation matter.
func (p *parser) leaf(e *model.Element, item any) {
	for depth := p.begin(e, item); p.child(e, depth); {
		p.other()
	}
}

// other passes over an element that the model has no place for. Its ids are kept, as shapes and associations may name them.
func (p *parser) other() {
	if name := p.name(); name == "" || name == "extensionElements" {
		return
	}
	if p.Attr("id").Text != "" {
		p.leaf(new(model.Element), nil)
		return
	}
	for depth := p.Depth(); p.Child(depth); {
		p.other()
	}
}

// flag reads a boolean attribute.
func (p *parser) flag(name string, absent bool) bool {
	switch value := p.Attr(name).Trimmed(); {
	case value.Text == "":
		return absent
	case value.Text == "1" || strings.EqualFold(value.Text, "true"):
		return true
	case value.Text == "0" || strings.EqualFold(value.Text, "false"):
		return false
	default:
		p.invalid(name, value, "true or false")
		return absent
	}
}

// integer reads a whole-number attribute, and reports whether there is one.
func (p *parser) integer(name string) (int, bool) {
	value := p.Attr(name).Trimmed()
	if value.Text == "" {
		return 0, false
	}
	number, err := strconv.ParseInt(value.Text, 10, 32)
	if err != nil {
		p.invalid(name, value, "a whole number")
	}
	return int(number), err == nil
}

func (p *parser) invalid(name string, value xmlread.Value, wanted string) {
	p.report(model.ProblemSyntax, value.Span, p.Attr("id").Text, "write "+wanted, "%s is %.40q, which is not %s", name, value.Text, wanted)
}
