package caseflow

import (
	analysis "caselint/analyze/cases"
	"caselint/model"
	"caselint/rules"
	"caselint/runtime/cases"
)

const parallelExample = `
case: Onboarding
fields:
  clear: bool
stages:
  - name: Order laptop
    entry: [{when: CaseStarted}]
    tasks: [{name: Place order}]
  - name: Screening
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: Screen, writes: [clear], emits: Screened}]
    exit: [{name: Unclear, when: Screened, if: clear == false}]
    reentry:
      - when: {stageExited: Screening}
`

var interruptionCancelsParallelWork = &rules.Rule{
	Name:     "interruption-cancels-parallel-work",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.Plans,
	Verifies: true,
	Summary:  "An entry that one stage sets off interrupts another that runs beside it.",
	Why:      "An interrupting entry exits every active stage and cancels every running task in the case, not only those of the stage that it takes over from.",
	Covers:   []string{"manual:interruptions"},
	Bad:      rules.Example{Text: parallelExample + "        interrupt: true\n"},
	Good:     rules.Example{Text: parallelExample},
	Check:    checkInterruptionCancelsParallelWork,
}

func checkInterruptionCancelsParallelWork(p *rules.Pass) {
	f := factsOf(p)
	if f == nil {
		return
	}
	firstOfEach(f, func(site analysis.Site, e cases.Effect) (*cases.Condition, bool) {
		// An outside event is about the whole case. Only what one stage's own task sets off can be unrelated to another.
		ok := e.Kind == cases.InterruptedStage && e.Group != model.None && f.conditionOf(e).Interrupts &&
			site.Input.Kind == cases.Complete && f.Tasks[site.Input.Subject].Stage != int(e.Subject)
		return f.conditionOf(e), ok
	}, func(entry *cases.Condition, site analysis.Site, e cases.Effect) bool {
		victim, source := &f.Stages[e.Subject], &f.Stages[f.Tasks[site.Input.Subject].Stage]
		f.reportRule(p, entry, "the entry into stage %q, set off by stage %q, also cancels stage %q", f.Stages[entry.Stage].Label(), source.Label(), victim.Label()).
			Helpf("if that work should go on, enter a primary stage without interrupting, or re-enter %q afterwards", victim.Label()).
			Notef(victim.NameSpan, "this stage is interrupted").Show(f.space.Show(site))
		return true
	})
}
