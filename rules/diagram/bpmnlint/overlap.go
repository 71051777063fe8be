package bpmnlint

import (
	"cmp"
	"slices"

	"caselint/model"
)

// box is a shape with its family. Boxes of one family may overlap.
type box struct {
	*model.DiagramShape
	family *model.Element
}

// overlaps finds, for each box that overlaps or touches one of another family, one such box. It takes n log n steps
// however many pairs overlap: a sweep from the left asks how far right the boxes so far reach at a box's heights,
// and a sweep from the right asks the opposite.
func overlaps(boxes []box) map[*model.DiagramShape]*model.DiagramShape {
	partners := map[*model.DiagramShape]*model.DiagramShape{}
	slices.SortStableFunc(boxes, func(a, b box) int { return cmp.Compare(a.Bounds.X, b.Bounds.X) })
	heights := make([]float64, 0, 2*len(boxes))
	for _, b := range boxes {
		heights = append(heights, b.Bounds.Y, b.Bounds.Y+max(b.Bounds.Height, 0))
	}
	slices.Sort(heights)
	heights = slices.Compact(heights)

	sweep := func(edges func(model.Bounds) (near, far float64)) {
		tree := make(reachTree, 4*len(heights))
		for i := range boxes {
			b := &boxes[i]
			top, _ := slices.BinarySearch(heights, b.Bounds.Y)
			bottom, _ := slices.BinarySearch(heights, b.Bounds.Y+max(b.Bounds.Height, 0))
			near, far := edges(b.Bounds)
			var met leaders
			tree.insert(1, interval{0, len(heights) - 1}, interval{top, bottom}, reach{b, far}, &met)
			if other := met.outside(b.family); other.box != nil && other.edge >= near {
				partners[b.DiagramShape] = other.DiagramShape
			}
		}
	}
	sweep(func(b model.Bounds) (near, far float64) { return b.X, b.X + b.Width })
	slices.Reverse(boxes)
	sweep(func(b model.Bounds) (near, far float64) { return -(b.X + b.Width), -b.X })
	return partners
}

// reach is how far a box extends in the direction of a sweep.
type reach struct {
	*box
	edge float64
}

// leaders are the two farthest reaches of different families, the farthest first.
type leaders [2]reach

func (l *leaders) add(r reach) {
	switch {
	case r.box == nil:
	case l[0].box == nil || r.edge > l[0].edge:
		if l[0].box != nil && l[0].family != r.family {
			l[1] = l[0]
		}
		l[0] = r
	case r.family != l[0].family && (l[1].box == nil || r.edge > l[1].edge):
		l[1] = r
	}
}

func (l *leaders) outside(family *model.Element) reach {
	if l[0].box != nil && l[0].family == family {
		return l[1]
	}
	return l[0]
}

// interval is a range of indices of heights, both ends included.
type interval struct{ first, last int }

// reachTree is a segment tree over heights. A node knows the boxes that span all its heights, and those at any of them.
type reachTree []struct{ spanning, touching leaders }

// insert adds a box at some heights, and collects in met those that were at any of them before.
func (t reachTree) insert(index int, own, heights interval, r reach, met *leaders) {
	if heights.last < own.first || own.last < heights.first {
		return
	}
	node := &t[index]
	found := node.spanning
	if heights.first <= own.first && own.last <= heights.last {
		found = node.touching
		node.spanning.add(r)
	} else {
		middle := (own.first + own.last) / 2
		t.insert(2*index, interval{own.first, middle}, heights, r, met)
		t.insert(2*index+1, interval{middle + 1, own.last}, heights, r, met)
	}
	node.touching.add(r)
	met.add(found[0])
	met.add(found[1])
}
