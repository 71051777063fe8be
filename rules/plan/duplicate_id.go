package plan

import (
	"caselint/model"
	"caselint/parse/caseplan"
	"caselint/rules"
)

var duplicateID = &rules.Rule{
	Name:     "duplicate-plan-id",
	Severity: rules.Error,
	Formats:  rules.MaestroPlans,
	Summary:  "Two nodes, tasks, SLAs, variables or bindings have the same id.",
	Why:      "A reference finds only the first of them. This comes of copying a part of the file; give the copy an id of its own.",
	Covers:   []string{"V24", "V32"},
	Bad:      rules.Example{Form: rules.MaestroPlan, Text: secondTaskOpen + `"id": "decide", "displayName": "Notify", ` + onStageEntry + taskClose},
	Good:     rules.Example{Form: rules.MaestroPlan, Text: secondTaskOpen + `"id": "notify", "displayName": "Notify", ` + onStageEntry + taskClose},
	Check:    checkDuplicateID,
}

func checkDuplicateID(p *rules.Pass) {
	var tasks, slas []*model.Node
	for i := range p.Plan.Tasks {
		tasks = append(tasks, p.Plan.Tasks[i].Raw)
	}
	for i := range p.Plan.SLAs {
		slas = append(slas, p.Plan.SLAs[i].Raw)
	}
	checkIDs(p, "node", rules.Error, caseplan.Objects(p.Plan.Raw.Get("nodes")))
	checkIDs(p, "task", rules.Error, tasks)
	checkIDs(p, "SLA", rules.Error, slas)
	checkIDs(p, "variable", rules.Warning, caseplan.Objects(sections(p).Variables.Get("inputOutputs")))
	checkIDs(p, "binding", rules.Warning, caseplan.Objects(sections(p).Bindings))
}

func checkIDs(p *rules.Pass, noun string, atMost rules.Severity, objects []*model.Node) {
	seen := firstSeen[string]{}
	for _, object := range objects {
		id, at := object.Get("id").Str(), placeOf(p, object, "id")
		if first, repeated := seen.repeats(id, at); repeated && id != "" {
			p.ReportAtf(at, id, "a second %s has the id %q", noun, id).Notef(first, "references find this one").
				Helpf("give it an id of its own, or remove it").AtMost = atMost
		}
	}
}
