package caseflow

import (
	"errors"

	"caselint/model"
	"caselint/rules"
	"caselint/runtime/cases"
)

var guardCanFault = &rules.Rule{
	Name:     "guard-can-fault",
	Severity: rules.Error,
	Formats:  rules.Plans,
	Verifies: true,
	Covers:   []string{"U24"},
	Summary:  "A guard can fail to evaluate, which faults the case.",
	Why: "The usual cause is a field that is still null. Maestro evaluates every guard of a plan at every step, " +
		"so there `vars.result.status` faults the case at its start, long before the rule's turn.",
	Bad: rules.Example{Text: `
case: Claim
fields:
  score: number
stages:
  - name: Check
    required: true
    entry: [{when: CaseStarted}]
    tasks:
      - {name: Read claim, emits: ClaimRead}
      - {name: Score claim, writes: [score], emits: Scored}
    exit:
      - {name: Risky, when: ClaimRead, if: score > 0.9, action: exit-case}
`},
	Good: rules.Example{Text: `
case: Claim
fields:
  score: number
stages:
  - name: Check
    required: true
    entry: [{when: CaseStarted}]
    tasks:
      - {name: Read claim, emits: ClaimRead}
      - {name: Score claim, writes: [score], emits: Scored}
    exit:
      - {name: Risky, when: Scored, if: score > 0.9, action: exit-case}
`},
	Check: checkGuardCanFault,
}

func checkGuardCanFault(p *rules.Pass) {
	f := factsOf(p)
	if f == nil {
		return
	}
	for _, defect := range f.space.Defects() {
		guard := defect.Formula
		if guard == nil {
			continue
		}
		d := p.ReportAtf(guard.Source.Span, guard.Owner.ID, "%s of %q can fail, which faults the case: %v",
			cases.Quote(guard), guard.Owner.Label(), errors.Unwrap(defect.Fault)).Show(defect.Witness)
		d.FollowsFrom = unknownVariable(p, guard)
		if p.Format == model.FormatMaestroPlan {
			d.Helpf("Maestro evaluates every guard at every step, so read properties with `?.`, or give the variable a default")
		} else {
			d.Helpf("evaluate it only after the field is written, test for null first, or give the field a default")
		}
	}
}

// faults reports whether some run faults. What lies beyond the fault was not explored, so it must not be called dead.
func (f *facts) faults() bool {
	for _, defect := range f.space.Defects() {
		if defect.Fault != nil {
			return true
		}
	}
	return false
}
