package lsp

import (
	"fmt"
	"strings"

	"caselint/internal/term"
	"caselint/lint"
	"caselint/model"
	"caselint/rules"
)

func newDiagnostic(at textRange, severity rules.Severity, code string, lines ...string) diagnostic {
	var message []string
	for _, line := range lines {
		if line != "" {
			message = append(message, term.Safe(line))
		}
	}
	return diagnostic{
		Range: at, Code: code, Source: "caselint", Message: strings.Join(message, "\n"),
		Severity: [...]int{rules.Error: 1, rules.Warning: 2, rules.Info: 3}[severity],
	}
}

// failure reports, at the top of a file, why it could not be checked.
func failure(err error) diagnostic {
	return newDiagnostic(textRange{}, rules.Error, "not-checked", strings.Split(err.Error(), "\n")...)
}

func labelled(label, text string) string {
	if text == "" {
		return ""
	}
	return label + ": " + text
}

// findings never returns nil, so that a clean model is told from a file that is none.
func (d *document) findings(all []lint.Finding) []diagnostic {
	found := make([]diagnostic, len(all))
	for i := range all {
		found[i] = d.finding(&all[i])
	}
	return found
}

// finding puts the story in the message, which every editor shows, and its steps among the related places.
func (d *document) finding(f *lint.Finding) diagnostic {
	lines := []string{f.Message, labelled("Help", f.Help), labelled("Assumes", strings.Join(f.Assumes, "; "))}
	var places []related
	for _, note := range f.Related {
		places = append(places, d.note(note.Span, note.Message))
	}
	if len(f.Story) > 0 {
		lines = append(lines, "A run that shows it:")
	}
	for i, step := range f.Story {
		lines = append(lines, fmt.Sprintf("%d. %s", i+1, step.Message))
		if step.Line > 0 {
			places = append(places, d.note(step.Span, fmt.Sprintf("step %d: %s", i+1, step.Message)))
		}
	}
	found := newDiagnostic(rangeOf(d.source, f.Span), f.Severity, f.Rule, lines...)
	found.Related = places
	return found
}

func (d *document) note(span model.Span, message string) related {
	return related{location{d.uri, rangeOf(d.source, span)}, term.Safe(message)}
}

func (d *document) problems(code string, all []model.Problem) []diagnostic {
	found := make([]diagnostic, len(all))
	for i, problem := range all {
		found[i] = newDiagnostic(rangeOf(d.source, problem.Span), rules.Error, code, problem.Message, labelled("Help", problem.Help))
		for _, note := range problem.Related {
			found[i].Related = append(found[i].Related, d.note(note.Span, note.Message))
		}
	}
	return found
}
