package plan

import (
	"slices"
	"strings"

	"caselint/expr"
	"caselint/model"
	"caselint/rules"
	"caselint/rules/internal/planexpr"
)

var exceptionInCompleteRule = &rules.Rule{
	Name:     "exception-in-complete-rule",
	Severity: rules.Info,
	Preset:   rules.Strict,
	Formats:  rules.Plans,
	Summary:  "A complete rule handles an exception.",
	Why: "The vendor's manual keeps complete rules for success and exit rules for the rest, so that the audit trail tells the two apart. " +
		"This reports a guarded complete rule that exits the case, or that tests for a word such as denied, rejected or failed.",
	Covers: []string{"manual:simple-complete-rules"},
	Bad: rules.Example{Text: yamlReview + `    complete:
      - {when: Decided, if: decision == "deny", action: exit-case}
      - {when: Decided}
`},
	Good:  rules.Example{Text: yamlReview + "    exit:\n      - {when: Decided, if: decision == \"deny\", action: exit-case}\n"},
	Check: checkExceptionInCompleteRule,
}

func checkExceptionInCompleteRule(p *rules.Pass) {
	for _, site := range planexpr.Of(p) {
		c := site.Condition
		if site.Role != planexpr.Guard || c.Slot != model.SlotStageEnd || !c.Completes || p.Plan.Stages[c.Stage].Secondary {
			continue
		}
		if c.Action == model.ActionExitCase || slices.ContainsFunc(p.Compile(site.Expression).Uses, testsForFailure) {
			reportInf(p, c, site.Span, "this rule marks %s as completed on an exception", ownerOf(p, c)).
				Helpf("move the exception to an exit rule, and let the complete rule describe success")
		}
	}
}

func testsForFailure(use expr.Use) bool {
	if !use.HasConstant || !strings.HasPrefix(use.Op, "==") {
		return false
	}
	word, _ := use.Constant.(string)
	if use.Constant == true {
		word = use.Var
	}
	word = strings.ToLower(word)
	stems := []string{"deny", "denied", "reject", "refus", "declin", "fail", "error", "invalid", "cancel", "withdr"}
	return !strings.HasPrefix(word, "no") && slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(word, stem) })
}
