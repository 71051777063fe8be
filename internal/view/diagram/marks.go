package diagram

// Mark is what a lint, a run or a test says of one element. Any part may be empty.
type Mark struct {
	Severity string // of its worst finding: "error", "warning" or "info"
	State    State
	Tokens   int
	Note     string  // a few characters, such as a count
	Heat     float64 // of a line: from 0 to 1, how much it was used
}

// Marks holds the marks of a diagram.
type Marks map[Key]Mark

// Update changes the mark of an element, if it has a key.
func (m Marks) Update(key Key, change func(*Mark)) {
	if key != 0 {
		mark := m[key]
		change(&mark)
		m[key] = mark
	}
}

// State is a [model.ElementState], or one of the constants.
type State string

// The states that the runtime has no name for.
const (
	Taken   State = "taken"   // a line or an event that a run has passed
	Covered State = "covered" // by the tests, with all its rules and guards
	Partial State = "partial"
	Missed  State = "missed"
)
