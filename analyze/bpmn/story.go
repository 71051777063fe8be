package bpmn

import (
	"cmp"
	"fmt"
	"strings"

	"caselint/analyze"
	"caselint/model"
	"caselint/runtime/bpmn"
	"caselint/runtime/bpmn/net"
)

// teller tells a run in sentences. Completions that lead to nothing but the next task share one.
type teller struct {
	net    *net.Net
	engine *bpmn.Engine
	story  []analyze.Step
	quiet  []*net.Node
	flows  map[string]*net.Flow
}

func (t *teller) tell(event *model.Event, trace []model.TraceEntry) {
	n := t.engine.Node(cmp.Or(event.Task, event.Element, event.Process, t.net.Processes[0].ID))
	results := t.results(n, trace)
	if event.Type == model.EventComplete && len(results)+len(event.Data) == 0 {
		t.quiet = append(t.quiet, n)
		return
	}
	var text string
	switch {
	case event.Type == model.EventComplete:
		text = n.Title() + " completes"
	case event.Type == model.EventFail && event.Error != "":
		text = fmt.Sprintf("%s fails with error %q", n.Title(), event.Error)
	case event.Type == model.EventFail:
		text = n.Title() + " fails"
	case event.Type == model.EventStart && n.Parent != nil:
		text = n.Process.Title() + " starts at " + net.Quote(&n.Element)
	case event.Type == model.EventStart:
		text = n.Title() + " starts"
	case n.StartsHandler():
		text = n.Parent.Title() + " is triggered"
	case n.Kind == model.ReceiveTask:
		text = n.Title() + " gets its message"
	case n.Kind.IsActivity():
		text = n.Title() + " gets its turn"
	default:
		text = n.Title() + " fires"
	}
	if len(event.Data) > 0 {
		text += " with " + model.FormatValues(event.Data)
	}
	if len(results) > 0 {
		text += ": " + strings.Join(results, "; ")
	}
	t.say(text, n)
}

func (t *teller) say(text string, about *net.Node) {
	t.flush()
	t.story = append(t.story, analyze.Step{Text: strings.ToUpper(text[:1]) + text[1:] + ".", Span: about.NameSpan})
}

func (t *teller) flush() {
	const mostNamed = 4
	tasks := t.quiet
	if t.quiet = nil; len(tasks) == 1 {
		t.say(tasks[0].Title()+" completes", tasks[0])
	} else if len(tasks) > 1 {
		var names []string
		for _, task := range tasks[:min(len(tasks), mostNamed)] {
			names = append(names, net.Quote(&task.Element))
		}
		if len(tasks) > mostNamed {
			names = append(names, fmt.Sprintf("%d more", len(tasks)-mostNamed))
		}
		t.say(fmt.Sprintf("tasks %s and %s complete", strings.Join(names[:len(names)-1], ", "), names[len(names)-1]), tasks[0])
	}
}

// results words the turns that a step took: at splits, and by events.
func (t *teller) results(subject *net.Node, trace []model.TraceEntry) (results []string) {
	const mostResults = 6
	var lastSplit *net.Node
	for _, entry := range trace {
		if len(results) == mostResults {
			return append(results, "…")
		}
		if entry.Kind == model.TraceFlowTaken {
			switch f := t.flow(entry.Element); {
			case f.From.Split == net.SplitAll && !Forks(f.From) || f.To == nil:
			case f.From == lastSplit:
				results[len(results)-1] += " and " + net.Quote(&f.To.Element)
			default:
				results, lastSplit = append(results, net.Quote(&f.From.Element)+" goes to "+net.Quote(&f.To.Element)), f.From
			}
			continue
		}
		lastSplit = nil
		if n := t.engine.Node(entry.Element); n != nil && n != subject {
			if text := happening(n, &entry); text != "" {
				results = append(results, text)
			}
		}
	}
	return results
}

func happening(n *net.Node, entry *model.TraceEntry) string {
	switch fired := entry.Kind == model.TraceEventFired; {
	case fired && n.StartsHandler():
		return n.Parent.Title() + " starts"
	case fired && n.Host != nil:
		return n.Title() + " fires"
	case fired && n.Role == net.Throw && len(n.Events) > 0 && n.Event(model.LinkEvent) == nil:
		return fmt.Sprintf("%s throws %s", net.Quote(&n.Element), entry.Event)
	case fired && n.Kind == model.EndEvent && n.Parent.Parent == nil:
		return "a token ends at " + net.Quote(&n.Element)
	case entry.Kind == model.TraceTaskSkipped:
		return n.Title() + " is skipped"
	case entry.Kind == model.TraceStarted && n.Process.Invoked:
		return n.Title() + " starts"
	default:
		return ""
	}
}

func (t *teller) flow(id string) *net.Flow {
	if t.flows == nil {
		t.flows = map[string]*net.Flow{}
		for _, f := range t.net.Flows {
			if f.SequenceFlow != nil && f.From != nil && t.flows[f.ID] == nil {
				t.flows[f.ID] = f
			}
		}
	}
	return t.flows[id]
}

// finish ends the story with why the run cannot go on, if it cannot.
func (t *teller) finish(end *model.Snapshot) []analyze.Step {
	t.flush()
	const mostWaits = 3
	for _, wait := range end.Waits[:min(len(end.Waits), mostWaits)] {
		switch n := t.engine.Node(wait.Element); {
		case end.Status == model.StatusFaulted:
			t.say("the instance faults: "+wait.Never, n)
		case end.Status == model.StatusStuck && wait.Never != "":
			t.say("it waits for ever for "+wait.For+": "+wait.Never, n)
		}
	}
	return t.story
}
