package lsp

import (
	"cmp"
	"slices"
	"strings"

	"caselint/internal/lsp/symbols"
	"caselint/internal/term"
	"caselint/model"
	"caselint/parse/eventlog"
	"caselint/rules"
	"caselint/rules/catalog"
)

// names is what a document names: the symbols of itself or, for a scenario, of its model.
type names struct {
	index    *symbols.Index
	modelURI string
	source   *model.Source     // of the model, as the editor has it
	mentions []symbols.Mention // in the document
}

// namesIn returns nil for a document that is neither a model nor a scenario with one.
func (s *server) namesIn(d *document) *names {
	switch d.role {
	case maybeModel:
		if index := d.index(); !index.Document.Foreign {
			return &names{index, d.uri, d.source, index.Mentions}
		}
	case scenarioFile:
		file := eventlog.ParseScenario(d.path, d.data())
		if m, err := s.modelOf(d, file); err == nil {
			index := m.index()
			return &names{index, m.uri, m.source, index.InScenario(file.Source, file.Root)}
		}
	}
	return nil
}

func (s *server) mentionAt(d *document, at position) (*names, *symbols.Mention) {
	if n := s.namesIn(d); n != nil {
		return n, symbols.At(n.mentions, at.offset(d.source))
	}
	return nil, nil
}

func (n *names) inModel(span model.Span) location {
	return location{n.modelURI, rangeOf(n.source, span)}
}

func (s *server) definition(d *document, p *params) any {
	if n, mention := s.mentionAt(d, p.Position); mention != nil {
		return n.inModel(mention.Symbol.NameSpan)
	}
	return nil
}

// references lists the mentions in the model, and then those in its open scenarios.
func (s *server) references(d *document, p *params) any {
	n, mention := s.mentionAt(d, p.Position)
	if mention == nil {
		return nil
	}
	sought, found := mention.Symbol, []location{}
	for _, m := range n.index.Mentions {
		if m.Symbol == sought && (p.Context.IncludeDeclaration || m.Span != sought.NameSpan) {
			found = append(found, n.inModel(m.Span))
		}
	}
	for _, other := range s.openWhere(func(other *document) bool { return other.role == scenarioFile }) {
		theirs := s.namesIn(other)
		if theirs == nil || theirs.modelURI != n.modelURI {
			continue
		}
		for _, m := range theirs.mentions {
			if m.Symbol.NameSpan == sought.NameSpan {
				found = append(found, location{other.uri, rangeOf(other.source, m.Span)})
			}
		}
	}
	return found
}

// hover names the element under the cursor, and explains the rules that are reported or named there.
// It is plain text, so that nothing in a model is read as markup.
func (s *server) hover(d *document, p *params) any {
	n, mention := s.mentionAt(d, p.Position)
	if n == nil && d.role != configFile {
		return nil
	}
	offset := p.Position.offset(d.source)
	word := ruleNameAt(d.source, offset)
	span, paragraphs, explained := word, []string{}, []*rules.Rule{}
	if mention != nil {
		span, paragraphs = mention.Span, append(paragraphs, describe(mention.Symbol))
	} else if rule := catalog.Find(d.source.Slice(word)); rule != nil {
		explained = append(explained, rule)
	}
	findings, _ := s.findingsIn(d, model.Span{Start: offset, End: offset})
	for _, f := range findings {
		if !slices.Contains(explained, f.Definition) {
			explained = append(explained, f.Definition)
		}
	}
	for _, rule := range explained {
		paragraphs = append(paragraphs, strings.TrimSpace(term.Safe(rule.Name+": "+rule.Summary)+"\n"+term.Safe(rule.Why)))
	}
	if len(paragraphs) == 0 {
		return nil
	}
	return hover{markup{"plaintext", strings.Join(paragraphs, "\n\n")}, rangeOf(d.source, span)}
}

func ruleNameAt(source *model.Source, offset int32) model.Span {
	const letters = "abcdefghijklmnopqrstuvwxyz-"
	before, after := source.Text[:offset], source.Text[offset:]
	return model.SpanOf(len(strings.TrimRight(before, letters)), len(source.Text)-len(strings.TrimLeft(after, letters)))
}

func describe(s *symbols.Symbol) string {
	lines := []string{model.Mention(s.Noun, s.Element), s.Detail, s.Description}
	if s.Label() != s.ID {
		lines = append(lines, labelled("id", s.ID))
	}
	for i, line := range lines {
		lines[i] = term.Safe(line)
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

func (*server) outline(d *document, _ *params) any {
	if d.role != maybeModel {
		return nil
	}
	return outlineOf(d.source, d.index().Outline)
}

func outlineOf(source *model.Source, all []*symbols.Symbol) []documentSymbol {
	all = slices.SortedStableFunc(slices.Values(all), func(a, b *symbols.Symbol) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	entries := []documentSymbol{}
	for _, s := range all {
		if s.Kind == symbols.Flow || s.NameSpan == (model.Span{}) {
			continue
		}
		// Editors refuse a blank name, and a selection outside the range.
		whole := model.Span{Start: min(s.Span.Start, s.NameSpan.Start), End: max(s.Span.End, s.NameSpan.End)}
		kind, _ := iconsOf(s.Kind)
		entries = append(entries, documentSymbol{
			Name: cmp.Or(strings.TrimSpace(term.Safe(s.Label())), "unnamed"), Detail: term.Safe(s.Noun), Kind: kind,
			Range: rangeOf(source, whole), SelectionRange: rangeOf(source, s.NameSpan), Children: outlineOf(source, s.Children),
		})
	}
	return entries
}

func iconsOf(kind symbols.Kind) (symbol, completion int) {
	switch kind {
	case symbols.Stage:
		return symbolModule, completionModule
	case symbols.Task:
		return symbolFunction, completionFunction
	case symbols.Event:
		return symbolEvent, completionEvent
	case symbols.Field:
		return symbolField, completionField
	case symbols.Gateway, symbols.Flow:
		return symbolOperator, completionOperator
	}
	return symbolConstant, completionConstant
}
