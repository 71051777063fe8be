package handlers

import (
	"slices"

	"caselint/model"
	"caselint/rules"
)

var shadowedHandler = &rules.Rule{
	Name:     "shadowed-handler",
	Severity: rules.Warning,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "Nearer handlers take every error that this one is there for.",
	Why: "An error goes to the innermost handler that matches, and a nearer catch-all beats a farther exact code (B21). " +
		"The outer handler gets an error only if the inner one throws it again, or itself fails.",
	Covers: []string{"B21"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<error id="declined" errorCode="DECLINED"/>
<process id="order">
  <subProcess id="checkout">
    <serviceTask id="pay"/>
    <subProcess id="alert" triggeredByEvent="true">
      <startEvent id="alertStart"><errorEventDefinition/></startEvent>
    </subProcess>
  </subProcess>
  <boundaryEvent id="refund" attachedToRef="checkout"><errorEventDefinition errorRef="declined"/></boundaryEvent>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<error id="declined" errorCode="DECLINED"/>
<process id="order">
  <subProcess id="checkout">
    <serviceTask id="pay"/>
  </subProcess>
  <boundaryEvent id="refund" attachedToRef="checkout"><errorEventDefinition errorRef="declined"/></boundaryEvent>
</process>
`},
	Check: checkShadowedHandler,
}

func checkShadowedHandler(p *rules.Pass) {
	if !slices.ContainsFunc(p.BPMN.Nodes, func(n *model.FlowNode) bool { return !n.Kind.IsThrow() && n.Event(model.ErrorEvent) != nil }) {
		return
	}
	for _, process := range p.BPMN.Processes {
		leavingScope(p, process)
	}
}

// leavingScope returns the errors that leave a scope, and reports the handlers in it that get none.
func leavingScope(p *rules.Pass, scope *model.Scope) errorSet {
	var inside, fromHandlers errorSet
	for _, n := range scope.Nodes {
		leaving := leavingNode(p, n)
		switch {
		case !n.TriggeredByEvent:
			inside.merge(leaving)
		case slices.ContainsFunc(n.Body.StartEvents(), func(s *model.FlowNode) bool { return s.Event(model.ErrorEvent) != nil }):
			fromHandlers.merge(errorSet{thrown: leaving.thrown}) // only what it throws on purpose
		case slices.ContainsFunc(n.Body.StartEvents(), func(s *model.FlowNode) bool { return s.Interrupting }):
			fromHandlers.merge(leaving) // past its siblings (B23)
		default:
			inside.merge(leaving)
		}
	}
	applyHandlers(p, &inside, eventSubprocesses(scope, model.ErrorEvent))
	inside.merge(fromHandlers)
	return inside
}

func leavingNode(p *rules.Pass, n *model.FlowNode) errorSet {
	var raised errorSet
	switch thrown := n.Event(model.ErrorEvent); {
	case n.Body != nil && len(n.Body.Nodes) > 0:
		raised = leavingScope(p, n.Body)
	case n.Kind.IsActivity():
		raised.open = true
	case n.Kind.IsThrow() && thrown != nil:
		raised.thrown = map[string]bool{thrown.Name: true}
	case n.Maestro != nil:
		raised.open = !n.Maestro.OnlyAssigns() // an event that calls a connector can fail
	}
	applyHandlers(p, &raised, errorBoundaries(n))
	return raised
}

// applyHandlers lets handlers of equal rank take their errors from a set.
func applyHandlers(p *rules.Pass, set *errorSet, handlers []catcher) {
	for _, handler := range handlers {
		if nearer := set.shadow(handler.event.Name); nearer != nil {
			d := p.Reportf(&handler.Element, "%s catches %s, but nearer handlers always take such errors first", handler.Mention(), handler.what()).
				Notef(nearer.NameSpan, "%s is nearer", nearer.Mention()).
				Helpf("narrow the nearer handler, end it with an error end event that throws the error on, or remove this one")
			if dead := handler.deadWork(); len(dead) > 0 {
				d.FollowsFrom = dead[0]
			}
		}
	}
	for _, handler := range handlers {
		set.remove(handler)
	}
}
