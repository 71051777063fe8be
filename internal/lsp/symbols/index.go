// Package symbols finds the named parts of a model and the places that name them, for navigation in an editor.
package symbols

import (
	"cmp"
	"slices"

	"caselint/model"
)

// Kind is a set of the classes of symbol.
type Kind uint16

// The classes.
const (
	Stage Kind = 1 << iota // also a process or subprocess
	Task                   // in BPMN any activity
	Event                  // in BPMN an event node
	Field                  // also a variable
	Error
	Message // also a signal or an escalation
	Gateway
	Flow
	Other

	Node = Stage | Task | Event | Gateway
	Any  = Other<<1 - 1
)

// Symbol is a named part of a model.
type Symbol struct {
	*model.Element
	Kind     Kind
	Noun     string // for people: "required stage"
	Detail   string // for people: `in stage "Intake"`
	Code     string // of an error
	Children []*Symbol
}

// Mention is a place in a text that names a symbol.
type Mention struct {
	Span   model.Span
	Symbol *Symbol
}

// Index holds the symbols of one model.
type Index struct {
	Document *model.Document
	Outline  []*Symbol // the outermost ones
	All      []*Symbol
	// Mentions lists the places in the model that name a symbol, its declaration included, in file order.
	Mentions []Mention

	byID, byName map[string][]*Symbol
}

// New indexes as much of a model as could be read.
func New(doc *model.Document) *Index {
	x := &Index{Document: doc, byID: map[string][]*Symbol{}, byName: map[string][]*Symbol{}}
	switch {
	case doc.Plan != nil:
		x.declarePlan(doc.Plan)
		x.mentionInPlan(doc.Plan)
	case doc.BPMN != nil:
		x.declareBPMN(doc.BPMN)
		x.mentionInBPMN()
	}
	for _, s := range x.All {
		x.mention(s.NameSpan, s)
	}
	slices.SortStableFunc(x.Mentions, func(a, b Mention) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	x.Mentions = slices.CompactFunc(x.Mentions, func(a, b Mention) bool { return a.Span == b.Span })
	return x
}

// declare adds a symbol below a parent, or at the top of the outline if that is nil.
func (x *Index) declare(parent *Symbol, s Symbol) *Symbol {
	x.All = append(x.All, &s)
	x.byID[s.ID] = append(x.byID[s.ID], &s)
	for _, name := range []string{s.Name, s.Code} {
		x.byName[name] = append(x.byName[name], &s)
	}
	if parent == nil {
		x.Outline = append(x.Outline, &s)
	} else {
		parent.Children = append(parent.Children, &s)
	}
	return &s
}

func (x *Index) mention(span model.Span, s *Symbol) {
	if s != nil && span.Start < span.End {
		x.Mentions = append(x.Mentions, Mention{span, s})
	}
}

func first(candidates []*Symbol, name string, kinds Kind) *Symbol {
	if i := slices.IndexFunc(candidates, func(s *Symbol) bool { return s.Kind&kinds != 0 }); i >= 0 && name != "" {
		return candidates[i]
	}
	return nil
}

func (x *Index) withID(id string, kinds Kind) *Symbol { return first(x.byID[id], id, kinds) }

// named finds a symbol as a log names it: by id, display name or error code.
func (x *Index) named(name string, kinds Kind) *Symbol {
	return cmp.Or(x.withID(name, kinds), first(x.byName[name], name, kinds))
}

// At returns the mention at an offset, or nil.
func At(mentions []Mention, offset int32) *Mention {
	if i := slices.IndexFunc(mentions, func(m Mention) bool { return m.Span.Contains(offset) }); i >= 0 {
		return &mentions[i]
	}
	return nil
}

func walk(node *model.Node, visit func(*model.Node)) {
	if node == nil {
		return
	}
	visit(node)
	for i := range node.Children {
		walk(&node.Children[i], visit)
	}
}
