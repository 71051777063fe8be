package scenario

import (
	"cmp"
	"container/heap"
	"context"
	"encoding/binary"
	"fmt"
	"slices"

	"caselint/model"
	"caselint/parse/history"
	"caselint/runtime"
)

// MaxExplainSteps is how many events [Model.Explain] tries before it gives up.
const MaxExplainSteps = 300_000

// Explanation says whether a model explains a history.
type Explanation struct {
	// Explained means that with some values, and some events that a history does not show, the model does what was recorded.
	Explained bool `json:"explained"`
	// Events is such a run, or else one that agrees with the history for as long as any does.
	Events []model.Event `json:"events"`
	// Line and Reason say where and why the history is first not explained.
	Line   int    `json:"line,omitzero"`
	Reason string `json:"reason,omitempty"`
	// Inconclusive means that the search left some runs out, so that one of them might explain more.
	Inconclusive bool `json:"inconclusive,omitzero"`
}

// Explain looks for a run of the model that agrees with a history: it starts the same stages and tasks, and no
// others, and lets them end in the recorded order.
func (m *Model) Explain(ctx context.Context, h *history.History) (*Explanation, error) {
	e := newExplainer(m, h)
	if len(e.observed) == 0 {
		return &Explanation{Line: h.Runs[0].Line, Reason: "none of its elements is in the model; is the history of another model?"}, nil
	}
	e.best = &attempt{instance: m.Engine.New(runtime.Observer{}), counts: make([]int32, len(e.totals))}
	heap.Push(&e.open, e.best)
	for e.open.Len() > 0 && e.best.agreed < len(e.observed) && e.tried < MaxExplainSteps && ctx.Err() == nil {
		from, _ := heap.Pop(&e.open).(*attempt)
		if e.observed[from.agreed].verb == isUnknown {
			e.open, e.partial = nil, false
			break
		}
		e.expand(from)
	}
	explanation := &Explanation{Explained: e.best.agreed == len(e.observed), Events: e.best.all()}
	if !explanation.Explained {
		first := &e.observed[e.best.agreed]
		explanation.Line, explanation.Reason, explanation.Inconclusive = first.line, e.whyNot(first), e.open.Len() > 0 || e.partial
	}
	return explanation, ctx.Err()
}

type explainer struct {
	*walker
	mover
	roles    map[string]role
	observed []observation
	index    map[fact]int // into totals and counts
	totals   []int32
	// From this observation on, the model may start more than the history shows: it was exported, or faulted, before that.
	lenientFrom int

	open    attempts
	seen    map[stateKey]bool
	best    *attempt
	surplus string // what the model would start, and the history lacks, just after best
}

// attempt is a run that agrees with the start of the history.
type attempt struct {
	*trail
	instance runtime.Instance
	counts   []int32 // how often each fact has come true, up to its total
	agreed   int     // observations
	length   int     // events
	number   int
}

func newExplainer(m *Model, h *history.History) *explainer {
	e := &explainer{walker: newWalker(m), roles: m.roles(), index: map[fact]int{}, seen: map[stateKey]bool{}}
	e.walkers, e.values = []*walker{e.walker}, remembered(m.Values)
	e.observed = m.observations(h, e.roles)
	for i, o := range e.observed {
		if o.nth == 1 {
			e.index[o.fact], e.totals = len(e.totals), append(e.totals, 0)
		}
		e.totals[e.index[o.fact]]++
		if e.isInput(o.fact) {
			e.lenientFrom = i
		}
	}
	if h.Status == history.Completed {
		e.lenientFrom = len(e.observed)
	}
	return e
}

// isInput reports whether a fact is the end of a task, which the model is told of.
func (e *explainer) isInput(f fact) bool {
	return (f.verb == completes || f.verb == fails) && e.roles[f.element].counted && !e.roles[f.element].holds
}

// expand tries the input that the next observation calls for, and every input that a history would not show.
func (e *explainer) expand(from *attempt) {
	next := e.observed[from.agreed].fact
	inputs := e.inputs(from.instance)
	if next.verb == fails && from.trail != nil {
		inputs = append(inputs, runtime.Input{Event: model.Event{Type: model.EventFail, Task: next.element}})
	}
	for i := range inputs {
		if shown := e.shownAs(&inputs[i].Event); e.isInput(shown) && shown != next {
			continue
		}
		for _, m := range e.moves([]runtime.Instance{from.instance}, &inputs[i]) {
			e.consider(from, &m)
		}
	}
}

func (e *explainer) shownAs(event *model.Event) fact {
	f := fact{element: event.Task}
	if element, ok := e.Engine.Lookup(event.Task); ok {
		f.element = element.ID
	}
	switch event.Type {
	case model.EventComplete:
		f.verb = completes
	case model.EventFail:
		f.verb = fails
	default:
	}
	return f
}

func (e *explainer) consider(from *attempt, m *move) {
	to := &attempt{
		trail: &trail{from.trail, m.events}, instance: m.to[0].instance, counts: slices.Clone(from.counts),
		agreed: from.agreed, length: from.length + len(m.events), number: len(e.seen),
	}
	if surplus := e.count(to.counts, m.to[0].trace); surplus != "" && from.agreed < e.lenientFrom {
		// Only an input that the model waited for explains the failure; any escape hatch starts something.
		last := &m.events[len(m.events)-1]
		if from.agreed == e.best.agreed && (from.trail == nil || e.shownAs(last) == e.observed[from.agreed].fact) {
			e.surplus = cmp.Or(e.surplus, surplus)
		}
		return
	}
	for to.agreed < len(e.observed) && e.agrees(to, &e.observed[to.agreed]) {
		to.agreed++
	}
	counts, _ := binary.Append(fmt.Append(nil, to.agreed, ":"), binary.LittleEndian, to.counts)
	if key := e.key([]runtime.Instance{to.instance}, counts); !e.seen[key] {
		e.seen[key] = true
		if to.agreed > e.best.agreed {
			e.best, e.surplus = to, ""
		}
		heap.Push(&e.open, to)
	}
}

// count adds what a trace makes true. It returns the first element that starts more often than the history has it.
func (e *explainer) count(counts []int32, trace []model.TraceEntry) (surplus string) {
	for i := range trace {
		entry := &trace[i]
		for _, v := range verbsOf(entry.Kind) {
			if at, ok := e.index[fact{v, entry.Element}]; ok && counts[at] < e.totals[at] {
				counts[at]++
			} else if v == starts && entry.Kind != model.TraceTaskSkipped && e.roles[entry.Element].counted {
				surplus = cmp.Or(surplus, entry.Element)
			}
		}
	}
	return surplus
}

func (e *explainer) agrees(a *attempt, o *observation) bool {
	if o.verb != closes {
		return int(a.counts[e.index[o.fact]]) >= o.nth
	}
	status := a.instance.Status()
	if o.element == string(history.Failed) {
		return status == model.StatusFaulted
	}
	return status == model.StatusCompleted || status == model.StatusExited
}

// attempts is a heap whose top agrees with the most, by the fewest events.
type attempts []*attempt

func (h attempts) Len() int      { return len(h) }
func (h attempts) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h attempts) Less(i, j int) bool {
	return cmp.Or(h[j].agreed-h[i].agreed, h[i].length-h[j].length, h[i].number-h[j].number) < 0
}

func (h *attempts) Push(x any) { *h = append(*h, x.(*attempt)) }

func (h *attempts) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
