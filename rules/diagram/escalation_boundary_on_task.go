package diagram

import (
	"caselint/model"
	"caselint/rules"
)

var escalationBoundaryOnTask = &rules.Rule{
	Name:     "escalation-boundary-on-task",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.BPMN,
	Summary:  "An escalation boundary event of an executable process is attached to a task.",
	Why: "Escalations are thrown by events, which only a subprocess or a called process can hold. Camunda 8 refuses the " +
		"model.",
	Covers: []string{"camunda-compat:escalation-boundary-event-attached-to-ref"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order" isExecutable="true">
  <task id="ship"/>
  <boundaryEvent id="late" attachedToRef="ship"><escalationEventDefinition/></boundaryEvent>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order" isExecutable="true">
  <callActivity id="ship" calledElement="shipping"/>
  <boundaryEvent id="late" attachedToRef="ship"><escalationEventDefinition/></boundaryEvent>
</process>
`},
	Check: checkEscalationBoundaryOnTask,
}

func checkEscalationBoundaryOnTask(p *rules.Pass) {
	eachRunningEvent(p, func(n *model.FlowNode, event *model.EventDefinition) {
		if event.Kind == model.EscalationEvent && n.AttachedTo != nil && n.AttachedTo.Kind.IsTask() {
			p.Reportf(&n.Element, "%s waits for an escalation from %s, in which no event can throw one", n.Mention(), n.AttachedTo.Mention()).
				Helpf("attach it to a subprocess or call activity, or use another trigger")
		}
	})
}
