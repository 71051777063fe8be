// Package tree reads JSON and YAML into [model.Node] values that know their place in the file.
//
// Both readers return every problem that they can find and as much of the tree as they could read,
// which is nil if that is nothing. A string's span includes its quotes.
package tree

import (
	"fmt"
	"strings"

	"caselint/model"
)

// The limits of both readers.
const (
	MaxDepth = 200       // levels of nesting
	MaxNodes = 1_000_000 // values in a file, with YAML aliases expanded
)

const (
	maxSyntaxErrors  = 10  // each costs another reading of the file
	maxDuplicateKeys = 100 // reported; the rest are only dropped
	smallObject      = 16  // members, below which a search beats a map
)

// Parse reads a file as JSON if [IsJSON] says so, and otherwise as YAML.
func Parse(src *model.Source) (*model.Node, []model.Problem) {
	if IsJSON(src) {
		return JSON(src)
	}
	return YAML(src)
}

// IsJSON reports whether a file starts as JSON does and is not named as YAML.
func IsJSON(src *model.Source) bool {
	name := strings.ToLower(src.Path)
	if strings.HasSuffix(name, ".yaml") || strings.HasSuffix(name, ".yml") {
		return false
	}
	at := skipSpace(src.Text, 0)
	return strings.HasSuffix(name, ".json") || at < len(src.Text) && (src.Text[at] == '{' || src.Text[at] == '[')
}

// builder is what the two readers share: the counts for the limits, and the problems.
type builder struct {
	text     string
	nodes    int
	refused  bool // a limit was passed
	problems []model.Problem
}

func syntaxProblem(span model.Span, message, help string) model.Problem {
	return model.Problem{Kind: model.ProblemSyntax, Span: span, Message: message, Help: help}
}

// admit counts values at a depth against the limits.
func (b *builder) admit(count, depth, at int) bool {
	b.nodes += count
	if b.refused || depth <= MaxDepth && b.nodes <= MaxNodes {
		return !b.refused
	}
	message := fmt.Sprintf("the file holds more than the limit of %d values", MaxNodes)
	if depth > MaxDepth {
		message = fmt.Sprintf("values are nested deeper than the limit of %d levels", MaxDepth)
	}
	b.refused = true
	b.problems = append(b.problems, syntaxProblem(model.SpanOf(at, at), message, "make the file smaller or flatter"))
	return false
}

// withoutDuplicates reports repeated keys and keeps the first member of each.
func (b *builder) withoutDuplicates(members []model.Node) []model.Node {
	var index map[string]int
	if len(members) > smallObject {
		index = make(map[string]int, len(members))
	}
	kept := 0
	for i := range members {
		key := members[i].Key
		first, repeated := index[key]
		for j := 0; index == nil && j < kept && !repeated; j++ {
			first, repeated = j, members[j].Key == key
		}
		if repeated {
			b.duplicate(&members[first], &members[i])
			continue
		}
		if index != nil {
			index[key] = kept
		}
		if kept != i {
			members[kept] = members[i]
		}
		kept++
	}
	return members[:kept]
}

func (b *builder) duplicate(first, second *model.Node) {
	if len(b.problems) < maxDuplicateKeys {
		problem := syntaxProblem(second.KeySpan, fmt.Sprintf("the key %q is given twice", second.Key), "merge the two, or remove one")
		problem.Related = []model.Note{{Span: first.KeySpan, Message: "it is first given here"}}
		b.problems = append(b.problems, problem)
	}
}

func isSpace(b byte) bool { return b == ' ' || b == '\n' || b == '\r' || b == '\t' }

func skipSpace[T string | []byte](text T, at int) int {
	for at < len(text) && isSpace(text[at]) {
		at++
	}
	return at
}

// lineEnd returns the offset of the next line break, or the end of the text.
func lineEnd[T string | []byte](text T, at int) int {
	for at < len(text) && text[at] != '\n' && text[at] != '\r' {
		at++
	}
	return at
}

// blank overwrites all but line breaks with spaces, so that the text can be read again with every offset unchanged.
func blank(data []byte) {
	for i, b := range data {
		if b != '\n' && b != '\r' {
			data[i] = ' '
		}
	}
}
