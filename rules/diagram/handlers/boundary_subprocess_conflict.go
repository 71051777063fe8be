package handlers

import (
	"slices"

	"caselint/model"
	"caselint/rules"
)

var boundarySubprocessConflict = &rules.Rule{
	Name:     "boundary-subprocess-conflict",
	Severity: rules.Error,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "A boundary event and an event subprocess of one scope catch the same error.",
	Why: "Maestro's manual forbids this, and gives two answers as to which of them wins. In other files it is a warning. A " +
		"boundary event for one code beside a catch-all event subprocess is the recommended pattern.",
	Covers: []string{"B19c"},
	Bad: rules.Example{Form: rules.MaestroBPMNBody, Text: `
<error id="declined" errorCode="DECLINED"/>
<process id="order">
  <serviceTask id="pay"/>
  <boundaryEvent id="retry" attachedToRef="pay"><errorEventDefinition errorRef="declined"/></boundaryEvent>
  <subProcess id="alert" triggeredByEvent="true">
    <startEvent id="alertStart"><errorEventDefinition errorRef="declined"/></startEvent>
  </subProcess>
</process>
`},
	Good: rules.Example{Form: rules.MaestroBPMNBody, Text: `
<error id="declined" errorCode="DECLINED"/>
<process id="order">
  <serviceTask id="pay"/>
  <boundaryEvent id="retry" attachedToRef="pay"><errorEventDefinition errorRef="declined"/></boundaryEvent>
  <subProcess id="alert" triggeredByEvent="true">
    <startEvent id="alertStart"><errorEventDefinition/></startEvent>
  </subProcess>
</process>
`},
	Check: checkBoundarySubprocessConflict,
}

func checkBoundarySubprocessConflict(p *rules.Pass) {
	for _, scope := range p.BPMN.Scopes {
		handlers := firstByName(eventSubprocesses(scope, model.ErrorEvent))
		if handlers == nil {
			continue
		}
		for _, activity := range scope.Nodes {
			for _, boundary := range errorBoundaries(activity) {
				handler, conflicts := handlers[boundary.event.Name]
				if !conflicts {
					continue
				}
				d := p.Reportf(&boundary.Element, "%s on %s and %s both catch %s in %s",
					boundary.Mention(), activity.Mention(), handler.Mention(), boundary.what(), scope.Mention()).
					Notef(handler.NameSpan, "the event subprocess is here").
					Helpf("handle the error in one place: keep boundary events for specific codes, and the event subprocess for the rest")
				d.Subsumes = slices.Concat(handler.deadWork(), boundary.deadWork(), []rules.Key{{Rule: shadowedHandler.Name, Element: handler.ID}})
				if p.BPMN.Profile != model.ProfileMaestro {
					d.AtMost = rules.Warning
				}
			}
		}
	}
}
