package processflow

import (
	"slices"
	"strings"

	"caselint/analyze/bpmn"
	"caselint/model"
	"caselint/rules"
	run "caselint/runtime/bpmn"
	"caselint/runtime/bpmn/net"
)

// The parts of the examples, in which two tasks lie between a split and a join.
const (
	diamondStart = `
<process id="order">
  <startEvent id="received"/>
  <userTask id="pack" name="Pack"/>
  <userTask id="bill" name="Bill"/>
  <userTask id="ship" name="Ship"/>
  <endEvent id="done"/>
`
	diamondEnd = `
  <sequenceFlow id="f1" sourceRef="received" targetRef="split"/>
  <sequenceFlow id="f2" sourceRef="split" targetRef="pack"/>
  <sequenceFlow id="f3" sourceRef="split" targetRef="bill"/>
  <sequenceFlow id="f4" sourceRef="pack" targetRef="join"/>
  <sequenceFlow id="f5" sourceRef="bill" targetRef="join"/>
  <sequenceFlow id="f6" sourceRef="join" targetRef="ship"/>
  <sequenceFlow id="f7" sourceRef="ship" targetRef="done"/>
</process>
`
	soundDiamond = diamondStart + `  <parallelGateway id="split"/>
  <parallelGateway id="join"/>` + diamondEnd
)

var processCanGetStuck = &rules.Rule{
	Name:     "process-can-get-stuck",
	Severity: rules.Error,
	Formats:  rules.BPMN,
	Verifies: true,
	Summary:  "Some run of the process can never finish.",
	Why: "A join waits for a token that cannot come, a catch waits for a message that is never sent, a loop or a recursion has no way out, " +
		"a split has no flow to take, or a condition fails. The instance then stays open, or faults, until someone cancels it.",
	Bad: rules.Example{Form: rules.BPMNBody, Text: diamondStart + `  <exclusiveGateway id="split"/>
  <parallelGateway id="join"/>` + diamondEnd},
	Good:  rules.Example{Form: rules.BPMNBody, Text: soundDiamond},
	Check: checkProcessCanGetStuck,
}

func checkProcessCanGetStuck(p *rules.Pass) {
	space := spaceOf(p)
	if space == nil {
		return
	}
	guesses := map[*net.Node]*rules.Diagnostic{}
	for _, stall := range space.Stalls() {
		var d *rules.Diagnostic
		switch stall.Kind {
		case bpmn.AtJoin:
			d = reportJoin(p, stall)
		case bpmn.ForMessage:
			switch split := guessingSplit(stall.Node); {
			case split == nil:
				d = reportStarvation(p, space, stall.Node)
			case guesses[split] != nil:
				guesses[split].Notef(stall.Node.NameSpan, "this can wait for ever too")
				continue
			default:
				d = reportGuess(p, split, stall.Node)
				guesses[split] = d
			}
		case bpmn.InLoop:
			d = reportLoop(p, space, stall)
		case bpmn.InCall:
			d = p.Reportf(&stall.Node.Element, "%s never returns: every path through %s leads to another call that does not", stall.Node.Title(), stall.Node.Callee.Title()).
				Helpf("give the recursion a path that ends without a call")
		case bpmn.ByFault:
			if stall.Fault.Kind == run.FaultInvalid { // invalid-quantity reports it
				continue
			}
			d = reportFault(p, stall)
		}
		d.Show(stall.Witness)
		for _, n := range stall.Behind[:min(len(stall.Behind), mostNotes)] {
			d.Notef(n.NameSpan, "so %s waits for ever too", n.Title())
		}
		noteDead(d, rules.Shared(p, findDeadWork).behind[stall])
	}
}

// guessingSplit returns the exclusive gateway before a catch, if that picks blindly which of several events to wait for.
func guessingSplit(catch *net.Node) *net.Node {
	if len(catch.In) != 1 || catch.In[0].From == nil {
		return nil
	}
	split := catch.In[0].From
	waitsForNoEvent := func(f *net.Flow) bool { return f.To == nil || f.To.Role != net.Listen || f.To.Kind.IsGateway() }
	if split.Kind != model.ExclusiveGateway || split.Split != net.SplitFreeOne || len(split.Out) < 2 || slices.ContainsFunc(split.Out, waitsForNoEvent) {
		return nil
	}
	return split
}

func reportGuess(p *rules.Pass, split, catch *net.Node) *rules.Diagnostic {
	return p.Reportf(&split.Element, "%s picks a path before it is known which event will come, so %s can wait for ever", split.Title(), catch.Title()).
		Helpf("make %s an event-based gateway, which takes the path of the first event", net.Quote(&split.Element)).
		Notef(catch.NameSpan, "the run waits here")
}

