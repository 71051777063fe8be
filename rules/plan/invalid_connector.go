package plan

import (
	"slices"
	"strings"

	"caselint/model"
	"caselint/parse/caseplan"
	"caselint/rules"
)

var invalidConnector = &rules.Rule{
	Name:     "invalid-connector",
	Severity: rules.Warning,
	Formats:  rules.MaestroPlans,
	Summary:  "A connector task, trigger or rule is not fully set up.",
	Why: "Its context must name the connector and, for an event, the operation, with no placeholder left. " +
		"Its resourceKey is the key of its own connection. Otherwise it fails when it runs, or the event never comes.",
	Covers: []string{"V21", "V31", "U34"},
	Bad:    rules.Example{Form: rules.MaestroPlan, Text: taskOpen + `"type": "wait-for-connector", "data": {"context": [{"name": "connectorKey", "value": "placeholder"}]}` + taskClose},
	Good:   rules.Example{Form: rules.MaestroPlan, Text: taskOpen + `"type": "wait-for-connector", "data": {"context": [{"name": "connectorKey", "value": "uipath-google-gmail"}]}` + taskClose},
	Check:  checkInvalidConnector,
}

func checkInvalidConnector(p *rules.Pass) {
	const help = "choose the connection and the operation in the designer"
	for _, w := range workers(p) {
		if !w.isConnector || w.task != nil && len(w.config.Members()) == 0 { // that is an unconfigured task
			continue
		}
		context := caseplan.Objects(w.config.Get("context"))
		stub := slices.IndexFunc(context, func(entry *model.Node) bool { return entry.Get("value").Str() == caseplan.Placeholder })
		switch {
		case stub >= 0:
			p.ReportAtf(placeOf(p, context[stub], "value"), w.id, "%s still has a placeholder for its %s", w.name, context[stub].Get("name").Str()).Helpf(help)
		case caseplan.Context(w.config, "connectorKey").Str() == "":
			p.ReportAtf(w.at, w.id, "%s names no connector: its context has no connectorKey", w.name).Helpf(help)
		case w.task == nil && caseplan.Context(w.config, "operation").Str() == "":
			p.ReportAtf(w.at, w.id, "%s names no event: its context has no operation", w.name).Helpf(help)
		default:
			checkConnection(p, w)
		}
	}
}

func checkConnection(p *rules.Pass, w worker) {
	key := caseplan.Context(w.config, "resourceKey")
	connection, _ := bindings(p).named(caseplan.Context(w.config, "connection"))
	if own := connection.Get("resourceKey"); key.Str() != "" && own.Str() != "" && key.Text != own.Text {
		p.ReportAtf(key.Span, w.id, "the resourceKey of %s is not the key of its connection", w.name).
			Notef(own.Span, "this is the connection's key").Helpf("make connection and resourceKey name the same connection")
	} else if strings.HasPrefix(key.Str(), "=bindings.") {
		p.ReportAtf(key.Span, w.id, "the resourceKey of %s names a binding", w.name).Helpf("write the key of the connection itself")
	}
}
