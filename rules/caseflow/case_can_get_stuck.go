package caseflow

import (
	"fmt"

	"caselint/rules"
	"caselint/runtime/cases"
)

var caseCanGetStuck = &rules.Rule{
	Name:     "case-can-get-stuck",
	Severity: rules.Error,
	Formats:  rules.Plans,
	Verifies: true,
	Covers:   []string{"U2", "U3", "U4", "U6", "U7", "U15", "U20", "manual:pair-exits-with-entries"},
	Summary:  "Some run of the case never closes.",
	Why: "Nothing polls: once the events that a rule waits for are past, the case idles for ever, and nobody is told. " +
		"The finding names the rule or stage to change and gives the run. It also covers loops with no way out, " +
		"and, as a warning, paths that only the Case Manager agent can resolve.",
	Bad: rules.Example{Text: `
case: Loan
fields:
  amount: {type: number, input: true}
stages:
  - name: Check
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: Check papers}]
    complete:
      - {when: AllRequiredTasksDone, if: amount < 5000}
      - {when: AllRequiredTasksDone, if: amount > 5000}
`},
	Good: rules.Example{Text: `
case: Loan
fields:
  amount: {type: number, input: true}
stages:
  - name: Check
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: Check papers}]
    complete:
      - {when: AllRequiredTasksDone, if: amount < 5000}
      - {when: AllRequiredTasksDone, if: amount >= 5000}
`},
	Check: checkCaseCanGetStuck,
}

func checkCaseCanGetStuck(p *rules.Pass) {
	f := factsOf(p)
	if f == nil {
		return
	}
	for _, defect := range f.space.Defects() {
		o := defect.Obstacle
		if o == nil || o.Kind.IsUncaughtExit() {
			continue
		}
		d := f.reportObstacle(p, defect)
		d.Help = f.remedy(o)
		f.suggestCaseExit(p, d, o)
	}
}

func (f *facts) remedy(o *cases.Obstacle) string {
	name := o.Element.Label()
	switch o.Kind {
	case cases.NothingToSelect:
		return "give a stage an entry rule for a selection, with a guard that holds here, or let this stage advance without one"
	case cases.DeadEnd:
		return fmt.Sprintf("add a case rule that closes the case when %q ends, or an entry rule that leads on from it", name)
	case cases.NoOrigin:
		return "lead on from this stage with an entry rule, or keep it from being entered where there is nothing to return to"
	case cases.EntryGap:
		return "widen a guard, or add an entry or a case rule for the values that no guard takes"
	case cases.StageBypassed:
		return fmt.Sprintf("make stage %q optional, or close the case by a rule that does not wait for it", name)
	case cases.EndGap:
		return "widen the guard, or add a rule that ends the stage for the values that it leaves out"
	case cases.TaskRefused:
		return "move the guard to a skip condition, or stop waiting for the task by making it optional"
	case cases.CaseGap:
		return "add a case rule for the values that the guards leave out"
	case cases.EndedOtherWay:
		return "add an entry or a case rule for this kind of end; completed and exited do not stand in for each other"
	case cases.NoEnd:
		return "add a complete rule, such as one for its required tasks"
	case cases.NotSelected:
		return fmt.Sprintf("make stage %q optional, give it another entry rule, or let the stage before it wait for a selection", name)
	case cases.OnlyByHatch:
		return "add a rule that does not depend on it, or make the stage that waits for it required"
	case cases.NoEntry:
		return fmt.Sprintf("give %q an entry rule, or make it optional and let nothing wait for it", name)
	case cases.DeadRule:
		return "give the rule something that it can wait for, or replace it"
	case cases.NoCaseRule:
		return "add a case rule that completes the case, such as one for its required stages"
	case cases.WaitingInACircle:
		return "give one of them an entry rule that does not depend on the others"
	case cases.LoopWithNoWayOut:
		return "add a rule that leaves the loop, and see that a task which runs on every pass writes the field that its guard reads"
	default:
		return "make the rule listen for an event that is still to come when its stage is active"
	}
}
