package tree

import (
	"bytes"
	"sort"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"caselint/model"
)

// rereadBudget is how many bytes may be read again in order to place errors and to get past them.
const rereadBudget = 12 << 20

const hardSpaceAfterKey = "a no-break space follows the colon, so YAML sees no key"

// decodeLeniently blanks each line that has an error, with the lines nested under it, and tries again.
func decodeLeniently(src *model.Source) ([]*yaml.Node, []model.Problem) {
	search := errorSearch{src: src, data: []byte(src.Text), budget: rereadBudget}
	var problems []model.Problem
	for {
		input := bytes.NewReader(search.data)
		documents, err := decodeYAML(input)
		if err == nil {
			return documents, problems
		}
		line, cause := search.line(err, len(search.data)-input.Len())
		problem := search.explain(line, cause, err)
		if len(problems) > 0 && problem.Span.Start <= problems[len(problems)-1].Span.Start {
			return nil, problems // a consequence of the blanking
		}
		problems = append(problems, problem)
		if search.budget -= len(search.data); search.budget < 0 || len(problems) == maxSyntaxErrors || problem.Message == mergeConflict {
			return nil, problems
		}
		if problem.Message == hardSpaceAfterKey {
			blank(search.data[problem.Span.Start:problem.Span.End])
		} else {
			search.blankBlock(line)
		}
	}
}

// errorSearch places an error. yaml.v3 names no column, and often the line on which the enclosing block starts,
// so the place is found as the shortest beginning of the text that has the same error.
type errorSearch struct {
	src    *model.Source
	data   []byte
	budget int
}

func (s *errorSearch) failsBy(end int32, want error) bool {
	if s.budget -= int(end); s.budget < 0 {
		return false // which keeps the search near where the reading stopped
	}
	_, err := decodeYAML(bytes.NewReader(s.data[:end]))
	return err != nil && err.Error() == want.Error()
}

// line finds the line of an error that came after so many bytes were read.
func (s *errorSearch) line(err error, read int) (line int, cause string) {
	cause, line = strings.TrimPrefix(err.Error(), "yaml: "), 1
	if rest, ok := strings.CutPrefix(cause, "line "); ok {
		number, after, _ := strings.Cut(rest, ": ")
		line, _ = strconv.Atoi(number)
		cause = after
	}
	last := s.src.Position(int32(len(bytes.TrimRight(s.data[:read], " \t\r\n")))).Line
	line = min(line, last)
	const lookAhead = 1024 // the reader is seldom further than this past the error
	if near := s.src.Position(int32(read - lookAhead)).Line; near > line && !s.failsBy(s.src.Line(near).Start, err) {
		line = near
	}
	return line + sort.Search(last-line, func(i int) bool { return s.failsBy(s.src.Line(line+i+1).Start, err) }), cause
}

func (s *errorSearch) explain(line int, cause string, err error) model.Problem {
	whole := s.src.Line(line)
	text := s.src.Slice(whole)
	span := model.Span{Start: whole.Start + int32(skipSpace(text, 0)), End: whole.End}
	atCharacter := func() model.Span {
		at := span.Start + int32(sort.Search(int(span.End-span.Start), func(i int) bool { return s.failsBy(span.Start+int32(i)+1, err) }))
		return model.Span{Start: at, End: at}
	}
	hardSpace := strings.LastIndex(s.src.Text[:whole.End], ":\u00A0")
	if hardSpace < int(s.src.Line(line-1).Start) { // its error shows on the same line or the next
		hardSpace = -1
	}
	switch {
	case strings.Contains(s.src.Text, "\n=======") && strings.Contains(s.src.Text, "<<<<<<< "):
		at := strings.Index(s.src.Text, "<<<<<<< ")
		return syntaxProblem(model.SpanOf(at, lineEnd(s.src.Text, at)), mergeConflict, resolveConflict)
	case strings.HasPrefix(text, codeFence):
		return syntaxProblem(span, strayFence, removeFence)
	case hardSpace >= 0:
		return syntaxProblem(model.SpanOf(hardSpace+1, hardSpace+len(":\u00A0")), hardSpaceAfterKey, "type an ordinary space")
	case strings.Contains(s.src.Text[whole.Start:span.Start], "\t"):
		return syntaxProblem(model.Span{Start: whole.Start, End: span.Start}, "YAML does not allow tabs for indentation", "indent with spaces")
	case strings.HasPrefix(cause, "mapping values are not allowed"):
		return syntaxProblem(atCharacter(), "a key cannot start here", `check the indentation; if the value holds ": ", put it in quotes`)
	case strings.HasPrefix(cause, "found character that cannot start"):
		return syntaxProblem(atCharacter(), "a value cannot start with this character", "put the value in quotes")
	case strings.HasPrefix(cause, "did not find expected ','"):
		return syntaxProblem(span, cause, "close the bracket; put a value that holds one of , [ ] { } : ? in quotes")
	case strings.HasPrefix(cause, "found unexpected end of stream"):
		return syntaxProblem(span, "a quoted string is never closed", "add the closing quote")
	case strings.HasPrefix(cause, "unknown anchor"):
		return syntaxProblem(span, cause, "define the anchor before the alias, or put a value that starts with * in quotes")
	default:
		return syntaxProblem(span, cause, "check the indentation, and put a value that starts with a quote or a sign in quotes")
	}
}

func (s *errorSearch) blankBlock(line int) {
	span := s.src.Line(line)
	indent := skipSpace(s.src.Slice(span), 0)
	for next := line + 1; int(span.End) < len(s.data); next++ {
		below := s.src.Line(next)
		text := s.src.Slice(below)
		if depth := skipSpace(text, 0); depth <= indent && depth < len(text) {
			break
		}
		span.End = below.End
	}
	blank(s.data[span.Start:span.End])
}
