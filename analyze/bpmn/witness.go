package bpmn

import (
	"errors"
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

// player feeds steps to a real instance, and writes the log as a person would have.
type player struct {
	teller
	instance *bpmn.Instance
	heard    []model.TraceEntry
	events   []model.Event
	assumed  map[string]any
	waiting  []model.Event // choices that the instance has been given and has not used yet
	cutShort bool          // the search stopped in the middle of this step
}

func (p *player) play(s *step) bool {
	for _, assume := range s.assumed {
		if known, ok := p.assumed[assume.Expression]; !ok || known != assume.Value {
			p.assumed[assume.Expression], p.events = assume.Value, append(p.events, assume)
			if p.instance.Apply(&assume) != nil {
				return false
			}
		}
	}
	for i := range s.choices {
		if p.instance.Apply(&s.choices[i]) != nil {
			return false
		}
	}
	p.waiting = append(p.waiting, s.choices...)
	if !p.apply(s.event) {
		return false
	}
	// The search knows only of an activity's last try.
	const mostRetries = 1000
	for tries := 0; slices.ContainsFunc(p.heard, func(e model.TraceEntry) bool { return e.Action == bpmn.Retrying }); tries++ {
		if tries == mostRetries || !p.apply(model.Event{Type: model.EventTrigger, Element: s.event.Task}) || !p.apply(s.event) {
			return false
		}
	}
	return !slices.ContainsFunc(s.folded, func(event model.Event) bool { return !p.apply(event) })
}

// settle applies an event. Where the search stopped before the choices that it leads to, any will do.
func (p *player) settle(event *model.Event) bool {
	const mostChoices = 32
	for range mostChoices {
		err := p.instance.Apply(event)
		undecided, isOpen := errors.AsType[*runtime.Undecided](err)
		if !isOpen || !p.cutShort {
			return err == nil
		}
		option := undecided.Options[len(undecided.Options)-1]
		if option.Type == model.EventChoose {
			p.waiting = append(p.waiting, option)
		} else {
			p.events = append(p.events, option)
		}
		if p.instance.Apply(&option) != nil {
			break
		}
	}
	return false
}

// apply plays one event, and logs it after the choices that it used.
func (p *player) apply(event model.Event) bool {
	subject := event
	if event.Type == model.EventTrigger {
		event = p.instance.Cause(event)
	}
	if p.heard = p.heard[:0]; !p.settle(&event) {
		return false
	}
	unused := p.instance.UnusedChoices()
	used := len(p.waiting) - len(unused)
	for i := 0; used > 0; i++ {
		// A split uses its choices in order, so those that are left are the last of its own.
		element, left := p.waiting[i].Element, 0
		for _, other := range p.waiting[i:] {
			if other.Element == element {
				left++
			}
		}
		for _, id := range unused {
			if id == element {
				left--
			}
		}
		if left > 0 {
			p.events, p.waiting = append(p.events, p.waiting[i]), slices.Delete(p.waiting, i, i+1)
			used, i = used-1, i-1
		}
	}
	p.events = append(p.events, event)
	p.tell(&subject, p.heard)
	return true
}
