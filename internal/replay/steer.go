package replay

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"caselint/internal/logfile"
	"caselint/model"
	"caselint/runtime"
)

// resume takes the events of the log, as many at once as need no question.
func (s *session) resume(ctx context.Context) error {
	events, err := s.read(ctx)
	for err == nil && len(events) > 0 {
		steps := s.play(events)
		for len(steps) > 0 && steps[0].Undecided == nil {
			s.keep(steps[:1])
			steps, events = steps[1:], events[1:]
		}
		if len(events) > 0 {
			s.take(events[0])
			events = events[1:]
		}
	}
	return err
}

// read returns the events of the instance that the options name, or else of the first.
func (s *session) read(ctx context.Context) (events []model.Event, err error) {
	if s.Log == "-" {
		return nil, errors.New("--interactive reads commands from standard input, so the log must be a file")
	}
	log, err := logfile.Open(s.Log, nil)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	if log.IsHistory {
		explanation, _, err := log.Explain(ctx, s.Model, s.Case)
		if err != nil {
			return nil, err
		}
		if !explanation.Explained {
			s.printer.Line(0, s.printer.Style.Warn, "The model explains %s only up to line %d: %s", log.Name, explanation.Line, explanation.Reason)
		}
		return explanation.Events, nil
	}
	err = log.Feed(ctx, s.Case, func(event *model.Event) bool {
		if events == nil || event.Case == events[0].Case {
			events = append(events, *event)
		}
		return true
	})
	return events, cmp.Or(err, log.Unread())
}

// instance runs the events so far afresh, which is what makes undo trivial.
func (s *session) instance() runtime.Instance {
	if len(s.events) == 0 {
		return s.Model.Engine.New(runtime.Observer{})
	}
	return runtime.Play(s.Model.Engine, &model.Scenario{Events: s.events}).Instance
}

// take applies an event and prints what follows. Where that leads to an open choice, it asks.
func (s *session) take(event model.Event) {
	for pending := []model.Event{event}; ; {
		steps := s.play(pending)
		if at := slices.IndexFunc(steps, func(step runtime.Step) bool { return step.Rejected != nil }); at >= 0 {
			steps = steps[:at+1] // an answer that is refused would be asked for again without end
		}
		open := s.questionAt(&steps[len(steps)-1])
		if open == nil {
			s.keep(steps)
			return
		}
		option, ok := s.settle(open)
		if !ok {
			return
		}
		pending = slices.Insert(pending, len(pending)-1, option)
	}
}

// play says what would come of further events.
func (s *session) play(events []model.Event) []runtime.Step {
	return runtime.Play(s.Model.Engine, &model.Scenario{Events: slices.Concat(s.events, events)}).Steps[len(s.events):]
}

// keep prints the steps of one event, after those that settle its choices, and adds them to the run unless it went wrong.
func (s *session) keep(steps []runtime.Step) {
	before := len(s.events)
	s.printer.Count = before
	for i := range steps {
		s.printer.Step(&steps[i])
	}
	switch last := &steps[len(steps)-1]; {
	case !last.Troubled():
		for i := range steps {
			s.events = append(s.events, *steps[i].Event)
		}
	case len(last.Trace) > 0 && !last.Event.At.IsZero(): // what fell due on the way stands
		s.events = append(s.events, model.Event{Type: model.EventAdvance, At: last.Event.At, Case: last.Event.Case})
	case len(last.Trace) > 0 && before == 0: // and so does the start that it implied
		s.events = append(s.events, model.Event{Type: model.EventStart, Case: last.Event.Case})
	default:
		return
	}
	s.marks = append(s.marks, before)
}
