package bpmn

import (
	"cmp"
	"strings"

	"caselint/model"
	"caselint/parse/xmlread"
)

// flowKind returns the kind of node that has an XML name.
func flowKind(name string) (model.FlowKind, bool) {
	for kind := model.StartEvent; kind <= model.AdHocSubProcess; kind++ {
		if kind.String() == name {
			return kind, true
		}
	}
	return 0, false
}

// node reads a flow node of a scope, or a global task if the scope is nil.
func (p *parser) node(kind model.FlowKind, scope *model.Scope) *model.FlowNode {
	n := p.nodes.next()
	n.Kind, n.Scope, n.Index = kind, scope, model.None
	n.Interrupting, n.StartQuantity, n.CompletionQuantity = true, 1, 1
	if scope != nil {
		n.Index = len(p.defs.Nodes)
		p.defs.Nodes = append(p.defs.Nodes, n)
		scope.Nodes = append(scope.Nodes, n)
	}
	switch {
	case kind.IsEvent():
		p.eventAttributes(n)
	case kind.IsActivity():
		p.activityAttributes(n)
	case kind == model.EventBasedGateway:
		n.Instantiate = p.flag("instantiate", false)
		n.ParallelMultiple = p.Attr("eventGatewayType").Text == "Parallel"
	}
	if ref := p.Attr("default"); ref.Text != "" {
		p.lastSteps = append(p.lastSteps, func() { p.linkDefault(n, ref) })
	}
	scriptFormat := ""
	if kind == model.ScriptTask {
		scriptFormat = cmp.Or(p.Attr("scriptFormat").Text, p.Attr("scriptLanguage").Text)
	}
	for depth := p.begin(&n.Element, n); p.child(&n.Element, depth); {
		p.nodeChild(n)
	}
	if n.Script != nil {
		n.Script.Format = scriptFormat
	}
	return n
}

func (p *parser) eventAttributes(n *model.FlowNode) {
	n.ParallelMultiple = p.flag("parallelMultiple", false)
	switch n.Kind {
	case model.StartEvent:
		n.Interrupting, n.InterruptingSpan = p.flag("isInterrupting", true), p.Attr("isInterrupting").Span
	case model.BoundaryEvent:
		n.Interrupting, n.InterruptingSpan = p.flag("cancelActivity", true), p.Attr("cancelActivity").Span
		ref := p.Attr("attachedToRef")
		p.later(func() { p.attach(n, ref) })
	}
}

func (p *parser) activityAttributes(n *model.FlowNode) {
	n.ForCompensation = p.flag("isForCompensation", false)
	if quantity, ok := p.integer("startQuantity"); ok {
		n.StartQuantity = int32(quantity)
	}
	if quantity, ok := p.integer("completionQuantity"); ok {
		n.CompletionQuantity = int32(quantity)
	}
	switch n.Kind {
	case model.SendTask, model.ReceiveTask:
		n.Instantiate = p.flag("instantiate", false)
		n.Events = []model.EventDefinition{{Kind: model.MessageEvent, Span: p.NameSpan}}
		p.subjectReference(&n.Events[0])
		p.later(func() { p.linkEvent(&n.Events[0], xmlread.Value{}, n.Kind.Noun(), n) })
	case model.CallActivity:
		called := p.Attr("calledElement").Trimmed().Text
		n.Call = &model.Call{Name: called}
		p.later(func() { p.linkCall(n.Call) })
	case model.SubProcess, model.Transaction, model.AdHocSubProcess:
		n.TriggeredByEvent = p.flag("triggeredByEvent", false)
		n.Body = p.newScope(&n.Element, n)
		n.Body.Sequential = p.Attr("ordering").Text == "Sequential"
		n.Body.KeepsRemaining = !p.flag("cancelRemainingInstances", true)
	}
}

func (p *parser) nodeChild(n *model.FlowNode) {
	switch name := p.name(); name {
	case "incoming", "outgoing": // optional and often wrong; the flows say the same
	case "extensionElements":
		for depth := p.Depth(); p.Child(depth); {
			p.nodeExtension(n)
		}
	case "script":
		text := p.Text()
		n.Script = &model.Script{Text: text.Text, Span: text.Span}
	case "activationCondition":
		n.Activation = p.expression()
	case "standardLoopCharacteristics":
		n.Loop = p.standardLoop()
	case "multiInstanceLoopCharacteristics":
		n.Loop = p.multiInstance(n)
	case "property", "dataInput", "dataOutput":
		p.data(n.Scope, n)
	case "ioSpecification":
		p.inputsAndOutputs(n.Scope, n)
	case "dataInputAssociation", "dataOutputAssociation":
		p.dataAssociation(n)
	default:
		switch {
		case n.Body != nil:
			p.scopeChild(n.Body)
		case !n.Kind.IsEvent() || !p.eventChild(n, name):
			p.other()
		}
	}
}

func (p *parser) nodeExtension(n *model.FlowNode) {
	if n.Call != nil && p.nameIn(nsZeebe) == "calledElement" {
		n.Call.Name = p.Attr("processId").Trimmed().Text
		return
	}
	switch p.nameIn(nsMaestro) {
	case "activity", "event", "mapping":
		p.maestroWork(maestroOf(n))
	case "scriptVersion":
		maestroOf(n).ScriptVersion = p.Attr("value").Trimmed().Text
	case "retry":
		maestroOf(n).Retry = p.retry(n)
	case "errorMapping":
		p.errorMapping(n)
	case "variables":
		p.scopeExtension(cmp.Or(n.Body, n.Scope))
	}
}

// linkCall finds a callee in this file. One that is elsewhere is no fault.
func (p *parser) linkCall(call *model.Call) {
	switch callee := p.find(call.Name).Item.(type) {
	case *model.Scope:
		call.Process = callee
	case *model.FlowNode:
		if callee.Scope == nil {
			call.Task = callee
		}
	}
	if call.Name != "" && !isComputed(call.Name) {
		call.Name = call.Name[strings.LastIndexByte(call.Name, ':')+1:]
	}
}
