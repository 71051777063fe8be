// Package xmlread reads XML one element at a time, without building a tree. The tokens come from
// tdewolff/parse, which checks nothing; this package adds well-formedness, namespaces and positions.
// Names and values are substrings of the input wherever they need no decoding.
package xmlread

import (
	"fmt"
	"strings"
	"sync"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/xml"

	"caselint/model"
)

const (
	// MaxDepth is how deeply elements may nest.
	MaxDepth = 256
	// MaxElements is how many elements a document may have.
	MaxElements = 1_000_000
	// MaxProblems is the number of problems after which reading stops.
	MaxProblems = 100
)

// Reader walks a document in order. Its fields describe the start tag that it last stopped at.
type Reader struct {
	Space    Namespace
	Local    string     // the name without its prefix
	NameSpan model.Span // of the name with its prefix

	// Problems are the faults met so far.
	Problems []model.Problem
	// Malformed means that one of them leaves the document's content in doubt.
	Malformed bool

	text   string
	buffer *[]byte
	input  *parse.Input
	lexer  *xml.Lexer

	attrs []attribute
	open  []openElement
	empty bool // the innermost open element is written <x/>
	end   int  // of the last element closed
	count int  // of the elements started
	names namespaces

	sawDoctype, misnested, done bool
	// The next "&" and the next "]]>" that have not been checked. Both are rare, so they are sought ahead.
	ampersand, sectionEnd int

	collecting bool
	pieces     []piece
}

type openElement struct {
	name     string
	start    int32 // of the name
	bindings int32 // how many prefixes were bound before it
}

// buffers holds the copies that the lexer works on: it writes to its input.
var buffers = sync.Pool{New: func() any { return new([]byte) }}

// New starts reading UTF-8 text. classify names the namespace of each URI that the document declares.
func New(text string, classify func(uri string) Namespace) *Reader {
	r := &Reader{text: text, buffer: buffers.Get().(*[]byte)}
	r.names = namespaces{classify: classify, bound: map[string]Namespace{"": NoNamespace, "xml": NoNamespace}}
	r.ampersand, r.sectionEnd = r.find(0, "&"), r.find(0, "]]>")
	if cap(*r.buffer) <= len(text) { // one byte more, for the lexer's end mark
		*r.buffer = make([]byte, len(text)+len(text)/8+1)
	}
	data := (*r.buffer)[:len(text)]
	copy(data, text)
	r.checkCharacters(data)
	r.input = parse.NewInputBytes(data)
	r.lexer = xml.NewLexer(r.input)
	return r
}

// Finish checks the rest of the document. The reader reads nothing afterwards.
func (r *Reader) Finish() {
	for !r.done {
		r.step()
	}
	buffers.Put(r.buffer)
}

// Depth is the number of open elements. It is 1 at the root's start tag.
func (r *Reader) Depth() int { return len(r.open) }

// Child moves to the next child of the open element at that depth, passing over all that lies deeper.
// It returns false once that element has ended. Child(0) finds the root.
func (r *Reader) Child(depth int) bool {
	for !r.done && len(r.open) >= depth {
		if r.step() && len(r.open) == depth+1 {
			return !r.done
		}
	}
	return false
}

// Skip passes over the rest of the element just started, and returns its span.
func (r *Reader) Skip() model.Span {
	start := r.Start()
	for depth := r.Depth(); !r.done && len(r.open) >= depth; {
		r.step()
	}
	return r.SpanFrom(start)
}

// Start is the offset of the current start tag.
func (r *Reader) Start() int32 { return r.NameSpan.Start - 1 }

// SpanFrom returns the span from an offset to the end of the element that has just ended.
func (r *Reader) SpanFrom(start int32) model.Span {
	return model.Span{Start: start, End: max(start, int32(r.end))}
}

// Refuse ends the reading at the current tag, with a problem.
func (r *Reader) Refuse(help, format string, args ...any) {
	r.stop(int(r.NameSpan.Start), int(r.NameSpan.End), help, format, args...)
}

// step consumes the next piece of markup, with the text before it, and reports whether it was a start tag.
func (r *Reader) step() bool {
	if r.empty {
		r.empty = false
		r.close(len(r.open) - 1)
		return false
	}
	start := r.passText()
	if r.done || r.passEndTag(start) {
		return false
	}
	token, _ := r.lexer.Next()
	end := r.input.Offset()
	switch token {
	case xml.StartTagToken:
		r.startTag(start, end)
		return true
	case xml.EndTagToken:
		r.endTag(start, end)
	case xml.CDATAToken:
		r.section(start, end)
	case xml.CommentToken:
		r.comment(start, end)
	case xml.StartTagPIToken:
		r.instruction(start, end)
	case xml.DOCTYPEToken:
		r.doctype(start, end)
	default:
		r.endOfInput(end)
	}
	return false
}

