package tree

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"caselint/model"
)

// Content returns the span of a scalar's text, without its quotes or the header of a YAML block.
func Content(src *model.Source, n *model.Node) model.Span {
	raw := src.Slice(n.Span)
	switch {
	case n.Kind != model.StringNode || len(raw) < 2:
		return n.Span
	case raw[0] == '"' || raw[0] == '\'':
		return model.Span{Start: n.Span.Start + 1, End: n.Span.End - 1}
	case raw[0] == '|' || raw[0] == '>':
		return model.Span{Start: n.Span.Start + int32(skipSpace(raw, lineEnd(raw, 0))), End: n.Span.End}
	default:
		return n.Span
	}
}

// Locate finds a byte of a string's value in the file, through escapes and folded lines.
// The span is the one that [Content] gives.
func Locate(src *model.Source, content model.Span, value string, offset int) int32 {
	raw := src.Slice(content)
	offset = max(0, min(offset, len(value)))
	if raw == value {
		return content.Start + int32(offset)
	}
	// A part of a string has no quote before it to tell its style, so the style is told from the difference.
	escapes := strings.Count(raw, `\`) != strings.Count(value, `\`)
	doubled := strings.Count(raw, "'") > strings.Count(value, "'")
	at := 0
	for i := 0; i < offset && at < len(raw); {
		written, read := 1, 1
		switch {
		case escapes && raw[at] == '\\':
			written, read = escapeLengths(raw[at:], value[i:])
		case doubled && raw[at] == '\'':
			written = 2
		case isSpace(raw[at]) && !isSpace(value[i]):
			read = 0
		case !isSpace(raw[at]) && isSpace(value[i]):
			written = 0
		}
		at, i = at+written, i+read
	}
	if offset < len(value) && !isSpace(value[offset]) {
		at = skipSpace(raw, at)
	}
	return content.Start + int32(min(at, len(raw)))
}

// escapeLengths returns the lengths of the escape that starts raw, and of the character that it stands for in value.
func escapeLengths(raw, value string) (written, read int) {
	_, read = utf8.DecodeRuneInString(value)
	if len(raw) < 2 {
		return 1, read
	}
	switch raw[1] {
	case '\n', '\r':
		return skipSpace(raw, 1), 0
	case 'x':
		return len(`\xFF`), read
	case 'U':
		return len(`\U0000FFFF`), read
	case 'u':
		const length = len(`\uFFFF`)
		if unit, _ := strconv.ParseUint(raw[2:min(length, len(raw))], 16, 16); utf16.IsSurrogate(rune(unit)) && read == utf8.UTFMax {
			return 2 * length, read
		}
		return length, read
	default:
		return 2, read
	}
}

// afterProperties steps over the anchor and the tag of a YAML node.
func afterProperties(text string, at int, n *yaml.Node) int {
	if n.Anchor == "" && n.Style&yaml.TaggedStyle == 0 {
		return at
	}
	for at < len(text) && (text[at] == '&' || text[at] == '!') {
		for at < len(text) && !isSpace(text[at]) {
			at++
		}
		at = skipSpaceAndComments(text, at)
	}
	if len(n.Content) > 0 && n.Kind == yaml.MappingNode && n.Style&yaml.FlowStyle == 0 && n.Content[0].Anchor != "" {
		return max(0, strings.LastIndex(text[:at], "&"+n.Content[0].Anchor)) // that one was the first key's
	}
	return at
}

func skipSpaceAndComments(text string, at int) int {
	for at = skipSpace(text, at); at < len(text) && text[at] == '#'; {
		at = skipSpace(text, lineEnd(text, at))
	}
	return at
}

// flowEnd finds the bracket that closes a flow collection, from the end of its last item.
func flowEnd(text string, at int) int {
	for at = skipSpaceAndComments(text, at); at < len(text); at = skipSpaceAndComments(text, at+1) {
		if text[at] == ']' || text[at] == '}' {
			return at + 1
		}
	}
	return len(text)
}

func scalarSpan(text string, start int, n *yaml.Node) model.Span {
	if n.Value == "" && n.Style&^yaml.TaggedStyle == 0 {
		return model.SpanOf(start, start)
	}
	start = afterProperties(text, start, n)
	end := start
	switch {
	case n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		return model.SpanOf(start, quotedEnd(text, start))
	case n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		end = lineEnd(text, start)
	}
	// With no quotes there are no escapes, so the text differs from the value only in white space.
	for i := range len(n.Value) {
		if !isSpace(n.Value[i]) {
			end = min(skipSpace(text, end)+1, len(text))
		}
	}
	return model.SpanOf(start, end)
}

func quotedEnd(text string, start int) int {
	for at := start + 1; at < len(text); at++ {
		switch quote := text[start]; {
		case quote == '"' && text[at] == '\\', quote == '\'' && strings.HasPrefix(text[at:], "''"):
			at++
		case text[at] == quote:
			return at + 1
		}
	}
	return len(text)
}
