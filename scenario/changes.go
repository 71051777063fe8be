package scenario

import (
	"fmt"
	"slices"

	"caselint/model"
)

// ChangeKind says what became of an element.
type ChangeKind string

// The kinds of change.
const (
	Added   ChangeKind = "added"
	Removed ChangeKind = "removed"
	Changed ChangeKind = "changed"
)

// Change is an element that differs between two versions of a model.
type Change struct {
	Kind    ChangeKind
	Noun    string         // "stage", "exclusive gateway"
	Element *model.Element // of the new version, unless it was removed
	Details []Detail       // if it was changed
}

// Detail is one property of a changed element. Old or New is "" where that version does not have it.
type Detail struct {
	Property string `json:"property"`
	Old      string `json:"old,omitempty"`
	New      string `json:"new,omitempty"`
}

// part is an element with the properties that can bear on a run. Layout and descriptions are none of them.
type part struct {
	noun       string
	key        string // the same in both versions
	element    *model.Element
	properties []property
}

// property holds the values of one name. Most have one; a stage's entry rules are several.
type property struct {
	name   string
	values []string
}

// set adds a value, unless it is the zero of its type.
func (p *part) set(name string, value any) {
	text := fmt.Sprint(value)
	if text == "" || value == false {
		return
	}
	if at := slices.IndexFunc(p.properties, func(q property) bool { return q.name == name }); at >= 0 {
		p.properties[at].values = append(p.properties[at].values, text)
	} else {
		p.properties = append(p.properties, property{name, []string{text}})
	}
}

func (p *part) values(name string) []string {
	for _, q := range p.properties {
		if q.name == name {
			return q.values
		}
	}
	return nil
}

// outline lists the parts of a model.
type outline []*part

func (o *outline) add(class, noun string, element *model.Element) *part {
	p := &part{noun: noun, key: class + " " + element.ID, element: element}
	if element.Name != element.ID {
		p.set("name", element.Name)
	}
	*o = append(*o, p)
	return p
}

func outlineOf(doc *model.Document) outline {
	if doc.Plan != nil {
		return planOutline(doc.Plan)
	}
	return processOutline(doc.BPMN)
}

// Changes lists the elements that differ, matched by id: those of the new version in its order, then those that are gone.
func Changes(before, after *model.Document) []Change {
	olds := outlineOf(before)
	unmatched := map[string][]*part{} // ids can repeat
	for _, old := range olds {
		unmatched[old.key] = append(unmatched[old.key], old)
	}
	var changes []Change
	for _, p := range outlineOf(after) {
		candidates := unmatched[p.key]
		if len(candidates) == 0 {
			changes = append(changes, Change{Kind: Added, Noun: p.noun, Element: p.element})
			continue
		}
		unmatched[p.key] = candidates[1:]
		if found := details(candidates[0], p); len(found) > 0 {
			changes = append(changes, Change{Kind: Changed, Noun: p.noun, Element: p.element, Details: found})
		}
	}
	for _, old := range olds {
		if slices.Contains(unmatched[old.key], old) {
			changes = append(changes, Change{Kind: Removed, Noun: old.noun, Element: old.element})
		}
	}
	return changes
}

func details(before, after *part) []Detail {
	var found []Detail
	if before.noun != after.noun {
		found = append(found, Detail{"kind", before.noun, after.noun})
	}
	for _, p := range after.properties {
		found = append(found, compareValues(p.name, before.values(p.name), p.values)...)
	}
	for _, p := range before.properties {
		if after.values(p.name) == nil {
			found = append(found, compareValues(p.name, p.values, nil)...)
		}
	}
	return found
}

func compareValues(name string, before, after []string) []Detail {
	if slices.Equal(before, after) {
		return nil
	}
	gone, come := without(before, after), without(after, before)
	if len(gone)+len(come) == 0 { // the first rule that fires wins, so their order counts
		at := 0
		for before[at] == after[at] {
			at++
		}
		return []Detail{{fmt.Sprintf("%s in place %d", name, at+1), before[at], after[at]}}
	}
	found := make([]Detail, max(len(gone), len(come)))
	for i := range found {
		found[i].Property = name
		if i < len(gone) {
			found[i].Old = gone[i]
		}
		if i < len(come) {
			found[i].New = come[i]
		}
	}
	return found
}

// without returns the values that are left when each of the others has cancelled one that equals it.
func without[T comparable](values, others []T) []T {
	spare := map[T]int{}
	for _, other := range others {
		spare[other]++
	}
	var left []T
	for _, value := range values {
		if spare[value]--; spare[value] < 0 {
			left = append(left, value)
		}
	}
	return left
}

func textOf(e *model.Expression) string {
	if e == nil {
		return ""
	}
	return e.Text
}

func (p *part) setShape(shape *model.Shape) {
	p.set("type", shape.Type)
	for _, value := range shape.Values {
		p.set("value", model.FormatValue(value))
	}
	if shape.Min != nil {
		p.set("min", *shape.Min)
	}
	if shape.Max != nil {
		p.set("max", *shape.Max)
	}
}