// passText consumes the text before the next markup, which is much quicker by a search than by the lexer.
// It returns the offset after it.
func (r *Reader) passText() int {
	start := r.input.Offset()
	if start == len(r.text) || r.text[start] == '<' {
		return start
	}
	end := len(r.text)
	if length := strings.IndexByte(r.text[start:], '<'); length >= 0 {
		end = start + length
	}
	r.advance(end - start)
	r.characterData(start, end)
	return end
}

// passEndTag consumes the end tag that is due, if it stands at the offset in its usual spelling.
func (r *Reader) passEndTag(at int) bool {
	if len(r.open) == 0 {
		return false
	}
	name := r.open[len(r.open)-1].name
	end := at + len("</") + len(name)
	if end >= len(r.text) || r.text[at+1] != '/' || r.text[end] != '>' || r.text[at+2:end] != name {
		return false
	}
	r.advance(end + 1 - at)
	r.close(len(r.open) - 1)
	return true
}

func (r *Reader) advance(length int) {
	r.input.Move(length)
	r.input.Skip()
}

func (r *Reader) endTag(start, end int) {
	if r.text[end-1] != '>' {
		r.stop(start, start+2, "end it with `>`", "this end tag is never finished")
		return
	}
	name := r.text[start+2 : start+2+len(r.lexer.Text())]
	innermost := len(r.open) - 1
	if innermost >= 0 && r.open[innermost].name == name {
		r.close(innermost)
		return
	}
	// Any later mismatch most likely follows from the first.
	if !r.misnested {
		r.misnested = true
		r.reportMismatch(name, start, end)
	}
	for i := innermost; i >= 0; i-- {
		if r.open[i].name == name {
			r.close(i)
			return
		}
	}
}

func (r *Reader) reportMismatch(name string, start, end int) {
	if len(r.open) == 0 {
		r.fault(start, end, "remove it", "the end tag </%s> closes nothing", brief(name))
		return
	}
	open := r.open[len(r.open)-1]
	help := fmt.Sprintf("close it with </%s>, or end its start tag with `/>`", brief(open.name))
	r.fault(start, end, help, "found </%s> while <%s> is still open", brief(name), brief(open.name)).Related =
		[]model.Note{{Span: open.span(), Message: "it is opened here"}}
}

func (e openElement) span() model.Span {
	return model.Span{Start: e.start, End: e.start + int32(len(e.name))}
}

// close ends the open element of that index, and those inside it.
func (r *Reader) close(index int) {
	r.names.unbind(int(r.open[index].bindings))
	r.open, r.end = r.open[:index], r.input.Offset()
}

func (r *Reader) endOfInput(at int) {
	r.end = at
	switch {
	case r.misnested: // the cause is already reported
	case len(r.open) > 0:
		open := r.open[len(r.open)-1]
		span := open.span()
		r.fault(int(span.Start), int(span.End), "the file may have been cut short; restore its end",
			"the file ends before <%s> is closed", brief(open.name))
	case r.count == 0 && !r.Malformed:
		r.fault(0, 0, "save the model as XML", "the file holds no XML element")
	}
	r.done = true
}

// report records a problem that leaves the document's content clear.
func (r *Reader) report(start, end int, help, format string, args ...any) *model.Problem {
	switch {
	case r.done:
		return new(model.Problem)
	case len(r.Problems) == MaxProblems:
		r.done, r.Malformed = true, true
		help, format, args = "mend those, then check the file again", "stopped reading after %d XML errors", []any{MaxProblems}
	}
	r.Problems = append(r.Problems, model.Problem{
		Kind: model.ProblemSyntax, Span: model.SpanOf(start, min(end, len(r.text))),
		Message: fmt.Sprintf(format, args...), Help: help,
	})
	return &r.Problems[len(r.Problems)-1]
}

// fault records a problem that makes the document malformed. Reading goes on, to find others.
func (r *Reader) fault(start, end int, help, format string, args ...any) *model.Problem {
	r.Malformed = true
	return r.report(start, end, help, format, args...)
}

// stop records a fault after which the rest of the text cannot be told apart.
func (r *Reader) stop(start, end int, help, format string, args ...any) {
	r.fault(start, end, help, format, args...)
	r.done = true
}

// find returns the offset of the next occurrence of s, or the length of the text.
func (r *Reader) find(from int, s string) int {
	if i := strings.Index(r.text[from:], s); i >= 0 {
		return from + i
	}
	return len(r.text)
}

// brief shortens a name from a malformed file to what a message can hold.
func brief(name string) string {
	name, _, _ = strings.Cut(name, "\n")
	return strings.TrimSpace(fmt.Sprintf("%.60s", name))
}
