package symbols

import (
	"cmp"
	"strings"
	"unicode"

	"caselint/model"
	"caselint/parse/tree"
)

func (x *Index) declarePlan(plan *model.Plan) {
	for i := range plan.Fields {
		if field := &plan.Fields[i]; field.EndOfStage == model.None {
			named := field.Element
			named.Name = cmp.Or(named.Name, field.Raw.Get("name").Str()) // a task's output has its name only there
			x.declare(nil, Symbol{Element: &named, Kind: Field, Noun: "field", Detail: describeShape(field.Shape)})
		}
	}
	for i := range plan.Events {
		x.declare(nil, Symbol{Element: &plan.Events[i].Element, Kind: Event, Noun: "event", Detail: "from outside the case"})
	}
	for i := range plan.Stages {
		stage := &plan.Stages[i]
		noun := "optional stage"
		if stage.Secondary {
			noun = "secondary stage"
		} else if stage.Required {
			noun = "required stage"
		}
		parent := x.declare(nil, Symbol{Element: &stage.Element, Kind: Stage, Noun: noun})
		for _, index := range stage.Tasks {
			x.declareTask(parent, &plan.Tasks[index])
		}
	}
}

func (x *Index) declareTask(stage *Symbol, task *model.Task) {
	parent := x.declare(stage, Symbol{
		Element: &task.Element, Kind: Task, Noun: strings.TrimSpace(task.Type + " task"), Detail: "in " + model.Mention("stage", stage.Element),
	})
	emits := task.Raw.Get("emits")
	if emits == nil || task.Emits == "" {
		return
	}
	span := tree.Content(x.Document.Source, emits)
	if known := x.withID(task.Emits, Event); known != nil {
		x.mention(span, known)
		return
	}
	event := &model.Element{ID: task.Emits, Name: task.Emits, Span: span, NameSpan: span}
	x.declare(parent, Symbol{Element: event, Kind: Event, Noun: "event", Detail: "when " + model.Mention("task", &task.Element) + " completes"})
}

func describeShape(shape model.Shape) string {
	if len(shape.Values) > 0 {
		return "one of " + model.FormatValue(shape.Values)
	}
	return string(shape.Type)
}

func (x *Index) mentionInPlan(plan *model.Plan) {
	for _, condition := range plan.Conditions() {
		for rule := range condition.Rules {
			if !condition.Implicit {
				x.mentionInRule(rule)
			}
		}
	}
	if x.Document.Format == model.FormatMaestroPlan {
		x.mentionIDs(plan.Raw)
		return
	}
	for i := range plan.Tasks {
		x.mentionFields(plan.Tasks[i].Skip)
		x.mentionOutputs(plan.Tasks[i].Outputs)
	}
	for i := range plan.Events {
		x.mentionOutputs(plan.Events[i].Outputs)
	}
	for i := range plan.SLAs {
		x.mentionFields(plan.SLAs[i].Guard)
	}
}

func (x *Index) mentionInRule(rule *model.Rule) {
	kinds := Stage
	switch rule.Trigger {
	case model.TasksCompleted, model.TasksExited:
		kinds = Task
	case model.FieldChanged:
		kinds = Field
	case model.RequiredTasksCompleted, model.RequiredStagesCompleted: // the file does not name the targets
		kinds = 0
	}
	source := x.Document.Source
	for _, target := range rule.Targets {
		if source.Slice(target.Span) == target.Name {
			x.mention(target.Span, x.named(target.Name, kinds))
		}
	}
	if x.Document.Format == model.FormatYAMLPlan {
		if source.Slice(rule.Span) == rule.Spelled {
			x.mention(rule.Span, x.withID(rule.Spelled, Event))
		}
		x.mentionFields(rule.Guard)
	}
}

func (x *Index) mentionOutputs(outputs []model.Output) {
	for _, output := range outputs {
		x.mention(output.Span, x.withID(x.Document.Plan.Fields[output.Field].ID, Field))
		x.mentionFields(output.Computed)
	}
}

// mentionFields finds the names in CEL that are neither properties nor inside a string.
func (x *Index) mentionFields(e *model.Expression) {
	if e == nil {
		return
	}
	source := x.Document.Source
	for at, text := 0, e.Text; at < len(text); {
		length := wordLength(text[at:])
		if s := x.withID(text[at:at+length], Field); s != nil && (at == 0 || text[at-1] != '.') {
			start := tree.Locate(source, e.Span, text, at)
			x.mention(model.Span{Start: start, End: min(start+int32(length), e.Span.End)}, s)
		}
		if quote := text[at]; quote == '"' || quote == '\'' {
			for length = 1; at+length < len(text) && text[at+length] != quote; length++ {
				if text[at+length] == '\\' {
					length++
				}
			}
			length++
		}
		at += max(length, 1)
	}
}

// mentionIDs finds the strings of a Maestro plan that are ids. It has many keys that hold one, and the ids are generated.
func (x *Index) mentionIDs(root *model.Node) {
	walk(root, func(node *model.Node) {
		if !node.Is(model.StringNode) {
			return
		}
		span := tree.Content(x.Document.Source, node)
		switch node.Key {
		case "var", "originalVar":
			x.mention(span, x.withID(node.Text, Field))
		case "id":
			x.mention(span, x.withID(node.Text, Any))
		default:
			x.mention(span, x.withID(node.Text, Stage|Task))
		}
	})
	x.mentionVariables()
}

// variablePrefix starts a variable in Maestro's expressions.
const variablePrefix = "vars."

func (x *Index) mentionVariables() {
	text := x.Document.Source.Text
	for at := 0; ; {
		found := strings.Index(text[at:], variablePrefix)
		if found < 0 {
			return
		}
		at += found + len(variablePrefix)
		end := at + wordLength(text[at:])
		x.mention(model.SpanOf(at, end), x.withID(text[at:end], Field))
	}
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func wordLength(text string) int { return len(text) - len(strings.TrimLeftFunc(text, isWordRune)) }
