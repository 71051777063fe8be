package maestro

import (
	"caselint/model"
	"caselint/rules"
)

const (
	beforeScriptType = `
<process id="order">
  <scriptTask id="total" scriptFormat="JavaScript">
    <extensionElements>
      <uipath:mapping><uipath:type value="`
	afterScriptType = `"/></uipath:mapping>
    </extensionElements>
    <script>return 6 * 7;</script>
  </scriptTask>
</process>
`
)

var scriptNeverRuns = &rules.Rule{
	Name:     "script-never-runs",
	Severity: rules.Warning,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "The mapping of a Maestro script task has a type that keeps its script from running.",
	Why: "Maestro runs a script only if its mapping has the type BPMN.Variables. Under any other, BPMN.ScriptTask included, " +
		"the file passes validation and the task completes, but its outputs are null.",
	Bad:   rules.Example{Form: rules.MaestroBPMNBody, Text: beforeScriptType + "BPMN.ScriptTask" + afterScriptType},
	Good:  rules.Example{Form: rules.MaestroBPMNBody, Text: beforeScriptType + model.VariablesType + afterScriptType},
	Check: checkScriptNeverRuns,
}

func checkScriptNeverRuns(p *rules.Pass) {
	for _, n := range maestroNodes(p) {
		if n.Script != nil && !n.Maestro.OnlyAssigns() {
			p.Reportf(&n.Element, "the script of %s never runs, as its mapping has the type %s, so its outputs are null", n.Mention(), n.Maestro.Type).
				Helpf("change its uipath:type to %s", model.VariablesType)
		}
	}
}
