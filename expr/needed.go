package expr

// Unknown stands, in the values given to [Expr.FirstNeeded], for a variable whose value is not known yet.
type Unknown struct{}

// watched is an unknown variable during an evaluation. The evaluators read it as null, and tell it so.
type watched struct {
	index int
	first *int
}

func (w watched) read() {
	if *w.first < 0 {
		*w.first = w.index
	}
}

// FirstNeeded returns the index of the first [Unknown] variable that evaluation reads, or -1 if the others settle the result.
// A search that chooses values in this order tries 21 cases of `a || b || …` over 20 variables, not a million.
func (e *Expr) FirstNeeded(vars []any) int {
	first, firstUnknown := -1, -1
	probes := make([]any, len(vars))
	for i := len(vars) - 1; i >= 0; i-- {
		if probes[i] = vars[i]; vars[i] == (Unknown{}) {
			probes[i], firstUnknown = watched{i, &first}, i
		}
	}
	if len(e.Vars) < 2 || len(e.Globals) > 0 { // such an expression may be a plain lookup, which tells nothing
		return firstUnknown
	}
	if _, err := e.evaluate(probes, nil); err != nil && first < 0 {
		return firstUnknown
	}
	return first
}
