package runtime

import (
	"cmp"
	"fmt"
	"slices"

	"caselint/model"
)

// keptClosed is how many closed instances a [Stream] holds before it frees the oldest. An expectation
// or a stray event that follows soon after an instance's end thus still finds its whole state.
const keptClosed = 1024

// StreamOptions configure a [Stream].
type StreamOptions struct {
	// Expect is checked against every instance at its end.
	Expect *model.Expectation
	// Brief saves time and memory: a result has no trace, only its first rejected event,
	// and of its snapshot only the status, unless it is stuck or faulted or Expect is set.
	Brief bool
	// Emit receives the result of each instance, some time after it closes or else from [Stream.Close].
	Emit func(*Result)
}

// Stream replays a log that interleaves any number of instances. It is not safe for concurrent use.
type Stream struct {
	driver
	options StreamOptions
	runs    map[string]*run       // with a tombstone for each instance that was freed
	tombs   map[model.Status]*run // shared by all instances that ended so
	closed  []string              // the instances that are closed and not yet freed, oldest first
}

// NewStream returns a stream that has seen no event.
func NewStream(engine Engine, options StreamOptions) *Stream {
	return &Stream{
		driver:  driver{engine: engine, brief: options.Brief},
		options: options,
		runs:    map[string]*run{},
		tombs:   map[model.Status]*run{},
	}
}

// Feed gives an event to the instance that its `case` names. The stream keeps no pointer to the event,
// and the step is valid until the next call. The step is empty if that instance has halted.
func (s *Stream) Feed(event *model.Event) Step {
	r := s.runs[event.Case]
	switch {
	case r == nil:
		r = s.newRun()
		r.number = int32(len(s.runs))
		s.runs[event.Case] = r
	case r.halted():
		return Step{}
	case r.instance == nil:
		return s.late(r, event)
	}
	step := s.feed(r, event)
	if !r.retired && (r.instance.Closed() || r.halted()) {
		r.retired = true
		if s.closed = append(s.closed, event.Case); len(s.closed) > keptClosed {
			s.free(s.closed[0])
			s.closed = s.closed[1:]
		}
	}
	return step
}

// Snapshot returns the state of an instance that has had an event and has not been emitted.
func (s *Stream) Snapshot(id string) model.Snapshot { return s.runs[id].instance.Snapshot() }

// Close emits the results that are still due, in the order in which their instances first appeared.
func (s *Stream) Close() {
	type due struct {
		id     string
		number int32
	}
	var all []due
	for id, r := range s.runs {
		if r.instance != nil {
			all = append(all, due{id, r.number})
		}
	}
	slices.SortFunc(all, func(a, b due) int { return cmp.Compare(a.number, b.number) })
	for _, d := range all {
		s.free(d.id)
	}
	s.closed = nil
}

func (s *Stream) free(id string) {
	r := s.runs[id]
	result := s.result(id, r, s.options.Expect)
	status := result.Status
	if r.halted() {
		status = ""
	}
	if s.tombs[status] == nil {
		s.tombs[status] = &run{notes: &notes{undecided: result.Undecided, status: status}}
	}
	s.runs[id] = s.tombs[status]
	s.options.Emit(result)
}

// late answers an event for an instance of which only the status is left.
func (s *Stream) late(tomb *run, event *model.Event) Step {
	step := Step{Event: event}
	result := &Result{Case: event.Case, Late: true, Expected: true, Snapshot: model.Snapshot{Status: tomb.notes.status}}
	reason := fmt.Sprintf("the instance is closed: it is %s", result.Status)
	if want := event.Expectation; event.Type == model.EventExpect && want != nil {
		if len(want.Stages)+len(want.Tasks)+len(want.Variables)+len(want.Order) == 0 {
			if step.Failed = check(s.engine, want, &result.Snapshot, nil); step.Failed != nil {
				step.Failed[0].Line, result.Failed = event.Line, step.Failed
				s.options.Emit(result)
			}
			return step
		}
		reason = fmt.Sprintf("over %d other instances have closed since this one, so only its status is still known; move the expectation up", keptClosed)
	}
	result.Rejected = []Rejected{{Line: event.Line, Event: Describe(s.engine, event), Reason: reason}}
	step.Rejected = &result.Rejected[0]
	s.options.Emit(result)
	return step
}
