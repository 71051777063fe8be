package plan

import (
	"slices"

	"caselint/model"
	"caselint/rules"
)

var missingSLA = &rules.Rule{
	Name:     "missing-sla",
	Severity: rules.Warning,
	Formats:  rules.Plans,
	Summary:  "A rule waits for an SLA to be breached or at risk, but no such deadline is set.",
	Why:      "The rule never fires. Being at risk needs a percentage as well as a duration.",
	Bad:      rules.Example{Config: withoutSearch, Text: yamlReview + chaseTask + "    sla: {within: P2D}\n"},
	Good:     rules.Example{Text: yamlReview + chaseTask + "    sla: {within: P2D, atRisk: 80}\n"},
	Check:    checkMissingSLA,
}

const chaseTask = "      - {name: Chase, required: false, entry: [{when: {slaAtRisk: Review}}]}\n"

func checkMissingSLA(p *rules.Pass) {
	type signal struct {
		trigger     model.Trigger
		target, sla int
	}
	raised := map[signal]bool{}
	for i := range p.Plan.SLAs {
		sla := &p.Plan.SLAs[i]
		target := sla.Stage
		if target == model.None {
			target = model.TheCase
		}
		atRisk := slices.ContainsFunc(sla.Escalations, func(e model.Escalation) bool { return e.AtRisk })
		for _, entry := range [...]int{i, model.None} {
			raised[signal{model.SLABreached, target, entry}] = true
			if atRisk {
				raised[signal{model.SLAAtRisk, target, entry}] = true
			}
		}
	}
	for c, rule := range liveRules(p, model.SLAAtRisk, model.SLABreached) {
		target := rule.Targets[0].Index
		if target == model.None || raised[signal{rule.Trigger, target, rule.SLA}] {
			continue
		}
		fault, help := "%s has no SLA", "give it one, such as sla: {within: P2D, atRisk: 80}"
		if raised[signal{model.SLABreached, target, rule.SLA}] {
			fault, help = "the SLA of %s is never at risk", "give the SLA "+spelling(p, "an at-risk escalation", "a percentage, such as atRisk: 80")
		}
		d := reportInf(p, c, rule.Span, fault+", so this rule never fires", stageOrCase(p, target)).Helpf("%s", help)
		explains(d)
		d.FollowsFrom = deadWork(c.Slot, d.Element)
	}
}
