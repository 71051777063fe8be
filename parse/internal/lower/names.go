package lower

import (
	"cmp"
	"fmt"
	"slices"

	"caselint/model"
)

// maxSuggestions bounds the search for near names, each of which looks at every known one.
const maxSuggestions = 100

// Names resolves the names of one kind of element, and remembers the uses of those that do not exist.
type Names struct {
	index   map[string]int
	known   []string
	missing map[string][]use
}

type use struct {
	name, element string
	span          model.Span
}

// Declare gives a name its index. If it has one already, that stays, and Declare returns false.
func (n *Names) Declare(name string, index int) bool {
	if _, taken := n.index[name]; taken {
		return false
	}
	if n.index == nil {
		n.index = map[string]int{}
	}
	n.index[name] = index
	n.known = append(n.known, name)
	return true
}

// Index returns the index of a name, or None.
func (n *Names) Index(name string) int {
	if index, ok := n.index[name]; ok {
		return index
	}
	return model.None
}

// Resolve looks up a use of a name by the element with that id.
func (n *Names) Resolve(name string, at model.Span, element string) model.Ref {
	index, ok := n.index[name]
	if !ok {
		if n.missing == nil {
			n.missing = map[string][]use{}
		}
		n.missing[name], index = append(n.missing[name], use{name, element, at}), model.None
	}
	return model.Ref{Name: name, Index: index, Span: at}
}

// Problems reports each missing name once, at its first use. The message is a format for the name,
// and the help is given where no known name is near.
func (n *Names) Problems(message, help string) []model.Problem {
	byPlace := func(a, b use) int {
		return cmp.Or(cmp.Compare(a.span.Start, b.span.Start), cmp.Compare(a.name, b.name))
	}
	var groups [][]use
	for _, uses := range n.missing {
		slices.SortStableFunc(uses, byPlace)
		groups = append(groups, uses)
	}
	slices.SortFunc(groups, func(a, b []use) int { return byPlace(a[0], b[0]) })
	problems := make([]model.Problem, len(groups))
	for i, uses := range groups {
		first := uses[0]
		problems[i] = model.Problem{
			Kind: model.ProblemUnknownReference, Span: first.span, Element: first.element, Message: fmt.Sprintf(message, first.name), Help: help,
		}
		if i < maxSuggestions {
			problems[i].Help = model.Suggestion(first.name, n.known, help)
		}
		for _, other := range uses[1:] {
			problems[i].Related = append(problems[i].Related, model.Note{Span: other.span, Message: "it is also named here"})
		}
	}
	return problems
}

// InFileOrder sorts problems by their place.
func InFileOrder(problems []model.Problem) []model.Problem {
	slices.SortStableFunc(problems, func(a, b model.Problem) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return problems
}
