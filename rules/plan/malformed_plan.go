package plan

import (
	"strings"

	"caselint/model"
	"caselint/parse/caseplan"
	"caselint/rules"
)

var malformedPlan = &rules.Rule{
	Name:     "malformed-plan",
	Severity: rules.Error,
	Formats:  rules.MaestroPlans,
	Summary:  "A part of the plan lacks its id, or a value has the wrong JSON type.",
	Why: `Maestro rejects the plan or reads the value as absent: "true" in quotes does not make a stage required. ` +
		"The rules of a condition are an array of alternatives, each an array of rules that must all hold.",
	Covers: []string{"V1"},
	Bad:    rules.Example{Form: rules.MaestroPlan, Text: taskOpen + `"type": "action", "shouldRunOnlyOnce": "true"` + taskClose},
	Good:   rules.Example{Form: rules.MaestroPlan, Text: taskOpen + `"type": "action", "shouldRunOnlyOnce": true` + taskClose},
	Check:  checkMalformedPlan,
}

func checkMalformedPlan(p *rules.Pass) {
	plan, parts := p.Plan, sections(p)
	if parts.Version == "" {
		warning(p.Reportf(&plan.Element, "the plan has no version, which Maestro needs to open it")).
			Helpf(`add the version of the format that it is written in, such as "version": "27.0.0"`)
	}
	checkObjects(p, plan.ID, plan.Raw.Get("nodes"))
	checkObjects(p, plan.ID, parts.CaseRules)
	checkObjects(p, plan.ID, parts.Deadlines.Get("slaRules"))
	for _, node := range caseplan.Objects(plan.Raw.Get("nodes")) {
		if node.Get("id").Str() == "" {
			p.ReportAtf(placeOf(p, node, "id"), plan.ID, "this node has no id").Helpf(`give it a unique "id"`)
		}
	}
	for i := range plan.Stages {
		id, data := plan.Stages[i].ID, plan.Stages[i].Raw.Get("data")
		checkFlags(p, id, data, "isRequired")
		checkObjects(p, id, data.Get("entryConditions"), data.Get("exitConditions"), data.Get("slaRules"))
		checkLists(p, id, data.Get("tasks"), parts.Early)
	}
	for i := range plan.Tasks {
		task := &plan.Tasks[i]
		if task.Raw.Get("id").Str() == "" {
			warning(p.Reportf(&task.Element, "task %q has no id, so no rule can name it", task.Label())).Helpf(`give it a unique "id"`)
		}
		checkFlags(p, task.ID, task.Raw, "isRequired", "shouldRunOnlyOnce")
		checkObjects(p, task.ID, task.Raw.Get("entryConditions"))
	}
	for _, c := range conditions(p) {
		checkFlags(p, plan.Owner(c).ID, c.Raw, "isInterrupting", "marksStageComplete", "marksCaseComplete")
		checkLists(p, plan.Owner(c).ID, c.Raw.Get("rules"), false)
	}
	for c, rule := range writtenRules(p) {
		for _, key := range [...]string{"selectedTasksIds", "selectedStageIds"} {
			checkArray(p, plan.Owner(c).ID, rule.Raw.Get(key))
		}
		if guard := rule.Raw.Get("conditionExpression"); guard.Is(model.ObjectNode) || guard.Is(model.ArrayNode) {
			reportInf(p, c, guard.KeySpan, "conditionExpression must be a string").Helpf(`write the guard as "=js:…"`)
		}
	}
}

func checkFlags(p *rules.Pass, id string, object *model.Node, keys ...string) {
	for _, key := range keys {
		if flag := object.Get(key); isSet(flag) && flag.Kind != model.BoolNode {
			d := p.ReportAtf(flag.Span, id, "%s must be true or false", key).Helpf("write true or false, with no quotes")
			if text := strings.ToLower(flag.Text); text == "true" || text == "false" {
				d.Repair("Remove the quotes", replaceValue(flag, text))
			}
		}
	}
}

func wrapInArray(value *model.Node) []model.Edit {
	return []model.Edit{insert(value.Span.Start, "["), insert(value.Span.End, "]")}
}

func checkArray(p *rules.Pass, id string, value *model.Node) {
	if isSet(value) && value.Kind != model.ArrayNode {
		d := p.ReportAtf(value.KeySpan, id, "%s must be an array", value.Key).Helpf("put its value between [ and ]")
		if holdsIDs := strings.HasSuffix(value.Key, "Ids"); holdsIDs && value.Text != "" || !holdsIDs && len(value.Children) > 0 {
			d.Repair("Make it an array", wrapInArray(value)...)
		}
	}
}

func checkObjects(p *rules.Pass, id string, arrays ...*model.Node) {
	for _, array := range arrays {
		checkArray(p, id, array)
		for _, item := range array.Items() {
			if item.Kind != model.ObjectNode {
				p.ReportAtf(item.Span, id, "this item must be an object").Helpf("write it out between { and }, or remove it")
				break
			}
		}
	}
}

// checkLists checks an array of arrays. Early files list tasks without sets.
func checkLists(p *rules.Pass, id string, array *model.Node, mayBeFlat bool) {
	checkArray(p, id, array)
	items := array.Items()
	for i := range items {
		if items[i].Kind == model.ArrayNode {
			checkObjects(p, id, &items[i])
		} else if !mayBeFlat {
			d := p.ReportAtf(array.KeySpan, id, "%s must be an array of arrays", array.Key).
				Helpf("write [[a], [b]] for two groups, or [[a, b]] for one")
			if len(items) == 1 && items[0].Kind == model.ObjectNode {
				d.Repair("Add the inner array", wrapInArray(&items[0])...)
			}
			return
		}
	}
}
