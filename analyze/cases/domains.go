package cases

import (
	"cmp"
	"slices"

	"caselint/analyze"
	"caselint/analyze/values"
	"caselint/expr"
	"caselint/model"
	"caselint/runtime"
	"caselint/runtime/cases"
)

// domain is the values that a write from outside can give.
type domain struct {
	choices []values.Representative
	ids     map[[2]int]valueID // by field and choice, as interning an object is slow
}

// domains numbers the values of each field, and knows those that each write can give.
type domains struct {
	program *cases.Program
	table   *values.Table
	config  map[string][]any
	byField []fieldValues
	ofWrite map[*model.Output]*domain
	writers [][]*cases.Write // by field
	// sampled is set if some values were only a sample of what the conditions can tell apart.
	sampled bool
}

func newDomains(p *cases.Program, options *analyze.Options) *domains {
	d := &domains{
		program: p, config: options.Values, byField: make([]fieldValues, len(p.Fields)),
		ofWrite: map[*model.Output]*domain{}, writers: make([][]*cases.Write, len(p.Fields)),
	}
	computed := make([]bool, len(p.Formulas))
	for w := range p.AllWrites {
		for field := range w.Fields {
			d.writers[field] = append(d.writers[field], w)
		}
		if w.Formula != nil {
			computed[w.Formula.Index] = true
		}
	}
	var conditions []*expr.Expr
	for _, f := range p.Formulas {
		if !computed[f.Index] {
			conditions = append(conditions, f.Expr)
		}
	}
	for _, watch := range options.Watch {
		conditions = append(conditions, watch.Condition)
	}
	d.table = values.New(conditions)
	// Only what leads to a condition, or can fault, needs values. A witness would otherwise carry all that any output reads.
	var needed []string
	for _, condition := range conditions {
		needed = append(needed, condition.Vars...)
	}
	for field := range p.Fields {
		if p.ComputedWritesFault() {
			needed = append(needed, p.Fields[field].ID)
		}
	}
	declared := make([]bool, len(p.Fields))
	for i := 0; i < len(needed); i++ {
		if field, ok := p.Field(needed[i]); ok && !declared[field] {
			declared[field], needed = true, append(needed, d.declare(field)...)
		}
	}
	return d
}

// declare tells the table of a field, and returns the variables that its value comes from.
func (d *domains) declare(field int) (sources []string) {
	f := &d.program.Fields[field]
	d.table.Declare(f.ID, d.shape(field, model.Shape{}), f.Default)
	for _, w := range d.writers[field] {
		var from *expr.Expr
		switch {
		case w.Formula != nil:
			from = w.Formula.Expr
		case w.Alias == field: // one value must serve the guards on both names
			from = expr.Compile(expr.Maestro, "=vars."+d.program.Fields[w.Field].ID)
		default:
			continue
		}
		d.table.Assign(f.ID, from)
		sources = append(sources, from.Vars...)
	}
	return sources
}

// shape returns what is known of a field's values: from the config, else from the write, else from the field.
func (d *domains) shape(field int, ofWrite model.Shape) model.Shape {
	f := &d.program.Fields[field]
	shape := model.Shape{Type: cmp.Or(ofWrite.Type, f.Type), Min: cmp.Or(ofWrite.Min, f.Min), Max: cmp.Or(ofWrite.Max, f.Max), Properties: ofWrite.Properties}
	if shape.Properties == nil {
		shape.Properties = f.Properties
	}
	for _, declared := range [][]any{f.Values, ofWrite.Values, d.config[f.Name], d.config[f.ID]} {
		if len(declared) > 0 {
			shape.Values = declared
		}
	}
	return shape
}

func (d *domains) domainOf(w *cases.Write) *domain {
	if known := d.ofWrite[w.Output]; known != nil {
		return known
	}
	id := d.program.Fields[w.Field].ID
	all := d.table.Of(id, d.shape(w.Field, w.Shape))
	d.sampled = d.sampled || all.Sample
	var choices []values.Representative
	if len(d.program.Listeners(d.program.SignalOf(cases.FieldChanged, w.Field))) > 0 {
		choices = withAnother(all.Values, d.shape(w.Field, w.Shape))
	} else {
		choices = slices.Clone(d.table.Merge(id, all).Values)
	}
	var key []any
	for i := range choices {
		if w.Formula != nil && choices[i].Assumes == "" {
			choices[i].Assumes = cases.Quote(w.Formula) + " can give " + model.FormatValue(choices[i].Value) + "; it is not evaluated, as " + w.Formula.WhyUnknowable()
		}
		key = append(key, choices[i].Value, choices[i].Assumes)
	}
	known, text := d.field(w.Field).domains, model.FormatValue(key)
	if known[text] == nil {
		known[text] = &domain{choices, map[[2]int]valueID{}}
	}
	d.ofWrite[w.Output] = known[text]
	return known[text]
}

// withAnother adds a second value where one would stand for all, since a field with one value could never change.
func withAnother(choices []values.Representative, shape model.Shape) []values.Representative {
	choices = slices.Clone(choices)
	if len(choices) > 1 || len(shape.Values) > 0 {
		return choices
	}
	var other any
	switch value := choices[0].Value.(type) {
	case bool:
		other = !value
	case float64:
		if other = value + 1; shape.Max != nil && value+1 > *shape.Max {
			other = *cmp.Or(shape.Min, new(value-1))
		}
	case []any:
		other = append(slices.Clip(value), "another")
	case map[string]any:
		other = map[string]any{"changed": true}
	default:
		other = "changed"
	}
	return append(choices, values.Representative{Value: other})
}

// allChoices returns the values that any write from outside can give to a field.
func (d *domains) allChoices(field int) []values.Representative {
	var all []values.Representative
	seen := map[valueID]bool{}
	for _, w := range d.writers[field] {
		if w.Formula != nil && !w.Formula.Unknowable {
			continue
		}
		for _, choice := range d.domainOf(w).choices {
			if id := d.intern(field, choice.Value); !seen[id] {
				seen[id], all = true, append(all, choice)
			}
		}
	}
	return all
}

// canThrow reports whether a guard fails for some values of its fields. Where that is too costly to tell, it may.
func (d *domains) canThrow(guard *cases.Formula) bool {
	const maxCombinations = 256
	options, combinations := make([][]any, len(guard.Args)), 1
	for i, field := range guard.Args {
		if slices.ContainsFunc(d.writers[field], func(w *cases.Write) bool { return w.Formula != nil && !w.Formula.Unknowable }) {
			return true
		}
		options[i] = []any{d.program.Fields[field].Default}
		for _, choice := range d.allChoices(field) {
			options[i] = append(options[i], choice.Value)
		}
		if combinations *= len(options[i]); combinations > maxCombinations {
			return true
		}
	}
	args := make([]any, len(options))
	for choices := (runtime.Choices{}); ; {
		for i := range args {
			args[i] = options[i][choices.Choose(len(options[i]))]
		}
		if _, err := guard.Test(args, nil); err != nil {
			return true
		}
		if !choices.Next() {
			return false
		}
	}
}

// saturate stops a counter once it is past all that it is compared with, and reports whether it did.
func (d *domains) saturate(field int, value any) (any, bool) {
	number, ok := value.(float64)
	if !ok {
		return value, false
	}
	v := d.field(field)
	if v.counter == nil {
		v.counter = new(d.table.Of(d.program.Fields[field].ID, d.shape(field, model.Shape{})))
	}
	saturated := v.counter.Saturate(number)
	return saturated, saturated != value
}
