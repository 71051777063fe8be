package processflow

import (
	"slices"

	"caselint/analyze/bpmn"
	"caselint/model"
	"caselint/rules"
	"caselint/runtime/bpmn/net"
)

const (
	reviewStart = `
<process id="claim">
  <startEvent id="filed"/>
  <exclusiveGateway id="size" default="small"/>
  <userTask id="review" name="Review"/>
  <userTask id="audit" name="Audit"/>
  <endEvent id="done"/>
  <sequenceFlow id="f1" sourceRef="filed" targetRef="size"/>
`
	reviewEnd = `
  <sequenceFlow id="small" sourceRef="size" targetRef="done"/>
  <sequenceFlow id="f2" sourceRef="review" targetRef="done"/>
  <sequenceFlow id="f3" sourceRef="audit" targetRef="done"/>
</process>
`
	toReview = `  <sequenceFlow id="large" sourceRef="size" targetRef="review">
    <conditionExpression>${amount > 1000}</conditionExpression>
  </sequenceFlow>`
	toAudit = `  <sequenceFlow id="huge" sourceRef="size" targetRef="audit">
    <conditionExpression>${amount > 50000}</conditionExpression>
  </sequenceFlow>`
)

var deadActivity = &rules.Rule{
	Name:     "dead-activity",
	Severity: rules.Warning,
	Formats:  rules.BPMN,
	Verifies: true,
	Summary:  "No run of the process starts this activity.",
	Why:      "Work that the diagram promises is never done. No flow leads to it, a condition on the way is never true, or an earlier flow always wins.",
	Bad:      rules.Example{Form: rules.BPMNBody, Text: reviewStart + toReview + "\n" + toAudit + reviewEnd},
	Good:     rules.Example{Form: rules.BPMNBody, Text: reviewStart + toAudit + "\n" + toReview + reviewEnd},
	Check:    checkDeadActivity,
}

// mostNotes is how many places of one kind a finding lists.
const mostNotes = 8

func checkDeadActivity(p *rules.Pass) {
	work := rules.Shared(p, findDeadWork)
	for _, chain := range work.chains {
		d := p.Reportf(&chain[0].Element, "%s never runs: ", chain[0].Title())
		work.explain(d, chain[0])
		noteDead(d, chain[1:])
	}
}

func noteDead(d *rules.Diagnostic, activities []*net.Node) {
	for _, n := range activities[:min(len(activities), mostNotes)] {
		d.Notef(n.NameSpan, "so %s never runs", n.Title())
	}
}

func reaches(space *bpmn.Space, goal int32) bool { return goal != net.None && space.Reaches(int(goal)) }

// deadWork sorts the activities that never run by their causes.
type deadWork struct {
	space  *bpmn.Space
	chains [][]*net.Node               // each an activity, then those that are dead because it is
	behind map[*bpmn.Stall][]*net.Node // those that are dead because runs get stuck first
}

func findDeadWork(p *rules.Pass) *deadWork {
	w := &deadWork{space: spaceOf(p)}
	// What lies beyond a fault was not explored.
	if w.space == nil || !w.space.Exhaustive() || slices.ContainsFunc(w.space.Stalls(), func(s *bpmn.Stall) bool { return s.Fault != nil }) {
		return w
	}
	var dead []*net.Node
	for _, n := range w.space.Net().Nodes {
		if w.isDead(n) {
			dead = append(dead, n)
		}
	}
	if len(dead) == 0 {
		return w
	}
	seen := map[*net.Node]bool{}
	w.behind = map[*bpmn.Stall][]*net.Node{}
	for _, stall := range w.space.Stalls() {
		seen[stall.Node] = true
		for _, n := range slices.Concat(heldIn(stall), stall.Behind) {
			w.behind[stall] = append(w.behind[stall], w.following(n, seen)...)
		}
	}
	follows := map[*net.Node]bool{}
	for _, n := range dead {
		w.following(n, follows)
	}
	for _, firstOnly := range [...]bool{true, false} { // a dead loop has no first activity
		for _, n := range dead {
			if !seen[n] && (!firstOnly || !follows[n]) {
				seen[n] = true
				w.chains = append(w.chains, append([]*net.Node{n}, w.following(n, seen)...))
			}
		}
	}
	return w
}

// heldIn returns the nodes that a stall keeps its token in.
func heldIn(stall *bpmn.Stall) []*net.Node {
	head := stall.Node
	if stall.Kind != bpmn.InLoop || !head.Cyclic {
		return []*net.Node{head}
	}
	return slices.DeleteFunc(slices.Clone(head.Parent.Inside.Nodes), func(n *net.Node) bool { return n.Rank != head.Rank })
}

// isDead passes over compensation handlers, which are there in case they are needed.
func (w *deadWork) isDead(n *net.Node) bool {
	for around := n; around != nil; around = around.Parent {
		if around.ForCompensation || around.Parent != nil && around.Parent.Compensation == around {
			return false
		}
	}
	if n.IsHandler() && n.Role == net.Scope && len(n.Inside.Starts) > 0 {
		start := n.Inside.Starts[0]
		return start.Goal != net.None && !slices.ContainsFunc(n.Inside.Starts, func(s *net.Node) bool { return reaches(w.space, s.Goal) })
	}
	return n.Kind.IsActivity() && n.Goal != net.None && !reaches(w.space, n.Goal)
}

