package tree

import (
	"bytes"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"caselint/model"
)

// JSON reads one JSON value. It reads on past a comment, a trailing comma or a missing comma.
func JSON(src *model.Source) (*model.Node, []model.Problem) {
	data := []byte(src.Text)
	var problems []model.Problem
	var r jsonReader
	for {
		r = jsonReader{builder: builder{text: src.Text}, open: r.open[:0]}
		root, err := r.document(data)
		if err != nil && !r.refused {
			problem, mended := explainJSON(data, err)
			problems = append(problems, problem)
			if mended && len(problems) < maxSyntaxErrors {
				continue
			}
		}
		return root, append(problems, r.problems...)
	}
}

// slabSize is how many nodes are allocated at a time.
const slabSize = 256

type jsonReader struct {
	builder
	decoder *jsontext.Decoder
	open    []model.Node // the children so far of every container that is still open
	slab    []model.Node
}

func (r *jsonReader) document(data []byte) (*model.Node, error) {
	// Half a surrogate pair is valid in JavaScript, whose tools write these files.
	r.decoder = jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	err := r.value(0)
	if len(r.open) == 0 || r.refused {
		return nil, err
	}
	root := r.open[0]
	if rest := skipSpace(data, int(root.Span.End)); err == nil && rest < len(data) {
		err = &jsontext.SyntacticError{ByteOffset: int64(rest), Err: errTrailingText}
	}
	return &root, err
}

var (
	errTrailingText = errors.New("there is more text after the end of the JSON value")
	errLimit        = errors.New("a limit was passed")
)

// value reads a value and adds it to r.open. After an error it adds the readable part, if there is one.
func (r *jsonReader) value(depth int) error {
	if !r.admit(1, depth, int(r.decoder.InputOffset())) {
		return errLimit
	}
	if len(r.open) == cap(r.open) { // append grows a long slice in small steps, and leaves five times its size as garbage
		r.open = slices.Grow(r.open, len(r.open)+1)
	}
	if kind := r.decoder.PeekKind(); kind == '{' || kind == '[' {
		return r.container(kind == '{', depth)
	}
	raw, span, err := r.scalar()
	if err != nil {
		return err
	}
	node := model.Node{Span: span, Text: raw}
	switch raw[0] {
	case '"':
		node.Kind, node.Text = model.StringNode, unquote(raw)
	case 'n':
		node.Text = ""
	case 't':
		node.Kind, node.Number = model.BoolNode, 1
	case 'f':
		node.Kind = model.BoolNode
	default:
		number, _ := strconv.ParseFloat(raw, 64) // it can only be out of range
		node.Kind, node.Number = model.NumberNode, max(-math.MaxFloat64, min(number, math.MaxFloat64))
	}
	r.open = append(r.open, node)
	return nil
}

func (r *jsonReader) scalar() (string, model.Span, error) {
	raw, err := r.decoder.ReadValue()
	end := int(r.decoder.InputOffset())
	return r.text[end-len(raw) : end], model.SpanOf(end-len(raw), end), err
}

func (r *jsonReader) container(isObject bool, depth int) error {
	if _, err := r.decoder.ReadToken(); err != nil {
		return err
	}
	start, base := int(r.decoder.InputOffset())-1, len(r.open)
	err := r.children(isObject, depth)
	node := model.Node{Kind: model.ArrayNode, Span: model.SpanOf(start, int(r.decoder.InputOffset()))}
	children := r.open[base:]
	if isObject {
		node.Kind, children = model.ObjectNode, r.withoutDuplicates(children)
	}
	if !r.refused {
		node.Children = r.keep(children)
	}
	r.open = append(r.open[:base], node)
	return err
}

func (r *jsonReader) children(isObject bool, depth int) error {
	for {
		if kind := r.decoder.PeekKind(); kind == '}' || kind == ']' || kind == 0 {
			_, err := r.decoder.ReadToken()
			return err
		}
		var key string
		var keySpan model.Span
		if isObject {
			raw, span, err := r.scalar()
			if err != nil {
				return err
			}
			key, keySpan = unquote(raw), span
		}
		at := len(r.open)
		err := r.value(depth + 1)
		if at < len(r.open) {
			r.open[at].Key, r.open[at].KeySpan = key, keySpan
		}
		if err != nil {
			return err
		}
	}
}

