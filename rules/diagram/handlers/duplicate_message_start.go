package handlers

import (
	"caselint/model"
	"caselint/rules"
)

var duplicateMessageStart = &rules.Rule{
	Name:     "duplicate-message-start",
	Severity: rules.Error,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "Two message start events of one scope wait for the same message.",
	Why: "Maestro's manual forbids this, and other engines refuse the second subscription. Messages are matched by name. " +
		"The start events of a scope's event subprocesses count as that scope's.",
	Covers: []string{"B19d"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<message id="cancel" name="Cancel order"/>
<process id="order">
  <subProcess id="stop" triggeredByEvent="true">
    <startEvent id="stopStart"><messageEventDefinition messageRef="cancel"/></startEvent>
  </subProcess>
  <subProcess id="amend" triggeredByEvent="true">
    <startEvent id="amendStart"><messageEventDefinition messageRef="cancel"/></startEvent>
  </subProcess>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<message id="cancel" name="Cancel order"/>
<message id="change" name="Change order"/>
<process id="order">
  <subProcess id="stop" triggeredByEvent="true">
    <startEvent id="stopStart"><messageEventDefinition messageRef="cancel"/></startEvent>
  </subProcess>
  <subProcess id="amend" triggeredByEvent="true">
    <startEvent id="amendStart"><messageEventDefinition messageRef="change"/></startEvent>
  </subProcess>
</process>
`},
	Check: checkDuplicateMessageStart,
}

func checkDuplicateMessageStart(p *rules.Pass) {
	for _, scope := range p.BPMN.Scopes {
		var own []catcher
		if scope.Node == nil {
			for _, start := range scope.StartEvents() {
				own = appendTriggers(own, start, start, model.MessageEvent)
			}
		}
		handlers := eventSubprocesses(scope, model.MessageEvent)
		for _, list := range [...][]catcher{own, handlers} {
			eachRepeat(list, func(first, repeat catcher) {
				if repeat.event.Name != "" {
					reportRepeatedMessage(p, scope, first, repeat)
				}
			})
		}
		if p.BPMN.Profile != model.ProfileMaestro {
			continue // elsewhere a process may both start on a message and listen for more of it
		}
		starts := firstByName(own)
		for _, handler := range handlers {
			if start, ok := starts[handler.event.Name]; ok && handler.event.Name != "" {
				d := reportRepeatedMessage(p, scope, start, handler)
				d.Assumes = []string{"Maestro counts the start event of the process itself as part of that scope"}
			}
		}
	}
}

func reportRepeatedMessage(p *rules.Pass, scope *model.Scope, first, repeat catcher) *rules.Diagnostic {
	return p.Reportf(&repeat.Element, "%s and %s both start on the message %.80q in %s",
		repeat.Mention(), first.Mention(), repeat.event.Name, scope.Mention()).
		Notef(first.NameSpan, "the first is here").
		Helpf("merge the two, or give each a message of its own")
}
