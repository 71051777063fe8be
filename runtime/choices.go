package runtime

// Choices enumerates the ways through a computation that asks questions: run it, and
// run it again while Next reports true. The zero value starts at the first way.
type Choices struct {
	made, options []int
	asked         int
}

// Choose returns the answer, below options, that the present way gives to the next question.
func (c *Choices) Choose(options int) int {
	if c.asked == len(c.made) {
		c.made, c.options = append(c.made, 0), append(c.options, options)
	}
	c.asked++
	return min(c.made[c.asked-1], options-1)
}

// Made returns the answers of the present way.
func (c *Choices) Made() []int { return c.made }

// Follow makes the present way give these answers.
func (c *Choices) Follow(made []int) {
	c.made, c.options, c.asked = append(c.made[:0], made...), append(c.options[:0], make([]int, len(made))...), 0
}

// Next moves on to the next way. After the last it starts over and reports false.
func (c *Choices) Next() bool {
	c.asked = 0
	for last := len(c.made) - 1; last >= 0; last-- {
		if c.made[last]++; c.made[last] < c.options[last] {
			return true
		}
		c.made, c.options = c.made[:last], c.options[:last]
	}
	return false
}
