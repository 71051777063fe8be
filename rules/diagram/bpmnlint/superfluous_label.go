package bpmnlint

import (
	"caselint/model"
	"caselint/rules"
)

var superfluousLabel = &rules.Rule{
	Name:     "superfluous-label",
	Severity: rules.Warning,
	Preset:   rules.All,
	Formats:  rules.BPMN,
	Summary:  "A flow has a name, although nothing is decided by it.",
	Why:      "Readers take the name of a flow for its condition.",
	Covers:   []string{"bpmnlint:superfluous-label"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <endEvent id="end"/>
  <sequenceFlow id="go" name="Approved" sourceRef="start" targetRef="end"/>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <endEvent id="end"/>
  <sequenceFlow id="go" sourceRef="start" targetRef="end"/>
</process>
`},
	Check: checkSuperfluousLabel,
}

func checkSuperfluousLabel(p *rules.Pass) {
	for _, flow := range p.BPMN.Flows {
		if flow.Name != "" && isPlain(flow) && !decides(flow.Source) {
			p.Reportf(&flow.Element, "%s has a name, but it is always taken", flow.Mention()).Helpf("remove the name, or add the condition")
		}
	}
}

func decides(n *model.FlowNode) bool {
	return n != nil && (n.Kind == model.ExclusiveGateway || n.Kind == model.InclusiveGateway) && len(n.Outgoing) > 1
}
