// Package runtime defines how a model runs, whatever its notation: an [Engine] makes
// instances, and an [Instance] takes one log event at a time. The step functions are in
// runtime/cases and runtime/bpmn; runtime/engines picks the one for a document.
package runtime

import (
	"caselint/model"
)

// Engine is a compiled model. It is safe for concurrent use.
type Engine interface {
	// New returns an instance that has not started yet.
	New(Observer) Instance
	// Goals lists what coverage counts. [Observer.Cover] reports indices into it.
	Goals() []model.Goal
	// Lookup finds a stage, task or other element by id or display name.
	Lookup(name string) (*model.Element, bool)
}

// Observer hears what an instance does. Either function may be nil, which costs nothing.
type Observer struct {
	Trace func(model.TraceEntry)
	Cover func(goal int)
	// Terse lets an engine save time by leaving the causes, values and notes out of what Trace hears.
	Terse bool
}

// Instance is one run of a model.
type Instance interface {
	// Apply takes one event of any type but expect, starting the instance first if need be.
	// It returns nil, a [*Rejection] or an [*Undecided]; after either, nothing has changed but the clock.
	Apply(*model.Event) error
	// Closed reports cheaply whether no event can apply any more.
	Closed() bool
	Status() model.Status
	Snapshot() model.Snapshot
	// Inputs lists the events that could apply now, in a fixed order, progress first.
	Inputs() []Input
	// Clone returns an independent copy that reports to another observer.
	Clone(Observer) Instance
	// AppendKey appends bytes that are equal for two instances exactly when they have the same state, clock aside.
	AppendKey([]byte) []byte
}

// Input is an event that an instance could take now.
type Input struct {
	Event    model.Event // without data
	Label    string      // for people: `complete "Check policy"`
	Writes   []string    // the variables that its data is expected to set
	Progress bool        // otherwise it is an escape hatch
}

// Rejection says why an event cannot apply.
type Rejection struct {
	Reason  string   // the cause
	Instead []string // labels of inputs that were possible
}

func (r *Rejection) Error() string { return r.Reason }

// Undecided says that an event leads to a choice which only the log can settle.
// Putting one of Options before the event settles it.
type Undecided struct {
	Reason  string
	Options []model.Event // assume or choose events
}

func (u *Undecided) Error() string { return u.Reason }

// ErrorPrecedence settles the two orders that the vendor's manual gives for error handlers (B22).
type ErrorPrecedence string

// The orders in which an error looks for its handler. The zero value means Innermost.
const (
	Innermost       ErrorPrecedence = "innermost"
	SubprocessFirst ErrorPrecedence = "subprocess-first"
)

// Options configure an engine. The zero value is ready to use.
type Options struct {
	ErrorPrecedence ErrorPrecedence
	// FindProcess returns the file that defines a called process, or nil. It is asked only for ids that the model lacks.
	FindProcess func(id string) *model.Definitions
}
