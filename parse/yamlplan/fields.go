package yamlplan

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"caselint/model"
)

func (r *reader) readFields(fields *model.Node) {
	members := r.members(fields)
	for i := range members {
		node := &members[i]
		field := model.Field{Element: r.member(node), Raw: node, EndOfStage: model.None}
		switch {
		case absent(node):
		case node.Kind == model.StringNode:
			field.Type = r.valueType(node)
		case r.mapping(node, "a field", "type", "values", "min", "max", "default", "input", "description"):
			r.readField(&field, node)
		}
		r.fields.Declare(field.ID, len(r.plan.Fields))
		r.plan.Fields = append(r.plan.Fields, field)
	}
}

func (r *reader) valueType(node *model.Node) model.ValueType {
	known := []string{"bool", "int", "number", "string", "list", "object"}
	name := r.text(node)
	if name != "" && !slices.Contains(known, name) {
		r.misspelt(name, r.content(node), fmt.Sprintf("there is no type %q", name), known)
		return ""
	}
	return model.ValueType(name)
}

func (r *reader) readField(field *model.Field, node *model.Node) {
	field.Description, field.Input = r.text(node.Get("description")), r.flag(node.Get("input"), false)
	field.Type, field.Min, field.Max = r.valueType(node.Get("type")), r.number(node.Get("min")), r.number(node.Get("max"))
	if field.Min != nil || field.Max != nil {
		r.checkBounds(field)
	}
	values := r.list(node.Get("values"))
	if len(values) == 0 && node.Get("values").Is(model.ArrayNode) {
		r.failAt(node.Get("values").Span, fmt.Sprintf("field %q can have no value", field.ID), "list its values, or remove the key")
	}
	for i := range values {
		r.checkFits(field, &values[i])
	}
	for i := range values {
		field.Values = append(field.Values, values[i].Value())
	}
	if field.Type == "" {
		field.Type = commonType(values)
	}
	if value := node.Get("default"); value != nil {
		field.Default = value.Value()
		r.checkFits(field, value)
	}
}

func (r *reader) checkBounds(field *model.Field) {
	switch {
	case field.Type == "":
		field.Type = model.TypeNumber
	case field.Type != model.TypeInt && field.Type != model.TypeNumber:
		r.failAt(field.NameSpan, fmt.Sprintf("field %q is a %s, so it has no min or max", field.ID, field.Type), "remove them, or make it a number")
	}
	if field.Min != nil && field.Max != nil && *field.Min > *field.Max {
		r.failAt(field.NameSpan, fmt.Sprintf("the min of field %q is above its max", field.ID), "swap them")
	}
}

func (r *reader) checkFits(field *model.Field, value *model.Node) {
	kind, fault := typeOf(value), ""
	switch {
	case absent(value):
	case field.Type != "" && kind != field.Type && (kind != model.TypeInt || field.Type != model.TypeNumber):
		fault = "is not of the type " + string(field.Type)
	case field.Min != nil && value.Number < *field.Min, field.Max != nil && value.Number > *field.Max:
		fault = "lies outside the min and max"
	case len(field.Values) > 0 && !slices.ContainsFunc(field.Values, func(v any) bool { return reflect.DeepEqual(v, field.Default) }):
		fault = "is not among the values"
	}
	if fault != "" {
		r.failAt(value.Span, fmt.Sprintf("this value %s of field %q", fault, field.ID), "change the value, or what the field declares")
	}
}

func typeOf(value *model.Node) model.ValueType {
	if value.Kind == model.NumberNode && value.Number == math.Trunc(value.Number) {
		return model.TypeInt
	}
	return [...]model.ValueType{
		model.BoolNode: model.TypeBool, model.NumberNode: model.TypeNumber, model.StringNode: model.TypeString,
		model.ArrayNode: model.TypeList, model.ObjectNode: model.TypeObject,
	}[value.Kind]
}

// commonType is the type that all the values but null have, if there is one.
func commonType(values []model.Node) model.ValueType {
	var common model.ValueType
	for i := range values {
		kind := typeOf(&values[i])
		if kind == model.TypeInt {
			kind = model.TypeNumber
		}
		if kind != "" && common != "" && kind != common {
			return ""
		}
		common = max(common, kind)
	}
	return common
}

// writes reads a list of fields whose values come from outside.
func (r *reader) writes(list *model.Node) []model.Output {
	var outputs []model.Output
	for _, node := range oneOrMore(list) {
		if name, ok := r.name(node); ok {
			outputs = r.addOutput(outputs, name, model.Output{Span: r.content(node), Raw: node, ResultPath: []string{name}})
		}
	}
	return outputs
}

// assignments reads a task's `set`.
func (r *reader) assignments(outputs []model.Output, set *model.Node) []model.Output {
	members := r.members(set)
	for i := range members {
		node := &members[i]
		r.text(node)
		outputs = r.addOutput(outputs, node.Key, model.Output{Span: node.KeySpan, Raw: node, Computed: r.expression(node)})
	}
	return outputs
}

func (r *reader) addOutput(outputs []model.Output, field string, output model.Output) []model.Output {
	if output.Field, output.Alias = r.fields.Resolve(field, output.Span, r.owner).Index, model.None; output.Field == model.None {
		return outputs
	}
	return append(outputs, output)
}

// name reads a use of a name.
func (r *reader) name(node *model.Node) (string, bool) {
	if node.Text == "" && node.Kind != model.StringNode {
		r.wrongKind(node, "this", "a name", "write one name here")
		return "", false
	}
	return node.Text, true
}
