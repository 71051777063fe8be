package lint

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"caselint/analyze"
	"caselint/model"
	"caselint/rules"
)

// file turns the result into plain data. The model's strings are slices of its whole text,
// so each is copied: else a report on a thousand files would keep them all in memory.
func (c *checker) file() *File {
	file := &File{
		Path: filepath.ToSlash(c.Path), Kind: c.doc.Format.Kind(), Verdict: analyze.Unchecked,
		Suppressed: c.suppressed, Needed: c.needed, Identity: strings.Clone(identity(c.doc)), Document: c.doc,
		Findings: make([]Finding, len(c.found)), Runtime: c.search.Runtime,
	}
	if space := c.space(); space != nil {
		file.Verdict, file.States = space.Verdict(), space.States()
	}
	for i, r := range c.found {
		file.Findings[i] = NewFinding(c.doc.Source, r.Diagnostic, r.severity)
	}
	return file
}

func identity(doc *model.Document) string {
	switch {
	case doc.Plan != nil:
		return doc.Plan.Label()
	case doc.BPMN != nil && len(doc.BPMN.Processes) > 0:
		return doc.BPMN.ID + "/" + doc.BPMN.Processes[0].ID
	case doc.BPMN != nil:
		return doc.BPMN.ID
	default:
		return ""
	}
}

// NewFinding gives a rule's diagnostic its lines and columns in a source.
func NewFinding(source *model.Source, d *rules.Diagnostic, severity rules.Severity) Finding {
	f := Finding{
		Rule: d.Rule.Name, Definition: d.Rule, Severity: severity,
		File: filepath.ToSlash(source.Path), Place: placeOf(source, d.Span),
		Element: strings.Clone(d.Element), Message: strings.Clone(d.Message), Help: d.Help,
		Related: make([]Note, len(d.Related)), Assumes: []string{},
	}
	f.Excerpt = excerptOf(source, f.Place)
	for i, note := range d.Related {
		f.Related[i] = Note{placeOf(source, note.Span), note.Message}
	}
	for _, assumption := range d.Assumes {
		if !slices.Contains(f.Assumes, assumption) {
			f.Assumes = append(f.Assumes, assumption)
		}
	}
	if d.Witness != nil {
		f.Witness = detach(d.Witness.Scenario)
		for _, step := range d.Witness.Story {
			note := Note{Message: step.Text}
			if step.Span != (model.Span{}) {
				note.Place = placeOf(source, step.Span)
			}
			f.Story = append(f.Story, note)
		}
	}
	for _, fix := range d.Fixes {
		edits := make([]Edit, len(fix.Edits))
		for i, edit := range withLineEndsOf(source, fix.Edits) {
			edits[i] = Edit{placeOf(source, edit.Span), strings.Clone(edit.NewText)}
		}
		f.Fixes = append(f.Fixes, Fix{Title: fix.Title, ChangesBehaviour: fix.ChangesBehaviour, Edits: edits})
	}
	return f
}

func placeOf(source *model.Source, span model.Span) Place {
	span.Start = max(0, min(span.Start, int32(len(source.Text))))
	span.End = max(span.Start, min(span.End, int32(len(source.Text))))
	start, end := source.Position(span.Start), source.Position(span.End)
	return Place{Line: start.Line, Column: start.Column, EndLine: end.Line, EndColumn: end.Column, Span: span}
}

// The most bytes of an excerpt, and of its parts if its line is longer than that.
const (
	excerptBytes = 120
	contextBytes = 30
	markedBytes  = excerptBytes - 2*contextBytes
)

func excerptOf(source *model.Source, place Place) Excerpt {
	line := source.Line(place.Line)
	start, end := min(place.Span.Start, line.End), min(place.Span.End, line.End)
	before, marked, after := source.Text[line.Start:start], source.Text[start:end], source.Text[end:line.End]
	if len(before) <= 2*excerptBytes { // on a longer line, trimming for each finding would be quadratic
		before = strings.TrimLeft(before, " \t")
	}
	if len(before)+len(marked)+len(after) > excerptBytes {
		if len(marked) > markedBytes {
			after = ""
		}
		before, marked, after = tail(before, contextBytes), head(marked, markedBytes), head(after, contextBytes)
	}
	return Excerpt{strings.Clone(before), strings.Clone(marked), strings.Clone(after)}
}

func head(text string, size int) string {
	if len(text) <= size {
		return text
	}
	for size > 0 && !utf8.RuneStart(text[size]) {
		size--
	}
	return text[:size] + "…"
}

func tail(text string, size int) string {
	start := len(text) - size
	if start <= 0 {
		return text
	}
	for start < len(text) && !utf8.RuneStart(text[start]) {
		start++
	}
	return "…" + text[start:]
}

// detach copies the names in a witness.
func detach(scenario model.Scenario) *model.Scenario {
	scenario.Events = append([]model.Event{}, scenario.Events...)
	for i := range scenario.Events {
		e := &scenario.Events[i]
		e.Flows = slices.Clone(e.Flows)
		names := []*string{&e.Task, &e.Stage, &e.Element, &e.Process, &e.Name, &e.Error, &e.Expression}
		for j := range e.Flows {
			names = append(names, &e.Flows[j])
		}
		for _, name := range names {
			*name = strings.Clone(*name)
		}
	}
	return &scenario
}
