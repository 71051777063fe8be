package bpmnlint

import "caselint/rules"

var singleBlankStartEvent = &rules.Rule{
	Name:     "single-blank-start-event",
	Severity: rules.Warning,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "A process or subprocess has several start events with no trigger.",
	Why:      "Nothing says which of them starts it. Engines refuse the model or pick one.",
	Covers:   []string{"bpmnlint:single-blank-start-event"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <startEvent id="other"/>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
</process>
`},
	Check: checkSingleBlankStartEvent,
}

func checkSingleBlankStartEvent(p *rules.Pass) {
	for _, scope := range p.BPMN.Scopes {
		if blank := scope.BlankStarts(); len(blank) > 1 {
			p.Reportf(scope.Element, "%s has %d start events with no trigger", scope.Mention(), len(blank)).
				Notef(blank[0].NameSpan, "the first").Notef(blank[1].NameSpan, "the second").
				Helpf("keep one, or give the others a trigger")
		}
	}
}
