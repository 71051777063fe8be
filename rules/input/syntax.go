package input

import (
	"caselint/model"
	"caselint/rules"
)

var syntax = &rules.Rule{
	Name:     string(model.ProblemSyntax),
	Severity: rules.Error,
	Formats:  rules.AnyFormat,
	Summary:  "The file is malformed, or has a key or value that its format does not allow.",
	Why: "A file that cannot be read as its author meant it is neither run nor verified. " +
		"Every error that can be found is reported at once.",
	Bad:      rules.Example{Text: exampleStart + "      - on: CaseStarted\n        if: amount >= 0\n"},
	Good:     rules.Example{Text: goodExample},
	OnBroken: true,
	Check:    func(p *rules.Pass) { reportProblems(p, model.ProblemSyntax) },
}