// keep moves finished children to their lasting place.
func (r *jsonReader) keep(children []model.Node) []model.Node {
	if len(children) > cap(r.slab)-len(r.slab) {
		r.slab = make([]model.Node, 0, max(slabSize, len(children)))
	}
	from := len(r.slab)
	r.slab = append(r.slab, children...)
	return r.slab[from:len(r.slab):len(r.slab)]
}

func unquote(raw string) string {
	if strings.IndexByte(raw, '\\') < 0 {
		return raw[1 : len(raw)-1]
	}
	value, _ := jsontext.AppendUnquote(make([]byte, 0, len(raw)), raw) // the decoder has checked it
	return string(value)
}

// explainJSON words a syntax error. If it is a slip whose meaning is plain, it also mends data in place.
func explainJSON(data []byte, err error) (problem model.Problem, mended bool) {
	end := len(bytes.TrimRight(data, " \t\r\n"))
	var syntax *jsontext.SyntacticError
	switch {
	case end == 0:
		return syntaxProblem(model.Span{}, "the file is empty", "write a JSON value in it, or remove it"), false
	case errors.Is(err, io.ErrUnexpectedEOF) || !errors.As(err, &syntax):
		return syntaxProblem(model.SpanOf(end, end), "the file ends in the middle of a value", "close the open strings, brackets and braces"), false
	}
	at := min(int(syntax.ByteOffset), len(data)-1)
	if problem, ok := mendJSON(data, at, syntax.Err.Error()); ok {
		return problem, true
	}
	problem = syntaxProblem(model.SpanOf(at, at), syntax.Err.Error(), "correct the JSON here")
	if bytes.HasPrefix(data[at:], []byte("<<<<<<<")) {
		problem.Message, problem.Help = mergeConflict, resolveConflict
	} else if bytes.HasPrefix(data[at:], []byte(codeFence)) {
		problem.Message, problem.Help = strayFence, removeFence
	}
	return problem, false
}

const (
	mergeConflict   = "the file holds the markers of a merge conflict"
	resolveConflict = "resolve the conflict and remove the markers"

	// A file that was pasted from a chat or a page often keeps these lines.
	codeFence   = "```"
	strayFence  = "this line is the fence of a Markdown code block"
	removeFence = "remove the lines that start with " + codeFence
)

func mendJSON(data []byte, at int, cause string) (model.Problem, bool) {
	if end := commentEnd(data, at); end > at {
		blank(data[at:end])
		return syntaxProblem(model.SpanOf(at, end), "JSON has no comments", "remove the comment"), true
	}
	before := len(bytes.TrimRight(data[:at], " \t\r\n"))
	comma := at
	if data[at] != ',' && before > 0 {
		comma = before - 1
	}
	if next := skipSpace(data, comma+1); data[comma] == ',' && next < len(data) && (data[next] == '}' || data[next] == ']') {
		data[comma] = ' '
		problem := syntaxProblem(model.SpanOf(comma, comma+1), "JSON allows no comma after the last item", "remove the comma")
		problem.Edits = []model.Edit{{Span: problem.Span}}
		return problem, true
	}
	if before < at && strings.Contains(cause, "expecting ','") && strings.IndexByte(`"{[`, data[at]) >= 0 {
		data[before] = ','
		problem := syntaxProblem(model.SpanOf(before, before), "a comma is missing after this value", "add the comma")
		problem.Edits = []model.Edit{{Span: problem.Span, NewText: ","}}
		return problem, true
	}
	return model.Problem{}, false
}

// commentEnd returns the end of the JavaScript comment that starts at an offset, or that offset if none does.
func commentEnd(data []byte, at int) int {
	if bytes.HasPrefix(data[at:], []byte("//")) {
		return lineEnd(data, at)
	}
	if body, ok := bytes.CutPrefix(data[at:], []byte("/*")); ok {
		if length := bytes.Index(body, []byte("*/")); length >= 0 {
			return at + length + len("/**/")
		}
	}
	return at
}
