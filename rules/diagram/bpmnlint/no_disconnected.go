package bpmnlint

import (
	"caselint/model"
	"caselint/rules"
)

var noDisconnected = &rules.Rule{
	Name:     "no-disconnected",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.BPMN,
	Summary:  "A node has no sequence flow in or out.",
	Why:      "It is most often left over from an edit, and takes no part in the process.",
	Covers:   []string{"bpmnlint:no-disconnected"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <task id="ship"/>
  <endEvent id="end"/>
  <sequenceFlow id="start-end" sourceRef="start" targetRef="end"/>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <task id="ship"/>
  <endEvent id="end"/>
  <sequenceFlow id="start-ship" sourceRef="start" targetRef="ship"/>
  <sequenceFlow id="ship-end" sourceRef="ship" targetRef="end"/>
</process>
`},
	Check: checkNoDisconnected,
}

func checkNoDisconnected(p *rules.Pass) {
	for _, n := range p.BPMN.Nodes {
		compensates := n.Kind == model.BoundaryEvent && isOnly(n, model.CompensateEvent)
		if len(n.Incoming)+len(n.Outgoing) == 0 && !standsAlone(n) && !compensates && n.Kind != model.CallActivity {
			p.Reportf(&n.Element, "%s is not connected to anything", n.Mention()).Helpf("connect it, or delete it")
		}
	}
}
