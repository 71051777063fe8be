package lower

import (
	"fmt"

	"caselint/model"
)

// The limits of a plan. A step of the search takes time in proportion to its stages and tasks.
const (
	MaxStages = 2_000
	MaxTasks  = 20_000
	// MaxTargets is how many stages and tasks its rules may wait for, in all.
	// A rule can stand for a long list, so a small file could otherwise need memory in the square of its size.
	MaxTargets = 2_000_000
)

// Targets counts what rules wait for against [MaxTargets].
type Targets int

// Exhausted reports whether the limit has been passed.
func (t Targets) Exhausted() bool { return t > MaxTargets }

// Refusal returns the problem of a plan that passes a limit, or nil.
func Refusal(plan *model.Plan, targets Targets) []model.Problem {
	var message string
	switch {
	case len(plan.Stages) > MaxStages:
		message = fmt.Sprintf("the plan has more than the limit of %d stages", MaxStages)
	case len(plan.Tasks) > MaxTasks:
		message = fmt.Sprintf("the plan has more than the limit of %d tasks", MaxTasks)
	case targets.Exhausted():
		message = fmt.Sprintf("the rules of the plan wait for more than the limit of %d stages and tasks", MaxTargets)
	default:
		return nil
	}
	return []model.Problem{{Kind: model.ProblemSyntax, Span: plan.NameSpan, Element: plan.ID, Message: message, Help: "split the plan into child cases"}}
}
