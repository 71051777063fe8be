// Package report writes the result of a lint run, for people and for CI systems.
package report

import (
	"fmt"
	"io"
	"strings"

	"caselint/analyze"
	"caselint/internal/term"
	"caselint/internal/view"
	"caselint/lint"
	"caselint/rules"
)

// Format is one way to write a report.
type Format struct {
	Name  string
	Write func(io.Writer, *lint.Report, Options) error
	// NeedsDocuments is set if Write reads [lint.File.Document].
	NeedsDocuments bool
}

// Options is what a format may need to know beyond the report.
type Options struct {
	Style   term.Style
	Version string         // of caselint
	FailOn  rules.Severity // the least severity that fails the run; Off if none does
}

// Fails reports whether a finding of that severity fails the run.
func (o Options) Fails(severity rules.Severity) bool {
	return o.FailOn != rules.Off && severity >= o.FailOn
}

// Formats lists the formats, the default first.
func Formats() []Format {
	return []Format{
		{Name: "text", Write: writeText},
		{Name: "compact", Write: writeCompact},
		{Name: "json", Write: writeJSON},
		{Name: "sarif", Write: writeSARIF},
		{Name: "github", Write: writeGitHub},
		{Name: "gitlab", Write: writeGitLab},
		{Name: "junit", Write: writeJUnit},
		{Name: "markdown", Write: writeMarkdown},
		{Name: "html", NeedsDocuments: true, Write: func(w io.Writer, r *lint.Report, _ Options) error { return view.WriteReport(w, r) }},
	}
}

// FormatNames lists the names of [Formats].
func FormatNames() (names []string) {
	for _, format := range Formats() {
		names = append(names, format.Name)
	}
	return names
}

// summarize words the totals: "2 errors, 1 warning" and "3 files (2 sound, 1 unsound)".
func summarize(r *lint.Report) (findings, files string) {
	var counts, verdicts []string
	for severity := rules.Error; severity > rules.Off; severity-- {
		if n := r.Count(severity); n > 0 {
			counts = append(counts, term.Count(n, severity.String()))
		}
	}
	if counts == nil {
		counts = []string{"No findings"}
	}
	byVerdict := map[analyze.Verdict]int{}
	for _, file := range r.Files {
		byVerdict[file.Verdict]++
	}
	for _, verdict := range []analyze.Verdict{analyze.Sound, analyze.Unsound, analyze.Inconclusive, analyze.Unchecked} {
		if n := byVerdict[verdict]; n > 0 {
			verdicts = append(verdicts, fmt.Sprintf("%d %s", n, verdict))
		}
	}
	files = term.Count(len(r.Files), "file")
	if len(r.Files) > 1 {
		files += " (" + strings.Join(verdicts, ", ") + ")"
	}
	return strings.Join(counts, ", "), files
}

// hidden words what the report leaves out, or is "".
func hidden(r *lint.Report) string {
	var suppressed, known int
	for _, file := range r.Files {
		suppressed, known = suppressed+file.Suppressed, known+file.Known
	}
	var parts []string
	if suppressed > 0 {
		parts = append(parts, fmt.Sprintf("%d suppressed", suppressed))
	}
	if known > 0 {
		parts = append(parts, fmt.Sprintf("%d already known", known))
	}
	if parts == nil {
		return ""
	}
	return " Not shown: " + strings.Join(parts, ", ") + "."
}

// maxStorySteps is the most steps of a story that are told. A longer one loses its middle.
const maxStorySteps = 24

// story numbers the steps of a witness.
func story(steps []lint.Note) []string {
	const head, tail = maxStorySteps / 3, maxStorySteps - maxStorySteps/3
	var lines []string
	width := len(fmt.Sprint(len(steps)))
	for i := 0; i < len(steps); i++ {
		if skipped := len(steps) - maxStorySteps; i == head && skipped > 1 {
			lines = append(lines, fmt.Sprintf("%*s  (%d more steps)", width, "…", skipped))
			i = len(steps) - tail
		}
		lines = append(lines, fmt.Sprintf("%*d. %s", width, i+1, term.Safe(steps[i].Message)))
	}
	return lines
}

// details is all that a finding says after its message, as plain lines.
func details(f *lint.Finding) []string {
	var lines []string
	for _, note := range f.Related {
		lines = append(lines, fmt.Sprintf("Line %d: %s", note.Line, term.Safe(note.Message)))
	}
	if len(f.Story) > 0 {
		lines = append(append(lines, "The run:"), story(f.Story)...)
	}
	for _, assumption := range f.Assumes {
		lines = append(lines, "Assumes: "+term.Safe(assumption))
	}
	if f.Help != "" {
		lines = append(lines, "Help: "+term.Safe(f.Help))
	}
	return lines
}
