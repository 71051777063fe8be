package bpmn

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"caselint/model"
	"caselint/parse/xmlread"
)

const connectHelp = "connect both its ends, or delete it"

// use describes a reference, in the words of a message: the <noun> holder <verb> a <wanted>.
type use struct {
	holder             *model.Element
	noun, verb, wanted string
}

// find returns the element that a reference names. References may be qualified names, whose prefix is no part of the id.
func (p *parser) find(ref string) identified {
	found, ok := p.ids[ref]
	if !ok && ref != "" {
		found = p.ids[strings.TrimSpace(ref[strings.IndexByte(ref, ':')+1:])]
	}
	return found
}

// leadsOut reports whether a reference may name an element of an imported file.
func (p *parser) leadsOut(ref xmlread.Value) bool {
	return p.imports && strings.Contains(ref.Text, ":")
}

// findDrawn is find for a reference that only the drawing depends on.
func (p *parser) findDrawn(ref xmlread.Value, holder string) identified {
	found := p.find(ref.Text)
	if found.Element == nil && ref.Text != "" && ref.Text != p.defs.ID && !p.leadsOut(ref) {
		stale := model.StaleReference{Ref: model.Ref{Name: ref.Text, Index: model.None, Span: ref.Span}, Holder: holder}
		p.defs.Stale = append(p.defs.Stale, stale)
	}
	return found
}

// resolve is require for a reference that may be left out.
func resolve[T any](p *parser, ref xmlread.Value, u use, fits func(T) bool) (item T) {
	if ref.Trimmed().Text == "" {
		return item
	}
	return require(p, ref, u, fits)
}

// require returns the item that a reference names, if it is a T that fits. Else it reports the reference.
func require[T any](p *parser, ref xmlread.Value, u use, fits func(T) bool) (none T) {
	accepts := func(item any) bool {
		typed, ok := item.(T)
		return ok && (fits == nil || fits(typed))
	}
	if item := p.find(ref.Text).Item; accepts(item) {
		return item.(T)
	}
	p.unresolved(ref, u, accepts)
	return none
}

func (p *parser) unresolved(ref xmlread.Value, u use, accepts func(item any) bool) {
	if p.leadsOut(ref) {
		return
	}
	holder := model.Mention(u.noun, u.holder)
	help := fmt.Sprintf("name an existing %s, or remove the reference", u.wanted)
	if strings.HasSuffix(u.noun, " flow") && u.verb != "refers to" {
		help = connectHelp
	}
	if ref.Trimmed().Text == "" {
		p.report(model.ProblemUnknownReference, u.holder.NameSpan, u.holder.ID, help, "%s %s nothing", holder, u.verb)
		return
	}
	if p.find(ref.Text).Element != nil {
		p.report(model.ProblemUnknownReference, ref.Span, u.holder.ID, help, "%s %s %q, which is no %s", holder, u.verb, ref.Text, u.wanted)
		return
	}
	if nearest := p.suggest(ref.Text, accepts); nearest != "" {
		help = fmt.Sprintf("did you mean %q?", nearest)
	}
	p.report(model.ProblemUnknownReference, ref.Span, u.holder.ID, help, "%s %s %q, but no %s has that id", holder, u.verb, ref.Text, u.wanted)
}

// suggestions bounds the search for misspelt ids, each of which is compared with every id of the file.
type suggestions struct {
	ids      []string
	compared int
}

const mostComparisons = 20_000

func (p *parser) suggest(id string, accepts func(item any) bool) string {
	s := &p.suggestions
	if s.compared += len(p.ids); s.compared > mostComparisons {
		return ""
	}
	if s.ids == nil {
		s.ids = slices.Sorted(maps.Keys(p.ids))
	}
	return model.Nearest(id, slices.DeleteFunc(slices.Clone(s.ids), func(known string) bool { return !accepts(p.ids[known].Item) }))
}
