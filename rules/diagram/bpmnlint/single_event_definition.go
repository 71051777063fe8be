package bpmnlint

import "caselint/rules"

var singleEventDefinition = &rules.Rule{
	Name:     "single-event-definition",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.BPMN,
	Summary:  "An event has several definitions.",
	Why:      "Most engines run only events with one trigger, and the diagram does not show which triggers there are.",
	Covers:   []string{"bpmnlint:single-event-definition"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <intermediateCatchEvent id="answered">
    <messageEventDefinition/>
    <signalEventDefinition/>
  </intermediateCatchEvent>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <intermediateCatchEvent id="answered">
    <messageEventDefinition/>
  </intermediateCatchEvent>
</process>
`},
	Check: checkSingleEventDefinition,
}

func checkSingleEventDefinition(p *rules.Pass) {
	for _, n := range p.BPMN.Nodes {
		if len(n.Events) > 1 {
			p.Reportf(&n.Element, "%s has %d definitions", n.Mention(), len(n.Events)).
				Helpf("use one event for each, after an event-based or parallel gateway")
		}
	}
}
