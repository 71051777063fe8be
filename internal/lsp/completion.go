package lsp

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"caselint/internal/lsp/symbols"
	"caselint/internal/term"
	"caselint/model"
	"caselint/parse/tree"
	"caselint/parse/yamlplan"
)

// completion offers the symbols that fit at the cursor, each under its name, whatever it is written as.
func (s *server) completion(d *document, p *params) any {
	n := s.namesIn(d)
	if n == nil {
		return nil
	}
	offset, doc := p.Position.offset(d.source), n.index.Document
	slot, candidates := symbols.SlotInScenario(d.source, offset), n.index.All
	if d.role == maybeModel {
		slot = symbols.SlotAt(doc.Format, d.source, offset)
		if whole := d.whole.Load(); whole != nil && doc.Broken { // what is being typed may hide the rest of the file
			candidates = slices.Concat(candidates, symbols.New(whole).All)
		}
		if doc.Format == model.FormatYAMLPlan {
			candidates = slices.Concat(candidates, builtInEvents())
		}
	}
	labels := map[string]int{}
	for _, symbol := range candidates {
		labels[symbol.Label()]++
	}
	items, offered := []completionItem{}, map[string]bool{}
	for _, symbol := range candidates {
		text := symbol.ID
		if d.role == scenarioFile && symbol.Kind != symbols.Field && labels[symbol.Label()] == 1 {
			text = cmp.Or(symbol.Code, symbol.Label())
		}
		if symbol.Kind&slot.Kinds == 0 || text == "" || offered[text] {
			continue
		}
		offered[text] = true
		_, kind := iconsOf(symbol.Kind)
		items = append(items, completionItem{
			Label: term.Safe(symbol.Label()), Kind: kind, Detail: term.Safe(strings.TrimSpace(symbol.Noun + " " + symbol.Detail)),
			FilterText: symbol.Label() + " " + text, TextEdit: textEdit{rangeOf(d.source, slot.Span), spelled(text, slot, d.source)},
		})
	}
	return items
}

func builtInEvents() (all []*symbols.Symbol) {
	for _, name := range yamlplan.BuiltInEvents() {
		all = append(all, &symbols.Symbol{Element: &model.Element{ID: name}, Kind: symbols.Event, Noun: "built-in event"})
	}
	return all
}

// spelled adds the quotes and escapes that a name needs in a slot.
func spelled(name string, slot symbols.Slot, source *model.Source) string {
	quoted, _ := json.Marshal(name) // a string always can be
	switch {
	case slot.Bare && (tree.IsJSON(source) || strings.ContainsAny(name, ":#,[]{}&*!|>'\"%@`\n")):
		return string(quoted)
	case strings.HasSuffix(source.Text[:slot.Span.Start], `"`) && strings.ContainsAny(name, "\"\\\n"):
		return string(quoted[1 : len(quoted)-1])
	}
	return name
}
