package scenario

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"caselint/model"
	"caselint/parse/history"
	"caselint/runtime"
)

// verb is what a history says of an element.
type verb string

const (
	starts    verb = "starts"
	completes verb = "completes" // of a stage: ends in either way, as it is not known how an exit is exported
	fails     verb = "fails"
	isTaken   verb = "is taken"
	isUnknown verb = "is unknown" // to the model
	closes    verb = "closes"     // the instance, with the status that the fact has for its element
)

type fact struct {
	verb    verb
	element string
}

// observation is one time that a fact comes true in a history.
type observation struct {
	fact
	nth  int // counted from 1
	line int
	at   time.Time
}

// role says how far a history and the runtime can be held to agree about an element.
type role struct {
	noun string
	// counted means that the history has every start, so a run of the model must have no more.
	counted bool
	// repeats means that one start in the model may be any number of runs in the history.
	repeats bool
	// holds means that it ends after the elements inside it.
	holds   bool
	isEvent bool
}

// roles lists the elements that a history can mention. One with no noun leaves no mark in a trace.
func (m *Model) roles() map[string]role {
	roles := map[string]role{}
	if plan := m.Plan; plan != nil {
		for i := range plan.Stages {
			roles[plan.Stages[i].ID] = role{noun: "stage", counted: true, holds: true}
		}
		for i := range plan.Tasks {
			roles[plan.Tasks[i].ID] = role{noun: "task", counted: true}
		}
		return roles
	}
	for _, node := range m.BPMN.Nodes {
		r := role{noun: node.Kind.Noun(), holds: node.Kind.IsSubprocess(), isEvent: node.Kind.IsEvent()}
		for outer := node; outer != nil; outer = outer.Scope.Node {
			r.repeats = r.repeats || outer.Loop != nil
		}
		if r.counted = node.Kind.IsActivity() && !r.holds && !r.repeats; node.Kind.IsGateway() {
			r.noun = ""
		}
		roles[node.ID] = r
	}
	for _, flow := range m.BPMN.Flows {
		if flow.Target != nil && !roles[flow.Target.ID].repeats {
			roles[flow.ID] = role{noun: "flow"}
		}
	}
	return roles
}

// observations puts what a history says in the order of time.
func (m *Model) observations(h *history.History, roles map[string]role) []observation {
	var all, last []observation
	var now time.Time // for an export that has no times, in which file order is all there is
	for _, run := range h.Runs {
		if !run.Started.IsZero() {
			now = run.Started
		}
		begun, ended := m.factsOf(&run, roles)
		for _, f := range begun {
			all = append(all, observation{fact: f, line: run.Line, at: now})
		}
		for _, f := range ended {
			switch end := (observation{fact: f, line: run.Line, at: now}); {
			case run.Ended.After(now):
				end.at = run.Ended.Add(-1) // before whatever it starts at the same instant
				all = append(all, end)
			case run.Ended.IsZero() && roles[run.Element].holds:
				last = append(last, end)
			default:
				all = append(all, end)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b observation) int { return a.at.Compare(b.at) })
	all = append(all, last...)
	if len(all) > 0 && (h.Status == history.Completed || h.Status == history.Failed) {
		all = append(all, observation{fact: fact{closes, string(h.Status)}, line: all[len(all)-1].line})
	}
	seen := map[fact]int{}
	return slices.DeleteFunc(numbered(all, seen), func(o observation) bool { return o.nth > 1 && roles[o.element].repeats })
}

func numbered(all []observation, seen map[fact]int) []observation {
	for i := range all {
		seen[all[i].fact]++
		all[i].nth = seen[all[i].fact]
	}
	return all
}

func (m *Model) factsOf(run *history.Run, roles map[string]role) (begun, ended []fact) {
	r, known := roles[run.Element]
	if !known {
		// The engine of a case adds many elements of its own.
		if m.BPMN != nil || run.Type == "casestage" {
			return []fact{{isUnknown, run.Element}}, nil
		}
		return nil, nil
	}
	for _, flow := range run.Flows {
		if roles[flow].noun == "flow" {
			begun = append(begun, fact{isTaken, flow})
		}
	}
	if r.noun != "" && !r.isEvent {
		begun = append(begun, fact{starts, run.Element})
	}
	switch {
	case r.noun == "", r.repeats:
	case run.Status == history.Completed:
		ended = []fact{{completes, run.Element}}
	case run.Status == history.Failed && r.counted && !r.holds:
		ended = []fact{{fails, run.Element}}
	}
	return begun, ended
}

// verbsOf returns what an entry of a trace makes true of its element.
func verbsOf(kind model.TraceKind) []verb {
	switch kind {
	case model.TraceStageEntered, model.TraceTaskStarted:
		return []verb{starts}
	case model.TraceTaskSkipped:
		return []verb{starts, completes}
	case model.TraceStageCompleted, model.TraceStageExited, model.TraceTaskCompleted, model.TraceEventFired:
		return []verb{completes}
	case model.TraceTaskFailed:
		return []verb{fails}
	case model.TraceFlowTaken:
		return []verb{isTaken}
	default:
		return nil
	}
}

// whyNot words an observation that no run agrees with.
func (e *explainer) whyNot(o *observation) string {
	switch o.verb {
	case isUnknown:
		return fmt.Sprintf("the model has no element %q; is the history of another model, or another version?", o.element)
	case closes:
		return fmt.Sprintf("the instance ends as %s, but no run that agrees up to here does", strings.Replace(o.element, "failed", "faulted", 1))
	}
	what := fmt.Sprintf("%s %s", e.named(o.element), o.verb)
	if o.nth > 1 {
		what += " again"
	}
	if e.surplus != "" {
		return fmt.Sprintf("%s, but the model would first or then start %s, of which the history has no such run", what, e.named(e.surplus))
	}
	return what + ", but in no run that agrees up to here can it"
}

func (e *explainer) named(id string) string {
	return fmt.Sprintf("%s %q", e.roles[id].noun, runtime.Label(e.Engine, id))
}
