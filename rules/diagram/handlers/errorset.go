package handlers

import (
	"cmp"

	"caselint/model"
)

// errorSet is the errors that can reach a place, by their codes.
type errorSet struct {
	open   bool // any error can, as from a task, but those in except
	except map[string]bool
	thrown map[string]bool // by error end events
	// takers has a handler that took errors of each code on their way here; under "", one that took any.
	takers map[string]*model.FlowNode
}

// merge adds the errors of another set, which it uses up.
func (s *errorSet) merge(other errorSet) {
	switch {
	case !other.open:
	case !s.open:
		s.open, s.except = true, other.except
	default:
		common := map[string]bool(nil)
		for code := range other.except {
			if s.except[code] {
				put(&common, code, true)
			}
		}
		s.except = common
	}
	for code := range other.thrown {
		put(&s.thrown, code, true)
	}
	for code, taker := range other.takers {
		put(&s.takers, code, taker)
	}
}

// remove takes out what a handler catches.
func (s *errorSet) remove(handler catcher) {
	code := handler.event.Name
	if s.open || s.thrown[code] {
		put(&s.takers, code, handler.FlowNode)
	}
	if !handler.catchesAll() {
		put(&s.except, code, true)
		delete(s.thrown, code)
		return
	}
	for thrown := range s.thrown {
		put(&s.takers, thrown, handler.FlowNode)
	}
	s.open, s.thrown = false, nil
}

// shadow returns a nearer handler that leaves nothing for one of this code, or nil.
func (s *errorSet) shadow(code string) *model.FlowNode {
	if code == "" && len(s.thrown) > 0 || s.thrown[code] || s.open && !s.except[code] {
		return nil
	}
	return cmp.Or(s.takers[code], s.takers[""])
}

func put[V any](m *map[string]V, key string, value V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = value
}
