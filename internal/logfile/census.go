package logfile

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"caselint/internal/timeline"
	"caselint/model"
	"caselint/runtime"
)

const (
	maxRows     = 10_000 // that a tally tells apart, so that its memory is bounded
	longestPath = 40     // elements by which paths are told apart
)

// Census sums up the results of many instances.
type Census struct {
	Instances              int
	Outcomes, Paths, Stuck Tally

	row []byte
}

// Add counts an instance. A late result is of one that has been counted.
func (c *Census) Add(result *runtime.Result) {
	if result.Late {
		return
	}
	c.Instances++
	status := string(result.Status)
	if result.Undecided != nil {
		status = "undecided"
	}
	c.row = append(c.row[:0], status...)
	c.Outcomes.Add(c.row, result.Case)
	if result.Status == model.StatusStuck || result.Status == model.StatusFaulted {
		if len(result.Waits) > 0 {
			c.row = append(append(c.row, ", "...), timeline.DescribeWait(result.Waits[0])...)
		}
		c.Stuck.Add(c.row, result.Case)
	}
	c.row = c.row[:0]
	for _, name := range result.Path[:min(len(result.Path), longestPath)] {
		c.row = append(append(c.row, name...), " > "...)
	}
	if len(result.Path) > longestPath {
		c.row = append(c.row, "… > "...)
	}
	c.row = append(append(append(c.row, '('), status...), ')')
	c.Paths.Add(c.row, result.Case)
}

// Tally counts the instances of which the same can be said.
type Tally struct {
	rows  map[string]*Row
	total int
}

// Row is one thing that can be said.
type Row struct {
	Text    string
	Example string // the id of one such instance
	Count   int
}

// Add counts one more. It keeps no pointer to the text.
func (t *Tally) Add(text []byte, instance string) {
	t.total++
	if row := t.rows[string(text)]; row != nil {
		row.Count++
	} else if len(t.rows) < maxRows {
		if t.rows == nil {
			t.rows = map[string]*Row{}
		}
		row = &Row{string(text), strings.Clone(instance), 1}
		t.rows[row.Text] = row
	}
}

// Top returns at most that many rows, the commonest first, and the count of all the others.
func (t *Tally) Top(most int) (rows []*Row, others int) {
	rows = slices.SortedFunc(maps.Values(t.rows), func(a, b *Row) int { return cmp.Or(b.Count-a.Count, strings.Compare(a.Text, b.Text)) })
	rows, others = rows[:min(len(rows), most)], t.total
	for _, row := range rows {
		others -= row.Count
	}
	return rows, others
}