func reportStarvation(p *rules.Pass, space *bpmn.Space, n *net.Node) *rules.Diagnostic {
	var senders []*net.Node
	for _, event := range n.Awaits {
		senders = append(senders, event.Senders...)
	}
	senders = senders[:min(len(senders), mostNotes)]
	var titles []string
	for _, sender := range senders {
		titles = append(titles, sender.Title())
	}
	after := bpmn.Downstream(space.Net(), n)
	canSendFirst := func(sender *net.Node) bool {
		return !after[sender.Place] || len(sender.In) == 0 || slices.ContainsFunc(sender.In, func(f *net.Flow) bool { return reaches(space, f.Goal) })
	}
	why, help := "a run can go on without sending it", "send it on every path that leads here, or give the wait another way out, such as a timer after an event-based gateway"
	switch {
	case space.Complete() && !slices.ContainsFunc(senders, canSendFirst):
		why, help = "that cannot run until this wait is over", "let one side send before it waits"
	case !slices.ContainsFunc(n.Awaits, func(event *net.Node) bool { return event.Wired }):
		why = "that may not run, or may run before anything is listening"
	}
	d := p.Reportf(&n.Element, "%s can wait for ever: what it waits for comes only from %s, and %s", n.Title(), strings.Join(titles, " or "), why).
		Helpf("%s", help)
	for _, sender := range senders {
		d.Notef(sender.NameSpan, "it is sent here")
	}
	return d
}

func reportLoop(p *rules.Pass, space *bpmn.Space, stall *bpmn.Stall) *rules.Diagnostic {
	head := stall.Node
	if head.Parent == nil {
		return p.Reportf(&head.Element, "%s and its partners can keep starting each other for ever", head.Title()).
			Helpf("give one of them a path that ends without sending")
	}
	if !head.Cyclic || head.Loop != nil && head.Guard != nil && !slices.ContainsFunc(head.Out, func(f *net.Flow) bool { return reaches(space, f.Goal) }) {
		return p.Reportf(&head.Element, "%s can repeat for ever: nothing in it makes `%s` false", head.Title(), head.Guard.Text).
			Helpf("write the variables of its loop condition inside it, or give it a loopMaximum")
	}
	for _, n := range head.Parent.Inside.Nodes {
		exit := slices.IndexFunc(n.Out, func(f *net.Flow) bool { return f.To == nil || f.To.Rank != n.Rank })
		if n != stall.Fork && (stall.Fork != nil || n.Rank != head.Rank || exit < 0) {
			continue
		}
		why, help := "it always sends a token round again as well", "decide between going round and leaving with an exclusive gateway"
		if n.Split != net.SplitAll || !bpmn.Forks(n) {
			why, help = "nothing in the loop makes it take "+n.Out[max(0, exit)].Title(), "let a task in the loop write what the conditions read, or correct them"
		}
		return p.Reportf(&n.Element, "the loop through %s can go on for ever: %s", n.Title(), why).
			Helpf("%s", help).Notef(head.NameSpan, "the loop begins here")
	}
	return p.Reportf(&head.Element, "the loop that begins at %s has no way out", head.Title()).
		Helpf("add a gateway or an interrupting boundary event that leads out of it")
}

func reportFault(p *rules.Pass, stall *bpmn.Stall) *rules.Diagnostic {
	n, fault := stall.Node, stall.Fault
	message := stall.Reason
	switch fault.Kind {
	case run.FaultNoFlow:
		d := p.Reportf(&n.Element, "%s", message).Helpf("mark one of its flows as the default, or widen the conditions to cover that case")
		for _, f := range n.Out[:min(len(n.Out), mostNotes)] {
			if f.Guard != nil {
				d.Notef(f.Condition.Span, "this is false")
			}
		}
		return d
	case run.FaultExpression:
		span := n.NameSpan
		if at := slices.IndexFunc(n.Out, func(f *net.Flow) bool { return f.Guard != nil && f.Guard == fault.Formula }); at >= 0 {
			span = n.Out[at].Condition.Span
		}
		return p.ReportAtf(span, n.ID, "%s", message).Helpf("write its variables on every path that leads here, give them defaults, or test for null first")
	default:
		d := p.Reportf(&n.Element, "the instance faults: %s", message).Helpf("bound the loop or the number of items")
		if n.Spins {
			d.Helpf("give the cycle a period, as in R/PT1H").FollowsFrom = rules.Key{Rule: "invalid-timer", Element: n.ID}
		}
		return d
	}
}
