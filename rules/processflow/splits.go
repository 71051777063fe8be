package processflow

import (
	"slices"
	"strings"

	"caselint/analyze/bpmn"
	"caselint/model"
	"caselint/rules"
	"caselint/runtime/bpmn/net"
)

// upstream holds the nodes that lead to one flow without going round a loop, or through the flow's target.
type upstream struct {
	flow    *net.Flow
	nearest []*net.Node // nearest first
	has     map[*net.Node]bool
}

func upstreamOf(flow *net.Flow) *upstream {
	u := &upstream{flow: flow, has: map[*net.Node]bool{}}
	add := func(n *net.Node) {
		if n != nil && n != flow.To && !u.has[n] {
			u.has[n], u.nearest = true, append(u.nearest, n)
		}
	}
	add(flow.From)
	for next := 0; next != len(u.nearest); next++ {
		n := u.nearest[next]
		for _, in := range n.In {
			if !in.Back {
				add(in.From)
			}
		}
		add(n.Host)
	}
	return u
}

// fedBy reports whether a token on a flow can get to the upstream's own.
func (u *upstream) fedBy(f *net.Flow) bool { return f == u.flow || !f.Back && u.has[f.To] }

// source returns a node at which the paths to the flow begin: a start event if there is one.
func (u *upstream) source() (first *net.Node) {
	for _, n := range u.nearest {
		if len(n.In) == 0 && n.Host == nil && (first == nil || n.Kind == model.StartEvent) {
			first = n
		}
	}
	return first
}

// bypass returns the nearest node at which a token that is on its way to the flow can go elsewhere instead.
// For an activity that is left by a boundary event, it returns that event.
func (u *upstream) bypass() *net.Node {
	misses := func(f *net.Flow) bool { return !f.Back && !u.fedBy(f) }
	for _, n := range u.nearest {
		chooses := n.Split != net.SplitAll || n.Kind == model.EventBasedGateway
		if chooses && slices.ContainsFunc(n.Out, misses) && slices.ContainsFunc(n.Out, u.fedBy) || n.Host != nil {
			return n
		}
		if at := slices.IndexFunc(n.Edge, func(e *net.Node) bool { return e.Interrupts() && len(e.Out) > 0 && !u.has[e] }); at >= 0 {
			return n.Edge[at]
		}
	}
	return nil
}

// forkOf returns the nearest node that sends tokens to different flows into a merge at the same time, or nil.
func forkOf(merge *net.Node) *net.Node {
	// A merge with very many flows is looked at through its first ones.
	const mostFlows = 64
	var ups []*upstream
	for _, in := range merge.In[:min(len(merge.In), mostFlows)] {
		ups = append(ups, upstreamOf(in))
	}
	targets := func(flows ...*net.Flow) (set uint64) {
		for i, u := range ups {
			if slices.ContainsFunc(flows, u.fedBy) {
				set |= 1 << i
			}
		}
		return set
	}
	var best *net.Node
	seen := map[*net.Node]bool{}
	for _, u := range ups {
		for _, n := range u.nearest {
			if seen[n] || best != nil && n.Rank <= best.Rank {
				continue
			}
			seen[n] = true
			var sets []uint64
			if bpmn.Forks(n) {
				for _, out := range n.Out {
					sets = append(sets, targets(out))
				}
			} else if bpmn.Spawns(n) {
				sets = []uint64{targets(n.Out...), targets(n.Host.Out...)}
			}
			sets = slices.Compact(slices.DeleteFunc(sets, func(set uint64) bool { return set == 0 }))
			if len(sets) > 1 {
				best = n
			}
		}
	}
	return best
}

// suggestKind offers to turn a gateway into one of another kind.
func suggestKind(p *rules.Pass, d *rules.Diagnostic, gateway *net.Node, kind model.FlowKind) {
	// Lint proves each suggestion by another search, which for a large model costs more than the edit saves.
	const mostStates = 150
	if p.Space().States() > mostStates {
		return
	}
	text, was := p.Source.Slice(gateway.Span), gateway.Kind.String()
	edit := func(at int) model.Edit {
		start := int(gateway.Span.Start) + at
		return model.Edit{Span: model.SpanOf(start, start+len(was)), NewText: kind.String()}
	}
	edits := []model.Edit{edit(strings.Index(text, was))}
	if !strings.HasSuffix(text, "/>") {
		edits = append(edits, edit(strings.LastIndex(text, was)))
	}
	d.Suggest("Make it "+withArticle(kind), edits...)
}

func withArticle(kind model.FlowKind) string {
	if kind == model.ExclusiveGateway || kind == model.InclusiveGateway {
		return "an " + kind.Noun()
	}
	return "a " + kind.Noun()
}
