package cases

import (
	"fmt"
	"reflect"
	"slices"

	"caselint/model"
	"caselint/runtime"
)

// The methods of session in this file make it the [World] of replay: values come from the log.

func (s *session) set(field int, value any) {
	if s.observer.Trace != nil {
		s.written = append(s.written, field)
	}
	if !reflect.DeepEqual(s.values[field], value) && !slices.Contains(s.changed, field) {
		s.changed = append(s.changed, field)
	}
	s.values[field] = value
}

// writesLate reports whether a field is an output of a connector rule that hears the input, and so waits for the step's end (C8).
func (s *session) writesLate(in Input, field int) bool {
	if in.Kind != Arrive {
		return false
	}
	for _, group := range s.program.Listeners(s.program.SignalOfInput(in)) {
		if slices.ContainsFunc(s.program.Groups[group].Late, func(w Write) bool { return w.Field == field || w.Alias == field }) {
			return true
		}
	}
	return false
}

// given returns the value that the event has for a write: in its data, or else in its raw result.
func (s *session) given(w *Write) (any, bool) {
	if s.event == nil {
		return nil, false
	}
	for field := range w.Fields {
		f := &s.program.Fields[field]
		if value, ok := s.event.Data[f.ID]; ok {
			return value, true
		}
		if value, ok := s.event.Data[f.Name]; ok && s.program.names().fields[f.Name] == field {
			return value, true
		}
	}
	if s.event.Result == nil || w.Formula != nil {
		return nil, false
	}
	value, path := s.event.Result, w.ResultPath
	if path == nil {
		path = []string{s.program.Fields[w.Field].ID}
	}
	for _, key := range path {
		object, _ := value.(map[string]any)
		var ok bool
		if value, ok = object[key]; !ok {
			return nil, false
		}
	}
	return value, true
}

func (s *session) Write(w *Write) error {
	value, given := s.given(w)
	switch f := w.Formula; {
	case f == nil && !given:
		return nil
	case f == nil, given && (f.Unknowable || s.input.Kind == Start):
	case f.Unknowable:
		if value, given = s.assumed[f.Text]; !given {
			value = s.runScript(w)
		}
	default:
		var err error
		if value, err = f.Eval(s.arguments(f), nil); err != nil {
			if s.program.ComputedWritesFault() {
				return err
			}
			value = nil
			s.leaveNull(w, err.Error())
		}
	}
	for field := range w.Fields {
		s.set(field, value)
	}
	return nil
}

// runScript evaluates a computed output that is beyond what lint evaluates.
func (s *session) runScript(w *Write) any {
	f := w.Formula
	if s.hold || !f.Runnable() || len(f.Globals) > 0 {
		s.leaveNull(w, "its expression is not evaluated, as "+f.WhyUnknowable()+"; give the value in the event's data")
		return nil
	}
	value, err := f.Run(s.valuesOf(f.Args, nil), nil, s.now)
	if err != nil {
		s.leaveNull(w, err.Error())
		return nil
	}
	return value
}

// ComputedWritesFault reports whether a computed output that fails to evaluate faults the case.
// Nothing says that the vendor's engine does so, and there the field becomes null.
func (p *Program) ComputedWritesFault() bool { return !p.Plan.Traits.ClosedEngine }

func (s *session) leaveNull(w *Write, why string) {
	s.record(model.TraceEntry{Kind: model.TraceNote, Note: fmt.Sprintf("%s is left null: %s", s.program.Fields[w.Field].ID, why)})
}

func (s *session) Raise(field int) {
	if s.values[field] != true {
		s.values[field] = true
		s.changed = append(s.changed, field)
	}
}

func (s *session) Changed() []int {
	changed := s.changed
	s.changed = s.changed[:0]
	return changed
}

func (s *session) arguments(f *Formula) []any {
	s.args = s.args[:0]
	for _, field := range f.Args {
		s.args = append(s.args, s.values[field])
	}
	return s.args
}

func (s *session) Test(f *Formula) (bool, error) {
	if !f.Unknowable {
		return f.Test(s.arguments(f), nil)
	}
	value, assumed := s.assumed[f.Text]
	if !assumed && s.undecided == nil {
		s.undecided = &runtime.Undecided{
			Reason: fmt.Sprintf("the guard %s of %q cannot be evaluated here: %s", Quote(f), f.Owner.Label(), f.WhyUnknowable()),
			Options: []model.Event{
				{Type: model.EventAssume, Expression: f.Text, Value: true},
				{Type: model.EventAssume, Expression: f.Text, Value: false},
			},
		}
	}
	return value != nil && value != false && value != "" && value != 0.0, nil
}

// WhyUnknowable says why a formula that is Unknowable is so.
func (f *Formula) WhyUnknowable() string {
	if f.Opaque != "" {
		return f.Opaque
	}
	return "it reads " + f.Globals[0] + ", which only the engine knows"
}

func (s *session) Check(f *Formula) error {
	_, err := s.Test(f)
	return err
}

// Probe need not evaluate anything: replay has no use for what was outrun, unless it tries a reading in which both fire.
func (s *session) Probe(f *Formula) bool {
	if s.Reading&BothEndsFire == 0 || f.Unknowable {
		return false
	}
	holds, err := s.Test(f)
	return holds && err == nil
}

func (s *session) Note(e Effect) {
	switch e.Kind {
	case StepBegan:
		s.step++
	case ArmedClock:
		s.due[e.Subject] = s.program.Clocks[e.Subject].Due(s.now)
	default:
	}
	s.remember(e)
	if s.observer.Trace != nil {
		s.audit(e)
	}
	if s.observer.Cover != nil {
		if goal := s.program.GoalOf(e); goal != model.None {
			s.covered = append(s.covered, goal)
		}
	}
}

// publish tells the observer of an event that has applied.
func (s *session) publish() {
	for i := range s.trace {
		s.observer.Trace(s.trace[i])
	}
	for _, goal := range s.covered {
		s.observer.Cover(goal)
	}
}
