// Package values picks, for each variable, a few concrete values that stand for all that it can hold:
// whatever outcomes the model's conditions can have together, some representative gives them.
package values

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"caselint/expr"
	"caselint/model"
)

// Representative is one value of a variable. The value is shared, and must not be changed.
type Representative struct {
	Value any
	// Assumes is "" if the model declares or mentions the value. Otherwise it says, for people,
	// what has to be possible: `decision can be something other than "approve" or "reject"`.
	Assumes     string
	Unmentioned []Unmentioned
}

// Unmentioned is a string that the model does not mention but must expect: a test against its one literal
// would be pointless if it could not fail. A run may pass through it, but a finding that blames it is in doubt.
type Unmentioned struct {
	Path    []string // to it, within the value
	Assumes string
}

func unmentioned(format string, args ...any) []Unmentioned {
	return []Unmentioned{{Assumes: fmt.Sprintf(format, args...)}}
}

// under returns values as they are at one step into a larger one.
func under(step string, all []Representative) []Representative {
	for i := range all {
		all[i].Unmentioned = slices.Clone(all[i].Unmentioned)
		for j, u := range all[i].Unmentioned {
			all[i].Unmentioned[j].Path = append([]string{step}, u.Path...)
		}
	}
	return all
}

// Domain is what a search needs to know about the values of one variable.
type Domain struct {
	// Values is never empty. Its order is fixed, with those that assume nothing first.
	Values []Representative
	// Sample means that some outcomes may be missing, because a condition could not be solved or the values
	// were too many. What a search finds with them is real, but what it does not find may still exist.
	Sample bool

	bottom, top float64
	period      float64 // with which its remainders repeat, or 0
}

// Saturate maps every computed number that lies past all the constants that the variable meets to one value, or to one
// for each remainder that is taken of it, so that a counter has finitely many states. Other values are returned as they are.
func (d *Domain) Saturate(value any) any {
	switch number, ok := value.(float64); {
	case ok && number > d.top:
		return d.top + d.remainder(number-d.top)
	case ok && number < d.bottom:
		return d.bottom - d.remainder(d.bottom-number)
	}
	return value
}

func (d *Domain) remainder(excess float64) float64 {
	if d.period == 0 {
		return 0
	}
	return math.Mod(math.Floor(excess), d.period)
}

// Table knows how a model uses its variables. Call [Table.Assign] and [Table.Declare] before asking it anything;
// from then on it is safe for concurrent use.
type Table struct {
	root    place // its parts are the variables
	readers map[string][]*expr.Expr
	added   map[*expr.Expr]bool
}

// place is a variable or a part of one.
type place struct {
	uses     []expr.Use
	parts    map[string]*place
	links    []link
	mentions []any // values that it is known to take, which matter to what it is compared with
	copied   bool  // its value goes on into another place, or back into itself
	rises    bool  // an assignment adds to it
	falls    bool
}

// link ties two places that are compared, or of which one is computed from the other.
type link struct {
	to *place
	line
	inexact bool
}

// line maps a number x to scale × x + offset.
type line struct{ scale, offset float64 }

func (l line) at(x float64) float64 { return l.scale*x + l.offset }

func (l line) inverse() line { return line{1 / l.scale, -l.offset / l.scale} }

func (l line) isIdentity() bool { return l == line{1, 0} }

// New takes the conditions of a model. Those that are nil or opaque are skipped.
func New(conditions []*expr.Expr) *Table {
	t := &Table{readers: map[string][]*expr.Expr{}, added: map[*expr.Expr]bool{}}
	for _, e := range conditions {
		if e == nil || e.Opaque != "" || t.added[e] {
			continue
		}
		t.add(e)
		for _, use := range e.Uses {
			if use.Result {
				use.Op = "truthy"
				if use.Offset != 0 {
					use.Op, use.Constant, use.HasConstant = "!=", -use.Offset/use.Scale, true
				}
				t.at(use.Var, use.Path).note(use)
			}
		}
	}
	return t
}

// add notes the tests in an expression, once.
func (t *Table) add(e *expr.Expr) {
	if t.added[e] {
		return
	}
	t.added[e] = true
	for _, name := range e.Vars {
		t.readers[name] = append(t.readers[name], e)
	}
	for _, use := range e.Uses {
		if use.Result {
			continue
		}
		p := t.at(use.Var, use.Path)
		p.note(use)
		if use.Other != nil { // the other side has a use of its own, which links back
			p.links = append(p.links, link{to: t.at(use.Other.Var, use.Other.Path), line: line{use.Scale, use.Offset}})
		}
	}
}

func (p *place) note(use expr.Use) { p.uses = append(p.uses, use) }

// Assign notes that a variable is set to the value of an expression, so that what the expression
// reads gets values for the conditions on that variable.
func (t *Table) Assign(name string, from *expr.Expr) {
	if from == nil || from.Opaque != "" {
		return
	}
	t.add(from)
	target := t.at(name, nil)
	if len(from.Vars)+len(from.Globals) == 0 {
		if value, err := from.Eval(nil, nil); err == nil {
			target.mentions = append(target.mentions, value)
		}
	}
	for _, use := range from.Uses {
		if !use.Result {
			continue
		}
		source, by := t.at(use.Var, use.Path), line{use.Scale, use.Offset}
		t.at(use.Var, nil).copied, source.copied = true, true
		source.note(expr.Use{Wants: use.Wants, Folded: use.Folded, Format: use.Format, Dividend: use.Dividend, Divisor: use.Divisor, Modulus: use.Modulus})
		if source == target {
			counts := !use.Inexact && by.scale == 1
			target.rises = target.rises || !counts || by.offset > 0
			target.falls = target.falls || !counts || by.offset < 0
			continue
		}
		target.links = append(target.links, link{source, by, use.Inexact})
		source.links = append(source.links, link{target, by.inverse(), use.Inexact})
	}
}

// Declare notes a variable's shape and defaults, so that a variable that is compared with it gets values on both sides of them.
func (t *Table) Declare(name string, shape model.Shape, defaults ...any) {
	p := t.at(name, nil)
	p.mentions = slices.Concat(p.mentions, shape.Values, defaults)
	for _, bound := range bounds(shape) {
		p.mentions = append(p.mentions, bound)
	}
}

func (t *Table) at(name string, path []string) *place {
	p := &t.root
	for _, step := range append([]string{name}, path...) {
		if p.parts == nil {
			p.parts = map[string]*place{}
		}
		if p.parts[step] == nil {
			p.parts[step] = &place{}
		}
		p = p.parts[step]
	}
	return p
}

// Of returns the representatives of a variable. Values from a configuration go in the shape's Values.
func (t *Table) Of(name string, shape model.Shape) Domain {
	g := gather(nil)
	if p := t.root.parts[name]; p != nil {
		g = gather([]member{{p, line{1, 0}}})
	}
	var c chooser
	d := Domain{Values: c.choose(name, g, shape)}
	d.Sample = c.sample
	d.bottom, d.top = g.saturation()
	d.period = g.period()
	sortByDoubt(d.Values)
	return d
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
