package net

import (
	"slices"
	"strings"
	"unicode"

	"caselint/expr"
	"caselint/model"
)

// Formula is a compiled expression of the model.
type Formula struct {
	*expr.Expr
	// Names holds the id of each of Vars.
	Names []string
	// Prose marks a bare word such as "Yes", which in a drawing is more likely a label than a variable.
	Prose bool
	// Blind means that the verifier cannot compute it from variables, and so tries each outcome.
	Blind bool
}

// Formula compiles an expression of the model, once. It gives nil for nil.
func (n *Net) Formula(e *model.Expression) *Formula {
	if e == nil {
		return nil
	}
	key := model.Expression{Text: e.Text, Language: e.Language}
	if known, ok := n.formulas.Load(key); ok {
		return known.(*Formula)
	}
	f := &Formula{Expr: expr.Compile(expr.Language(e.Language), e.Text)}
	for _, name := range f.Vars {
		f.Names = append(f.Names, n.VariableID(name))
	}
	f.Prose = e.Language == model.LanguageJUEL && len(f.Vars) == 1 && !n.declared[f.Vars[0]] && isWords(e.Text)
	f.Blind = f.Opaque != "" || f.Prose || slices.ContainsFunc(f.Globals, func(root string) bool { return root != "bindings" }) ||
		slices.ContainsFunc(f.Names, func(name string) bool { return n.perItem[name] })
	n.formulas.Store(key, f)
	return f
}

// condition is [Net.Formula] for an expression that must be true or false. Drawing tools leave labels
// and placeholders such as "0" in conditions, which say nothing of how a run goes.
func (c *compiler) condition(n *Node, e *model.Expression) *Formula {
	f := c.Formula(e)
	if f == nil || n.InMaestro || f.Blind || len(f.Vars) > 0 {
		return f
	}
	if _, err := f.Test(nil, nil); err == nil {
		return f
	}
	return &Formula{Expr: &expr.Expr{Text: f.Text, Opaque: "it is neither true nor false"}, Blind: true}
}

func isWords(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsSpace(r) && r != '_'
	})
}

// VariableID returns the id of the variable that has this id or, in a Maestro file, this name.
func (n *Net) VariableID(name string) string {
	if id, ok := n.aliases[name]; ok && !n.declared[name] {
		return id
	}
	return name
}

// Output is a mapping that writes a variable when its node ends (B36).
type Output struct {
	*model.Mapping
	Target string // the variable's id
}

// Source returns what an output computes, or nil if it takes the node's whole result.
func (n *Net) Source(o Output) *Formula {
	if strings.TrimSpace(o.Value.Text) == "" {
		return nil
	}
	return n.Formula(&o.Value)
}

// OnError reports whether the output stores the error of a failure, which it does only then.
func (o Output) OnError() bool {
	rest, ok := strings.CutPrefix(strings.TrimSpace(o.Value.Text), "=Error")
	return ok && (rest == "" || rest[0] == '.')
}

// declare notes the variables of a scope and of the nodes in it.
func (c *compiler) declare(scope *Node) {
	note := func(set *map[string]bool, name string) {
		if *set == nil {
			*set = map[string]bool{}
		}
		(*set)[name] = true
	}
	for _, data := range scope.Body.Data {
		note(&c.declared, data.Label())
	}
	for i := range scope.Body.Variables {
		v := &scope.Body.Variables[i]
		note(&c.declared, v.ID)
		if c.aliases == nil {
			c.aliases = map[string]string{}
		}
		if _, taken := c.aliases[v.Name]; !taken && v.Name != "" {
			c.aliases[v.Name] = v.ID
		}
	}
	for _, n := range scope.Inside.Nodes {
		switch {
		case n.Loop != nil && !n.InMaestro:
			for _, name := range [...]string{n.Loop.Item, "loopCounter", "nrOfInstances", "nrOfCompletedInstances", "nrOfActiveInstances",
				"numberOfInstances", "numberOfCompletedInstances", "numberOfActiveInstances"} {
				note(&c.perItem, name)
			}
		case n.Activation != nil:
			note(&c.perItem, "activationCount")
		}
	}
}

func (c *compiler) describeMappings(n *Node) {
	m := n.Maestro
	if m == nil {
		return
	}
	extra := c.extra(n)
	extra.Skip = c.Formula(m.Skip)
	for _, mapping := range m.ErrorMapping {
		extra.Sorts = append(extra.Sorts, c.sorter(n, mapping.Condition))
	}
	for i := range m.Outputs {
		if o := &m.Outputs[i]; o.Var != "" {
			extra.Outputs = append(extra.Outputs, Output{o, c.VariableID(o.Var)})
		}
	}
}
