package caseflow

import (
	"caselint/model"
	"caselint/rules"
	"caselint/runtime/cases"
)

var ruleNeverFires = &rules.Rule{
	Name:     "rule-never-fires",
	Severity: rules.Warning,
	Formats:  rules.Plans,
	Verifies: true,
	Covers:   []string{"U5", "U25", "manual:live-exits"},
	Summary:  "No run fires this rule: its guard is never true, another rule always fires first, or its event never comes in time.",
	Why:      "The situation that it was written for is not handled. An exit that never fires is a circuit breaker that never trips.",
	Bad: rules.Example{Text: `
case: Claim
fields:
  score: {type: number, min: 0, max: 1}
stages:
  - name: Check
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: Score, writes: [score], emits: Scored}]
    exit:
      - {name: Risky, when: Scored, if: score > 90, action: exit-case}
`},
	Good: rules.Example{Text: `
case: Claim
fields:
  score: {type: number, min: 0, max: 1}
stages:
  - name: Check
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: Score, writes: [score], emits: Scored}]
    exit:
      - {name: Risky, when: Scored, if: score > 0.9, action: exit-case}
`},
	Check: checkRuleNeverFires,
}

func checkRuleNeverFires(p *rules.Pass) {
	f := deadFacts(p)
	if f == nil {
		return
	}
	for i := range f.Conditions {
		c := &f.Conditions[i]
		ownerIsDead := c.Stage != model.None && !f.entered(c.Stage) || c.Task != model.None && !f.started[c.Task]
		if f.fired[i] || c.Implicit || ownerIsDead || len(c.Groups) == 0 {
			continue
		}
		s := f.whySilent(c.Groups[0])
		if s.static || s.upstream != cases.NoSignal || f.losesRace(c) || c.Slot == model.SlotCase && !f.canClose {
			continue
		}
		d := p.ReportAtf(s.span, f.Plan.Owner(c.Placed).ID, "the %s never fires: %s", f.DescribeRule(c), s.why).Helpf("%s", s.help)
		d.FollowsFrom = unknownVariable(p, s.guards...)
	}
}

// losesRace reports whether another rule tells why a condition is outrun.
func (f *facts) losesRace(c *cases.Condition) bool {
	winner := f.outrunBy[c.Groups[0]]
	return winner != nil && (f.races(winner, c) || closesBefore(winner, c))
}
