package view

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"caselint/analyze"
	"caselint/internal/view/diagram"
	"caselint/internal/view/page"
	"caselint/internal/view/playback"
	"caselint/lint"
	"caselint/model"
	"caselint/rules"
	"caselint/runtime/engines"
)

// WriteReport writes one page for all the files of a report, the worst first. The report must have kept its documents.
func WriteReport(w io.Writer, report *lint.Report) error {
	files := slices.Clone(report.Files)
	slices.SortStableFunc(files, func(a, b *lint.File) int { return cmp.Compare(worst(b), worst(a)) })
	return page.Write(w, "caselint report", func(yield func(*page.Model) bool) {
		if len(report.Errors)+len(report.Others) > 0 && !yield(outsideModels(report)) {
			return
		}
		for _, file := range files {
			if !yield(withFindings(file)) {
				return
			}
		}
	})
}

func worst(file *lint.File) rules.Severity {
	severity := rules.Off
	for i := range file.Findings {
		severity = max(severity, file.Findings[i].Severity)
	}
	return severity
}

// outsideModels lists what a report says of files that are no models, or that could not be read.
func outsideModels(report *lint.Report) *page.Model {
	m := &page.Model{Path: "Outside the models", Diagram: &diagram.Diagram{}}
	for _, err := range report.Errors {
		m.Entries = append(m.Entries, page.Entry{Tone: page.Tone(rules.Error.String()), Title: err.Error(), Label: "not checked"})
	}
	for i := range report.Others {
		entry := findingEntry(&report.Others[i], m.Diagram)
		entry.Label += " of " + report.Others[i].File
		m.Entries = append(m.Entries, entry)
	}
	return m
}

func withFindings(file *lint.File) *page.Model {
	m := newModel(file.Document)
	m.Path = file.Path
	m.Verdict, m.Summary = verdict(file, m.Noun)
	findings := slices.Clone(file.Findings)
	slices.SortStableFunc(findings, func(a, b lint.Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	var witnessed []int
	for i := range findings {
		entry := findingEntry(&findings[i], m.Diagram)
		for _, key := range entry.Keys {
			m.Marks.Update(key, func(mark *diagram.Mark) { mark.Severity = cmp.Or(mark.Severity, string(entry.Tone)) })
		}
		if m.Entries = append(m.Entries, entry); findings[i].Witness != nil {
			witnessed = append(witnessed, i)
		}
	}
	if len(witnessed) == 0 {
		return m
	}
	if engine, err := engines.Compile(file.Document, file.Runtime); err == nil {
		recorder := playback.NewRecorder(file.Document, engine, m.Diagram, len(witnessed))
		for _, i := range witnessed {
			m.Entries[i].Run = recorder.Record(&model.Scenario{Events: findings[i].Witness.Events})
		}
	}
	return m
}

func verdict(file *lint.File, noun string) (chip page.Chip, summary string) {
	chip.Text = string(file.Verdict)
	switch file.Verdict {
	case analyze.Sound:
		chip.Tone, summary = page.Tone(model.Completed), "The "+noun+" can always finish."
	case analyze.Unsound:
		chip.Tone, summary = page.Tone(rules.Error.String()), "Some run of the "+noun+" cannot finish."
	case analyze.Inconclusive:
		chip.Tone, summary = page.Tone(rules.Warning.String()), "The search stopped at its limit, so a run that cannot finish may remain."
	default:
		chip.Tone, summary = page.Tone(model.Skipped), "The file was not verified."
	}
	if len(file.Findings) == 0 {
		summary += " No findings."
	}
	if hidden := file.Suppressed + file.Known; hidden > 0 {
		summary += fmt.Sprintf(" Not shown: %d suppressed or already known.", hidden)
	}
	return chip, summary
}

func findingEntry(f *lint.Finding, d *diagram.Diagram) page.Entry {
	entry := page.Entry{
		Tone: page.Tone(f.Severity.String()), Title: f.Message, Label: f.Rule + " · " + where(f.Place),
		Help: f.Help, Assumes: f.Assumes, Keys: keysOf(d.Blamed(f.Element, f.Span)),
	}
	if f.Definition != nil {
		entry.Why = f.Definition.Why
	}
	if e := f.Excerpt; e != (lint.Excerpt{}) {
		entry.Excerpt = []string{e.Before, e.Marked, e.After}
	}
	for _, note := range f.Related {
		entry.Related = append(entry.Related, page.Row{Text: note.Message, Detail: where(note.Place), Keys: d.At(note.Span)})
	}
	return entry
}

// where names a place by its line, and by its column too where that is long, as in a minified file.
func where(place lint.Place) string {
	const longLine = 200
	if place.Column > longLine {
		return fmt.Sprintf("line %d, column %d", place.Line, place.Column)
	}
	return fmt.Sprint("line ", place.Line)
}
