package plan

import "caselint/rules"

var inferredFlow = &rules.Rule{
	Name:     "inferred-flow",
	Severity: rules.Info,
	Formats:  rules.MaestroPlans,
	Summary:  "An early plan draws its flow with edges, and caselint has made up the rules.",
	Why: "In current Maestro edges route nothing. For a first-generation file with no case-entered rule, caselint takes each edge " +
		"as an entry rule, runs tasks in order and completes a stage after its tasks. The verdict is about that reading.",
	Bad:  rules.Example{Form: rules.MaestroPlan, Text: earlyPlan + `"nodes": [{"id": "review", "type": "case-management:Stage", "data": {"label": "Review", "isRequired": true` + stageClose},
	Good: rules.Example{Form: rules.MaestroPlan, Text: earlyPlan + stageStart + stageBody + stageClose},
	Check: func(p *rules.Pass) {
		if p.Plan.InferredFlow {
			p.Reportf(&p.Plan.Element, "the plan has no case-entered rule, so its flow was inferred from its edges").
				Helpf("give its stages and tasks entry and exit conditions")
		}
	},
}

const earlyPlan = `{"root": {"type": "case-management:root", "name": "Refund", "version": "v12",
  "caseExitConditions": [{"marksCaseComplete": true, "rules": [[{"rule": "required-stages-completed"}]]}]},
 "edges": [{"type": "case-management:TriggerEdge", "source": "start", "target": "review"}],
 `
