package plan

import (
	"caselint/model"
	"caselint/parse/caseplan"
	"caselint/rules"
)

var invalidVariable = &rules.Rule{
	Name:     "invalid-variable",
	Severity: rules.Warning,
	Formats:  rules.MaestroPlans,
	Summary:  "A variable has no id, an unknown type, or a default that it does not get.",
	Why:      "Expressions find a variable by its id. A default is a string that is read by the variable's type (C9); the compiler drops an object or an array.",
	Covers:   []string{"U32", "V34"},
	Bad: rules.Example{Form: rules.MaestroPlan, Text: planOpen +
		`"variables": {"inputOutputs": [{"id": "tags", "type": "array", "default": ["new"]}]}` + planClose},
	Good: rules.Example{Form: rules.MaestroPlan, Text: planOpen +
		`"variables": {"inputOutputs": [{"id": "tags", "type": "array", "default": "[\"new\"]"}]}` + planClose},
	Check: checkInvalidVariable,
}

func checkInvalidVariable(p *rules.Pass) {
	for _, variable := range variables(p) {
		id, kind, value := variable.Get("id").Str(), variable.Get("type"), variable.Get("default")
		if id == "" {
			p.ReportAtf(placeOf(p, variable, "name"), p.Plan.ID, "this variable has no id, so no expression can read it").Helpf(`give it an "id"`)
			continue
		}
		valueType := caseplan.TypeOf(kind.Str())
		if kind.Str() == "number" {
			p.ReportAtf(placeOf(p, variable, "type"), id, `variable %q has the type "number", which the designer does not offer`, id).
				Helpf(`write "double" or "integer"`).Repair(`Write "double"`, replaceValue(kind, `"double"`))
		} else if valueType == "" && kind.Str() != "" {
			checkType(p, id, variable, "type", "variable type", []string{
				"string", "integer", "float", "double", "boolean", "date", "datetime", "time", "file", "object", "array", "jsonSchema",
			})
		}
		if value.Is(model.ObjectNode) || value.Is(model.ArrayNode) {
			p.ReportAtf(value.KeySpan, id, "the default of variable %q is not a string, so it is dropped and the variable starts as null", id).
				Helpf("write the JSON inside a string").Repair("Write the default as a string", replaceValue(value, jsonString(model.FormatValue(value.Value()))))
		} else if text := value.Str(); text != "" && text[0] != '=' {
			if _, ok := caseplan.ParseLiteral(text, valueType); !ok {
				p.ReportAtf(placeOf(p, variable, "default"), id, "the default of variable %q is no value of the type %s", id, kind.Str()).
					Helpf(`write a value of that type, or "" for none`)
			}
		}
	}
}
