package plan

import (
	"caselint/model"
	"caselint/parse/caseplan"
	"caselint/rules"
)

var invalidDrawing = &rules.Rule{
	Name:     "invalid-plan-drawing",
	Severity: rules.Warning,
	Formats:  rules.MaestroPlans,
	Summary:  "The layout or the edges do not match the nodes.",
	Why: "The case runs, but the designer fails to open a plan whose layout places only some of its nodes. " +
		"Early releases reject an edge at a secondary stage.",
	Covers: []string{"U36", "V36"},
	Bad:    rules.Example{Form: rules.MaestroPlan, Text: planOpen + `"layout": {"nodes": {"intake": {"position": {"x": 0, "y": 0}}}}` + planClose},
	Good:   rules.Example{Form: rules.MaestroPlan, Text: planOpen + `"layout": {"nodes": {"review": {"position": {"x": 0, "y": 0}}}}` + planClose},
	Check:  checkInvalidDrawing,
}

func checkInvalidDrawing(p *rules.Pass) {
	file := p.Plan.Raw
	layout, placed := file.Get("layout", "nodes"), map[string]bool{}
	for _, entry := range layout.Members() {
		placed[entry.Key] = true
	}
	var unplaced *rules.Diagnostic
	for _, node := range caseplan.Objects(file.Get("nodes")) {
		if len(placed) == 0 || placed[node.Get("id").Str()] || node.Get("position") != nil {
			continue
		}
		if unplaced == nil {
			unplaced = p.ReportAtf(layout.KeySpan, p.Plan.ID, "the layout places some nodes but not all, which the designer cannot open").
				Helpf(`place the others too, or write "layout": {} to have all of them placed`)
		}
		unplaced.Notef(placeOf(p, node, "id"), "this node has no place")
	}
	if !sections(p).Early {
		return
	}
	secondary := map[string]*model.Stage{}
	for i := range p.Plan.Stages {
		if stage := &p.Plan.Stages[i]; stage.Secondary {
			secondary[stage.ID] = stage
		}
	}
	for _, edge := range caseplan.Objects(file.Get("edges")) {
		for _, end := range [...]string{"source", "target"} {
			if stage := secondary[edge.Get(end).Str()]; stage != nil {
				p.ReportAtf(placeOf(p, edge, end), stage.ID, "an edge touches the secondary stage %q", stage.Label()).
					Helpf("remove the edge, and give the stage an entry condition")
			}
		}
	}
}
