package processflow

import (
	"slices"

	"caselint/analyze/bpmn"
	"caselint/model"
	"caselint/rules"
	run "caselint/runtime/bpmn"
	"caselint/runtime/bpmn/net"
)

var lackOfSynchronization = &rules.Rule{
	Name:     "lack-of-synchronization",
	Severity: rules.Error,
	Formats:  rules.BPMN,
	Verifies: true,
	Summary:  "Paths that run at the same time are merged without a join, or tokens pile up.",
	Why: "Each token goes on by itself, so what follows runs more than once: the order is shipped twice. " +
		"It is a warning where only an end is reached twice, the paths are those of boundary events or have no start event, " +
		"or messages pile up for a slower receiver.",
	Bad: rules.Example{Form: rules.BPMNBody, Text: diamondStart + `  <parallelGateway id="split"/>
  <exclusiveGateway id="join"/>` + diamondEnd},
	Good:  rules.Example{Form: rules.BPMNBody, Text: soundDiamond},
	Check: checkLackOfSynchronization,
}

// doubling is a node that makes tokens meet.
type doubling struct {
	node      *net.Node // a merge, or a split in a loop
	fork      *net.Node // of a merge: where its tokens part, if that is known
	collision *bpmn.Collision
}

func checkLackOfSynchronization(p *rules.Pass) {
	space := spaceOf(p)
	if space == nil {
		return
	}
	var tokens []*bpmn.Collision
	for _, c := range space.Collisions() {
		if c.Mail {
			reportMail(p, space, c)
		} else {
			tokens = append(tokens, c)
		}
	}
	for _, cause := range causesOf(space, tokens) {
		if witness := space.Show(cause.collision); witness != nil {
			reportDoubling(p, cause).Show(witness)
		}
	}
}

// causesOf finds what is to blame for collisions. Tokens that have met once meet again further on, which is no new cause.
func causesOf(space *bpmn.Space, collisions []*bpmn.Collision) (causes []doubling) {
	if len(collisions) == 0 {
		return nil
	}
	// A collision in which work is doubled says more than one in which tokens only pass.
	slices.SortStableFunc(collisions, func(a, b *bpmn.Collision) int {
		if a.Passes != b.Passes && a.Passes {
			return 1
		} else if a.Passes != b.Passes {
			return -1
		}
		return int(a.Node.Rank - b.Node.Rank)
	})
	var known []*net.Node
	for _, n := range space.Net().Nodes {
		if n.CompletionQuantity > 1 { // its tokens are doubled on purpose
			known = append(known, n)
		}
	}
	var unexplained []doubling
	for _, c := range collisions {
		switch cause, explained := causeOf(c); {
		case !explained:
			unexplained = append(unexplained, cause)
		case !slices.Contains(known, cause.node):
			known, causes = append(known, cause.node), append(causes, cause)
		}
	}
	after := bpmn.Downstream(space.Net(), known...)
	for _, cause := range unexplained {
		if !after[cause.node.Place] {
			known, causes = append(known, cause.node), append(causes, cause)
			after = bpmn.Downstream(space.Net(), known...)
		}
	}
	return causes
}

// causeOf looks back from a collision, through the nodes that a token passes without stopping, for one that explains it.
func causeOf(c *bpmn.Collision) (cause doubling, explained bool) {
	first := c.Node
	if c.Flow != nil {
		first = c.Flow.From
	}
	cause = doubling{node: first, collision: c}
	for before, i := []*net.Node{first}, 0; i < len(before); i++ {
		n := before[i]
		stops := bpmn.Waits(n) && n != c.Node
		if bpmn.Merges(n) && !stops {
			if fork := forkOf(n); fork != nil {
				return doubling{n, fork, c}, true
			}
			cause.node = n
		}
		if n != c.Node && bpmn.LeavesTokensBehind(n) {
			return doubling{node: n, collision: c}, true
		}
		for previous := range n.Previous {
			if !stops && !c.Passes && !slices.Contains(before, previous) {
				before = append(before, previous)
			}
		}
	}
	return cause, false
}

