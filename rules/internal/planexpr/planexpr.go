// Package planexpr lists the expressions of a case plan, for the rules that read them.
// Role is what an expression is for.
package planexpr

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"caselint/model"
	"caselint/parse/caseplan"
	"caselint/parse/tree"
	"caselint/rules"
)

// Role says what an expression is for.
type Role uint8

// The roles. The first three are conditions.
const (
	Guard Role = iota
	Skip
	Deadline // chooses an SLA
	Value    // of an output or a default
	Argument // of a task's input, which does not steer the case
)

// IsCondition reports whether the expression's value is taken as true or false.
func (r Role) IsCondition() bool { return r <= Deadline }

// Site is an expression with its place in a plan.
type Site struct {
	*model.Expression
	Role  Role
	Owner *model.Element
	// Of a Guard: the rule that has it, and that rule's condition.
	Rule      *model.Rule
	Condition model.Placed
}

// Of returns the expressions of the plan, each once.
func Of(p *rules.Pass) []Site { return rules.Shared(p, collect) }

type collector struct {
	src   *model.Source
	sites []Site
	seen  map[model.Span]bool // one guard can serve several rules
}

func collect(p *rules.Pass) []Site {
	plan, c := p.Plan, collector{src: p.Source, seen: map[model.Span]bool{}}
	for _, condition := range plan.Conditions() {
		owner := plan.Owner(condition)
		for rule := range condition.Rules {
			c.add(Site{rule.Guard, Guard, owner, rule, condition})
			c.outputs(rule.Outputs, owner)
			c.inputs(rule.Raw.Get("uipath"), owner)
		}
	}
	for i := range plan.Tasks {
		task := &plan.Tasks[i]
		c.add(Site{Expression: task.Skip, Role: Skip, Owner: &task.Element})
		c.outputs(task.Outputs, &task.Element)
		c.inputs(caseplan.TaskConfig(task.Raw), &task.Element)
	}
	for i := range plan.SLAs {
		c.add(Site{Expression: plan.SLAs[i].Guard, Role: Deadline, Owner: plan.Owner(model.Placed{Stage: plan.SLAs[i].Stage, Task: model.None})})
	}
	for i := range plan.Fields {
		c.add(Site{Expression: plan.Fields[i].DefaultExpr, Role: Value, Owner: &plan.Fields[i].Element})
	}
	c.outputs(plan.StartOutputs, &plan.Element)
	slices.SortStableFunc(c.sites, func(a, b Site) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return c.sites
}

func (c *collector) add(site Site) {
	if site.Expression != nil && !c.seen[site.Span] {
		c.seen[site.Span] = true
		c.sites = append(c.sites, site)
	}
}

func (c *collector) outputs(outputs []model.Output, owner *model.Element) {
	for i := range outputs {
		c.add(Site{Expression: outputs[i].Computed, Role: Value, Owner: owner})
	}
}

func (c *collector) inputs(config *model.Node, owner *model.Element) {
	for _, input := range caseplan.Objects(config.Get("inputs")) {
		c.arguments(input.Get("value"), owner)
		if input.Get("target").Str() != "" { // elsewhere a body is a schema
			c.arguments(input.Get("body"), owner)
		}
	}
}

// arguments adds every string in a value. Those that do not start with "=" are literals.
func (c *collector) arguments(value *model.Node, owner *model.Element) {
	if value == nil {
		return
	}
	if value.Kind == model.StringNode && value.Text != "" {
		text := &model.Expression{Text: value.Text, Language: model.LanguageMaestro, Span: tree.Content(c.src, value)}
		c.sites = append(c.sites, Site{Expression: text, Role: Argument, Owner: owner})
	}
	for i := range value.Children {
		c.arguments(&value.Children[i], owner)
	}
}

// Part returns the place in the file of some bytes of the expression's text.
func (s Site) Part(src *model.Source, from, to int) model.Span {
	start := tree.Locate(src, s.Span, s.Text, from)
	if to <= from {
		return model.Span{Start: start, End: start}
	}
	return model.Span{Start: start, End: max(start, min(tree.Locate(src, s.Span, s.Text, to-1)+1, s.Span.End))}
}

// Variable returns the place where the expression first names a variable, or failing that the whole of it.
func (s Site) Variable(src *model.Source, name string) model.Span {
	inName := func(at int) bool {
		return at >= 0 && at < len(s.Text) && (s.Text[at] == '_' || unicode.IsLetter(rune(s.Text[at])) || unicode.IsDigit(rune(s.Text[at])))
	}
	for from := 0; name != ""; {
		found := strings.Index(s.Text[from:], name)
		if found < 0 {
			break
		}
		at := from + found
		if from = at + len(name); !inName(at-1) && !inName(from) {
			return s.Part(src, at, from)
		}
	}
	return s.Span
}

// Fields maps the id of each of a plan's fields to its index.
type Fields map[string]int

// FieldsOf returns the fields of the plan by id.
func FieldsOf(p *rules.Pass) Fields {
	return rules.Shared(p, func(p *rules.Pass) Fields {
		fields := make(Fields, len(p.Plan.Fields))
		for i := range p.Plan.Fields {
			fields[p.Plan.Fields[i].ID] = i
		}
		return fields
	})
}

// IsUnresolved reports whether the text still holds a marker that authoring tools should have replaced.
func (s Site) IsUnresolved() bool { return strings.Contains(s.Text, "$xref(") }
