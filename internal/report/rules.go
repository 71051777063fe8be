package report

import (
	"fmt"
	"io"
	"strings"

	"caselint/internal/term"
	"caselint/lint"
	"caselint/rules"
)

// RuleTable lists the rules for people, each with the level that a config gives it.
func RuleTable(w io.Writer, config *lint.Config) error {
	list, style, width := config.Rules(), term.For(w), 0
	for _, rule := range list {
		width = max(width, len(rule.Name))
	}
	var table strings.Builder
	row := func(name, level, preset, models, summary string) {
		fmt.Fprintf(&table, "%s  %s  %-11s  %-12s  %s\n", term.Pad(name, width), level, preset, models, summary)
	}
	row("RULE", "LEVEL  ", "PRESET", "MODELS", "REPORTS")
	for _, rule := range list {
		level := config.Level(rule)
		word := paint(style, level, term.Pad(level.String(), len("warning")))
		if level == rules.Off {
			word = style.Dim("off    ")
		}
		row(rule.Name, word, rule.Preset.String(), formatsOf(rule), term.Safe(rule.Summary))
	}
	_, err := io.WriteString(w, table.String())
	return err
}

// RuleJSON is [RuleTable] for programs.
func RuleJSON(w io.Writer, config *lint.Config) error {
	type described struct {
		Name     string         `json:"name"`
		Level    rules.Severity `json:"level"`
		Severity rules.Severity `json:"severity"`
		Preset   string         `json:"preset"`
		Models   string         `json:"models"`
		Summary  string         `json:"summary"`
		Why      string         `json:"why"`
		Covers   []string       `json:"covers,omitempty"`
	}
	list := config.Rules()
	all := make([]described, len(list))
	for i, r := range list {
		all[i] = described{r.Name, config.Level(r), r.Severity, r.Preset.String(), formatsOf(r), r.Summary, r.Why, r.Covers}
	}
	return encodeJSON(w, all)
}

func formatsOf(rule *rules.Rule) string {
	switch rule.Formats {
	case rules.MaestroPlans:
		return "Maestro plan"
	case rules.YAMLPlans:
		return "YAML plan"
	case rules.Plans:
		return "plan"
	case rules.BPMN:
		return "BPMN"
	default:
		return "any"
	}
}

// ruleFacts is the line under a rule's name.
func ruleFacts(rule *rules.Rule) string {
	facts := fmt.Sprintf("Level: %s. Preset: %s. Models: %s.", rule.Severity, rule.Preset, formatsOf(rule))
	if len(rule.Covers) > 0 {
		facts += " Covers: " + strings.Join(rule.Covers, ", ") + "."
	}
	return facts
}

// snippet is one file of a rule's examples.
type snippet struct{ caption, language, text string }

func snippets(rule *rules.Rule) (all []snippet) {
	for i, example := range []rules.Example{rule.Bad, rule.Good} {
		if example.Text == "" {
			continue
		}
		language := [...]string{rules.YAMLPlan: "yaml", rules.MaestroPlan: "json", rules.BPMNBody: "xml", rules.MaestroBPMNBody: "xml"}[example.Form]
		all = append(all, snippet{[...]string{"Reported", "Clean"}[i], language, strings.Trim(example.Text, "\n")})
		if example.Sibling != "" {
			all = append(all, snippet{"with " + example.Sibling, "", strings.Trim(example.SiblingText, "\n")})
		}
		if example.Config != "" {
			all = append(all, snippet{"with .caselint.yaml", "yaml", strings.Trim(example.Config, "\n")})
		}
	}
	return all
}

// Explain tells people all about a rule.
func Explain(w io.Writer, rule *rules.Rule) error {
	style := term.For(w)
	page := fmt.Sprintf("%s\n%s\n\n%s\n\n%s\n", style.Bold(rule.Name), style.Dim(wrap(ruleFacts(rule))), wrap(rule.Summary), wrap(rule.Why))
	for _, s := range snippets(rule) {
		page += "\n" + style.Accent(s.caption+":") + "\n\n    " + strings.ReplaceAll(s.text, "\n", "\n    ") + "\n"
	}
	_, err := io.WriteString(w, page)
	return err
}

func wrap(paragraph string) string {
	const width = 100
	var out strings.Builder
	column := 0
	for _, word := range strings.Fields(term.Safe(paragraph)) {
		switch {
		case column == 0:
		case column+term.Width(word) > width:
			out.WriteByte('\n')
			column = 0
		default:
			out.WriteByte(' ')
		}
		out.WriteString(word)
		column += term.Width(word) + 1
	}
	return out.String()
}

// RuleMarkdown is a rule's reference page, without a heading.
func RuleMarkdown(rule *rules.Rule) string {
	page := fmt.Sprintf("%s %s\n\n%s\n", markdownProse(rule.Summary), markdownProse(rule.Why), ruleFacts(rule))
	for _, s := range snippets(rule) {
		page += fmt.Sprintf("\n%s:\n\n```%s\n%s\n```\n", s.caption, s.language, s.text)
	}
	return page
}

// markdownProse keeps a rule's own words, which may have `code` in them, from being read as HTML.
func markdownProse(text string) string {
	parts := strings.Split(text, "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = strings.ReplaceAll(parts[i], "<", "&lt;")
	}
	return strings.Join(parts, "`")
}
