// Package analyze defines what verification says of a model, whatever its notation.
// The search is in analyze/search; analyze/cases and analyze/bpmn feed it the runtime's
// step functions; analyze/verify picks the one for a document.
package analyze

import (
	"caselint/expr"
	"caselint/model"
	"caselint/runtime"
)

// Verdict is the answer to "can every run still finish?".
type Verdict string

// The verdicts.
const (
	Sound        Verdict = "sound"        // from every reachable state, progress inputs alone can finish the run
	Unsound      Verdict = "unsound"      // some reachable state cannot finish
	Inconclusive Verdict = "inconclusive" // a limit was hit before either was shown
	Unchecked    Verdict = "unchecked"    // the file is unparsable or compiled
)

// DefaultMaxStates is the number of states at which a search gives up.
const DefaultMaxStates = 250_000

// Options configure a search. The zero value is ready to use.
type Options struct {
	Runtime   runtime.Options
	NoReduce  bool
	MaxStates int              // 0 means DefaultMaxStates
	Values    map[string][]any // the only values of a variable, in place of what the model declares
	// Watch holds conditions to look for in every state. Each reads variables by name, and
	// `status`, `stages["Name"]` and `tasks["Name"]` as a snapshot has them. Reductions keep what they read.
	Watch []Watch
	// Cancel, once closed, ends the search as if it had hit its limit.
	Cancel <-chan struct{}
}

// Watch asks for a state in which a condition has the wanted outcome.
type Watch struct {
	Condition *expr.Expr
	Want      bool
}

// Space is the explored behaviour of one model.
type Space interface {
	Verdict() Verdict
	States() int
	// Complete reports whether every reachable state was seen. If not, unseen does not mean unreachable.
	Complete() bool
	// Engine returns the runtime that was searched, on which witnesses replay.
	Engine() runtime.Engine
	// Reaches reports whether some run covers a goal of [runtime.Engine.Goals].
	Reaches(goal int) bool
	// Cover returns a run that covers the goal and then goes on to an end, if it can. It is nil if no run was found.
	Cover(goal int) *Witness
	// Watched returns a run to a state that [Options.Watch] at that index asks for, or nil.
	Watched(index int) *Witness
	// Values returns the representative values of a variable, those that need no assumption first.
	Values(variable string) []any
}

// Witness is a run that shows something. It has been replayed on the real runtime.
type Witness struct {
	Scenario model.Scenario
	// Story tells the run to people, a sentence for each event that matters.
	Story []Step
	// Assumes lists what the run needs that the model does not promise. A finding that has any is at most a warning.
	Assumes []string
}

// Step is one sentence of a witness's story.
type Step struct {
	Text string
	Span model.Span // of the element that it is about
}
