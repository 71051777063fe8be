package plan

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"caselint/expr"
	"caselint/model"
	"caselint/rules"
	"caselint/rules/internal/planexpr"
)

var impossibleComparison = &rules.Rule{
	Name:     "impossible-comparison",
	Severity: rules.Warning,
	Formats:  rules.Plans,
	Summary:  "A condition compares a variable with a value that it can never have.",
	Why: "The value is not among the variable's declared values or the options of the output that writes it, or is of another type. " +
		"The test then always has the same answer, and the case takes the wrong branch.",
	Covers: []string{"U26"},
	Bad:    rules.Example{Text: yamlReview + "    exit:\n      - {when: Decided, if: decision == \"Deny\", action: exit-case}\n"},
	Good:   rules.Example{Text: yamlReview + "    exit:\n      - {when: Decided, if: decision == \"deny\", action: exit-case}\n"},
	Check:  checkImpossibleComparison,
}

func checkImpossibleComparison(p *rules.Pass) {
	fields := planexpr.FieldsOf(p)
	for _, site := range planexpr.Of(p) {
		if !site.Role.IsCondition() {
			continue
		}
		for _, use := range p.Compile(site.Expression).Uses {
			index, declared := fields[use.Var]
			if !declared || !isEquality(use) || use.Inexact || use.Folded || use.Constant == nil || use.Constant == "" || isFallback(site.Text, use.Constant) {
				continue
			}
			if help := mismatch(p, shapeAt(p, index, use.Path), use); help != "" {
				name := strings.Join(append([]string{use.Var}, use.Path...), ".")
				explains(p.ReportAtf(site.Variable(p.Source, use.Var), site.Owner.ID, "%s is never %s, so this test always has the same answer", name, model.FormatValue(use.Constant)).
					Helpf("%s", help))
				break
			}
		}
	}
}

func isEquality(use expr.Use) bool {
	return use.HasConstant && (strings.HasPrefix(use.Op, "==") || strings.HasPrefix(use.Op, "!="))
}

var fallback = regexp.MustCompile(`(?:\|\||\?\?)\s*['"]([^'"]*)['"]\s*\)`)

// isFallback reports whether an expression supplies a constant itself, as in `(x || "none") === "none"`.
func isFallback(text string, constant any) bool {
	return slices.ContainsFunc(fallback.FindAllStringSubmatch(text, -1), func(match []string) bool { return constant == match[1] })
}

// shapeAt returns what is known of a field's values, or of a property below it. It may be nil.
func shapeAt(p *rules.Pass, index int, path []string) *model.Shape {
	field := &p.Plan.Fields[index]
	shape := field.Shape
	if writes := writersOf(p)[index]; len(shape.Values) == 0 && !field.Input && len(writes) > 0 {
		for _, output := range writes {
			if len(output.Values) == 0 {
				shape.Values = nil
				break
			}
			shape.Values = append(shape.Values, output.Values...)
		}
	}
	if len(shape.Values) > 0 && field.Default != nil && field.Default != "" && isMaestro(p) {
		shape.Values = append(slices.Clip(shape.Values), field.Default)
	}
	found := &shape
	for _, property := range path {
		if found = found.Properties[property]; found == nil {
			break
		}
	}
	return found
}

// mismatch returns the help for a constant that does not fit a shape, or "" if it fits.
func mismatch(p *rules.Pass, shape *model.Shape, use expr.Use) string {
	if shape == nil {
		return ""
	}
	converted := use.Wants == "string" && shape.Type != model.TypeString || use.Wants == "number" && shape.Type != model.TypeInt && shape.Type != model.TypeNumber
	coerces := converted || isMaestro(p) && len(use.Op) == len("==")
	if len(shape.Values) > 0 {
		known := make([]string, len(shape.Values))
		for i, value := range shape.Values {
			if reflect.DeepEqual(value, use.Constant) || coerces && reflect.TypeOf(value) != reflect.TypeOf(use.Constant) {
				return ""
			}
			known[i] = model.FormatValue(value)
		}
		if nearest := model.Nearest(model.FormatValue(use.Constant), known); nearest != "" {
			return "did you mean " + nearest + "?"
		}
		return "compare it with one of " + strings.Join(known, ", ")
	}
	var fits bool
	switch use.Constant.(type) {
	case bool:
		fits = shape.Type == model.TypeBool
	case float64:
		fits = shape.Type == model.TypeInt || shape.Type == model.TypeNumber
	case string: // in Maestro, booleans and objects are seen to arrive as text
		fits = shape.Type == model.TypeString || isMaestro(p) && shape.Type == model.TypeObject
	default:
		fits = true
	}
	if fits || coerces || shape.Type == "" {
		return ""
	}
	return fmt.Sprintf("compare it with a value of its type, %s", shape.Type)
}

// writers lists, for each field, the outputs that write it.
type writers [][]*model.Output

func writersOf(p *rules.Pass) writers {
	return rules.Shared(p, func(p *rules.Pass) writers {
		all := make(writers, len(p.Plan.Fields))
		add := func(outputs []model.Output) {
			for i := range outputs {
				output := &outputs[i]
				if all[output.Field] = append(all[output.Field], output); output.Alias != model.None {
					all[output.Alias] = append(all[output.Alias], output)
				}
			}
		}
		add(p.Plan.StartOutputs)
		for i := range p.Plan.Tasks {
			add(p.Plan.Tasks[i].Outputs)
		}
		for i := range p.Plan.Events {
			add(p.Plan.Events[i].Outputs)
		}
		for _, rule := range writtenRules(p) {
			add(rule.Outputs)
		}
		return all
	})
}
