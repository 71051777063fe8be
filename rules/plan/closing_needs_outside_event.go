package plan

import (
	"caselint/model"
	"caselint/rules"
)

var closingNeedsOutsideEvent = &rules.Rule{
	Name:     "closing-needs-outside-event",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.Plans,
	Summary:  "Every rule that closes the case needs an event from outside, or an SLA.",
	Why:      "The case stays open after its work is done, for as long as that event does not come.",
	Covers:   []string{"U11"},
	Bad:      rules.Example{Text: yamlReview + "events: {Archived: }\ncomplete: [{when: Archived}]\n"},
	Good:     rules.Example{Text: yamlReview + "events: {Archived: }\ncomplete: [{when: Archived}, {when: AllRequiredStagesCompleted}]\n"},
	Check: func(p *rules.Pass) {
		if onlyOn(p.Plan.CaseRules, model.EventArrived, model.SLAAtRisk, model.SLABreached) && !closesByAction(p) {
			p.ReportAtf(p.Plan.CaseRules[0].NameSpan, p.Plan.ID, "the case closes only on an outside event or an SLA").
				Helpf("add a case rule for the end of its own work, such as %s", spelling(p, "required-stages-completed", "AllRequiredStagesCompleted"))
		}
	},
}
