package caseplan

import (
	"math"
	"strings"

	"caselint/model"
	"caselint/parse/tree"
)

// TypeOf maps the type of a variable or of a JSON schema to the model's. It returns "" for an unknown one.
func TypeOf(name string) model.ValueType {
	switch name {
	case "boolean":
		return model.TypeBool
	case "integer":
		return model.TypeInt
	case "float", "double", "number":
		return model.TypeNumber
	case "string", "text", "date", "datetime", "time":
		return model.TypeString
	case "array":
		return model.TypeList
	case "object", "json", "jsonSchema", "file":
		return model.TypeObject
	default:
		return ""
	}
}

// ParseLiteral reads text as a value of a type. If it is none, the text stays as it is.
func ParseLiteral(text string, kind model.ValueType) (value any, ok bool) {
	var fits bool
	switch kind {
	case model.TypeBool:
		node := embedded(strings.ToLower(text))
		value, fits = node.Value(), node.Is(model.BoolNode)
	case model.TypeInt, model.TypeNumber:
		node := embedded(text)
		value, fits = node.Value(), node.Is(model.NumberNode)
	case model.TypeList, model.TypeObject:
		node := embedded(text)
		value, fits = node.Value(), node != nil
	default:
		return text, true
	}
	if !fits {
		return text, false
	}
	return value, true
}

// embedded reads JSON that is written inside a string. It returns nil if that is malformed.
func embedded(text string) *model.Node {
	node, problems := tree.JSON(&model.Source{Text: text})
	if len(problems) > 0 {
		return nil
	}
	return node
}

// shapeOf reads what a variable or an output declares of its values.
func shapeOf(node *model.Node) model.Shape {
	shape := schemaShape(node)
	for _, option := range Objects(node.Get("options")) {
		if value := option.Get("value"); value != nil && node.Get("enum") == nil {
			shape.Values = append(shape.Values, value.Value())
		}
	}
	schema := node.Get("_jsonSchema")
	if !schema.Is(model.ObjectNode) {
		schema = node.Get("body")
	}
	if strings.HasPrefix(schema.Str(), "{") {
		schema = embedded(schema.Text)
	}
	inner := schemaShape(schema)
	if inner.Type != "" && (shape.Type == "" || node.Get("type").Str() == "jsonSchema") {
		shape.Type = inner.Type
	}
	if len(shape.Values) == 0 {
		shape.Values = inner.Values
	}
	if shape.Min == nil && shape.Max == nil {
		shape.Min, shape.Max = inner.Min, inner.Max
	}
	if shape.Properties == nil {
		shape.Properties = inner.Properties
	}
	return shape
}

func schemaShape(schema *model.Node) model.Shape {
	kind := schema.Get("type")
	shape := model.Shape{Type: TypeOf(kind.Str()), Min: bound(schema.Get("minimum")), Max: bound(schema.Get("maximum"))}
	for _, item := range kind.Items() { // ["string", "null"]
		if shape.Type == "" {
			shape.Type = TypeOf(item.Text)
		}
	}
	shape.Values, _ = schema.Get("enum").Value().([]any)
	if properties := schema.Get("properties").Members(); len(properties) > 0 {
		shapes := make([]model.Shape, len(properties))
		shape.Properties = make(map[string]*model.Shape, len(properties))
		for i := range properties {
			shapes[i] = schemaShape(&properties[i])
			shape.Properties[properties[i].Key] = &shapes[i]
		}
	}
	return shape
}

// bound reads a minimum or a maximum. Generators write the limits of a machine type where there is none.
func bound(node *model.Node) *float64 {
	if !node.Is(model.NumberNode) || math.Abs(node.Number) >= math.MaxInt32 {
		return nil
	}
	return &node.Number
}
