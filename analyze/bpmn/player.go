package bpmn

import (
	"errors"
	"slices"

	"caselint/model"
	"caselint/runtime"
	"caselint/runtime/bpmn"
)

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
