package layout

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

const (
	// sweeps is how often the columns are sorted in one attempt, from the right and from the left in turn.
	sweeps = 6
	// A small part gets further attempts, from shuffled orders, until this many cells have been tried.
	cellsToTry   = 3000
	mostAttempts = 16
)

// order sorts the columns so that few edges cross, keeping the first order unless another is better.
func (p *part) order() {
	fewest := p.crossings()
	if fewest == 0 {
		return
	}
	best := p.copyColumns()
	random := rand.New(rand.NewPCG(1, 1))
	for attempt, tried := 0, 0; attempt < mostAttempts && tried < cellsToTry; attempt++ {
		for sweep := 0; sweep < sweeps && fewest > 0; sweep++ {
			p.sweep(sweep%2 == 1, sweep%4 >= 2)
			if count := p.crossings(); count < fewest {
				fewest, best = count, p.copyColumns()
			}
		}
		for _, column := range p.columns {
			random.Shuffle(len(column), func(i, j int) { column[i], column[j] = column[j], column[i] })
			number(column)
			tried += len(column)
		}
	}
	p.columns = best
	for _, column := range p.columns {
		number(column)
	}
}

func (p *part) sweep(fromLeft, flipTies bool) {
	for i := range p.columns {
		if !fromLeft {
			i = len(p.columns) - 1 - i
		}
		sortByNeighbours(p.columns[i], fromLeft, flipTies)
	}
	for _, column := range p.columns {
		swapNeighbours(column)
	}
}

func (p *part) copyColumns() [][]*cell {
	columns := make([][]*cell, len(p.columns))
	for i, column := range p.columns {
		columns[i] = slices.Clone(column)
	}
	return columns
}

// sortByNeighbours sorts a column by the mean place of each cell's neighbours on one side,
// then on the other. Flipping the ties that remain lets a sweep leave a plateau.
func sortByNeighbours(column []*cell, fromLeft, flipTies bool) {
	if len(column) < 2 {
		return
	}
	first, second := means(column, fromLeft), means(column, !fromLeft)
	slices.SortFunc(column, func(a, b *cell) int {
		tie := a.place - b.place
		if flipTies {
			tie = -tie
		}
		return cmp.Or(a.Lane-b.Lane, cmp.Compare(first[a.place], first[b.place]), cmp.Compare(second[a.place], second[b.place]), tie)
	})
	number(column)
}

// means gives the mean place of each cell's neighbours. A cell that has none keeps to the cell above it.
func means(column []*cell, onLeft bool) []float64 {
	all := make([]float64, len(column))
	for i, c := range column {
		segments := c.out
		if onLeft {
			segments = c.in
		}
		if len(segments) == 0 && i > 0 {
			all[i] = all[i-1]
		}
		for _, s := range segments {
			all[i] += s.far(c).key() / float64(len(segments))
		}
	}
	return all
}

// far is the end of the segment that is not at the cell.
func (s *segment) far(c *cell) *end {
	if s.left.cell == c {
		return &s.right
	}
	return &s.left
}

// near is the end of the segment at the cell.
func (s *segment) near(c *cell) *end {
	if s.left.cell == c {
		return &s.left
	}
	return &s.right
}

// mostPairs bounds the work of comparing two cells edge by edge.
const mostPairs = 100

// swapNeighbours exchanges two cells wherever that removes crossings.
func swapNeighbours(column []*cell) {
	for i := 1; i < len(column); i++ {
		a, b := column[i-1], column[i]
		if a.Lane != b.Lane || len(a.in)*len(b.in)+len(a.out)*len(b.out) > mostPairs {
			continue
		}
		gain := 0
		for _, side := range [][2][]*segment{{a.in, b.in}, {a.out, b.out}} {
			for _, upper := range side[0] {
				for _, lower := range side[1] {
					gain += cmp.Compare(upper.far(a).key(), lower.far(b).key())
				}
			}
		}
		if gain > 0 {
			column[i-1], column[i] = b, a
			a.place, b.place = i, i-1
		}
	}
}

func (p *part) crossings() int {
	total := 0
	var keys []float64
	for i := range p.columns {
		segments := p.between(i)
		slices.SortFunc(segments, func(a, b *segment) int {
			return cmp.Or(cmp.Compare(a.left.key(), b.left.key()), cmp.Compare(a.right.key(), b.right.key()))
		})
		keys = keys[:0]
		for _, s := range segments {
			keys = append(keys, s.right.key())
		}
		total += inversions(keys)
	}
	return total
}

// inversions counts the pairs that are out of order, by merge sort.
func inversions(keys []float64) int {
	if slices.IsSorted(keys) {
		return 0
	}
	left, right := slices.Clone(keys[:len(keys)/2]), keys[len(keys)/2:]
	count := inversions(left) + inversions(right)
	for at := 0; len(left) > 0; at++ {
		if len(right) > 0 && right[0] < left[0] {
			keys[at], right = right[0], right[1:]
			count += len(left)
		} else {
			keys[at], left = left[0], left[1:]
		}
	}
	return count
}
