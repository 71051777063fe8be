package xmlread

import (
	"strings"

	"github.com/tdewolff/parse/v2/xml"

	"caselint/model"
)

// attribute is an attribute of the current tag. Its value lies between the quotes, not yet decoded.
type attribute struct {
	name      string
	nameStart int32
	value     model.Span
}

// fewAttributes is the count up to which comparing every pair is quicker than a set.
const fewAttributes = 24

const quoteHelp = `write attributes as name="value"`

func (r *Reader) startTag(start, nameEnd int) {
	name := r.text[start+1 : nameEnd]
	colon, ok := checkName(name)
	switch {
	case name == "":
		r.stop(start, start+1, "in text, write it as &lt;", "this `<` starts no tag")
	case !ok:
		r.stop(start, nameEnd, "if the `<` is meant as text, write it as &lt;", "%q is not a valid element name", brief(name))
	case len(r.open) == MaxDepth:
		r.stop(start, nameEnd, "flatten the model", "elements are nested more than %d deep", MaxDepth)
	case r.count == MaxElements:
		r.stop(start, nameEnd, "split the model into smaller files", "the file holds more than the limit of %d XML elements", MaxElements)
	case len(r.open) == 0 && r.count > 0 && !r.misnested:
		r.stop(start, nameEnd, "keep one model in each file", "<%s> follows the end of the root element", brief(name))
	}
	if r.done {
		return
	}
	r.count++
	r.open = append(r.open, openElement{name, int32(start + 1), int32(len(r.names.undo))})
	r.NameSpan, r.Local = model.SpanOf(start+1, nameEnd), name[colon+1:]
	r.attributes(nameEnd)
	r.Space = r.resolve(name[:max(colon, 0)], start+1)
}

// attributes reads the rest of a start tag.
func (r *Reader) attributes(at int) {
	r.attrs = r.attrs[:0]
	prefixed := false
	for !r.done {
		token, _ := r.lexer.Next()
		end := r.input.Offset()
		if token != xml.AttributeToken {
			r.empty = token == xml.StartTagCloseVoidToken
			if !r.empty && token != xml.StartTagCloseToken {
				r.stop(int(r.Start()), int(r.NameSpan.End), "end it with `>` or `/>`", "this start tag is never finished")
			}
			break
		}
		prefixed = r.attribute(at, end) || prefixed
		at = end
	}
	if len(r.attrs) > 1 {
		r.checkRepeats()
	}
	if prefixed {
		r.bindPrefixes()
	}
}

// attribute checks and records the attribute just read. It reports whether namespaces concern it.
func (r *Reader) attribute(start, end int) bool {
	nameStart := start
	for isSpace(r.text[nameStart]) {
		nameStart++
	}
	name := r.text[nameStart : nameStart+len(r.lexer.Text())]
	nameEnd := nameStart + len(name)
	value := r.text[end-len(r.lexer.AttrVal()) : end]
	colon, ok := checkName(name)
	switch {
	case !ok:
		r.stop(nameStart, max(nameEnd, nameStart+1), "look for a missing quote or `>` just before it",
			"expected an attribute or the end of the tag, found %q", brief(r.text[nameStart:max(nameEnd, nameStart+1)]))
		return false
	case value == "" || value[0] != '"' && value[0] != '\'':
		r.fault(nameStart, nameEnd, quoteHelp, "attribute %q has no value in quotes", brief(name))
		return false
	case len(value) < 2 || value[len(value)-1] != value[0]:
		r.stop(nameStart, nameEnd, quoteHelp, "the value of attribute %q has no closing quote", brief(name))
		return false
	case nameStart == start:
		r.fault(nameStart, nameEnd, "add a space, or write a quote inside a value as &quot;", "attribute %q has no space before it", brief(name))
	}
	valueStart := end - len(value) + 1
	if i := strings.IndexByte(value, '<'); i >= 0 {
		r.lessThanInValue(name, valueStart+i-1, end)
	}
	if r.ampersand < end {
		r.checkReferences(valueStart, end-1)
	}
	r.attrs = append(r.attrs, attribute{name, int32(nameStart), model.SpanOf(valueStart, end-1)})
	return colon > 0 || name == "xmlns"
}

func (r *Reader) lessThanInValue(name string, at, end int) {
	if end < len(r.text) && strings.IndexByte(" \t\r\n/>", r.text[end]) >= 0 {
		r.fault(at, at+1, "write it as &lt;", "the value of attribute %q holds a `<`", brief(name))
		return
	}
	// The quote that ended the value must be the opening one of a later attribute.
	start := end - len(r.lexer.AttrVal())
	r.stop(start, start+1, quoteHelp, "the value of attribute %q has no closing quote", brief(name))
}

func (r *Reader) checkRepeats() {
	if len(r.attrs) > fewAttributes {
		seen := make(map[string]bool, len(r.attrs))
		for _, a := range r.attrs {
			if seen[a.name] {
				r.reportRepeat(a)
			}
			seen[a.name] = true
		}
		return
	}
	for i := 1; i < len(r.attrs); i++ {
		if r.lookup(r.attrs[i].name) != &r.attrs[i] {
			r.reportRepeat(r.attrs[i])
		}
	}
}

func (r *Reader) reportRepeat(a attribute) {
	r.fault(int(a.nameStart), int(a.nameStart)+len(a.name), "keep one of them", "attribute %q is given twice", brief(a.name))
}

func (r *Reader) lookup(name string) *attribute {
	for i := range r.attrs {
		if a := &r.attrs[i]; len(a.name) == len(name) && a.name[0] == name[0] && a.name == name {
			return a
		}
	}
	return nil
}

// Value is the decoded text of an attribute or element, with the place where it is written.
// The zero Value stands for an absent attribute.
type Value struct {
	Text string
	Span model.Span
}

// Present reports whether the attribute is there, be it empty.
func (v Value) Present() bool { return v.Span.End > 0 }

// Trimmed returns the value without the white space around it.
func (v Value) Trimmed() Value {
	v.Text = strings.TrimSpace(v.Text)
	return v
}

// Attr returns the current tag's attribute of that name, which has no prefix.
func (r *Reader) Attr(name string) Value { return r.valueOf(r.lookup(name)) }

// AttrIn returns the current tag's attribute of that name in a namespace.
func (r *Reader) AttrIn(space Namespace, local string) Value {
	for i := range r.attrs {
		prefix, rest, _ := strings.Cut(r.attrs[i].name, ":")
		if rest == local && r.names.bound[prefix] == space {
			return r.valueOf(&r.attrs[i])
		}
	}
	return Value{}
}

func (r *Reader) valueOf(a *attribute) Value {
	if a == nil {
		return Value{}
	}
	raw := r.text[a.value.Start:a.value.End]
	for i := range len(raw) {
		if c := raw[i]; c == '&' || c < ' ' {
			return Value{string(appendDecoded(make([]byte, 0, len(raw)), raw, inAttribute)), a.value}
		}
	}
	return Value{raw, a.value}
}
