package plan

import (
	"cmp"
	"slices"

	"caselint/model"
	"caselint/parse/caseplan"
	"caselint/rules"
)

var invalidBinding = &rules.Rule{
	Name:     "invalid-binding",
	Severity: rules.Warning,
	Formats:  rules.MaestroPlans,
	Summary:  "A task's resource is not bound as deployment needs it.",
	Why: "A task names its resource by two bindings that share a resourceKey, one for name and one for folderPath. " +
		"A literal is not rewritten when the solution is deployed, and a missing binding has no value.",
	Covers: []string{"V32"},
	Bad:    rules.Example{Form: rules.MaestroPlan, Text: taskOpen + `"type": "rpa", "data": {"name": "Pay", "folderPath": "Shared"}` + taskClose},
	Good: rules.Example{Form: rules.MaestroPlan, Text: planOpen + `"bindings": [
  {"id": "b1", "resourceKey": "Shared.Pay", "propertyAttribute": "name", "default": "Pay"},
  {"id": "b2", "resourceKey": "Shared.Pay", "propertyAttribute": "folderPath", "default": "Shared"}],
 ` + stageStart + completion + taskStart + `"type": "rpa", "data": {"name": "=bindings.b1", "folderPath": "=bindings.b2"}` + taskClose},
	Check: checkInvalidBinding,
}

func checkInvalidBinding(p *rules.Pass) {
	missing := firstSeen[string]{}
	resources := map[string]*model.Node{} // the name binding of each resourceKey
	for _, w := range workers(p) {
		references := []*model.Node{w.config.Get("name"), w.config.Get("folderPath")}
		for _, entry := range caseplan.Objects(w.config.Get("context")) {
			references = append(references, entry.Get("value"))
		}
		for _, value := range references {
			if binding, isReference := bindings(p).named(value); isReference && binding == nil {
				if _, repeated := missing.repeats(value.Text, value.Span); !repeated {
					p.ReportAtf(value.Span, w.id, "%s reads %s, but there is no such binding", w.name, value.Text[1:]).
						Helpf("add it to bindings, or choose the resource again in the designer")
				}
			}
		}
		if w.task != nil && slices.Contains(resourceTasks[:], w.task.Type) {
			checkResource(p, w, resources)
		}
	}
}

func checkResource(p *rules.Pass, w worker, resources map[string]*model.Node) {
	for _, key := range [...]string{"name", "folderPath"} {
		if text := w.config.Get(key).Str(); text != "" && text[0] != '=' {
			p.ReportAtf(placeOf(p, w.config, key), w.id, "the %s of the resource of %s is a literal, which deployment does not rewrite", key, w.name).
				Helpf("declare it in bindings, and write =bindings.<id>")
			return
		}
	}
	name, _ := bindings(p).named(w.config.Get("name"))
	folder, _ := bindings(p).named(w.config.Get("folderPath"))
	if name == nil || folder == nil {
		return
	}
	key, at := name.Get("resourceKey").Str(), placeOf(p, w.config, "name")
	first := cmp.Or(resources[key], name)
	resources[key] = first
	switch {
	case key != folder.Get("resourceKey").Str() || name.Get("propertyAttribute").Str() != "name" || folder.Get("propertyAttribute").Str() != "folderPath":
		p.ReportAtf(at, w.id, "the two bindings of %s are not the name and the folderPath of one resource", w.name).
			Notef(placeOf(p, name, "resourceKey"), "this binding gives the name").Notef(placeOf(p, folder, "resourceKey"), "this one gives the folder").
			Helpf("give both the same resourceKey, with the propertyAttribute name and folderPath")
	case key != "" && first.Get("default").Str() != name.Get("default").Str():
		p.ReportAtf(at, w.id, "the resource of %s shares the resourceKey %q with another, so deployment binds both to one", w.name, key).
			Notef(placeOf(p, first, "default"), "this is the other").Helpf("give each resource a resourceKey of its own")
	}
}
