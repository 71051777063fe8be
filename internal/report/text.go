package report

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"caselint/analyze"
	"caselint/internal/term"
	"caselint/lint"
	"caselint/rules"
)

const (
	maxRelated   = 8  // related places shown for one finding
	maxEditLines = 16 // lines shown of a suggestion's new text
	maxVerdicts  = 20 // with more files than this, the sound ones are only counted
)

func writeCompact(w io.Writer, r *lint.Report, o Options) error {
	for f := range r.Findings() {
		if _, err := io.WriteString(w, headline(f, o.Style)); err != nil {
			return err
		}
	}
	return nil
}

func headline(f *lint.Finding, style term.Style) string {
	place := term.Safe(f.File) + ":" + strconv.Itoa(f.Line) + ":" + strconv.Itoa(f.Column) + ":"
	return style.Bold(place) + " " + paint(style, f.Severity, f.Severity.String()+":") + " " +
		term.Safe(f.Message) + " " + style.Dim("["+f.Rule+"]") + "\n"
}

func paint(style term.Style, severity rules.Severity, text string) string {
	switch severity {
	case rules.Error:
		return style.Bad(text)
	case rules.Warning:
		return style.Warn(text)
	default:
		return style.Accent(text)
	}
}

// textWriter leaves a failure to write for the last line to find, as its writer is buffered.
type textWriter struct {
	io.Writer
	term.Style
}

func writeText(w io.Writer, r *lint.Report, o Options) error {
	t, fixable := textWriter{w, o.Style}, 0
	for f := range r.Findings() {
		t.finding(f)
		if f.Repairable() {
			fixable++
		}
	}
	for _, file := range r.Files {
		if len(r.Files) <= maxVerdicts || file.Verdict == analyze.Unsound || file.Verdict == analyze.Inconclusive {
			t.verdict(file)
		}
	}
	findings, files := summarize(r)
	summary := t.Bold(findings) + " in " + files + "." + hidden(r)
	if fixable > 0 {
		summary += fmt.Sprintf(" --fix repairs %d.", fixable)
	}
	_, err := fmt.Fprintln(w, summary)
	return err
}

func (t textWriter) finding(f *lint.Finding) {
	fmt.Fprint(t, headline(f, t.Style))
	t.excerpt(f)
	for _, note := range f.Related[:min(len(f.Related), maxRelated)] {
		t.item(fmt.Sprintf("%d:%d", note.Line, note.Column), note.Message)
	}
	if more := len(f.Related) - maxRelated; more > 0 {
		fmt.Fprintln(t, "  "+t.Dim("… and "+term.Count(more, "more place")))
	}
	if len(f.Story) > 0 {
		fmt.Fprintln(t, "  "+t.Accent("the run:"))
		for _, step := range story(f.Story) {
			fmt.Fprintln(t, "    "+step)
		}
	}
	for _, assumption := range f.Assumes {
		t.item("assumes", assumption)
	}
	if f.Help != "" {
		t.item("help", f.Help)
	}
	for _, fix := range f.Fixes {
		t.fix(fix)
	}
	fmt.Fprintln(t)
}

func (t textWriter) item(label, text string) {
	fmt.Fprintln(t, "  "+t.Accent(label+":"), term.Safe(text))
}

func (t textWriter) excerpt(f *lint.Finding) {
	before, marked, after := term.Safe(f.Excerpt.Before), term.Safe(f.Excerpt.Marked), term.Safe(f.Excerpt.After)
	if before+marked+after == "" {
		return
	}
	number := strconv.Itoa(f.Line)
	carets := paint(t.Style, f.Severity, strings.Repeat("^", max(1, term.Width(marked))))
	fmt.Fprintln(t, t.Dim("  "+number+" |"), before+marked+after)
	fmt.Fprintln(t, t.Dim("  "+strings.Repeat(" ", len(number))+" |"), strings.Repeat(" ", term.Width(before))+carets)
}

func (t textWriter) fix(fix lint.Fix) {
	if !fix.ChangesBehaviour {
		t.item("fix", fix.Title)
		return
	}
	t.item("suggestion", fix.Title+" (checked: it removes this finding, but changes behaviour)")
	for _, edit := range fix.Edits {
		if edit.Span.Start == edit.Span.End {
			fmt.Fprintf(t, "    at %d:%d, insert\n", edit.Line, edit.Column)
		} else {
			fmt.Fprintf(t, "    remove %d:%d to %d:%d\n", edit.Line, edit.Column, edit.EndLine, edit.EndColumn)
		}
		lines := slices.Collect(strings.Lines(strings.Trim(edit.NewText, "\r\n")))
		for _, line := range lines[:min(len(lines), maxEditLines)] {
			fmt.Fprintln(t, "    "+t.Good("+ "+term.Safe(strings.TrimRight(line, " \r\n"))))
		}
		if len(lines) > maxEditLines {
			fmt.Fprintln(t, "    "+t.Dim("… --format json has the whole edit"))
		}
	}
}

func (t textWriter) verdict(file *lint.File) {
	word, states := string(file.Verdict), " ("+term.Count(file.States, "state")+")"
	switch file.Verdict {
	case analyze.Sound:
		word = t.Good(word)
	case analyze.Unsound:
		word = t.Bad(word)
	case analyze.Inconclusive:
		word = t.Warn(word)
	default:
		states = ""
	}
	fmt.Fprintln(t, term.Safe(file.Path)+": "+word+t.Dim(states))
}
