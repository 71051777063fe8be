package maestro

import (
	"strings"

	"caselint/rules"
)

var unboundResource = &rules.Rule{
	Name:     "unbound-resource",
	Severity: rules.Warning,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "A Maestro task does not say which job, queue, process or app it uses.",
	Why:      "With neither a releaseKey nor a name in its context, the task fails when the token reaches it.",
	Covers:   []string{"B39:MISSING_RESOURCE"},
	Bad: rules.Example{Form: rules.MaestroBPMNBody, Text: `
<process id="order">
  <serviceTask id="bill">
    <extensionElements>
      <uipath:activity>
        <uipath:type value="Orchestrator.StartJob"/>
        <uipath:context>
          <uipath:input name="folderPath" value="Finance"/>
        </uipath:context>
      </uipath:activity>
    </extensionElements>
  </serviceTask>
</process>
`},
	Good: rules.Example{Form: rules.MaestroBPMNBody, Text: `
<process id="order">
  <serviceTask id="bill">
    <extensionElements>
      <uipath:activity>
        <uipath:type value="Orchestrator.StartJob"/>
        <uipath:context>
          <uipath:input name="name" value="Billing"/>
          <uipath:input name="folderPath" value="Finance"/>
        </uipath:context>
      </uipath:activity>
    </extensionElements>
  </serviceTask>
</process>
`},
	Check: checkUnboundResource,
}

func checkUnboundResource(p *rules.Pass) {
	for _, n := range maestroNodes(p) {
		if needsResource(typeOf(n)) && !hasValue(n.Maestro.ContextInput("releaseKey")) && !hasValue(n.Maestro.ContextInput("name")) {
			p.Reportf(&n.Element, "%s is of the type %s, but its context has neither releaseKey nor name, so Maestro's validator finds no resource", n.Mention(), n.Maestro.Type).
				Helpf("pick one in the designer, which sets releaseKey or name in its uipath:context")
		}
	}
}

func needsResource(nodeType string) bool {
	switch strings.TrimSuffix(nodeType, "Async") {
	case "Orchestrator.StartJob", "Orchestrator.StartAgentJob", "Orchestrator.ExecuteApiWorkflow",
		"Orchestrator.CreateQueueItem", "Orchestrator.CreateAndWaitForQueueItem",
		"Orchestrator.StartAgenticProcess", "Orchestrator.StartCaseMgmtProcess", "Actions.HITL":
		return true
	default:
		return false
	}
}
