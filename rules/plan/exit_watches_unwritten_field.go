package plan

import (
	"slices"

	"caselint/model"
	"caselint/rules"
	"caselint/rules/internal/planexpr"
)

var exitWatchesUnwrittenField = &rules.Rule{
	Name:     "exit-watches-unwritten-field",
	Severity: rules.Warning,
	Formats:  rules.Plans,
	Summary:  "An exit rule watches a field that nothing writes.",
	Why: "An exit rule reacts to what earlier work has found. If no task, event or input sets the field, the rule sees the same value " +
		"in every case. A field with a default that is compared with a written one is taken as a setting.",
	Covers: []string{"manual:watch-written-fields"},
	Bad: rules.Example{Text: yamlStages + `  - name: Review
    entry: [{when: CaseStarted}]
    tasks: [{name: Decide, emits: Decided}]
    exit: [{when: Decided, if: decision == "deny", action: exit-case}]
`},
	Good:  rules.Example{Text: yamlReview + "    exit: [{when: Decided, if: decision == \"deny\", action: exit-case}]\n"},
	Check: checkExitWatchesUnwrittenField,
}

func checkExitWatchesUnwrittenField(p *rules.Pass) {
	fields, changes := planexpr.FieldsOf(p), changingFields(p)
	for _, site := range planexpr.Of(p) {
		c := site.Condition
		if site.Role != planexpr.Guard || c.Completes || c.Slot != model.SlotStageEnd && c.Slot != model.SlotCase {
			continue
		}
		names := p.Compile(site.Expression).Vars
		readsWritten := slices.ContainsFunc(names, func(name string) bool {
			index, declared := fields[name]
			return declared && changes[index]
		})
		for _, name := range names {
			index, declared := fields[name]
			if !declared || changes[index] {
				continue
			}
			if field := &p.Plan.Fields[index]; !readsWritten || field.Default == nil || field.Default == "" {
				explains(reportInf(p, c, site.Variable(p.Source, name), "an exit rule of %s watches %s, which nothing writes: it is always %s", ownerOf(p, c), name, model.FormatValue(field.Default)).
					Helpf("%s", spelling(p, "map an output of an earlier task to it", "add it to the writes of an earlier task, or mark it as an input")))
			}
		}
	}
}

// changingFields marks the fields whose value can differ between cases or in the course of one.
func changingFields(p *rules.Pass) []bool {
	changes := make([]bool, len(p.Plan.Fields))
	for i, writes := range writersOf(p) {
		field := &p.Plan.Fields[i]
		changes[i] = len(writes) > 0 || field.Input || field.DefaultExpr != nil || field.EndOfStage != model.None
	}
	for _, rule := range liveRules(p, model.FieldChanged) { // people edit these
		for target := range resolved(rule) {
			changes[target.Index] = true
		}
	}
	return changes
}
