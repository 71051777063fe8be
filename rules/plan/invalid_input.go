package plan

import (
	"slices"
	"strings"

	"caselint/model"
	"caselint/parse/caseplan"
	"caselint/rules"
)

var invalidInput = &rules.Rule{
	Name:     "invalid-input",
	Severity: rules.Warning,
	Formats:  rules.MaestroPlans,
	Summary:  "A task's input is missing, or has a form that the task does not read.",
	Why: "A connector takes up to three inputs, named body, queryParameters and pathParameters, each with an object in its body. " +
		"Every other task takes its inputs in value. A child case cannot be given a Data Fabric query.",
	Covers: []string{"V30", "V33", "MC-SPAWN-QEM-400300"},
	Bad:    rules.Example{Form: rules.MaestroPlan, Text: taskOpen + `"type": "rpa", "data": {"inputs": [{"name": "amount", "required": true, "value": ""}]}` + taskClose},
	Good:   rules.Example{Form: rules.MaestroPlan, Text: taskOpen + `"type": "rpa", "data": {"inputs": [{"name": "amount", "required": true, "value": "10"}]}` + taskClose},
	Check:  checkInvalidInput,
}

func checkInvalidInput(p *rules.Pass) {
	for _, w := range workers(p) {
		var empty *rules.Diagnostic
		for _, input := range caseplan.Objects(w.config.Get("inputs")) {
			name, at, value := input.Get("name").Str(), placeOf(p, input, "name"), input.Get("value")
			switch {
			case w.isConnector:
				checkConnectorInput(p, w, input)
			case w.task == nil:
			case isSet(input.Get("body")) && value == nil:
				p.ReportAtf(at, w.id, "input %q of %s has a body, which only connectors read", name, w.name).Helpf("put it in value")
			case w.task.Type == "case-management" && strings.Contains(value.Str(), "=datafabric.qem"):
				p.ReportAtf(at, w.id, "input %q of %s is a Data Fabric query, which fails in a child case's inputs", name, w.name).
					Helpf("read the record in an earlier task, and pass its output")
			case !input.Get("required").True() || !isEmptyInput(input):
			case empty == nil:
				empty = p.ReportAtf(at, w.id, "the required input %q of %s has no value", name, w.name).Helpf("give it a value, such as =vars.<id>")
			default:
				empty.Notef(at, "nor has this one")
			}
		}
	}
}

func isEmptyInput(input *model.Node) bool {
	hasValue := func(value *model.Node) bool {
		return isSet(value) && (value.Kind != model.StringNode || value.Text != "")
	}
	return !hasValue(input.Get("value")) && !hasValue(input.Get("default"))
}

func checkConnectorInput(p *rules.Pass, w worker, input *model.Node) {
	name, target, at := input.Get("name").Str(), input.Get("target").Str(), placeOf(p, input, "name")
	parts := []string{"body", "queryParameters", "pathParameters", "file", "multipartParameters"}
	switch body := input.Get("body"); {
	case !slices.Contains(parts, name) && !slices.Contains(parts, target):
		if w.task != nil && !strings.HasPrefix(w.task.Type, "external-") {
			p.ReportAtf(at, w.id, "input %q of %s stands on its own, where a connector does not read it", name, w.name).
				Helpf("make it a key in the body of the input named body, queryParameters or pathParameters")
		}
	case name == "file" || target == "file":
	case name != target:
		p.ReportAtf(at, w.id, "input %q of %s has the target %q", name, w.name, target).Helpf("make its name and its target the same")
	case body.Str() != "":
		p.ReportAtf(body.KeySpan, w.id, "the body of input %q of %s is a string", name, w.name).Helpf("write it as a JSON object")
	case body == nil && !isEmptyInput(input):
		p.ReportAtf(at, w.id, "input %q of %s has a value, where a connector reads a body", name, w.name).Helpf("put its fields in body, as a JSON object")
	}
}
