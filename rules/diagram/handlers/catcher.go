package handlers

import (
	"fmt"
	"slices"

	"caselint/model"
	"caselint/rules"
)

// catcher is a boundary event or an event subprocess, with one of its triggers.
type catcher struct {
	*model.FlowNode
	event *model.EventDefinition
}

// catchesAll reports whether the catcher takes every error: it names none, or one that has no code (B20).
func (c catcher) catchesAll() bool { return c.event.Name == "" }

// what names the errors that it catches.
func (c catcher) what() string {
	if c.catchesAll() {
		return "all errors"
	}
	return fmt.Sprintf("error code %.80q", c.event.Name)
}

// deadWork returns the keys under which the verifier reports the catcher's work, if that never runs.
func (c catcher) deadWork() (keys []rules.Key) {
	seen := map[*model.FlowNode]bool{}
	for queue := []*model.FlowNode{c.FlowNode}; len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		if n.Kind.IsActivity() {
			keys = append(keys, rules.Key{Rule: "dead-activity", Element: n.ID})
			continue
		}
		for _, f := range n.Outgoing {
			if f.Target != nil && !seen[f.Target] {
				seen[f.Target], queue = true, append(queue, f.Target)
			}
		}
	}
	return keys
}

// appendTriggers appends a catcher for each definition of a kind. One that refers to nothing has been reported already.
func appendTriggers(list []catcher, handler, event *model.FlowNode, kind model.EventKind) []catcher {
	for i := range event.Events {
		if e := &event.Events[i]; e.Kind == kind && (e.Ref == "" || e.Subject != nil) {
			list = append(list, catcher{handler, e})
		}
	}
	return list
}

// errorBoundaries returns the error boundary events of an activity.
func errorBoundaries(activity *model.FlowNode) []catcher {
	var list []catcher
	for _, boundary := range activity.Boundaries {
		list = appendTriggers(list, boundary, boundary, model.ErrorEvent)
	}
	return list
}

// eventSubprocesses returns the event subprocesses directly in a scope that a kind of event starts.
func eventSubprocesses(scope *model.Scope, kind model.EventKind) []catcher {
	var list []catcher
	for _, n := range scope.Nodes {
		if n.TriggeredByEvent {
			for _, start := range n.Body.StartEvents() {
				list = appendTriggers(list, n, start, kind)
			}
		}
	}
	return list
}

// firstByName returns the first catcher of each error code or message.
func firstByName(list []catcher) map[string]catcher {
	if len(list) == 0 {
		return nil
	}
	firsts := make(map[string]catcher, len(list))
	for _, c := range slices.Backward(list) {
		firsts[c.event.Name] = c
	}
	return firsts
}

// eachRepeat visits each catcher that waits for the same as an earlier one, which wins.
func eachRepeat(list []catcher, visit func(first, repeat catcher)) {
	firsts := firstByName(list)
	for _, c := range list {
		if first := firsts[c.event.Name]; first.FlowNode != c.FlowNode {
			visit(first, c)
		}
	}
}

// reportRepeatedErrors reports the later of two catchers of one code or, if catchAll is set, of all errors.
func reportRepeatedErrors(p *rules.Pass, list []catcher, catchAll bool, owner interface{ Mention() string }) {
	eachRepeat(list, func(first, repeat catcher) {
		if repeat.catchesAll() != catchAll {
			return
		}
		d := p.Reportf(&repeat.Element, "%s and %s both catch %s of %s", repeat.Mention(), first.Mention(), repeat.what(), owner.Mention()).
			Notef(first.NameSpan, "this one comes first, so the other never runs").
			Helpf("merge the two, or give each an error code of its own")
		if d.Subsumes = repeat.deadWork(); !catchAll {
			return
		}
		for _, c := range [...]catcher{first, repeat} {
			if subject := c.event.Subject; subject != nil {
				d.Notef(subject.NameSpan, "this error has no errorCode, so a handler for it catches all errors")
			}
		}
		if p.BPMN.Profile == model.ProfileStandard && first.event.Subject != repeat.event.Subject {
			d.AtMost = rules.Warning // some engines tell errors without a code apart by their ids
		}
	})
}
