package bpmn

import (
	"cmp"
	"slices"

	"caselint/model"
	"caselint/parse/xmlread"
)

// later puts off a step until every id is known.
func (p *parser) later(step func()) { p.links = append(p.links, step) }

// link resolves every reference of the file.
func (p *parser) link() {
	p.connect()
	for _, step := range slices.Concat(p.links, p.lastSteps) {
		step()
	}
	p.linkMaestro()
	p.settleQuantities()
	for _, e := range p.expressions {
		settleLanguage(e, p.defs.Profile)
	}
}

// settleQuantities reads a quantity of 0 in a drawing as "not set", which is what the modellers that write it mean.
func (p *parser) settleQuantities() {
	for _, n := range p.defs.Nodes {
		if (n.StartQuantity == 0 || n.CompletionQuantity == 0) && !p.defs.Runs(n.Scope) {
			n.StartQuantity, n.CompletionQuantity = cmp.Or(n.StartQuantity, 1), cmp.Or(n.CompletionQuantity, 1)
		}
	}
}

// connect gives each flow its ends and each node its flows.
func (p *parser) connect() {
	counts := make([]struct{ in, out int32 }, len(p.defs.Nodes))
	for i, flow := range p.defs.Flows {
		p.linkEnds(flow, p.ends[i])
		if flow.Source != nil {
			counts[flow.Source.Index].out++
		}
		if flow.Target != nil {
			counts[flow.Target.Index].in++
		}
	}
	lists := make([]*model.SequenceFlow, 2*len(p.defs.Flows))
	for i, n := range p.defs.Nodes {
		in, out := counts[i].in, counts[i].out
		n.Incoming, n.Outgoing, lists = lists[:0:in], lists[in:in:in+out], lists[in+out:]
	}
	for _, flow := range p.defs.Flows {
		if flow.Source != nil {
			flow.Source.Outgoing = append(flow.Source.Outgoing, flow)
		}
		if flow.Target != nil {
			flow.Target.Incoming = append(flow.Target.Incoming, flow)
		}
	}
}

func (p *parser) linkEnds(flow *model.SequenceFlow, ends *flowEnds) {
	before := len(p.problems)
	flow.Source, flow.Target = p.flowEnd(flow, ends.source, "starts at"), p.flowEnd(flow, ends.target, "leads to")
	p.joinProblems(before, "sequence flow", &flow.Element)
}

// joinProblems makes one problem of those of a flow's two ends, if both have just been reported.
func (p *parser) joinProblems(before int, noun string, flow *model.Element) {
	if len(p.problems) == before+2 {
		p.problems = p.problems[:before]
		p.report(model.ProblemUnknownReference, flow.NameSpan, flow.ID, connectHelp, "neither end of %s exists", model.Mention(noun, flow))
	}
}

func (p *parser) flowEnd(flow *model.SequenceFlow, ref xmlread.Value, verb string) *model.FlowNode {
	if n, ok := p.ids[ref.Text].Item.(*model.FlowNode); ok && inScope(n) {
		return n
	}
	return require(p, ref, use{&flow.Element, "sequence flow", verb, "node"}, inScope)
}

func inScope(n *model.FlowNode) bool { return n.Scope != nil }

func isActivity(n *model.FlowNode) bool { return n.Kind.IsActivity() && inScope(n) }

func (p *parser) attach(boundary *model.FlowNode, ref xmlread.Value) {
	host := require(p, ref, use{&boundary.Element, boundary.Kind.Noun(), "is attached to", "activity"}, isActivity)
	if host != nil {
		boundary.AttachedTo, host.Boundaries = host, append(host.Boundaries, boundary)
	}
}

func (p *parser) linkDefault(n *model.FlowNode, ref xmlread.Value) {
	n.Default = resolve(p, ref, use{&n.Element, n.Kind.Noun(), "has the default flow", "flow out of it"},
		func(flow *model.SequenceFlow) bool { return flow.Source == n })
}
