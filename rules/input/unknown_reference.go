package input

import (
	"fmt"
	"slices"
	"strings"

	"caselint/model"
	"caselint/rules"
	"caselint/rules/internal/planexpr"
)

var unknownReference = &rules.Rule{
	Name:     string(model.ProblemUnknownReference),
	Severity: rules.Error,
	Formats:  rules.AnyFormat,
	Summary:  "A name or an id refers to nothing.",
	Why: "A rule that names a missing stage, task or SLA never fires, and a guard that reads an undeclared variable never sees a value. " +
		"This is most often left over from renaming or deleting something. In a plan, each missing name is reported once, with all its uses.",
	Covers:   []string{"V22", "V25", "V37"},
	Bad:      rules.Example{Text: exampleStart + "      - when: CaseStarted\n        if: amont >= 0\n"},
	Good:     rules.Example{Text: goodExample},
	OnBroken: true,
	Check:    checkUnknownReference,
}

// maxSuggestions bounds the search for near names, each of which looks at every field.
const maxSuggestions = 100

// engineState is a variable that Maestro supplies to every plan.
const engineState = "caseState"

func checkUnknownReference(p *rules.Pass) {
	reportProblems(p, model.ProblemUnknownReference)
	// After a syntax error a declaration may only have been lost.
	if p.Plan == nil || slices.ContainsFunc(p.Problems, func(problem model.Problem) bool { return problem.Kind == model.ProblemSyntax }) {
		return
	}
	fields, reported := planexpr.FieldsOf(p), map[string]*rules.Diagnostic{}
	for _, site := range planexpr.Of(p) {
		if site.IsUnresolved() {
			continue
		}
		compiled := p.Compile(site.Expression)
		checkStrayName(p, site, compiled.Stray)
		for _, name := range compiled.Vars {
			if _, declared := fields[name]; declared || name == engineState && p.Format == model.FormatMaestroPlan {
				continue
			}
			d, at := reported[name], site.Variable(p.Source, name)
			if d == nil {
				d = reportVariable(p, site, name, at, len(reported) < maxSuggestions)
				reported[name] = d
			} else {
				d.Notef(at, "it is also read here")
			}
			if site.Role.IsCondition() {
				d.AtMost = rules.Off
			}
		}
	}
}

// checkStrayName reports a variable that JavaScript reads without "vars.". Any other bare name may be a built-in.
func checkStrayName(p *rules.Pass, site planexpr.Site, name string) {
	_, isVariable := planexpr.FieldsOf(p)[name]
	if !isVariable && !slices.Contains([]string{"Vars", "variables", "$vars"}, name) {
		return
	}
	at := site.Variable(p.Source, name)
	d := p.ReportAtf(at, site.Owner.ID, "an expression of %q reads %s, which is not defined", site.Owner.Label(), name)
	if !site.Role.IsCondition() {
		d.AtMost = rules.Warning
	}
	if !isVariable {
		d.Helpf("variables are read as vars.<id>")
	} else if d.Helpf("write vars.%s", name); p.Source.Slice(at) == name && strings.Count(site.Text, name) == 1 {
		d.Repair("Write vars."+name, model.Edit{Span: at, NewText: "vars." + name})
	}
}

func reportVariable(p *rules.Pass, site planexpr.Site, name string, at model.Span, suggest bool) *rules.Diagnostic {
	var ids []string
	meant := ""
	for i := 0; suggest && i < len(p.Plan.Fields); i++ {
		field := &p.Plan.Fields[i]
		if ids = append(ids, field.ID); field.Name == name && !field.Input {
			meant = field.ID
		}
	}
	if p.Format == model.FormatYAMLPlan {
		help := "declare it under fields"
		if site.Role == planexpr.Value && site.Text == name {
			help = fmt.Sprintf(`declare it under fields; the value is CEL, so for the text itself write '"%s"'`, name)
		}
		return p.ReportAtf(at, site.Owner.ID, "there is no field %q", name).Helpf("%s", model.Suggestion(name, ids, help))
	}
	d := p.ReportAtf(at, site.Owner.ID, "no variable or output has the id %q, so vars.%[1]s never has a value", name)
	d.AtMost = rules.Warning // unless a condition reads it, the case still takes its course
	if meant != "" {
		return d.Helpf("variables go by id, not by name: write vars.%s", meant)
	}
	return d.Helpf("%s", model.Suggestion(name, ids, "declare it in variables.inputOutputs, or read the id of a task's output"))
}
