package plan

import (
	"slices"

	"caselint/rules"
	"caselint/rules/internal/planexpr"
)

var guardReadsEvent = &rules.Rule{
	Name:     "guard-reads-event",
	Severity: rules.Warning,
	Formats:  rules.MaestroPlans,
	Summary:  "A guard reads the event that triggers it.",
	Why: "A guard sees only vars and metadata. A connector rule's outputs are written after its guard is evaluated (C8), " +
		"so the guard gets the value from before. Filter in the connector's own settings, or test the value in a later rule.",
	Covers: []string{"U27"},
	Bad:    rules.Example{Form: rules.MaestroPlan, Text: guardedTaskOpen + `{"rule": "wait-for-connector", "conditionExpression": "=js:event.amount > 100"}]]}]` + taskClose},
	Good:   rules.Example{Form: rules.MaestroPlan, Text: guardedTaskOpen + `{"rule": "wait-for-connector", "conditionExpression": "=js:vars.amount > 100"}]]}]` + taskClose},
	Check:  checkGuardReadsEvent,
}

func checkGuardReadsEvent(p *rules.Pass) {
	const help = "filter the events in the connector's settings, or save the value to a variable and test it in a later rule"
	for _, site := range planexpr.Of(p) {
		if site.Role != planexpr.Guard {
			continue
		}
		guard := p.Compile(site.Expression)
		for _, name := range [...]string{"event", "response", "result"} {
			if guard.JavaScript && (guard.Stray == name || slices.Contains(guard.Globals, name)) {
				p.ReportAtf(site.Variable(p.Source, name), site.Owner.ID, "a guard of %s reads %s, but guards see only vars and metadata", ownerOf(p, site.Condition), name).
					Helpf(help)
				break
			}
		}
		for _, output := range site.Rule.Outputs {
			if name := p.Plan.Fields[output.Field].ID; slices.Contains(guard.Vars, name) {
				explains(p.ReportAtf(site.Variable(p.Source, name), site.Owner.ID, "this guard reads vars.%s before its own connector rule has written it", name).
					Notef(placeOf(p, output.Raw, "var"), "it is written here, once the rule has fired").Helpf(help))
				break
			}
		}
	}
}
