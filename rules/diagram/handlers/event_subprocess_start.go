package handlers

import (
	"caselint/model"
	"caselint/rules"
)

var eventSubprocessStart = &rules.Rule{
	Name:     "event-subprocess-start",
	Severity: rules.Error,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "An event subprocess does not have exactly one start event.",
	Why: "Its one start event says what it handles and whether it interrupts. With none it never runs, and with several " +
		"engines refuse the model.",
	Covers: []string{"B17", "B39:MULTIPLE_START_EVENTS_IN_EVENT_SUBPROCESS"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <subProcess id="recover" triggeredByEvent="true">
    <startEvent id="failed"><errorEventDefinition/></startEvent>
    <startEvent id="cancelled"><messageEventDefinition/></startEvent>
  </subProcess>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <subProcess id="recover" triggeredByEvent="true">
    <startEvent id="failed"><errorEventDefinition/></startEvent>
  </subProcess>
</process>
`},
	Check: checkEventSubprocessStart,
}

func checkEventSubprocessStart(p *rules.Pass) {
	for _, scope := range p.BPMN.Scopes {
		// A drawing may show a collapsed one without its content.
		if !scope.IsEventSubprocess() || len(scope.Nodes) == 0 && p.BPMN.Profile == model.ProfileStandard {
			continue
		}
		switch starts := scope.StartEvents(); {
		case len(starts) == 0:
			p.Reportf(scope.Element, "%s has no start event, so it never runs", scope.Mention()).
				Helpf("add a start event with a trigger")
		case len(starts) > 1:
			p.Reportf(scope.Element, "%s has %d start events", scope.Mention(), len(starts)).
				Notef(starts[1].NameSpan, "the second is here").
				Helpf("give each trigger an event subprocess of its own")
		}
	}
}
