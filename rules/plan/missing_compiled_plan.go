package plan

import (
	"errors"
	"io/fs"

	"caselint/rules"
)

var missingCompiledPlan = &rules.Rule{
	Name:     "missing-compiled-plan",
	Severity: rules.Info,
	Preset:   rules.All,
	Formats:  rules.MaestroPlans,
	Summary:  "No compiled caseplan.json.bpmn lies beside the plan.",
	Why:      "Maestro runs the compiled file, not the plan. Turn this on if your pipeline packs what is in the repository without compiling it.",
	Covers:   []string{"MC-NO-BPMN"},
	Bad:      rules.Example{Form: rules.MaestroPlan, Text: compiledExample, Sibling: "project.uiproj", SiblingText: "{}"},
	Good:     rules.Example{Form: rules.MaestroPlan, Text: compiledExample, Sibling: "caseplan.json.bpmn", SiblingText: compiledOpen + "Decide" + compiledClose},
	Check: func(p *rules.Pass) {
		if compiled := compiledOf(p); errors.Is(compiled.err, fs.ErrNotExist) {
			p.Reportf(&p.Plan.Element, "there is no %s beside the plan", compiled.name).Helpf(recompile)
		}
	},
}
