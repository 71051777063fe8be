package scenario

import (
	"cmp"
	"fmt"
	"strings"

	"caselint/model"
)

func processOutline(defs *model.Definitions) outline {
	var o outline
	for _, process := range defs.Processes {
		p := o.add("process", "process", process.Element)
		for _, binding := range process.Bindings {
			p.set("binding", binding.ID+" = "+binding.Default)
		}
	}
	for _, scope := range defs.Scopes {
		for i := range scope.Variables {
			variable := &scope.Variables[i]
			p := o.add("variable", "variable", &variable.Element)
			p.set("direction", variable.Kind)
			p.setShape(&variable.Shape)
			p.set("default", textOf(variable.Default))
		}
	}
	for _, node := range defs.Nodes {
		o.add("node", node.Kind.Noun(), &node.Element).setNode(node)
	}
	for _, flow := range defs.Flows {
		p := o.add("flow", "flow", &flow.Element)
		p.set("from", idOf(flow.Source))
		p.set("to", idOf(flow.Target))
		p.set("condition", textOf(flow.Condition))
		p.set("default", flow.IsDefault())
	}
	for _, flow := range defs.MessageFlows {
		p := o.add("flow", "message flow", &flow.Element)
		p.set("from", idOf(flow.Source.Node))
		p.set("to", idOf(flow.Target.Node))
	}
	return o
}

func idOf(node *model.FlowNode) string {
	if node == nil {
		return ""
	}
	return node.ID
}

func (p *part) setNode(node *model.FlowNode) {
	p.set("inside", idOf(node.Scope.Node))
	p.set("attached to", idOf(node.AttachedTo))
	p.set("compensated by", idOf(node.Compensator))
	p.set("non-interrupting", !node.Interrupting)
	p.set("waits for all", node.ParallelMultiple)
	p.set("event subprocess", node.TriggeredByEvent)
	p.set("for compensation", node.ForCompensation)
	p.set("starts an instance", node.Instantiate)
	p.set("tokens in and out", fmt.Sprint(node.StartQuantity, " and ", node.CompletionQuantity))
	p.set("activation", textOf(node.Activation))
	for i := range node.Events {
		p.set("event", describeDefinition(&node.Events[i]))
	}
	if node.Kind == model.ExclusiveGateway && len(node.Outgoing) > 1 { // the first true flow is taken
		for _, flow := range node.Outgoing {
			p.set("outgoing flow", flow.ID)
		}
	}
	if node.Call != nil {
		p.set("calls", node.Call.Name)
	}
	if node.Script != nil {
		p.set("script", node.Script.Text)
	}
	if node.Body != nil {
		p.set("sequential", node.Body.Sequential)
		p.set("completion", textOf(node.Body.Completion))
	}
	if node.Loop != nil {
		p.setLoop(node.Loop)
	}
	if node.Maestro != nil {
		p.setMaestro(node.Maestro)
	}
}

func describeDefinition(d *model.EventDefinition) string {
	detail := cmp.Or(d.Name, textOf(d.Condition), idOf(d.Activity))
	if d.Timer != nil {
		detail = d.Timer.Text
	}
	return strings.TrimSpace(d.Kind.String() + " " + detail)
}

func (p *part) setLoop(loop *model.Loop) {
	p.set("multi-instance", loop.MultiInstance)
	p.set("loop", !loop.MultiInstance)
	p.set("sequential", loop.Sequential)
	p.set("tests before", loop.TestBefore)
	p.set("loop condition", textOf(loop.Condition))
	p.set("items", cmp.Or(textOf(loop.Cardinality), textOf(loop.Collection)))
	p.set("completion", textOf(loop.Completion))
	if loop.Maximum != nil {
		p.set("most runs", *loop.Maximum)
	}
}

func (p *part) setMaestro(m *model.MaestroNode) {
	p.set("type", m.Type)
	p.set("skip if", textOf(m.Skip))
	for _, mappings := range [][]model.Mapping{m.Context, m.Inputs} {
		for _, input := range mappings {
			p.set("input", input.Name+" = "+input.Value.Text)
		}
	}
	for _, output := range m.Outputs {
		p.set("writes", output.Var+" from "+output.Value.Text)
	}
	if r := m.Retry; r != nil {
		p.set("retries", r.MaxCount)
		p.set("retry backoff", r.Backoff)
		p.set("exponential backoff", r.Exponential)
		p.set("retries for at most", r.MaxDuration)
		p.set("retries all errors", r.AllErrors)
		for _, retried := range r.Errors {
			p.set("retries error", retried.Code)
		}
	}
	for _, mapping := range m.ErrorMapping {
		if mapping.Error != nil {
			p.set("error mapping", mapping.Error.Code+" IF "+cmp.Or(textOf(mapping.Condition), "true"))
		}
	}
}
