package diagram

import (
	"caselint/model"
	"caselint/rules"
)

var missingErrorCode = &rules.Rule{
	Name:     "missing-error-code",
	Severity: rules.Error,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "An error or escalation that an executable process uses has no code.",
	Why: "Throws and catches are matched by code. A handler for an error with no code catches every error. This is an " +
		"error where a Maestro boundary event uses it, which the validator refuses, and otherwise a warning.",
	Covers: []string{
		"B39:ERROR_BOUNDARY_EVENT_REQUIRES_ERROR_CODE",
		"camunda-compat:error-reference",
		"camunda-compat:escalation-reference",
	},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<error id="declined" name="Card declined"/>
<process id="order" isExecutable="true">
  <serviceTask id="pay"/>
  <boundaryEvent id="refund" attachedToRef="pay"><errorEventDefinition errorRef="declined"/></boundaryEvent>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<error id="declined" name="Card declined" errorCode="DECLINED"/>
<process id="order" isExecutable="true">
  <serviceTask id="pay"/>
  <boundaryEvent id="refund" attachedToRef="pay"><errorEventDefinition errorRef="declined"/></boundaryEvent>
</process>
`},
	Check: checkMissingErrorCode,
}

func checkMissingErrorCode(p *rules.Pass) {
	found := map[*model.EventSubject]*rules.Diagnostic{}
	eachRunningEvent(p, func(n *model.FlowNode, event *model.EventDefinition) {
		subject := event.Subject
		if subject == nil || subject.Code != "" || event.Kind != model.ErrorEvent && event.Kind != model.EscalationEvent {
			return
		}
		d := found[subject]
		if d == nil {
			d = p.Reportf(&subject.Element, "%s has no code, by which handlers could tell it from others", model.Mention(event.Kind.String(), &subject.Element)).
				Helpf("give it an %sCode", event.Kind)
			d.AtMost, found[subject] = rules.Warning, d
		}
		d.Notef(n.NameSpan, "%s uses it", n.Mention())
		if p.BPMN.Profile == model.ProfileMaestro && n.Kind == model.BoundaryEvent && event.Kind == model.ErrorEvent {
			d.AtMost = rules.Off
		}
	})
}
