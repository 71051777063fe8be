package maestro

import (
	"slices"
	"strings"

	"caselint/model"
	"caselint/rules"
)

var unknownProcessVariable = &rules.Rule{
	Name:     "unknown-process-variable",
	Severity: rules.Error,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "An expression of a Maestro process reads a variable that does not exist.",
	Why: "Maestro's validator refuses the model. `vars.x` must be the id or name of a declared variable, and outside an " +
		"output `result.x` must be an output of the same node.",
	Covers: []string{"B39:VARIABLE_DOES_NOT_EXIST"},
	Bad:    rules.Example{Form: rules.MaestroBPMNBody, Text: beforeCondition + `=js:vars.amout === 0` + afterCondition},
	Good:   rules.Example{Form: rules.MaestroBPMNBody, Text: beforeCondition + `=js:vars.amount === 0` + afterCondition},
	Check:  checkUnknownProcessVariable,
}

func checkUnknownProcessVariable(p *rules.Pass) {
	if !isMaestro(p) {
		return
	}
	known, ids := knownVariables(p.BPMN)
	comparisons := 0
	eachRead(p, func(name string) bool { return !known[name] }, func(s site, name string) {
		d := p.ReportAtf(s.Span, s.element().ID, "%s reads vars.%s, but there is no such variable", s.mention(), name).
			Helpf("declare it in uipath:variables, or correct the name")
		if comparisons += len(ids); comparisons <= mostComparisons {
			if nearest := model.Nearest(name, ids); nearest != "" {
				d.Helpf("did you mean vars.%s?", nearest)
			}
		}
	})
	for _, s := range sites(p) {
		if name := unknownResult(p, s); name != "" {
			p.ReportAtf(s.Span, s.element().ID, "%s reads result.%s, but has no such output", s.mention(), name).
				Helpf("store the result in a variable with an output, and read that as vars.ID")
		}
	}
}

// mostComparisons bounds the search for misspelt names, each of which is compared with every variable.
const mostComparisons = 100_000

// knownVariables returns all that `vars.` may be followed by, and the ids of the declared variables.
func knownVariables(defs *model.Definitions) (known map[string]bool, ids []string) {
	known = map[string]bool{"error": true} // the failure that an error mapping looks at (B24)
	for _, scope := range defs.Scopes {
		for i := range scope.Variables {
			v := &scope.Variables[i]
			known[v.ID], known[v.Name], ids = true, true, append(ids, v.ID)
		}
	}
	for _, n := range defs.Nodes {
		if n.Maestro != nil {
			for _, output := range n.Maestro.Outputs {
				known[output.Var] = true // if it is not declared, the output is what to mend
			}
		}
	}
	return known, ids
}

// unknownResult returns the x of a `result.x` that is read where there is none, or "".
func unknownResult(p *rules.Pass, s site) string {
	at := strings.Index(s.Text, "result.")
	if s.role == roleOutput || at < 0 || at > 0 && s.Text[at-1] == '.' || !slices.Contains(p.Compile(s.Expression).Globals, "result") {
		return ""
	}
	name := propertyAt(s.Text[at+len("result"):])
	if s.flow == nil && s.node.Maestro != nil &&
		slices.ContainsFunc(s.node.Maestro.Outputs, func(o model.Mapping) bool { return o.Name == name || o.Var == name }) {
		return ""
	}
	return name
}
