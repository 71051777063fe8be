package processflow

import (
	"slices"

	"caselint/analyze/bpmn"
	"caselint/model"
	"caselint/rules"
	"caselint/runtime/bpmn/net"
)

func reportJoin(p *rules.Pass, stall *bpmn.Stall) *rules.Diagnostic {
	join := stall.Node
	missing := slices.DeleteFunc(slices.Clone(join.In), func(f *net.Flow) bool { return slices.Contains(stall.Filled, f) })
	if join.Role != net.Join {
		d := p.Reportf(&join.Element, "%s can wait for ever: its startQuantity asks for %d tokens, and fewer can reach it", join.Title(), join.StartQuantity).
			Helpf("remove startQuantity, or make every path bring that many")
		d.Assumes = append(d.Assumes, "the engine honours startQuantity")
		return d
	}
	if len(missing) == 0 {
		return p.Reportf(&join.Element, "%s can wait for ever: it needs more tokens to go on than can reach it", join.Title()).
			Helpf("lower the number of tokens that it needs, or make every path bring enough")
	}
	waits := join.Title() + " can wait for ever for a token on "
	if at := slices.IndexFunc(missing, func(f *net.Flow) bool { return f.From == nil || f.To == nil }); at >= 0 {
		return p.Reportf(&join.Element, "%s%s, which comes from no node of this scope", waits, missing[at].Title()).
			Helpf("connect that flow, or delete it").Notef(missing[at].NameSpan, "this flow never brings a token")
	}
	if at := slices.IndexFunc(missing, func(f *net.Flow) bool { return f.Back }); at >= 0 {
		d := p.Reportf(&join.Element, "%s%s, which closes a loop and so can bring one only after the gateway has fired", waits, missing[at].Title()).
			Helpf("merge the way into the loop and the way back with an exclusive gateway")
		suggestKind(p, d, join, model.ExclusiveGateway)
		return d
	}
	for _, f := range missing {
		split := upstreamOf(f).bypass()
		if split == nil {
			continue
		}
		why, kind := "can send the token another way", model.InclusiveGateway
		if split.Host != nil {
			why = "and the normal end of " + net.Quote(&split.Host.Element) + " are alternatives"
			if !split.Interrupts() {
				why = "need not fire"
			}
		}
		if feedsAll(split, join) && split.Split != net.SplitTrue && split.Split != net.SplitFreeSome && !bpmn.Spawns(split) {
			kind = model.ExclusiveGateway
		}
		d := p.Reportf(&join.Element, "%s%s, because %s %s", waits, f.Title(), split.Title(), why).
			Helpf("make %s %s, or merge the alternatives before it", net.Quote(&join.Element), withArticle(kind)).
			Notef(split.NameSpan, "the paths part here")
		if join.Kind != kind {
			suggestKind(p, d, join, kind)
		}
		return d
	}
	return reportShortage(p, stall, missing[0], waits+missing[0].Title())
}

// reportShortage reports a join that lacks a token although no split sends one elsewhere.
func reportShortage(p *rules.Pass, stall *bpmn.Stall, missing *net.Flow, waits string) *rules.Diagnostic {
	join, before := stall.Node, upstreamOf(missing)
	if source := before.source(); source != nil && source.Kind != model.StartEvent && len(join.Parent.Inside.Starts) > 0 {
		return p.Reportf(&join.Element, "%s, because no flow leads to %s", waits, source.Title()).
			Helpf("connect %s, or remove its path", net.Quote(&source.Element)).Notef(source.NameSpan, "no token gets here")
	}
	for _, f := range stall.Filled {
		other := upstreamOf(f)
		if start := other.source(); start != nil && start.Kind == model.StartEvent && !before.has[start] {
			d := p.Reportf(&join.Element, "%s, because a run begins at only one start event, and %s does not lead there", waits, start.Title()).
				Helpf("merge the starts with an exclusive gateway, or begin at one and split with a parallel gateway").Notef(start.NameSpan, "the run begins here")
			suggestKind(p, d, join, model.ExclusiveGateway)
			return d
		}
		for _, merge := range other.nearest[:min(len(other.nearest), mostLookedBack)] {
			if bpmn.Merges(merge) && merge.Role != net.Join && forkOf(merge) != nil {
				return p.Reportf(&join.Element, "%s, because %s lets more than one through to %s", waits, merge.Title(), f.Title()).
					Helpf("join the parallel paths before %s", net.Quote(&merge.Element)).Notef(merge.NameSpan, "the tokens are not joined here")
			}
		}
	}
	return p.Reportf(&join.Element, "%s, which brings fewer tokens than its other flows", waits).
		Helpf("see that each start leads to all its flows, one token to each, or make it an inclusive gateway").
		Notef(missing.NameSpan, "no token comes this way")
}

// mostLookedBack is how many nodes before a join are examined for one that doubles tokens.
const mostLookedBack = 50

// feedsAll reports whether every flow into a join comes from one split, with nothing run in parallel between them.
func feedsAll(split, join *net.Node) bool {
	if split.Host != nil {
		split = split.Host
	}
	return forkOf(join) == nil && !slices.ContainsFunc(join.In, func(f *net.Flow) bool { return !upstreamOf(f).has[split] })
}
