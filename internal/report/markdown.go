package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"caselint/analyze"
	"caselint/internal/term"
	"caselint/lint"
)

// markdownBudget keeps a summary within the 65,536 characters of a GitHub comment. The gravest findings come first.
const markdownBudget = 60_000

func writeMarkdown(w io.Writer, r *lint.Report, _ Options) error {
	var page strings.Builder
	findings, files := summarize(r)
	fmt.Fprintf(&page, "## caselint\n\n**%s** in %s.%s\n", findings, files, hidden(r))
	for _, err := range r.Errors[:min(len(r.Errors), maxVerdicts)] {
		fmt.Fprintf(&page, "\n> %s\n", escapeMarkdown(err.Error()))
	}
	page.WriteString(markdownVerdicts(r.Files))
	sorted := slices.SortedStableFunc(r.Findings(), func(a, b *lint.Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	for i, f := range sorted {
		section := markdownFinding(f)
		if page.Len()+len(section) > markdownBudget {
			fmt.Fprintf(&page, "\n… and %s. Run `caselint lint` to see all.\n", term.Count(len(sorted)-i, "more finding"))
			break
		}
		page.WriteString(section)
	}
	_, err := io.WriteString(w, page.String())
	return err
}

func markdownVerdicts(files []*lint.File) string {
	var rows []string
	for _, file := range files {
		if (len(files) <= maxVerdicts || file.Verdict != analyze.Sound) && len(rows) < maxVerdicts {
			rows = append(rows, fmt.Sprintf("| %s | %s | %d |\n", escapeMarkdown(file.Path), file.Verdict, len(file.Findings)))
		}
	}
	if rows == nil {
		return ""
	}
	return "\n| File | Verdict | Findings |\n|---|---|--:|\n" + strings.Join(rows, "")
}

func markdownFinding(f *lint.Finding) string {
	var s strings.Builder
	fmt.Fprintf(&s, "\n**%s** `%s` at %s:%d: %s\n\n", f.Severity, f.Rule, escapeMarkdown(f.File), f.Line, escapeMarkdown(f.Message))
	for _, assumption := range f.Assumes {
		fmt.Fprintf(&s, "- Assumes: %s\n", escapeMarkdown(assumption))
	}
	fmt.Fprintf(&s, "- Help: %s\n", escapeMarkdown(f.Help))
	if len(f.Story) > 0 {
		// Indented lines are a code block, which no text can end early.
		fmt.Fprintf(&s, "\n<details><summary>The run that shows it</summary>\n\n    %s\n\n</details>\n", strings.Join(story(f.Story), "\n    "))
	}
	return s.String()
}

// escapeMarkdown keeps text in the middle of a line from becoming markup, a link or a mention.
func escapeMarkdown(text string) string {
	const zeroWidthSpace = "&#8203;"
	var s strings.Builder
	for _, r := range term.Safe(text) {
		switch r {
		case '\\', '`', '*', '_', '[', ']', '|', '~', '$':
			s.WriteString(`\` + string(r))
		case '<':
			s.WriteString("&lt;")
		case '>':
			s.WriteString("&gt;")
		case '&':
			s.WriteString("&amp;")
		case '@', '#':
			s.WriteString(string(r) + zeroWidthSpace)
		default:
			s.WriteRune(r)
		}
	}
	return strings.NewReplacer("://", ":"+zeroWidthSpace+"//", "www.", "www"+zeroWidthSpace+".").Replace(s.String())
}
