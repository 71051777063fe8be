package caseflow

import (
	analysis "caselint/analyze/cases"
	"caselint/model"
	"caselint/rules"
	"caselint/runtime/cases"
)

const (
	raceExampleStart = `{
  "id": "permit", "name": "Permit", "version": "27.0.0",
  "metadata": {"caseExitRules": [
    {"marksCaseComplete": true, "rules": [[{"rule": "required-stages-completed"}]]},
    {"rules": [[{"rule": "selected-stage-exited", "selectedStageId": "check"}]]}]},
  "nodes": [{"id": "check", "type": "case-management:Stage", "data": {
    "label": "Check", "isRequired": true,
    "entryConditions": [{"rules": [[{"rule": "case-entered"}]]}],
    "tasks": [[{"id": "inspect", "type": "rpa", "displayName": "Inspect", "isRequired": true,
      "entryConditions": [{"rules": [[{"rule": "current-stage-entered"}]]}],
      "data": {"outputs": [{"name": "Safe", "type": "boolean", "id": "safe", "var": "safe", "source": "=Safe"}]}}]],
    "exitConditions": [
      {"rules": [[{"rule": "selected-tasks-completed", "selectedTasksIds": ["inspect"],
        "conditionExpression": "=js:vars.safe === false"}]]},
      {"marksStageComplete": true, "rules": [[{"rule": "required-tasks-completed"`
	raceExampleEnd = "}]]}]}}]\n}\n"
)

var exitRacesCompletion = &rules.Rule{
	Name:     "exit-races-completion",
	Severity: rules.Warning,
	Formats:  rules.MaestroPlans,
	Verifies: true,
	Covers:   []string{"U14"},
	Summary:  "An exit and a completion of one stage fire on the same event.",
	Why: "The vendor says that the exit wins, and the stage then never counts as completed. " +
		"Some runs suggest that both fire, so that two branches start. Opposite guards leave nothing to chance.",
	Bad:   rules.Example{Form: rules.MaestroPlan, Text: raceExampleStart + raceExampleEnd},
	Good:  rules.Example{Form: rules.MaestroPlan, Text: raceExampleStart + ",\n        \"conditionExpression\": \"=js:vars.safe !== false\"" + raceExampleEnd},
	Check: checkExitRacesCompletion,
}

// races reports whether it is uncertain that one end of a stage wins over another.
func (f *facts) races(winner, loser *cases.Condition) bool {
	return f.Plan.Traits.ClosedEngine && winner.Slot == model.SlotStageEnd && loser.Slot == model.SlotStageEnd &&
		winner.Stage == loser.Stage && loser.Completes && !winner.Completes
}

func checkExitRacesCompletion(p *rules.Pass) {
	f := factsOf(p)
	if f == nil {
		return
	}
	firstOfEach(f, func(_ analysis.Site, e cases.Effect) (*cases.Condition, bool) {
		if e.Kind != cases.Outrun {
			return nil, false
		}
		exit := f.Groups[e.Subject].Condition
		return exit, f.races(exit, f.conditionOf(e))
	}, func(exit *cases.Condition, site analysis.Site, e cases.Effect) bool {
		completion := f.conditionOf(e)
		d := f.reportRule(p, exit, "the %s and its %s both fire when %s, and only the exit counts", f.DescribeRule(exit), f.RuleName(completion), f.DescribeSignal(e.Signal)).
			Notef(completion.NameSpan, "this completion is lost").Show(f.space.Show(site))
		if len(f.Groups[e.Subject].Guards) == 0 {
			d.Helpf("the exit has no guard: remove it, or give the two rules opposite guards")
		} else {
			d.Helpf("give the completion the opposite of the exit's guard")
		}
		return true
	})
}
