package maestro

import (
	"caselint/model"
	"caselint/rules"
)

var passThroughGateway = &rules.Rule{
	Name:     "pass-through-gateway",
	Severity: rules.Error,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "A gateway of a Maestro process has one flow in and one flow out.",
	Why:      "It neither splits nor joins, and Maestro's validator refuses the model for it.",
	Covers:   []string{"B39:SUPERFLUOUS_GATEWAY"},
	Bad: rules.Example{Form: rules.MaestroBPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <exclusiveGateway id="decide"/>
  <endEvent id="end"/>
  <sequenceFlow id="start-decide" sourceRef="start" targetRef="decide"/>
  <sequenceFlow id="decide-end" sourceRef="decide" targetRef="end"/>
</process>
`},
	Good: rules.Example{Form: rules.MaestroBPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <endEvent id="end"/>
  <sequenceFlow id="start-end" sourceRef="start" targetRef="end"/>
</process>
`},
	Check: checkPassThroughGateway,
}

func checkPassThroughGateway(p *rules.Pass) {
	for _, n := range maestroNodes(p) {
		routes := n.Kind == model.ExclusiveGateway || n.Kind == model.ParallelGateway || n.Kind == model.InclusiveGateway
		if routes && len(n.Incoming) == 1 && len(n.Outgoing) == 1 {
			d := p.Reportf(&n.Element, "%s has one flow in and one out, which Maestro refuses", n.Mention()).
				Helpf("add the missing branch, or remove the gateway")
			d.Subsumes = []rules.Key{{Rule: "superfluous-gateway", Element: n.ID}}
		}
	}
}
