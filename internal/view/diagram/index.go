package diagram

import (
	"cmp"
	"slices"
	"sort"

	"caselint/model"
)

// Key is the number of an element in its diagram, counted from 1. 0 stands for none.
type Key int

// Index finds the keys of a model's elements, by id or by place in the file.
type Index struct {
	labels []string
	// A YAML plan may have a stage and a task of one name, and so of one id.
	stages, others map[string]Key
	places         []place
	sorted         bool
}

// place is a stretch of the file and what is drawn for it.
type place struct {
	model.Span
	keys  []Key
	outer int // the index of the place that holds it, or -1
}

// Add gives a key to something that is drawn for a stretch of the file.
func (x *Index) Add(label string, span model.Span) Key {
	x.labels = append(x.labels, label)
	key := Key(len(x.labels))
	if span.End > span.Start {
		x.places, x.sorted = append(x.places, place{Span: span, keys: []Key{key}}), false
	}
	return key
}

// AddStage gives a stage its key.
func (x *Index) AddStage(e *model.Element) Key { return x.addTo(&x.stages, e) }

// AddElement gives any other element its key.
func (x *Index) AddElement(e *model.Element) Key { return x.addTo(&x.others, e) }

func (x *Index) addTo(byID *map[string]Key, e *model.Element) Key {
	key := x.Add(e.Label(), e.Span)
	if *byID == nil {
		*byID = map[string]Key{}
	}
	if e.ID != "" && (*byID)[e.ID] == 0 {
		(*byID)[e.ID] = key
	}
	return key
}

// Len is the greatest key.
func (x *Index) Len() int { return len(x.labels) }

// Label is what people call the element.
func (x *Index) Label(key Key) string { return x.labels[key-1] }

// Stage returns the key of a stage.
func (x *Index) Stage(id string) Key { return x.stages[id] }

// Element returns the key of any element, preferring one that is not a stage.
func (x *Index) Element(id string) Key { return cmp.Or(x.others[id], x.stages[id]) }

// At returns what is drawn for the smallest stretch of the file that holds the span.
func (x *Index) At(span model.Span) []Key {
	x.sort()
	at := sort.Search(len(x.places), func(i int) bool { return x.places[i].Start > span.Start }) - 1
	for at >= 0 && x.places[at].End < span.End {
		at = x.places[at].outer
	}
	if at < 0 {
		return nil
	}
	return x.places[at].keys
}

// sort puts each place before those inside it, and merges equal ones.
func (x *Index) sort() {
	if x.sorted {
		return
	}
	slices.SortStableFunc(x.places, func(a, b place) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End)) })
	merged := x.places[:0]
	for _, p := range x.places {
		last := len(merged) - 1
		if last >= 0 && merged[last].Span == p.Span {
			merged[last].keys = append(merged[last].keys, p.keys...)
			continue
		}
		for p.outer = last; p.outer >= 0 && merged[p.outer].End < p.End; {
			p.outer = merged[p.outer].outer
		}
		merged = append(merged, p)
	}
	x.places, x.sorted = merged, true
}

// Blamed returns the key of the element that a finding names or, if that is not drawn, of what holds its place.
func (x *Index) Blamed(id string, span model.Span) Key {
	stage, other := x.stages[id], x.others[id]
	if (stage == 0) != (other == 0) {
		return cmp.Or(stage, other)
	}
	if keys := x.At(span); len(keys) > 0 {
		return keys[0]
	}
	return stage
}
