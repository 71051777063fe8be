package plan

import (
	"caselint/model"
	"caselint/rules"
)

var exitTargetNotRouted = &rules.Rule{
	Name:     "exit-target-not-routed",
	Severity: rules.Warning,
	Formats:  rules.MaestroPlans,
	Summary:  "exitToStageId names a stage that has no entry rule for that end.",
	Why:      "exitToStageId only records an intention (C18). The case goes where entry rules take it.",
	Covers:   []string{"U12"},
	Bad:      rules.Example{Form: rules.MaestroPlan, Text: exitToAudit + `"entryConditions": [{"rules": [[{"rule": "case-entered"}]]}]` + stageClose},
	Good:     rules.Example{Form: rules.MaestroPlan, Text: exitToAudit + `"entryConditions": [{"rules": [[{"rule": "selected-stage-completed", "selectedStageId": "review"}]]}]` + stageClose},
	Check:    checkExitTargetNotRouted,
}

const exitToAudit = stageOpen + decideTask + `,
  "exitConditions": [{"marksStageComplete": true, "exitToStageId": "audit", "rules": [[{"rule": "required-tasks-completed"}]]}]` +
	secondStage + `"isRequired": true, ` + completion + `"tasks": [[{"id": "sample", "type": "rpa", "isRequired": true, ` + onStageEntry + `}]],
  `

func checkExitTargetNotRouted(p *rules.Pass) {
	type route struct {
		from, to  int
		completed bool
	}
	routes, stages := map[route]bool{}, map[string]int{}
	for i := range p.Plan.Stages {
		stages[p.Plan.Stages[i].ID] = i
	}
	for c, rule := range liveRules(p, model.StagesCompleted, model.RequiredStagesCompleted, model.StagesExited) {
		for from := range resolved(rule) {
			routes[route{from.Index, c.Stage, rule.Trigger != model.StagesExited}] = true
		}
	}
	for _, c := range conditions(p) {
		id := c.Raw.Get("exitToStageId").Str()
		if id == "" || c.Action != model.ActionAdvance {
			continue
		}
		at, rule := placeOf(p, c.Raw, "exitToStageId"), "selected-stage-exited"
		if c.Completes {
			rule = "selected-stage-completed"
		}
		if to, exists := stages[id]; !exists {
			reportInf(p, c, at, "exitToStageId names %q, which is no stage", id).Helpf("remove it, or name the stage that follows")
		} else if !routes[route{c.Stage, to, c.Completes}] {
			reportInf(p, c, at, "exitToStageId does not take the case from %s to %s", ownerOf(p, c), stageOrCase(p, to)).
				Helpf("give %s the entry rule %s for %s", stageOrCase(p, to), rule, ownerOf(p, c))
		}
	}
}
