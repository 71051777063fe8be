package plan

import (
	"cmp"
	"strings"

	"caselint/model"
	"caselint/parse/caseplan"
	"caselint/rules"
)

var invalidOutput = &rules.Rule{
	Name:     "invalid-output",
	Severity: rules.Warning,
	Formats:  rules.MaestroPlans,
	Summary:  "An output is mapped so that its value is lost or overwritten, or the validator rejects it.",
	Why: "An output's id is a variable of the whole case, so it must be there and be unique. One that is written to another variable " +
		"repeats its id in originalVar, and that variable must be declared.",
	Covers: []string{"V25", "V28", "U33", "U35", "MC-DUP-OUTPUT-VAR"},
	Bad:    rules.Example{Form: rules.MaestroPlan, Text: taskOpen + `"type": "action", "data": {"outputs": [{"id": "Decision", "var": "decision", "source": "=Action"}]}` + taskClose},
	Good:   rules.Example{Form: rules.MaestroPlan, Text: taskOpen + `"type": "action", "data": {"outputs": [{"id": "decision", "var": "decision", "source": "=Action"}]}` + taskClose},
	Check:  checkInvalidOutput,
}

func checkInvalidOutput(p *rules.Pass) {
	declared := map[string]bool{}
	for _, variable := range variables(p) {
		declared[variable.Get("id").Str()] = true
	}
	ids := firstSeen[string]{}
	for _, w := range workers(p) {
		for _, output := range caseplan.Objects(w.config.Get("outputs")) {
			if id := output.Get("id").Str(); id != "" && !output.Get("custom").True() {
				declared[id] = true
			}
		}
	}
	for _, w := range workers(p) {
		targets := firstSeen[string]{}
		for _, output := range caseplan.Objects(w.config.Get("outputs")) {
			id, target, at := output.Get("id").Str(), output.Get("var").Str(), placeOf(p, output, "var")
			if first, repeated := targets.repeats(target, at); repeated && target != "" {
				p.ReportAtf(at, w.id, "%s writes vars.%s twice", w.name, target).Notef(first, "this value is lost").Helpf("map each output to a variable of its own")
			} else if !w.isTrigger && !output.Get("custom").True() {
				checkOutputID(p, w, output, ids)
			}
			if target != "" && !declared[target] && !strings.EqualFold(id, target) && (id != "" || w.isTrigger || output.Get("custom").True()) {
				p.ReportAtf(at, w.id, "%s writes vars.%s, which is not declared", w.name, target).Helpf("add a variable with that id to variables.inputOutputs")
			}
			checkOutputSource(p, w, output)
		}
	}
}

func checkOutputID(p *rules.Pass, w worker, output *model.Node, ids firstSeen[string]) {
	id, target, at := output.Get("id").Str(), output.Get("var"), placeOf(p, output, "id")
	first, repeated := ids.repeats(id, at)
	switch original := output.Get("originalVar"); {
	case id == "":
		p.ReportAtf(placeOf(p, output, "name"), w.id, "an output of %s has no id", w.name).Helpf("give it an id, equal to its var unless that is a variable of the case")
	case repeated:
		p.ReportAtf(at, w.id, "%s has an output with the id %q, as an earlier one has, so each overwrites the other", w.name, id).
			Notef(first, "the first is here").Helpf("give it an id of its own; to share a variable, name that in var")
	case target.Str() == "" || id == target.Text:
	case strings.EqualFold(id, target.Text):
		p.ReportAtf(at, w.id, "the id %q and the var %q of an output of %s differ only in letter case", id, target.Text, w.name).Helpf("spell them alike")
	case original.Str() != id:
		edit := addMember(p, target, `"originalVar": `+jsonString(id))
		if original != nil {
			edit = replaceValue(original, jsonString(id))
		}
		p.ReportAtf(placeOf(p, output, "var"), w.id, "output %q of %s goes to another variable, but originalVar does not repeat its id, as Maestro's validator requires", id, w.name).
			Helpf(`set "originalVar": %q`, id).Repair("Set originalVar", edit)
	}
}

func checkOutputSource(p *rules.Pass, w worker, output *model.Node) {
	const attachments = "=orchestrator.JobAttachments"
	if w.isTrigger {
		return
	}
	source := cmp.Or(output.Get("source").Str(), output.Get("value").Str())
	if output.Get("custom").True() {
		if !w.isConnector && (strings.HasPrefix(source, "=response.") || caseplan.ReadsGlobal(source, "response")) {
			p.ReportAtf(placeOf(p, output, "source"), w.id, "a computed output of %s reads response, which only connectors have", w.name).
				Helpf("read one of the task's own outputs, as vars.<id>")
		}
	} else if output.Get("type").Str() == "file" && output.Get("target").Str() != attachments {
		p.ReportAtf(placeOf(p, output, "name"), w.id, "a file output of %s is not stored as an attachment, so the task faults", w.name).
			Helpf(`set "target": %q`, attachments)
	}
}
