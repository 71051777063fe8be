// Package input holds the rules about broken input, in every format: syntax, names and expressions.
package input

import (
	"caselint/model"
	"caselint/rules"
)

// Rules lists the rules of this package.
var Rules = []*rules.Rule{syntax, unknownReference, invalidExpression}

// reportProblems turns the problems of one kind that the parser found into findings.
func reportProblems(p *rules.Pass, kind model.ProblemKind) {
	for _, problem := range p.Problems {
		if problem.Kind != kind {
			continue
		}
		d := p.ReportAtf(problem.Span, problem.Element, "%s", problem.Message)
		d.Help, d.Related = problem.Help, problem.Related
		if len(problem.Edits) > 0 {
			d.Repair("Correct the syntax", problem.Edits...)
		}
	}
}

// The examples differ in one entry rule.
const (
	exampleStart = `case: Refund
fields:
  amount: {type: number, min: 0, input: true}
stages:
  - name: Review
    required: true
    entry:
`
	goodExample = exampleStart + "      - when: CaseStarted\n        if: amount >= 0\n"
)