// following returns the dead activities that would run if a token left the node, other than those that have been seen.
func (w *deadWork) following(from *net.Node, seen map[*net.Node]bool) (dead []*net.Node) {
	for queue := []*net.Node{from}; len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		next := slices.Concat(n.Edge, n.Receivers)
		for _, f := range n.Out {
			if f.To != nil && !reaches(w.space, f.Goal) {
				next = append(next, f.To)
			}
		}
		if n.Inside != nil && w.isDead(n) {
			next = append(next, n.Inside.Nodes...)
		}
		if n.Parent != nil && (len(n.Out) == 0 && !n.Parent.IsHandler() || n.StartsHandler()) {
			next = append(next, n.Parent)
		}
		for _, other := range next {
			if seen[other] || other.Parent == nil {
				continue
			}
			if seen[other], queue = true, append(queue, other); w.isDead(other) {
				dead = append(dead, other)
			}
		}
	}
	return dead
}

// explain ends a finding's message with the nearest place before the activity at which tokens stop short.
func (w *deadWork) explain(d *rules.Diagnostic, activity *net.Node) {
	say := func(why, help string) { d.Message, d.Help = d.Message+why, help }
	taken := func(f *net.Flow) bool { return reaches(w.space, f.Goal) }
	first := activity
	if activity.IsHandler() {
		first = activity.Inside.Starts[0]
	}
	var loose *net.Node
	seen := map[*net.Node]bool{first: true}
	for queue := []*net.Node{first}; len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		switch {
		case n == activity && n.Skip != nil && slices.ContainsFunc(n.In, taken):
			say("its skip condition is always true", "correct the skip condition, or remove the activity")
			return
		case n == activity && n.Loop != nil && slices.ContainsFunc(n.In, taken):
			say("it never has anything to repeat", "correct its loop condition or its number of items, or remove the activity")
			return
		case n.Kind == model.BoundaryEvent && n.Host == nil:
			say(n.Title()+" is attached to no activity of its scope", "attach that event, or remove the path")
			d.Notef(n.NameSpan, "this never fires").FollowsFrom = rules.Key{Rule: "unknown-reference", Element: n.ID}
			return
		case n.Host != nil || n.Kind == model.StartEvent:
			say(n.Title()+" never fires"+whyNeverFires(n), "correct that event or what should trigger it, or remove the path")
			d.Notef(n.NameSpan, "this never fires")
			return
		case len(n.In) == 0:
			loose = n
		}
		for _, f := range n.In {
			switch from := f.From; {
			case taken(f):
			case from == nil:
				say(f.Title()+", which leads to it, comes from no node of this scope", "connect that flow, or remove the path")
				d.Notef(f.NameSpan, "no token takes this flow")
				return
			case from.Kind == model.EndEvent:
				say("it comes after "+from.Title()+", where tokens end", "make that an intermediate event, or remove the path")
				d.Notef(from.NameSpan, "no token gets past here")
				return
			case slices.ContainsFunc(from.Out, taken):
				say(whyNeverTaken(w.space, f), "correct the conditions or the order of the flows, or remove the path")
				d.Notef(f.NameSpan, "no token takes this flow")
				return
			case !seen[from]:
				seen[from], queue = true, append(queue, from)
			}
		}
	}
	switch {
	case len(activity.In) == 0:
		say("no flow leads to it", "connect it, or remove it")
	case loose != nil && loose.Event(model.LinkEvent) != nil:
		say("it comes after "+loose.Title()+", whose link nothing throws", "give a link throw event the same name, or remove the path")
		d.Notef(loose.NameSpan, "no link leads here")
	case loose != nil:
		say("it comes after "+loose.Title()+", to which no flow leads", "connect that, or remove the path")
		d.Notef(loose.NameSpan, "no flow leads here")
	default:
		say("no token gets from a start event to it", "connect the path that it is on, or remove it")
	}
}

func whyNeverFires(event *net.Node) string {
	switch {
	case len(event.Events) == 0 && event.StartsHandler():
		return ", as it has no event definition"
	case event.Timer != nil:
		return ", as a shorter timer always comes first"
	case event.Fed:
		return ", as nothing sends to it while it listens"
	case len(event.Events) > 0 && event.Events[0].Kind != model.MessageEvent && event.Events[0].Kind != model.SignalEvent:
		return ", as nothing that it would catch gets to it"
	default:
		return ""
	}
}

func whyNeverTaken(space *bpmn.Space, f *net.Flow) string {
	split := f.From
	switch {
	case split.Kind == model.EventBasedGateway:
		return f.To.Title() + " never fires" + whyNeverFires(f.To)
	case f.Guard != nil && reaches(space, f.Goal+2):
		return "`" + f.Guard.Text + "` is never true when " + split.Title() + " tests it"
	case f.Fallback:
		return "some condition of " + split.Title() + " is always true, so its default flow is never taken"
	default:
		return split.Title() + " always takes an earlier flow than " + f.Title()
	}
}
