package plan

import (
	"caselint/parse/caseplan"
	"caselint/rules"
)

var incompleteMapping = &rules.Rule{
	Name:     "incomplete-mapping",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.MaestroPlans,
	Summary:  "An input is left empty, an output has no type or reads itself, or an argument's id is its name.",
	Why:      "The plan runs, but these are the marks of an unfinished one, and Maestro's strict validation reports them.",
	Covers:   []string{"V29"},
	Bad:      rules.Example{Form: rules.MaestroPlan, Text: taskOpen + `"type": "rpa", "data": {"inputs": [{"name": "amount", "value": ""}]}` + taskClose},
	Good:     rules.Example{Form: rules.MaestroPlan, Text: taskOpen + `"type": "rpa", "data": {"inputs": [{"name": "amount", "value": "10"}]}` + taskClose},
	Check:    checkIncompleteMapping,
}

func checkIncompleteMapping(p *rules.Pass) {
	for _, argument := range caseplan.Objects(sections(p).Variables.Get("inputs")) {
		if id := argument.Get("id").Str(); id != "" && id == argument.Get("name").Str() {
			p.ReportAtf(placeOf(p, argument, "id"), id, "argument %q has its name as its id, which the case's own variable needs", id).
				Helpf("give the argument another id, and copy it to the variable in an output of the trigger")
		}
	}
	for _, w := range workers(p) {
		var empty *rules.Diagnostic
		for _, input := range caseplan.Objects(w.config.Get("inputs")) {
			switch at := placeOf(p, input, "name"); {
			case w.isConnector || input.Get("required").True() || !isEmptyInput(input):
			case empty == nil:
				empty = p.ReportAtf(at, w.id, "input %q of %s has no value", input.Get("name").Str(), w.name).Helpf("give it a value, or remove it")
			default:
				empty.Notef(at, "nor has this one")
			}
		}
		for _, output := range caseplan.Objects(w.config.Get("outputs")) {
			name, at := output.Get("name").Str(), placeOf(p, output, "name")
			if output.Get("type").Str() == "" {
				p.ReportAtf(at, w.id, "output %q of %s has no type", name, w.name).Helpf(`give it a "type"`)
			} else if output.Get("source").Str() == "=vars."+output.Get("var").Str() {
				p.ReportAtf(at, w.id, "output %q of %s only copies its variable to itself", name, w.name).Helpf("let its source name a part of the result")
			}
		}
	}
}
