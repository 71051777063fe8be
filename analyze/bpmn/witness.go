package bpmn

import (
	"maps"
	"slices"

	"caselint/analyze"
	"caselint/analyze/search"
	"caselint/model"
	"caselint/runtime"
	"caselint/runtime/bpmn"
	"caselint/runtime/bpmn/net"
)

// recorder turns a path through the graph into log events, by making its moves again.
type recorder struct {
	engine *bpmn.Engine
	steps  []step
	doubts []string
	// giver says which step's event can carry a variable's next value. For one that is absent, it is the start.
	giver map[*net.Variable]int

	// How the search's run ended.
	fault  *bpmn.Fault
	tokens map[string]int
	paused bool
}

// reader stands, in recorder.giver, for whichever step next reads the variable.
const reader = -1

// step is one input with all that follows from it.
type step struct {
	event            model.Event
	assumed, choices []model.Event
	folded           []model.Event // the completions that the search took in its stride
}

func (s *Space) record(path []search.Edge) *recorder {
	sys := s.system
	r := &recorder{engine: s.engine, giver: map[*net.Variable]int{}}
	sys.recorder, sys.probe.Tell, sys.probe.Reopened = r, r.tell, r.reopened
	defer func() { sys.recorder, sys.probe.Tell, sys.probe.Reopened = nil, nil, nil }()
	from := search.State(0)
	for _, edge := range path {
		sys.load(s.graph.Bytes(from))
		move := sys.moveOf(edge)
		if move.Kind != bpmn.Resume {
			r.steps = append(r.steps, step{event: sys.machine.EventFor(*move)})
		}
		outcome := sys.do(move)
		r.fault, r.paused, from = outcome.Fault, outcome.Paused, edge.To
	}
	r.tokens = sys.machine.TokenCounts()
	return r
}

func (r *recorder) tell(event model.Event) {
	switch last := &r.steps[len(r.steps)-1]; event.Type {
	case model.EventChoose:
		last.choices = append(last.choices, event)
	case model.EventAssume:
		last.assumed = append(last.assumed, event)
	default:
		last.folded = append(last.folded, event)
	}
}

func (r *recorder) reopened(v *net.Variable, now bool) {
	if r.giver[v] = reader; now {
		r.giver[v] = len(r.steps) - 1
	}
}

// give writes a value back into the event that sets it. Where the notation does not say which that is, it is the one just before the value is read.
func (r *recorder) give(v *net.Variable, value any) {
	at := r.giver[v]
	if at == reader || r.engine.Net().File.Profile != model.ProfileMaestro {
		at = len(r.steps) - 1
	}
	event := &r.steps[at].event
	if event.Data == nil {
		event.Data = map[string]any{}
	}
	event.Data[v.ID], r.giver[v] = value, reader
}

// witness replays the events on the real runtime. It is nil unless that ends as the search's run did.
func (r *recorder) witness() *analyze.Witness {
	if len(r.steps) == 0 {
		return nil
	}
	r.steps[0].event.Hold = true
	p := &player{assumed: map[string]any{}, teller: teller{net: r.engine.Net(), engine: r.engine}}
	p.instance = r.engine.NewInstance(runtime.Observer{Trace: func(entry model.TraceEntry) { p.heard = append(p.heard, entry) }})
	for i := range r.steps {
		if p.cutShort = i == len(r.steps)-1 && (r.paused || r.fault != nil && isBound(r.fault)); !p.play(&r.steps[i]) {
			return nil
		}
	}
	end := p.instance.Snapshot()
	switch {
	case p.cutShort:
	case r.fault != nil && (end.Status != model.StatusFaulted || end.Waits[0].Element != r.fault.Node.ID):
		return nil
	case r.fault == nil && (end.Status == model.StatusFaulted || !maps.Equal(end.Tokens, r.tokens)):
		return nil
	}
	slices.Sort(r.doubts)
	return &analyze.Witness{
		Scenario: model.Scenario{Events: p.events, Expect: &model.Expectation{Status: end.Status}},
		Story:    p.finish(&end),
		Assumes:  slices.Compact(r.doubts),
	}
}
