package plan

import "caselint/rules"

var duplicateRuleName = &rules.Rule{
	Name:     "duplicate-rule-name",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.Plans,
	Summary:  "Two rules have the same name.",
	Why: "The audit trail names the rule that fired, and cannot tell these apart. Recent releases of Maestro's validator reject the plan. " +
		`The designer's own names, such as "Entry rule 1", are exempt.`,
	Covers: []string{"V12"},
	Bad: rules.Example{Text: yamlReview + `    exit:
      - {name: Stop, when: Decided, if: decision == "deny", action: exit-case}
      - {name: Stop, when: Decided, if: amount == 0, action: exit-case}
`},
	Good: rules.Example{Text: yamlReview + `    exit:
      - {name: Denied, when: Decided, if: decision == "deny", action: exit-case}
      - {name: Nothing to pay, when: Decided, if: amount == 0, action: exit-case}
`},
	Check: checkDuplicateRuleName,
}

func checkDuplicateRuleName(p *rules.Pass) {
	seen, reported := firstSeen[string]{}, map[string]*rules.Diagnostic{}
	for _, c := range conditions(p) {
		first, repeated := seen.repeats(c.Name, c.NameSpan)
		switch {
		case !repeated || c.Name == "" || isMaestro(p) && hasDefaultName(c.Condition):
		case reported[c.Name] != nil:
			reported[c.Name].Notef(c.NameSpan, "so is this one")
		default:
			reported[c.Name] = reportInf(p, c, c.NameSpan, "more than one rule is named %q", c.Name).
				Notef(first, "so is this one").Helpf("give each rule a name of its own")
		}
	}
}
