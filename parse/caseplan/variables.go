package caseplan

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"caselint/expr"
	"caselint/model"
	"caselint/parse/tree"
)

func (r *reader) declareVariables() {
	for _, list := range [...]string{"inputs", "inputOutputs", "outputs"} {
		for _, node := range Objects(r.Variables.Get(list)) {
			id := node.Get("id")
			if id.Str() == "" || !r.fields.Declare(id.Text, len(r.plan.Fields)) {
				continue
			}
			field := r.newField(id, node, shapeOf(node))
			field.Name, field.Input = node.Get("name").Str(), list == "inputs"
			r.readDefault(&field, node.Get("default"))
			r.plan.Fields = append(r.plan.Fields, field)
		}
	}
	r.variableCount = len(r.plan.Fields)
}

func (r *reader) newField(id, node *model.Node, shape model.Shape) model.Field {
	return model.Field{
		Element: model.Element{ID: id.Text, Description: node.Get("description").Str(), Span: node.Span, NameSpan: tree.Content(r.src, id)},
		Raw:     node, Shape: shape, EndOfStage: model.None,
	}
}

// readDefault follows C9. An object or an array is dropped, as the vendor's compiler drops it.
func (r *reader) readDefault(field *model.Field, node *model.Node) {
	switch text := node.Str(); {
	case strings.HasPrefix(text, "=js:"), strings.HasPrefix(text, "=vars."):
		field.DefaultExpr = r.expression(node)
	case text != "" && field.Type == "":
		field.Default = node.Value()
	case text != "":
		field.Default, _ = ParseLiteral(text, field.Type)
	case node.Is(model.StringNode) && slices.Contains([]string{"string", "text"}, field.Raw.Get("type").Str()):
		field.Default = ""
	}
}

// declareHasRun adds the variable by which the engine tells that a stage has ended.
func (r *reader) declareHasRun(stage *model.Element, index int) {
	if stage.Name == "" {
		return
	}
	id := "stageHasRun_" + strings.ReplaceAll(stage.Name, " ", "_")
	if r.fields.Declare(id, len(r.plan.Fields)) {
		r.plan.Fields = append(r.plan.Fields, model.Field{
			Element: model.Element{ID: id, Span: stage.NameSpan, NameSpan: stage.NameSpan},
			Shape:   model.Shape{Type: model.TypeBool}, Default: false,
		})
	}
	r.plan.Fields[r.fields.Index(id)].EndOfStage = index
}

func (r *reader) readTriggers(file *model.Node) {
	for _, trigger := range Triggers(file) {
		for _, output := range r.outputs(TriggerConfig(trigger)) {
			if output.Computed != nil {
				r.plan.StartOutputs = append(r.plan.StartOutputs, output)
			} else {
				r.plan.Fields[output.Field].Input = true
			}
		}
	}
}

// outputs reads the outputs of a task, a trigger or a connector rule, and declares the names that they bring.
func (r *reader) outputs(config *model.Node) []model.Output {
	nodes := Objects(config.Get("outputs"))
	outputs := make([]model.Output, 0, len(nodes))
	for _, node := range nodes {
		id, target := node.Get("id"), node.Get("var")
		if target.Str() == "" {
			target = id
		}
		if target.Str() == "" {
			continue
		}
		output := model.Output{Span: node.Span, Raw: node, Alias: model.None, Shape: shapeOf(node)}
		output.Field = r.writtenField(target, &output)
		if id.Str() != "" && id.Text != target.Text {
			output.Alias = r.writtenField(id, &output)
		}
		r.readSource(&output)
		outputs = append(outputs, output)
	}
	return outputs
}

func (r *reader) writtenField(id *model.Node, output *model.Output) int {
	if r.fields.Declare(id.Text, len(r.plan.Fields)) {
		r.plan.Fields = append(r.plan.Fields, r.newField(id, output.Raw, output.Shape))
		return len(r.plan.Fields) - 1
	}
	index := r.fields.Index(id.Text)
	// What the first output declared of itself must not bind a second that writes the same name.
	if field := &r.plan.Fields[index]; index >= r.variableCount && !reflect.DeepEqual(field.Shape, output.Shape) {
		if field.Shape = (model.Shape{Type: field.Type}); field.Type != output.Type {
			field.Type = ""
		}
	}
	return index
}

func (r *reader) readSource(output *model.Output) {
	node := output.Raw
	source, custom := node.Get("source"), node.Get("custom").True()
	if custom && source.Str() == "" {
		// The designer keeps the expression of an output with a schema in its body.
		if source = node.Get("value"); source.Str() == "" && strings.HasPrefix(node.Get("body").Str(), "=") {
			source = node.Get("body")
		}
	}
	text := source.Str()
	path, isExpression := strings.CutPrefix(text, "=")
	switch {
	case ReadsGlobal(text, "response"), ReadsGlobal(text, "result"): // only a log or the search can give it
	case strings.HasPrefix(path, "js:"), strings.HasPrefix(path, "vars."), strings.HasPrefix(path, "metadata."):
		output.Computed = r.expression(source)
	case custom && !isExpression && source != nil:
		output.Computed = r.literal(source, output.Type)
	case !custom || isExpression:
		output.ResultPath = strings.FieldsFunc(cmp.Or(path, node.Get("name").Str()), func(c rune) bool { return c == '.' || c == '[' || c == ']' })
	}
}

// literal makes the expression of a constant output, which is read by its type as a default is.
func (r *reader) literal(source *model.Node, kind model.ValueType) *model.Expression {
	literal := r.expression(source)
	value, _ := ParseLiteral(source.Text, kind)
	if _, isText := value.(string); !isText || source.Kind != model.StringNode {
		literal.Text = "=js:" + source.Text
		if kind == model.TypeBool {
			literal.Text = strings.ToLower(literal.Text)
		}
		if source.Text == "" {
			literal.Text += r.src.Slice(source.Span)
		}
	}
	return literal
}

// ReadsGlobal reports whether JavaScript reads a name besides vars, such as the response of a connector.
func ReadsGlobal(text, name string) bool {
	return strings.HasPrefix(text, "=js:") && strings.Contains(text, name) && slices.Contains(expr.Compile(expr.Maestro, text).Globals, name)
}
