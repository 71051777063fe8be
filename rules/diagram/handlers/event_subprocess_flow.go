package handlers

import "caselint/rules"

var eventSubprocessFlow = &rules.Rule{
	Name:     "event-subprocess-flow",
	Severity: rules.Error,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "A sequence flow leads into or out of an event subprocess.",
	Why:      "An event subprocess stands outside the flow: its start event starts it, and it hands no token on.",
	Covers:   []string{"B17"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <subProcess id="alert" triggeredByEvent="true">
    <startEvent id="alertStart"><errorEventDefinition/></startEvent>
  </subProcess>
  <endEvent id="end"/>
  <sequenceFlow id="start-alert" sourceRef="start" targetRef="alert"/>
  <sequenceFlow id="alert-end" sourceRef="alert" targetRef="end"/>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <subProcess id="alert" triggeredByEvent="true">
    <startEvent id="alertStart"><errorEventDefinition/></startEvent>
  </subProcess>
  <endEvent id="end"/>
  <sequenceFlow id="start-end" sourceRef="start" targetRef="end"/>
</process>
`},
	Check: checkEventSubprocessFlow,
}

func checkEventSubprocessFlow(p *rules.Pass) {
	for _, n := range p.BPMN.Nodes {
		if !n.TriggeredByEvent || len(n.Incoming)+len(n.Outgoing) == 0 {
			continue
		}
		d := p.Reportf(&n.Element, "%s is connected by sequence flows, which it may not have", n.Mention()).
			Helpf("remove the flows, or make it an ordinary subprocess")
		for _, flow := range n.Incoming {
			d.Notef(flow.NameSpan, "this flow leads into it")
		}
		for _, flow := range n.Outgoing {
			d.Notef(flow.NameSpan, "this flow leaves it")
		}
	}
}
