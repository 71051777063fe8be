package runtime

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"caselint/model"
)

const (
	// keptClosed is how many closed instances a [Stream] holds before it frees the oldest. An expectation
	// or a stray event that follows soon after an instance's end thus still finds its whole state.
	keptClosed = 1024
	// maxLive is how many instances run at a time. Those that begin beyond it sleep: their events are put
	// aside, in far less room than an instance takes, until the log ends or there are maxBacklog bytes of them.
	maxLive    = 4096
	maxBacklog = 48 << 20
)

// StreamOptions configure a [Stream].
type StreamOptions struct {
	// Expect is checked against every instance at its end.
	Expect *model.Expectation
	// Brief saves time and memory: a result has no trace, only its first rejected event,
	// and of its snapshot only the status, unless it is stuck or faulted or Expect is set.
	Brief bool
	// Terse is [Observer.Terse] for the steps.
	Terse bool
	// Step, if set, hears what comes of each event, except those that follow a halt. The steps of one
	// instance come in order, but those of different ones need not. A step is valid until the next.
	Step func(*Step)
	// Emit receives the result of each instance, some time after it closes or else from [Stream.Close].
	Emit func(*Result)
}

// Stream replays a log that interleaves any number of instances. It is not safe for concurrent use.
type Stream struct {
	driver
	onStep func(*Step)
	emit   func(*Result)

	runs   map[string]*run       // with a tombstone for each instance that was freed
	tombs  map[model.Status]*run // shared by all instances that ended so
	live   int                   // runs that have an instance
	closed []*run                // and not yet freed, oldest first
	begun  int32                 // instances so far

	asleep  []sleeper        // in the order in which they began
	beds    map[string]int32 // indices into asleep, by id
	backlog backlog

	step  Step
	woken model.Event
}

// sleeper is an instance whose events have been put aside. There can be a great many, so it is small.
type sleeper struct {
	id     string
	events []byte
	number int32
}

// NewStream returns a stream that has seen no event.
func NewStream(engine Engine, options StreamOptions) *Stream {
	return &Stream{
		driver: driver{engine: engine, brief: options.Brief, terse: options.Terse, final: options.Expect},
		onStep: options.Step,
		emit:   options.Emit,
		runs:   map[string]*run{},
		beds:   map[string]int32{},
		tombs:  map[model.Status]*run{},
	}
}

// Feed gives an event to the instance that its `case` names, now or later. The stream keeps no pointer to the event.
func (s *Stream) Feed(event *model.Event) {
	if r := s.runs[event.Case]; r != nil {
		s.give(r, event)
		return
	}
	bed, isAsleep := s.beds[event.Case]
	if !isAsleep {
		s.begun++
		begun := sleeper{id: strings.Clone(event.Case), number: s.begun} // the id may be a part of a long line
		if s.live < maxLive {
			s.give(s.wake(begun), event)
			return
		}
		bed = int32(len(s.asleep))
		s.asleep, s.beds[begun.id] = append(s.asleep, begun), bed
	}
	if s.asleep[bed].events = s.backlog.add(s.asleep[bed].events, event); s.backlog.size > maxBacklog {
		for _, sleeper := range s.asleep {
			s.wake(sleeper)
		}
		s.asleep, s.beds, s.backlog = nil, map[string]int32{}, backlog{}
	}
}

// wake makes a run that takes its further events at once.
func (s *Stream) wake(from sleeper) *run {
	r := &run{id: from.id, number: from.number}
	s.runs[r.id] = r
	s.live++
	s.catchUp(r, from.events)
	return r
}

// catchUp gives a run its instance, and that the events which were put aside for it.
func (s *Stream) catchUp(r *run, events []byte) {
	r.instance = s.newInstance()
	for len(events) > 0 {
		events = s.backlog.next(events, &s.woken)
		s.woken.Case = r.id
		s.give(r, &s.woken)
	}
}

func (s *Stream) give(r *run, event *model.Event) {
	switch {
	case r.halted():
		return
	case r.instance == nil:
		s.step = s.late(r, event)
	default:
		s.step = s.feed(r, event)
	}
	if s.onStep != nil {
		s.onStep(&s.step)
	}
	if !r.retired && (r.instance.Closed() || r.halted()) {
		r.retired = true
		if s.closed = append(s.closed, r); len(s.closed) > keptClosed {
			s.free(s.closed[0])
			s.closed = s.closed[1:]
		}
	}
}

// Snapshot returns the state of the instance with that id, in a log that has had no other.
func (s *Stream) Snapshot(id string) model.Snapshot { return s.runs[id].instance.Snapshot() }

// Close emits the results that are still due, in the order in which their instances first appeared. It ends the stream.
func (s *Stream) Close() {
	awake := make([]*run, 0, s.live)
	for _, r := range s.runs {
		if r.instance != nil {
			awake = append(awake, r)
		}
	}
	slices.SortFunc(awake, func(a, b *run) int { return cmp.Compare(a.number, b.number) })
	asleep := s.asleep
	s.runs, s.asleep, s.beds = nil, nil, nil
	for len(awake)+len(asleep) > 0 {
		var r *run
		if len(asleep) == 0 || len(awake) > 0 && awake[0].number < asleep[0].number {
			r, awake[0], awake = awake[0], nil, awake[1:]
		} else {
			r = &run{id: asleep[0].id, retired: true} // or else it would queue up to be freed
			s.catchUp(r, asleep[0].events)
			asleep[0], asleep = sleeper{}, asleep[1:]
		}
		s.emit(s.result(r))
	}
}

func (s *Stream) free(r *run) {
	result := s.result(r)
	status := result.Status
	if r.halted() {
		status = ""
	}
	if s.tombs[status] == nil {
		s.tombs[status] = &run{retired: true, notes: &notes{undecided: result.Undecided, status: status}}
	}
	s.runs[r.id] = s.tombs[status]
	s.live--
	s.emit(result)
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
				s.emit(result)
			}
			return step
		}
		reason = fmt.Sprintf("over %d other instances have closed since this one, so only its status is still known; move the expectation up", keptClosed)
	}
	result.Rejected = []Rejected{{Line: event.Line, Event: Describe(s.engine, event), Reason: reason}}
	step.Rejected = &result.Rejected[0]
	s.emit(result)
	return step
}
