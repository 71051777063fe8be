package bpmn

import (
	"slices"

	"caselint/analyze"
	"caselint/analyze/values"
	"caselint/expr"
	"caselint/runtime/bpmn/net"
)

// domains gives each variable that matters the few values that stand for all.
type domains struct {
	*net.Net
	declared map[string][]any // by the configuration
	table    *values.Table
	known    []*values.Domain // by index
	// sampled means that the values of some variable that was read may not stand for all.
	sampled bool
}

// watchFormulas returns the conditions of the watches, as far as they read variables of the model.
func watchFormulas(n *net.Net, watches []analyze.Watch) (formulas []*net.Formula) {
	for _, watch := range watches {
		f := &net.Formula{Expr: watch.Condition}
		for _, name := range f.Vars {
			if !isBuiltIn(name) {
				f.Names = append(f.Names, n.VariableID(name))
			}
		}
		formulas = append(formulas, f)
	}
	return formulas
}

func isBuiltIn(name string) bool { return name == "status" || name == "tasks" || name == "stages" }

func (d *domains) build() {
	var conditions []*expr.Expr
	sources := map[*net.Formula]bool{}
	for _, n := range d.Nodes {
		for _, o := range n.Outputs {
			if d.Variable(o.Target) != nil {
				sources[d.Source(o)] = true
			}
		}
	}
	for _, n := range d.Nodes {
		for f := range n.Deciders {
			delete(sources, f)
		}
	}
	for _, v := range d.Variables {
		for _, f := range v.Readers {
			if !sources[f] {
				sources[f], conditions = true, append(conditions, f.Expr)
			}
		}
	}
	d.table, d.known = values.New(conditions), make([]*values.Domain, len(d.Variables))
	for _, n := range d.Nodes {
		for _, o := range n.Outputs {
			if v := d.Variable(o.Target); v != nil {
				if source := d.Source(o); source != nil && !source.Blind {
					d.table.Assign(spellings(v)[0], source.Expr)
				}
			}
		}
	}
	for _, v := range d.Variables {
		d.table.Declare(spellings(v)[0], v.Shape)
	}
}

// spellings returns the ways in which expressions name a variable: Maestro's may use its id or its name.
func spellings(v *net.Variable) (names []string) {
	for _, f := range v.Readers {
		if at := slices.Index(f.Names, v.ID); len(f.Names) == len(f.Vars) && !slices.Contains(names, f.Vars[at]) {
			names = append(names, f.Vars[at])
		}
	}
	if len(names) == 0 {
		return []string{v.ID}
	}
	return names
}

func (d *domains) of(v *net.Variable) *values.Domain {
	if d.table == nil {
		d.build()
	}
	if d.known[v.Index] != nil {
		return d.known[v.Index]
	}
	shape := v.Shape
	for name, only := range d.declared {
		if d.VariableID(name) == v.ID {
			shape.Values = only
		}
	}
	names := spellings(v)
	domain := d.table.Merge(names[0], d.table.Of(names[0], shape))
	for _, name := range names[1:] {
		other := d.table.Of(name, shape)
		domain.Values, domain.Sample = slices.Concat(domain.Values, other.Values), true
	}
	d.known[v.Index], d.sampled = &domain, d.sampled || domain.Sample
	return &domain
}
