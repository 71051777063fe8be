package scenario

import (
	"crypto/sha256"
	"errors"
	"maps"
	"slices"

	"caselint/model"
	"caselint/runtime"
	"caselint/runtime/bpmn"
	"caselint/runtime/bpmn/net"
)

// The bounds on the ways in which one input is tried.
const (
	maxCombinations = 1024 // of the values that it writes
	maxChoices      = 16   // that it leads to, one after another
	maxWays         = 256  // through those choices
)

// walker tries events on copies of a model's instances.
type walker struct {
	*Model
	observer runtime.Observer
	heard    []model.TraceEntry
	splits   map[string]*net.Node // the source of each flow out of a free split
	// adapt, if set, changes an event before this model gets it.
	adapt func(model.Event) model.Event
}

func newWalker(m *Model) *walker {
	w := &walker{Model: m, splits: bpmn.FreeSplits(m.Engine)}
	w.observer.Trace = func(entry model.TraceEntry) { w.heard = append(w.heard, entry) }
	return w
}

// inputs lists what an instance could take. A process starts with every activity held, so that no script decides for the search.
func (w *walker) inputs(instance runtime.Instance) []runtime.Input {
	inputs := instance.Inputs()
	for i := range inputs {
		if event := &inputs[i].Event; event.Type == model.EventStart {
			event.Hold = w.BPMN != nil
		}
	}
	return inputs
}

// reached is where some events lead an instance.
type reached struct {
	instance runtime.Instance
	trace    []model.TraceEntry
	rejected bool // the last event was
}

// apply gives events to a copy of an instance. If they lead to an open choice, it also returns the events that settle it.
func (w *walker) apply(from runtime.Instance, events []model.Event) (to reached, options []model.Event) {
	to.instance, w.heard = from.Clone(w.observer), nil
	var err error
	for _, event := range events {
		if w.adapt != nil {
			event = w.adapt(event)
		}
		err = to.instance.Apply(&event)
	}
	to.trace, to.rejected = w.heard, err != nil
	if undecided, ok := errors.AsType[*runtime.Undecided](err); ok {
		return to, undecided.Options
	}
	return to, w.freeChoice(events, to.trace)
}

// freeChoice returns the options at the first free split that a token passed with no choose event.
func (w *walker) freeChoice(events []model.Event, trace []model.TraceEntry) []model.Event {
	var chosen []string
	for i := range events {
		chosen = append(chosen, events[i].Flows...)
	}
	for i := range trace {
		split := w.splits[trace[i].Element]
		if split == nil || trace[i].Kind != model.TraceFlowTaken {
			continue
		}
		if at := slices.Index(chosen, trace[i].Element); at >= 0 {
			chosen = slices.Delete(chosen, at, at+1)
			continue
		}
		return choices(split)
	}
	return nil
}

func choices(split *net.Node) []model.Event {
	var options []model.Event
	for _, flow := range split.Outgoing {
		earlier := options
		options = append(options, model.Event{Type: model.EventChoose, Element: split.ID, Flows: []string{flow.ID}})
		for i := 0; split.Split == net.SplitFreeSome && i < len(earlier) && len(options) <= maxWays; i++ {
			options = append(options, model.Event{Type: model.EventChoose, Element: split.ID, Flows: append(slices.Clip(earlier[i].Flows), flow.ID)})
		}
	}
	return options
}

// move is one way to take an input: the choices that it needs, then its event.
type move struct {
	events []model.Event
	to     []reached // for each model
}

// mover finds the moves of one or more models that run side by side.
type mover struct {
	walkers []*walker
	values  func(variable string) []any
	// tried counts the moves so far. partial is set once a bound has left some out.
	tried   int
	partial bool
	buffer  []byte
}

// moves returns the ways to take an input, with each choice of values, that some model accepts.
func (m *mover) moves(from []runtime.Instance, input *runtime.Input) []move {
	var all []move
	for _, data := range m.combinations(input.Writes) {
		event := input.Event
		event.Data = data
		all = append(all, m.ways(from, event)...)
	}
	return all
}

// ways settles, in every way, the choices that the last of some events leads to. The others are choices already made.
func (m *mover) ways(from []runtime.Instance, events ...model.Event) []move {
	var settled []move
	pending := [][]model.Event{events}
	for next := 0; next < len(pending); next++ {
		m.tried++
		way := move{events: pending[next]}
		var options []model.Event
		for i := 0; i < len(from) && options == nil; i++ {
			var to reached
			to, options = m.walkers[i].apply(from[i], way.events)
			way.to = append(way.to, to)
		}
		switch last := len(way.events) - 1; {
		case options == nil:
			if slices.ContainsFunc(way.to, func(to reached) bool { return !to.rejected }) {
				settled = append(settled, way)
			}
		case last >= len(events)+maxChoices || len(pending) > maxWays:
			m.partial = true
		default:
			for _, option := range options {
				pending = append(pending, slices.Concat(way.events[:last], []model.Event{option, way.events[last]}))
			}
		}
	}
	return settled
}

// combinations returns every choice of values for some variables or, if those are too many, those that vary one at a time.
func (m *mover) combinations(variables []string) []map[string]any {
	count := 1
	for _, variable := range variables {
		count = min(count*max(1, len(m.values(variable))), maxCombinations+1)
	}
	m.partial = m.partial || count > maxCombinations
	all := []map[string]any{nil}
	for _, variable := range variables {
		bases := all
		if count > maxCombinations {
			bases = all[:1]
		}
		values := m.values(variable)
		for _, value := range values[min(1, len(values)):] {
			for _, base := range bases {
				all = append(all, with(base, variable, value))
			}
		}
	}
	for i := range all {
		all[i] = m.firstValues(all[i], variables)
	}
	return all
}

// firstValues adds to data the first value of each variable that it lacks.
func (m *mover) firstValues(data map[string]any, variables []string) map[string]any {
	for _, variable := range variables {
		if _, given := data[variable]; !given && len(m.values(variable)) > 0 {
			if data == nil {
				data = map[string]any{}
			}
			data[variable] = m.values(variable)[0]
		}
	}
	return data
}

// with returns a copy of data in which a variable has a value.
func with(data map[string]any, variable string, value any) map[string]any {
	changed := make(map[string]any, len(data)+1)
	maps.Copy(changed, data)
	changed[variable] = value
	return changed
}

// remembered makes a source of values compute each list once.
func remembered(values func(string) []any) func(string) []any {
	known := map[string][]any{}
	return func(variable string) []any {
		list, ok := known[variable]
		if !ok {
			list = values(variable)
			known[variable] = list
		}
		return list
	}
}

// trail is a run of events, of which each node of a search holds only the last few.
type trail struct {
	before *trail
	events []model.Event
}

func (t *trail) all() []model.Event {
	var parts [][]model.Event
	for ; t != nil; t = t.before {
		parts = append(parts, t.events)
	}
	slices.Reverse(parts)
	return slices.Concat(parts...)
}

// stateKey stands for the state of a search. It is a hash, as the states of a large model are long.
type stateKey [sha256.Size / 2]byte

// key returns the key of some instances, together with whatever else the search keeps in extra.
func (m *mover) key(instances []runtime.Instance, extra []byte) stateKey {
	m.buffer = append(m.buffer[:0], extra...)
	for _, instance := range instances {
		m.buffer = instance.AppendKey(m.buffer)
	}
	sum := sha256.Sum256(m.buffer)
	return stateKey(sum[:len(stateKey{})])
}
