package runtime

import (
	"fmt"

	"caselint/model"
)

// Result is what replay says of one instance. It marshals as docs/event-logs.md describes.
type Result struct {
	Case string `json:"case"`
	model.Snapshot
	Rejected  []Rejected         `json:"rejected"`
	Failed    []Mismatch         `json:"failed,omitempty"`
	Undecided *Halt              `json:"undecided,omitempty"`
	Trace     []model.TraceEntry `json:"trace"`
	// Late marks a second result for an instance. It holds only the status and the fate of
	// an event that came after the instance's state was freed.
	Late bool `json:"late,omitzero"`

	// Expected reports whether the run was checked against any expectation.
	Expected bool `json:"-"`
	// Path names the stages that the run entered or, in a process, the activities and events that ended.
	Path []string `json:"-"`
	// Instance is the run itself, as it ended. A late result has none.
	Instance Instance `json:"-"`
	// Steps has an entry for each event that the instance was given. A [Stream] leaves it empty.
	Steps []Step `json:"-"`
}

// Passed reports whether every event applied and every expectation held.
// A run with no expectation must also be neither stuck nor faulted.
func (r *Result) Passed() bool { return r.Err() == nil }

// Err returns the first reason why the run did not pass, or nil.
func (r *Result) Err() error {
	switch {
	case len(r.Rejected) > 0:
		return fmt.Errorf("%s was rejected: %s", r.Rejected[0].Event, r.Rejected[0].Reason)
	case r.Undecided != nil:
		return fmt.Errorf("%s is undecided: %s", r.Undecided.Event, r.Undecided.Reason)
	case len(r.Failed) > 0:
		return &r.Failed[0]
	case !r.Expected && (r.Status == model.StatusStuck || r.Status == model.StatusFaulted):
		return fmt.Errorf("the run is %s", r.Status)
	}
	return nil
}

// Rejected is an event that could not apply, and so changed nothing.
type Rejected struct {
	Line    int      `json:"line"`
	Event   string   `json:"event"` // as [Describe] words it
	Reason  string   `json:"reason"`
	Instead []string `json:"instead,omitempty"`
}

// Halt is an event that led to a choice which the log does not settle. The instance takes no event after it.
type Halt struct {
	Line    int           `json:"line"`
	Event   string        `json:"event"`
	Reason  string        `json:"reason"`
	Options []model.Event `json:"options"` // any one of these, put before the event, settles it
}

// Step is one event of a log with what came of it.
type Step struct {
	Event     *model.Event
	Trace     []model.TraceEntry
	Rejected  *Rejected
	Undecided *Halt
	Failed    []Mismatch // of an expect event
	// Changed holds the status after the step, and the stages, tasks and variables that it changed. Only [Record] sets it.
	Changed *model.Snapshot
}

// Troubled reports whether the event was rejected or undecided, or is an expectation that failed.
func (s *Step) Troubled() bool { return s.Rejected != nil || s.Undecided != nil || s.Failed != nil }
