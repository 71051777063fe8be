package suppress

import (
	"cmp"
	"slices"
	"sort"

	"caselint/model"
)

// nest finds which of many nested spans holds an offset. Its entries are in file order, outer ones first.
type nest[T any] []nested[T]

type nested[T any] struct {
	span   model.Span
	value  T
	parent int // index of the nearest entry around this one, or model.None
}

func newNest[T any](values []T, spanOf func(T) model.Span) nest[T] {
	n := make(nest[T], len(values))
	for i, value := range values {
		n[i] = nested[T]{span: spanOf(value), value: value}
	}
	slices.SortStableFunc(n, func(a, b nested[T]) int {
		return cmp.Or(cmp.Compare(a.span.Start, b.span.Start), cmp.Compare(b.span.End, a.span.End))
	})
	for i := range n {
		n[i].parent = n.outwards(i-1, n[i].span.Start)
	}
	return n
}

// outwards returns the first entry, from an index out, that has not ended at the offset.
func (n nest[T]) outwards(index int, offset int32) int {
	for index != model.None && n[index].span.End <= offset {
		index = n[index].parent
	}
	return index
}

func (n nest[T]) innermost(offset int32) (value T, ok bool) {
	after := sort.Search(len(n), func(i int) bool { return n[i].span.Start > offset })
	if index := n.outwards(after-1, offset); index != model.None {
		return n[index].value, true
	}
	return value, false
}
