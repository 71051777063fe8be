package catalog_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"caselint/internal/report"
	"caselint/rules"
	"caselint/rules/catalog"
)

const (
	docs      = "../../docs/"
	generated = "<!-- Written by `go test ./rules/catalog -update`. Do not edit. -->\n\n"
)

const introduction = `# Rules

A rule's name links to what it reports and why, with examples; ` + "`caselint explain RULE`" + ` prints the same.
[Configuration](configuration.md) says how to change a level or suppress a finding, and
[Other checkers](rules/other-checkers.md) which rule replaces each check of Maestro's validators, bpmnlint and others.

The level is the highest that a rule gives: a finding that is in doubt is at most a warning. A rule is on by default unless
a preset is named: ` + "`strict`" + ` adds risks and advice, and ` + "`all`" + ` adds matters of taste. Numbers such as C6 and B19 are clauses of
the [case semantics](case-semantics.md) and the [BPMN semantics](bpmn-semantics.md).
`

// TestReference keeps the index of the rules, and a page for each group, true to the rules themselves.
func TestReference(t *testing.T) {
	index := generated + introduction
	for _, group := range catalog.Groups() {
		index += fmt.Sprintf("\n## %s\n\n| Rule | Level | Reports |\n|---|---|---|\n", group.Title)
		page := fmt.Sprintf("%s# Rules: %s\n\n[All rules](../rules.md) · [The checks named after \"Covers\"](other-checkers.md)\n", generated, group.Title)
		for _, rule := range slices.SortedFunc(slices.Values(group.Rules), func(a, b *rules.Rule) int { return strings.Compare(a.Name, b.Name) }) {
			level := rule.Severity.String()
			if rule.Preset != rules.Recommended {
				level += fmt.Sprintf(" in `%s`", rule.Preset)
			}
			index += fmt.Sprintf("| %s | %s | %s |\n", link("rules/", group, rule), level, strings.ReplaceAll(rule.Summary, "|", `\|`))
			page += fmt.Sprintf("\n## %s\n\n%s", rule.Name, report.RuleMarkdown(rule))
		}
		checkGenerated(t, docs+"rules/"+pageOf(group), page)
	}
	checkGenerated(t, docs+"rules.md", index)
}

func pageOf(group catalog.Group) string {
	return strings.ToLower(strings.ReplaceAll(group.Title, " ", "-")) + ".md"
}

func link(folder string, group catalog.Group, rule *rules.Rule) string {
	return fmt.Sprintf("[%s](%s%s#%[1]s)", rule.Name, folder, pageOf(group))
}

// checker is another tool, with its checks.
type checker struct {
	Tool, About string
	Checks      []struct{ ID, Finds, Note string }
}

// TestOtherCheckers insists that each known check of another tool has a rule or a reason, and writes the table of them.
func TestOtherCheckers(t *testing.T) {
	var checkers []checker
	data, err := os.ReadFile("testdata/other-checkers.yaml")
	if err == nil {
		err = yaml.Unmarshal(data, &checkers)
	}
	if err != nil {
		t.Fatal(err)
	}
	covering := map[string][]string{}
	for _, group := range catalog.Groups() {
		for _, rule := range group.Rules {
			for _, id := range rule.Covers {
				covering[id] = append(covering[id], link("", group, rule))
			}
		}
	}
	page := generated + "# Other checkers\n\nThe [rule](../rules.md) that does the work of each check that another tool has. Some are off by default.\n"
	for _, c := range checkers {
		page += fmt.Sprintf("\n## %s\n\n%s\n\n| Check | Rules |\n|---|---|\n", c.Tool, c.About)
		for _, check := range c.Checks {
			answer := slices.DeleteFunc([]string{strings.Join(covering[check.ID], ", "), check.Note}, func(part string) bool { return part == "" })
			if len(answer) == 0 {
				t.Errorf("no rule covers %s, and no note says why", check.ID)
			}
			delete(covering, check.ID)
			name := check.ID[strings.IndexByte(check.ID, ':')+1:]
			page += fmt.Sprintf("| %s | %s |\n", strings.TrimSpace("`"+name+"` "+check.Finds), strings.Join(answer, ". "))
		}
	}
	for id, links := range covering {
		t.Errorf("%s covers %s, which is no known check", links[0], id)
	}
	checkGenerated(t, docs+"rules/other-checkers.md", page)
}
