package plan

import (
	"caselint/parse/caseplan"
	"caselint/parse/text"
	"caselint/parse/tree"
	"caselint/rules"
)

var unknownEntryPoint = &rules.Rule{
	Name:     "unknown-entry-point",
	Severity: rules.Warning,
	Formats:  rules.MaestroPlans,
	Summary:  "A trigger's entryPointId is not in the entry-points.json beside the plan.",
	Why:      "Orchestrator starts a case through the entry points in that file, so this trigger cannot be started.",
	Covers:   []string{"V35"},
	Bad:      rules.Example{Form: rules.MaestroPlan, Text: triggerExample, Sibling: entryPointsFile, SiblingText: `{"entryPoints": []}`},
	Good:     rules.Example{Form: rules.MaestroPlan, Text: triggerExample, Sibling: entryPointsFile, SiblingText: `{"entryPoints": [{"uniqueId": "e1"}]}`},
	Check:    checkUnknownEntryPoint,
}

const (
	entryPointsFile = "entry-points.json"
	triggerExample  = planOpen + `"nodes": [{"id": "start", "type": "uipath.case.trigger", "data": {"inputs": {"entryPointId": "e1"}}},
 ` + stageHead + stageBody + stageClose
)

func checkUnknownEntryPoint(p *rules.Pass) {
	for _, w := range workers(p) {
		id := w.config.Get("entryPointId").Str()
		if !w.isTrigger || id == "" {
			continue
		}
		if listed := rules.Shared(p, readEntryPoints); listed != nil && !listed[id] {
			p.ReportAtf(placeOf(p, w.config, "entryPointId"), w.id, "the entry point of %s is not in %s", w.name, entryPointsFile).
				Helpf("add an entry with that uniqueId, or save the plan in the designer")
		}
	}
}

// entryPoints is a set of ids. It is nil if their file cannot be read.
type entryPoints map[string]bool

func readEntryPoints(p *rules.Pass) entryPoints {
	if p.ReadSibling == nil {
		return nil
	}
	data, err := p.ReadSibling(entryPointsFile)
	src, undecodable := text.Decode(entryPointsFile, data)
	file, problems := tree.JSON(src)
	if err != nil || undecodable != nil || len(problems) > 0 {
		return nil
	}
	listed := entryPoints{}
	for _, entry := range caseplan.Objects(file.Get("entryPoints")) {
		listed[entry.Get("uniqueId").Str()] = true
	}
	return listed
}
