package diagram

import (
	"slices"

	"caselint/model"
	"caselint/rules"
)

var missingCondition = &rules.Rule{
	Name:     "missing-condition",
	Severity: rules.Error,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "A branch of a decision in an executable process has no condition and is not the default.",
	Why: "An engine takes a flow with no condition every time. Maestro and Camunda 8 refuse the model. Outside Maestro " +
		"this is a warning, and a process that is only a drawing is not checked.",
	Covers: []string{"B39:MISSING_CONDITION_EXPRESSION", "camunda-compat:sequence-flow-condition"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order" isExecutable="true">
  <exclusiveGateway id="decide"/>
  <task id="ship"/>
  <task id="reject"/>
  <sequenceFlow id="decide-ship" sourceRef="decide" targetRef="ship">
    <conditionExpression>approved</conditionExpression>
  </sequenceFlow>
  <sequenceFlow id="decide-reject" sourceRef="decide" targetRef="reject"/>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order" isExecutable="true">
  <exclusiveGateway id="decide" default="decide-reject"/>
  <task id="ship"/>
  <task id="reject"/>
  <sequenceFlow id="decide-ship" sourceRef="decide" targetRef="ship">
    <conditionExpression>approved</conditionExpression>
  </sequenceFlow>
  <sequenceFlow id="decide-reject" sourceRef="decide" targetRef="reject"/>
</process>
`},
	Check: checkMissingCondition,
}

func checkMissingCondition(p *rules.Pass) {
	for _, n := range p.BPMN.Nodes {
		if n.Kind != model.ExclusiveGateway && n.Kind != model.InclusiveGateway || len(n.Outgoing) < 2 || !p.BPMN.Runs(n.Scope) {
			continue
		}
		bare := slices.DeleteFunc(slices.Clone(n.Outgoing), func(f *model.SequenceFlow) bool { return f.Condition != nil || f.IsDefault() })
		if len(bare) == 0 || isDeliberate(n, p.BPMN.Profile) {
			continue
		}
		var d *rules.Diagnostic
		if len(bare) == 1 {
			d = p.Reportf(&bare[0].Element, "%s leaves %s with no condition", bare[0].Mention(), n.Mention()).
				Helpf("give it a condition, or make it the gateway's default flow")
		} else {
			d = p.Reportf(&n.Element, "%d flows leave %s with no condition", len(bare), n.Mention()).
				Helpf("give each a condition; one may be the gateway's default flow instead")
			for _, flow := range bare {
				d.Notef(flow.NameSpan, "this flow has none")
			}
		}
		if p.BPMN.Profile == model.ProfileMaestro {
			for _, flow := range bare {
				d.Subsumes = append(d.Subsumes, rules.Key{Rule: "conditional-flows", Element: flow.ID})
			}
		}
		if warnUnlessMaestro(p, d); n.Kind == model.InclusiveGateway {
			d.AtMost = rules.Warning
		}
	}
}

// isDeliberate reports whether flows with no condition are a usual way to draw the gateway.
func isDeliberate(gateway *model.FlowNode, profile model.Profile) bool {
	conditioned := slices.ContainsFunc(gateway.Outgoing, func(f *model.SequenceFlow) bool { return f.Condition != nil })
	if profile == model.ProfileStandard && !conditioned {
		return true // a free choice: many tools mark every drawing as executable
	}
	// Beside conditions, a bare flow out of an inclusive gateway says "always".
	return gateway.Kind == model.InclusiveGateway && profile != model.ProfileZeebe && conditioned
}
