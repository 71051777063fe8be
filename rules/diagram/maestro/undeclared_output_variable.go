package maestro

import (
	"cmp"

	"caselint/model"
	"caselint/rules"
)

var undeclaredOutputVariable = &rules.Rule{
	Name:     "undeclared-output-variable",
	Severity: rules.Warning,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "An output of a Maestro node writes to a variable that no enclosing scope declares.",
	Why:      "The value has nowhere to go, so later steps do not see it. An output names its variable by id.",
	Covers:   []string{"B39:MISSING_ROOT_VARIABLE"},
	Bad: rules.Example{Form: rules.MaestroBPMNBody, Text: `
<process id="order">
  <extensionElements>
    <uipath:variables>
      <uipath:inputOutput id="amount" name="Amount" type="number"/>
    </uipath:variables>
  </extensionElements>
  <task id="reset">
    <extensionElements>
      <uipath:mapping>
        <uipath:type value="BPMN.Variables"/>
        <uipath:output name="total" var="total" source="=js:0"/>
      </uipath:mapping>
    </extensionElements>
  </task>
</process>
`},
	Good: rules.Example{Form: rules.MaestroBPMNBody, Text: `
<process id="order">
  <extensionElements>
    <uipath:variables>
      <uipath:inputOutput id="amount" name="Amount" type="number"/>
    </uipath:variables>
  </extensionElements>
  <task id="reset">
    <extensionElements>
      <uipath:mapping>
        <uipath:type value="BPMN.Variables"/>
        <uipath:output name="amount" var="amount" source="=js:0"/>
      </uipath:mapping>
    </extensionElements>
  </task>
</process>
`},
	Check: checkUndeclaredOutputVariable,
}

func checkUndeclaredOutputVariable(p *rules.Pass) {
	if !isMaestro(p) {
		return
	}
	type key struct {
		scope *model.Scope
		id    string
	}
	declared := map[key]bool{}
	for _, scope := range p.BPMN.Scopes {
		for i := range scope.Variables {
			declared[key{scope, scope.Variables[i].ID}] = true
		}
	}
	for _, n := range p.BPMN.Nodes {
		if n.Maestro == nil {
			continue
		}
		for _, output := range n.Maestro.Outputs {
			scope := cmp.Or(n.Body, n.Scope)
			for scope != nil && !declared[key{scope, output.Var}] {
				scope = scope.Parent
			}
			if scope == nil && output.Var != "" {
				p.ReportAtf(output.Span, n.ID, "%s writes to the variable %q, which no scope around it declares", n.Mention(), output.Var).
					Helpf("declare a variable with that id in uipath:variables, or correct `var`")
			}
		}
	}
}
