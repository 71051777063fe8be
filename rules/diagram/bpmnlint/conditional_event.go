package bpmnlint

import (
	"caselint/model"
	"caselint/rules"
)

var conditionalEvent = &rules.Rule{
	Name:     "conditional-event",
	Severity: rules.Warning,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "A conditional event of an executable process has no condition.",
	Why:      "An engine has nothing to test, so it refuses the model or never fires the event.",
	Covers:   []string{"bpmnlint:conditional-event"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order" isExecutable="true">
  <intermediateCatchEvent id="restocked">
    <conditionalEventDefinition/>
  </intermediateCatchEvent>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order" isExecutable="true">
  <intermediateCatchEvent id="restocked">
    <conditionalEventDefinition><condition>inStock</condition></conditionalEventDefinition>
  </intermediateCatchEvent>
</process>
`},
	Check: checkConditionalEvent,
}

func checkConditionalEvent(p *rules.Pass) {
	for _, n := range p.BPMN.Nodes {
		if event := n.Event(model.ConditionalEvent); event != nil && event.Condition == nil && n.Scope.Process().Executable {
			p.Reportf(&n.Element, "conditional %s has no condition", n.Mention()).
				Helpf("write the condition that it waits for")
		}
	}
}
