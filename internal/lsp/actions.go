package lsp

import (
	"fmt"

	"caselint/internal/term"
	"caselint/lint"
	"caselint/model"
)

const quickFix = "quickfix"

// findingsIn returns the findings that touch a span of a model, with the model. It does not wait for verification.
func (s *server) findingsIn(d *document, span model.Span) (touched []*lint.Finding, doc *model.Document) {
	file := d.checked.Load()
	if file == nil && d.role == maybeModel {
		if in, _, ok := s.inputOf(d); ok {
			in.Quick = true
			file, _ = lint.Check(s.ctx, in) // the running check reports an error
		}
	}
	if file == nil {
		return nil, nil
	}
	for i := range file.Findings {
		if f := &file.Findings[i]; f.Span.Start <= span.End && span.Start <= f.Span.End {
			touched = append(touched, f)
		}
	}
	return touched, file.Document
}

// codeActions offers the fixes of the findings on the lines asked about, and then ways to suppress those.
func (s *server) codeActions(d *document, p *params) any {
	lines := model.Span{Start: d.source.Line(p.Range.Start.Line + 1).Start, End: d.source.Line(p.Range.End.Line + 1).End}
	findings, doc := s.findingsIn(d, p.Range.span(d.source))
	if len(findings) == 0 {
		findings, doc = s.findingsIn(d, lines)
	}
	fixes, suppressions := []codeAction{}, []codeAction{}
	for _, f := range findings[:min(len(findings), maxActionFindings)] {
		action := func(title string, edits ...textEdit) codeAction {
			return codeAction{
				Title: term.Safe(title), Kind: quickFix, Diagnostics: []diagnostic{d.finding(f)},
				Edit: workspaceEdit{map[string][]textEdit{d.uri: edits}},
			}
		}
		for _, fix := range f.Fixes {
			var edits []textEdit
			for _, edit := range fix.Edits {
				edits = append(edits, textEdit{rangeOf(d.source, edit.Span), edit.NewText})
			}
			offer := action(fix.Title, edits...)
			if offer.IsPreferred = !fix.ChangesBehaviour; fix.ChangesBehaviour {
				offer.Title += " (changes behaviour)"
			}
			fixes = append(fixes, offer)
		}
		if edit, owner := suppression(doc, f); owner != nil {
			title := fmt.Sprintf("Suppress %s in the whole file", f.Rule)
			if owner != doc.Root() {
				title = model.Mention("Suppress "+f.Rule+" on", owner)
			}
			suppressions = append(suppressions, action(title, textEdit{rangeOf(d.source, edit.Span), edit.NewText}))
		}
	}
	return append(fixes, suppressions...)
}

// maxActionFindings keeps the menu usable on a file of one line.
const maxActionFindings = 20
