package caseplan

import (
	"math"
	"strconv"
	"strings"
	"time"

	"caselint/model"
	"caselint/parse/internal/lower"
	"caselint/parse/tree"
)

// AnyEscalation is the escalationId that stands for every at-risk escalation of an SLA.
const AnyEscalation = "any"

// UnitLength returns the length of an SLA's unit, or 0 if there is no such unit.
func UnitLength(unit string) time.Duration {
	const day = 24 * time.Hour
	switch unit {
	case "min":
		return time.Minute
	case "h":
		return time.Hour
	case "d":
		return day
	case "w":
		return 7 * day
	case "m":
		return 30 * day
	default:
		return 0
	}
}

// Number reads a number, also one that is written as a string. Anything else is 0.
func Number(node *model.Node) float64 {
	number, err := strconv.ParseFloat(node.Str(), 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return 0
	}
	return number
}

func (r *reader) readSLAs() {
	r.readDeadlines(r.Deadlines, &r.plan.Element, model.None)
	for i := range r.plan.Stages {
		r.readDeadlines(r.plan.Stages[i].Raw.Get("data"), &r.plan.Stages[i].Element, i)
	}
}

func (r *reader) readDeadlines(holder *model.Node, owner *model.Element, stage int) {
	entries := Objects(holder.Get("slaRules"))
	if old := holder.Get("sla"); len(old.Members()) > 0 {
		entries = append(entries, old)
	}
	for i, node := range entries {
		const longest = float64(1 << 62)
		sla := model.SLA{
			Element: r.element(node, node.Get("displayName"), lower.PartID(owner.ID, "sla", i)), Raw: node, Stage: stage,
			Within: time.Duration(min(max(Number(node.Get("count")), 0)*float64(UnitLength(node.Get("unit").Str())), longest)),
		}
		if guard := node.Get("expression"); strings.ReplaceAll(guard.Str(), " ", "") != "=js:true" {
			sla.Guard = r.guard(guard)
		}
		var names lower.Names
		for j, escalation := range Objects(node.Get("escalationRule")) {
			names.Declare(escalation.Get("id").Str(), j)
			sla.Escalations = append(sla.Escalations, r.escalation(escalation, lower.PartID(sla.ID, "escalation", j)))
		}
		r.slas.Declare(node.Get("id").Str(), len(r.plan.SLAs))
		r.plan.SLAs, r.escalations = append(r.plan.SLAs, sla), append(r.escalations, names)
	}
}

func (r *reader) escalation(node *model.Node, madeUp string) model.Escalation {
	escalation := model.Escalation{
		Element: r.element(node, node.Get("displayName"), madeUp), Raw: node, AtRisk: node.Get("triggerInfo", "type").Str() == "at-risk",
	}
	if escalation.AtRisk {
		escalation.Percent = max(0, min(Number(node.Get("triggerInfo", "atRiskPercentage")), 100))
	}
	for _, recipient := range Objects(node.Get("action", "recipients")) {
		escalation.Recipients = append(escalation.Recipients, either(recipient.Get("value"), recipient.Get("target")).Str())
	}
	return escalation
}

func (r *reader) readSLATarget(rule *model.Rule, at site) {
	rule.Targets = []model.Ref{{Index: model.None, Span: rule.Span}}
	target, id := &rule.Targets[0], rule.Raw.Get("slaId")
	if id.Str() == "" {
		return
	}
	if *target = r.slas.Resolve(id.Text, tree.Content(r.src, id), at.owner.ID); target.Index == model.None {
		return
	}
	rule.SLA = target.Index
	sla := &r.plan.SLAs[rule.SLA]
	if target.Index = sla.Stage; sla.Stage == model.None {
		target.Index = model.TheCase
	}
	switch id := rule.Raw.Get("escalationId"); id.Str() {
	case "":
	case AnyEscalation:
		rule.Trigger = model.SLAAtRisk
	default:
		if ref := r.escalations[rule.SLA].Resolve(id.Text, tree.Content(r.src, id), at.owner.ID); ref.Index == model.None {
			*target = ref
		} else if sla.Escalations[ref.Index].AtRisk {
			rule.Trigger, rule.Escalation = model.SLAAtRisk, ref.Index
		}
	}
}

func (r *reader) escalationProblems() []model.Problem {
	var problems []model.Problem
	for i := range r.escalations {
		problems = append(problems, r.escalations[i].Problems(
			"the rule's SLA has no escalation with the id %q, so the rule never fires",
			"name one of that SLA's escalations by its id, or remove escalationId to listen for the breach")...)
	}
	return problems
}
