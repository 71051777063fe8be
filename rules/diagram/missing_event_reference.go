package diagram

import (
	"caselint/model"
	"caselint/rules"
)

var missingEventReference = &rules.Rule{
	Name:     "missing-event-reference",
	Severity: rules.Error,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "An event of an executable process does not say which error, escalation, message or signal it means.",
	Why: "An engine cannot throw an error that has no identity, nor subscribe to a message or signal that has no name. " +
		"This is an error for the error events of Maestro, whose validator refuses them, and otherwise a warning.",
	Covers: []string{
		"B39:ERROR_BOUNDARY_EVENT_EMPTY_ERROR_REF",
		"B39:ERROR_END_EVENT_MISSING_EXCEPTION",
		"camunda-compat:error-reference",
		"camunda-compat:escalation-reference",
		"camunda-compat:message-reference",
		"camunda-compat:signal-reference",
	},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<message id="paid" name="Payment received"/>
<process id="order" isExecutable="true">
  <intermediateCatchEvent id="wait"><messageEventDefinition/></intermediateCatchEvent>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<message id="paid" name="Payment received"/>
<process id="order" isExecutable="true">
  <intermediateCatchEvent id="wait"><messageEventDefinition messageRef="paid"/></intermediateCatchEvent>
</process>
`},
	Check: checkMissingEventReference,
}

func checkMissingEventReference(p *rules.Pass) {
	eachRunningEvent(p, func(n *model.FlowNode, event *model.EventDefinition) {
		var d *rules.Diagnostic
		switch isNamed := event.Kind == model.MessageEvent || event.Kind == model.SignalEvent; {
		case event.Kind == model.ErrorEvent && !n.Kind.IsThrow() && event.Ref == "" && event.RefSpan.End > 0:
			d = p.Reportf(&n.Element, "%s has an empty errorRef", n.Mention()).
				Helpf("name an error, or remove the attribute to catch all errors")
		case !needsSubject(p, n, event):
			return
		case event.Ref == "":
			d = p.Reportf(&n.Element, "%s names no %s", n.Mention(), event.Kind).
				Helpf("declare the %s at the top of the file, and refer to it with %[1]sRef", event.Kind)
			if p.BPMN.Profile == model.ProfileMaestro && event.Kind == model.MessageEvent {
				d.Helpf("choose in the designer what it waits for: a connector's event or a message")
			}
		case isNamed && event.Subject != nil && event.Subject.Name == "":
			d = p.Reportf(&n.Element, "the %s of %s has no name", event.Kind, n.Mention()).
				Notef(event.Subject.NameSpan, "it is declared here").Helpf("name it: senders address it by its name")
		default:
			return
		}
		if warnUnlessMaestro(p, d); event.Kind != model.ErrorEvent {
			d.AtMost = rules.Warning
		}
	})
}

func needsSubject(p *rules.Pass, n *model.FlowNode, event *model.EventDefinition) bool {
	switch event.Kind {
	case model.ErrorEvent, model.EscalationEvent:
		return n.Kind.IsThrow()
	case model.SignalEvent:
		return p.BPMN.Profile != model.ProfileMaestro // which runs no signal at all
	case model.MessageEvent: // a Maestro node with a type says in its context what it waits for
		return !n.Kind.IsThrow() && n.Kind != model.SendTask && (n.Maestro == nil || n.Maestro.Type == "")
	default:
		return false
	}
}
