package plan

import (
	"slices"
	"strings"

	"caselint/model"
	"caselint/parse/caseplan"
	"caselint/rules"
)

var invalidSLA = &rules.Rule{
	Name:     "invalid-sla",
	Severity: rules.Warning,
	Formats:  rules.MaestroPlans,
	Summary:  "An SLA or one of its escalations is incomplete, or outside what Maestro accepts.",
	Why: "An SLA has a count from 1 to 1000 (at least 15 for minutes) and a unit and, in recent versions, an id and a name. " +
		"An escalation needs someone to tell and, if it is for being at risk, a percentage.",
	Covers: []string{"V22", "V23", "V24", "D3", "D4"},
	Bad: rules.Example{Form: rules.MaestroPlan, Text: wholeStageOpen +
		`"slaRules": [{"id": "sla1", "displayName": "Review time", "expression": "=js:true", "count": 5, "unit": "min"}]` + stageClose},
	Good: rules.Example{Form: rules.MaestroPlan, Text: wholeStageOpen +
		`"slaRules": [{"id": "sla1", "displayName": "Review time", "expression": "=js:true", "count": 15, "unit": "min"}]` + stageClose},
	Check: checkInvalidSLA,
}

func slaOwner(p *rules.Pass, sla *model.SLA) string {
	return p.Plan.Owner(model.Placed{Stage: sla.Stage, Task: model.None}).ID
}

func checkInvalidSLA(p *rules.Pass) {
	type name struct {
		stage int
		text  string
	}
	names := firstSeen[name]{}
	for i := range p.Plan.SLAs {
		sla := &p.Plan.SLAs[i]
		id, owner := slaOwner(p, sla), stageOrCase(p, sla.Stage)
		if first, repeated := names.repeats(name{sla.Stage, sla.Name}, sla.NameSpan); repeated && sla.Name != "" {
			p.ReportAtf(sla.NameSpan, id, "%s has a second SLA named %q", owner, sla.Name).Notef(first, "the first is here").Helpf("give it a name of its own")
		}
		if majorVersion(p) >= slaIDsSince && (sla.Name == "" || sla.Raw.Get("id").Str() == "") {
			p.ReportAtf(sla.NameSpan, id, "an SLA of %s lacks its id or its displayName", owner).Helpf("give it both")
		}
		for _, member := range sla.Raw.Members() {
			if known := []string{"id", "displayName", "expression", "count", "unit", "escalationRule"}; !slices.Contains(known, member.Key) {
				p.ReportAtf(member.KeySpan, id, "an SLA has no key %q", member.Key).
					Helpf("%s", model.Suggestion(member.Key, known, "remove it; the duration is count and unit"))
			}
		}
		checkDuration(p, sla)
		for j := range sla.Escalations {
			checkEscalation(p, sla, &sla.Escalations[j])
		}
	}
	for c, rule := range liveRules(p, model.SLAAtRisk) {
		if rule.Raw.Get("escalationId").Str() == caseplan.AnyEscalation && majorVersion(p) < stageListsSince {
			reportInf(p, c, placeOf(p, rule.Raw, "escalationId"), `the escalationId "any" is rejected by the validator of this version of the format`).
				Helpf("name one at-risk escalation of the SLA by its id, or remove escalationId to listen for the breach")
		}
	}
}

func checkDuration(p *rules.Pass, sla *model.SLA) {
	const mostUnits, fewestMinutes = 1000, 15
	count, unit, least := sla.Raw.Get("count"), sla.Raw.Get("unit").Str(), 1.0
	if unit == "min" {
		least = fewestMinutes
	}
	switch number := caseplan.Number(count); {
	case !isSet(count) && unit == "": // it only holds escalations
	case !isSet(count) || unit == "":
		p.ReportAtf(sla.NameSpan, slaOwner(p, sla), "an SLA of %s has no duration", stageOrCase(p, sla.Stage)).Helpf("give it both count and unit")
	case number < least || number > mostUnits:
		p.ReportAtf(count.Span, slaOwner(p, sla), "an SLA of %s has a count of %s %s, outside %v to %d", stageOrCase(p, sla.Stage), count.Text, unit, least, mostUnits).
			Helpf("choose a count in that range, or another unit")
	}
}

func checkEscalation(p *rules.Pass, sla *model.SLA, escalation *model.Escalation) {
	var lacks []string
	if escalation.Name == "" && majorVersion(p) >= escalationNamesSince {
		lacks = append(lacks, "a displayName")
	}
	if len(escalation.Recipients) == 0 {
		lacks = append(lacks, "a recipient")
	}
	if percent := caseplan.Number(escalation.Raw.Get("triggerInfo", "atRiskPercentage")); escalation.AtRisk && (percent <= 0 || percent > 100) {
		lacks = append(lacks, "an atRiskPercentage from 1 to 100")
	}
	if len(lacks) > 0 {
		p.ReportAtf(escalation.NameSpan, slaOwner(p, sla), "an escalation of %s lacks %s", stageOrCase(p, sla.Stage), strings.Join(lacks, " and ")).
			Helpf("complete the escalation, or remove it")
	}
}
