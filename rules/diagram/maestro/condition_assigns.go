package maestro

import (
	"caselint/expr"
	"caselint/rules"
)

var conditionAssigns = &rules.Rule{
	Name:     "condition-assigns",
	Severity: rules.Warning,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "A condition of a Maestro process assigns a value.",
	Why:      "Conditions may not change variables. Nearly always = was written for a comparison.",
	Covers:   []string{"B39:ASSIGNMENT_NOT_ALLOWED"},
	Bad: rules.Example{Form: rules.MaestroBPMNBody, Text: `
<process id="order">
  <extensionElements>
    <uipath:variables>
      <uipath:inputOutput id="amount" name="Amount" type="number"/>
    </uipath:variables>
  </extensionElements>
  <exclusiveGateway id="decide" default="decide-ship"/>
  <task id="review"/>
  <task id="ship"/>
  <sequenceFlow id="decide-review" sourceRef="decide" targetRef="review">
    <conditionExpression>=js:vars.amount = 0</conditionExpression>
  </sequenceFlow>
  <sequenceFlow id="decide-ship" sourceRef="decide" targetRef="ship"/>
</process>
`},
	Good: rules.Example{Form: rules.MaestroBPMNBody, Text: `
<process id="order">
  <extensionElements>
    <uipath:variables>
      <uipath:inputOutput id="amount" name="Amount" type="number"/>
    </uipath:variables>
  </extensionElements>
  <exclusiveGateway id="decide" default="decide-ship"/>
  <task id="review"/>
  <task id="ship"/>
  <sequenceFlow id="decide-review" sourceRef="decide" targetRef="review">
    <conditionExpression>=js:vars.amount === 0</conditionExpression>
  </sequenceFlow>
  <sequenceFlow id="decide-ship" sourceRef="decide" targetRef="ship"/>
</process>
`},
	Check: checkConditionAssigns,
}

func checkConditionAssigns(p *rules.Pass) {
	for _, s := range sites(p) {
		if s.role == roleCondition && assigns(p.Compile(s.Expression)) {
			p.ReportAtf(s.Span, s.element().ID, "the condition of %s assigns a value", s.mention()).Helpf("to compare, write ===")
		}
	}
}

func assigns(e *expr.Expr) bool {
	if e.Opaque != "" && !e.JavaScript && e.Text[0] == '=' { // the C# form, which assigns as JavaScript does
		e = expr.Compile(expr.Maestro, "=js:"+e.Text[1:])
	}
	return e.Assigns
}
