package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"caselint/model"
	"caselint/parse/caseplan"
	"caselint/rules"
)

var unknownType = &rules.Rule{
	Name:     "unknown-type",
	Severity: rules.Error,
	Formats:  rules.MaestroPlans,
	Summary:  "A node, task, rule, exit or SLA unit has a type that Maestro does not know.",
	Why: "Types are compared exactly, letter case included. A node of an unknown type is no stage, and a rule of one never fires. " +
		"In a file of a newer version than caselint knows, a type that resembles no known one is only a warning.",
	Covers: []string{"V1"},
	Bad:    rules.Example{Form: rules.MaestroPlan, Text: taskOpen + `"type": "Action"` + taskClose},
	Good:   rules.Example{Form: rules.MaestroPlan, Text: taskOpen + `"type": "action"` + taskClose},
	Check:  checkUnknownType,
}

func checkUnknownType(p *rules.Pass) {
	plan := p.Plan
	nodeTypes := []string{caseplan.StageNode, caseplan.TriggerNode, caseplan.OldTriggerNode, caseplan.ExceptionStageNode, caseplan.StickyNoteNode}
	for _, node := range caseplan.Objects(plan.Raw.Get("nodes")) {
		if d := checkType(p, node.Get("id").Str(), node, "type", "node type", nodeTypes); d != nil {
			d.Subsumes = []rules.Key{{Rule: "no-required-stage", Element: plan.ID}}
			if len(plan.Stages) == 0 {
				d.Subsumes = append(d.Subsumes, rules.Key{Rule: "case-can-get-stuck", Element: plan.ID})
			}
		}
	}
	for i := range plan.Stages {
		checkOptionalType(p, plan.Stages[i].ID, plan.Stages[i].Raw.Get("data"), "stageType", "stage type", "primary", "secondary")
	}
	taskTypes := slices.Concat(resourceTasks[:], connectorTasks[:], otherTasks[:])
	for i := range plan.Tasks {
		checkType(p, plan.Tasks[i].ID, plan.Tasks[i].Raw, "type", "task type", taskTypes)
	}
	for _, c := range conditions(p) {
		if c.Slot == model.SlotStageEnd {
			checkOptionalType(p, plan.Owner(c).ID, c.Raw, "type", "exit type", "exit-only", "wait-for-user", "return-to-origin")
		}
	}
	for c, rule := range writtenRules(p) {
		if rule.Trigger == model.TriggerUnknown && retiredRule(rule.Spelled) == "" && rule.Spelled != taskExited {
			checkType(p, plan.Owner(c).ID, rule.Raw, "rule", "rule", caseplan.RuleNames(c.Slot))
		}
	}
	for i := range plan.SLAs {
		sla := &plan.SLAs[i]
		checkOptionalType(p, slaOwner(p, sla), sla.Raw, "unit", "SLA unit", "min", "h", "d", "w", "m")
		for j := range sla.Escalations {
			checkOptionalType(p, slaOwner(p, sla), sla.Escalations[j].Raw.Get("triggerInfo"), "type", "escalation type", "at-risk", "sla-breached")
		}
	}
}

func checkOptionalType(p *rules.Pass, id string, object *model.Node, key, noun string, known ...string) {
	if object.Get(key).Str() != "" {
		checkType(p, id, object, key, noun, known)
	}
}

// typeSlips holds one finding for each wrong word, however often a plan repeats it.
type typeSlips map[typeSlip]*rules.Diagnostic

type typeSlip struct{ noun, name string }

func checkType(p *rules.Pass, id string, object *model.Node, key, noun string, known []string) *rules.Diagnostic {
	value, oneOf := object.Get(key), "use one of "+strings.Join(known, ", ")
	name := value.Str()
	if slices.Contains(known, name) {
		return nil
	}
	if name == "" {
		return p.ReportAtf(placeOf(p, object, key), id, "the key %q is missing here", key).Helpf("name the %s: %s", noun, oneOf)
	}
	reported, slip := rules.Shared(p, func(*rules.Pass) typeSlips { return typeSlips{} }), typeSlip{noun, name}
	if d := reported[slip]; d != nil {
		for i := range d.Fixes {
			d.Fixes[i].Edits = append(d.Fixes[i].Edits, replaceValue(value, d.Fixes[i].Edits[0].NewText))
		}
		return d.Notef(placeOf(p, object, key), "it is also used here")
	}
	d := p.ReportAtf(placeOf(p, object, key), id, "there is no %s %q", noun, name).Helpf("%s", model.Suggestion(cmp.Or(meantType(name), name), known, oneOf))
	reported[slip] = d
	plain := strings.NewReplacer("-", "", "_", "", " ", "")
	for _, candidate := range known {
		if len(name) > 1 && strings.EqualFold(plain.Replace(candidate), plain.Replace(name)) { // "M" may mean minutes or months
			return d.Helpf("write %q", candidate).Repair(fmt.Sprintf("Write %q", candidate), replaceValue(value, jsonString(candidate)))
		}
	}
	if name == "api-event" || majorVersion(p) > latestKnownVersion && model.Nearest(name, known) == "" {
		d.Message = fmt.Sprintf("caselint does not know the %s %q, and checks the plan as if it had no effect", noun, name)
		warning(d)
	}
	return d
}

// meantType corrects the usual wrong guesses that are not near the right word.
func meantType(name string) string {
	switch name {
	case "wait-for-event", "connector-trigger":
		return "wait-for-connector"
	case "connector-activity":
		return "execute-connector-activity"
	case "terminal", "send-to-stage":
		return "exit-only"
	default:
		return ""
	}
}