func reportDoubling(p *rules.Pass, cause doubling) *rules.Diagnostic {
	n, c := cause.node, cause.collision
	effect := c.Node.Title() + " runs more than once"
	switch {
	case c.Flow != nil:
		effect = "tokens pile up before " + c.Node.Title()
	case c.Passes:
		effect = "the end after it is reached more than once"
	case c.Node == n:
		effect = "it runs more than once"
	}
	var d *rules.Diagnostic
	switch fork := cause.fork; {
	case fork != nil:
		kind := model.InclusiveGateway
		if fork.Split == net.SplitAll && fork.Host == nil && len(n.In) == len(fork.Out) {
			kind = model.ParallelGateway
		}
		d = p.Reportf(&n.Element, "%s merges paths that %s runs at the same time without waiting for them, so %s", n.Title(), fork.Title(), effect).
			Helpf("join the paths with %s before it", withArticle(kind)).Notef(fork.NameSpan, "the tokens part here")
		if n.Kind == model.ExclusiveGateway && len(n.Out) == 1 {
			suggestKind(p, d.Helpf("make %s %s", net.Quote(&n.Element), withArticle(kind)), n, kind)
		}
		if fork.Host != nil && !isOnMainPath(n) {
			d.AtMost = rules.Warning
		}
	case bpmn.LeavesTokensBehind(n):
		d = p.Reportf(&n.Element, "%s adds a token each time round its loop without waiting for the last, so %s", n.Title(), effect).
			Helpf("join its paths again inside the loop, or make it an exclusive gateway")
	default:
		d = reportSources(p, n, effect)
	}
	if c.Node != n {
		d.Notef(c.Node.NameSpan, "two tokens meet here")
	}
	if c.Passes {
		d.AtMost = rules.Warning
	}
	return d
}

// reportSources reports a merge whose tokens do not part at one split.
func reportSources(p *rules.Pass, n *net.Node, effect string) *rules.Diagnostic {
	var sources []*net.Node
	for _, source := range upstreamOf(&net.Flow{From: n}).nearest {
		if bpmn.Spawns(source) {
			return p.Reportf(&n.Element, "%s gets a token each time that %s fires, so %s", n.Title(), source.Title(), effect).
				Helpf("give that event a path and an end of its own, or make it interrupting").Notef(source.NameSpan, "this adds the tokens")
		}
		if len(n.Parent.Inside.Starts) == 0 && slices.Contains(n.Parent.Inside.Loose, source) {
			sources = append(sources, source)
		}
	}
	if len(sources) < 2 {
		return p.Reportf(&n.Element, "%s lets through several tokens that are under way at the same time, so %s", n.Title(), effect).
			Helpf("join the paths that lead to it with a parallel or inclusive gateway")
	}
	d := p.Reportf(&n.Element, "%s merges the paths from %s and %s, which start together as there is no start event, so %s",
		n.Title(), sources[0].Title(), sources[1].Title(), effect).
		Helpf("give each path a start event if they are alternatives, or else join them with a parallel gateway")
	d.AtMost = rules.Warning
	return d
}

// isOnMainPath reports whether a token can get to a node by no boundary event.
func isOnMainPath(n *net.Node) bool {
	seen := map[*net.Node]bool{n: true}
	for queue := []*net.Node{n}; len(queue) > 0; queue = queue[1:] {
		if len(queue[0].In) == 0 && queue[0].Host == nil {
			return true
		}
		for _, f := range queue[0].In {
			if f.From != nil && !seen[f.From] {
				seen[f.From], queue = true, append(queue, f.From)
			}
		}
	}
	return false
}

func reportMail(p *rules.Pass, space *bpmn.Space, c *bpmn.Collision) {
	witness := space.Show(c)
	if witness == nil {
		return
	}
	d := p.Reportf(&c.Node.Element, "more than %d messages can pile up for %s: their sender can repeat without waiting for it", run.MaxPile, c.Node.Title()).
		Helpf("let the sender wait for an answer before it sends again, or receive the message as often as it is sent").Show(witness)
	for _, sender := range c.Node.Senders[:min(len(c.Node.Senders), mostNotes)] {
		d.Notef(sender.NameSpan, "it is sent here")
	}
	d.AtMost = rules.Warning
}
