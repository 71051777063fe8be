package maestro

import (
	"slices"

	"caselint/rules"
)

var emptyRequiredInput = &rules.Rule{
	Name:     "empty-required-input",
	Severity: rules.Error,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "A required input of a Maestro task or event has no value.",
	Why: "Maestro's validator refuses the model. Checked are the inputs marked as required, the name of a message, and the " +
		"method and URL of an HTTP request.",
	Covers: []string{"B39:EMPTY_REQUIRED_FIELD"},
	Bad: rules.Example{Form: rules.MaestroBPMNBody, Text: `
<process id="order">
  <sendTask id="notify">
    <extensionElements>
      <uipath:activity>
        <uipath:type value="Maestro.SendMessageEvent"/>
        <uipath:context>
          <uipath:input name="name" value=""/>
        </uipath:context>
      </uipath:activity>
    </extensionElements>
  </sendTask>
</process>
`},
	Good: rules.Example{Form: rules.MaestroBPMNBody, Text: `
<process id="order">
  <sendTask id="notify">
    <extensionElements>
      <uipath:activity>
        <uipath:type value="Maestro.SendMessageEvent"/>
        <uipath:context>
          <uipath:input name="name" value="Order shipped"/>
        </uipath:context>
      </uipath:activity>
    </extensionElements>
  </sendTask>
</process>
`},
	Check: checkEmptyRequiredInput,
}

func checkEmptyRequiredInput(p *rules.Pass) {
	for _, n := range maestroNodes(p) {
		if n.Maestro == nil {
			continue
		}
		required := requiredInputs(n.Maestro.Type)
		for _, input := range slices.Concat(n.Maestro.Context, n.Maestro.Inputs) {
			if input.Required && !hasValue(&input) && !slices.Contains(required, input.Name) {
				p.ReportAtf(input.Span, n.ID, "the required input %q of %s is empty", input.Name, n.Mention()).Helpf("give it a value")
			}
		}
		for _, name := range required {
			if !hasValue(n.Maestro.ContextInput(name)) && !hasValue(n.Maestro.Input(name)) {
				p.Reportf(&n.Element, "%s has no value for %q, which %s requires", n.Mention(), name, n.Maestro.Type).
					Helpf("set it in the element's uipath:context")
			}
		}
	}
}

// requiredInputs lists what a type of node needs, whether or not the file marks it so.
func requiredInputs(nodeType string) []string {
	switch nodeType {
	case "Maestro.SendMessageEvent", "Maestro.ReceiveMessageEvent":
		return []string{"name"}
	case "Intsvc.HttpExecution":
		return []string{"method", "url"}
	case "Intsvc.UnifiedHttpRequest":
		return []string{"method"}
	default:
		return nil
	}
}
