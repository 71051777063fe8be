package bpmnlint

import (
	"caselint/model"
	"caselint/rules"
)

var noDuplicateSequenceFlows = &rules.Rule{
	Name:     "no-duplicate-sequence-flows",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.BPMN,
	Summary:  "Two flows have the same source, target and condition.",
	Why: "One lies hidden under the other, and the target may run twice. The later flow is reported, and so are its two " +
		"ends.",
	Covers: []string{"bpmnlint:no-duplicate-sequence-flows"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <task id="ship"/>
  <sequenceFlow id="start-ship" sourceRef="start" targetRef="ship"/>
  <sequenceFlow id="again" sourceRef="start" targetRef="ship"/>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <task id="ship"/>
  <sequenceFlow id="start-ship" sourceRef="start" targetRef="ship"/>
</process>
`},
	Check: checkNoDuplicateSequenceFlows,
}

func checkNoDuplicateSequenceFlows(p *rules.Pass) {
	type key struct {
		source, target *model.FlowNode
		condition      string
	}
	const help = "delete the repeated flow"
	firsts, reported := map[key]*model.SequenceFlow{}, map[*model.FlowNode]bool{}
	for _, flow := range p.BPMN.Flows {
		if flow.Source == nil || flow.Target == nil || len(flow.Source.Outgoing) < 2 || len(flow.Target.Incoming) < 2 {
			continue
		}
		k := key{source: flow.Source, target: flow.Target}
		if flow.Condition != nil {
			k.condition = flow.Condition.Text
		}
		first, repeated := firsts[k]
		if !repeated {
			firsts[k] = flow
			continue
		}
		p.Reportf(&flow.Element, "%s repeats another", flow.Mention()).Notef(first.NameSpan, "the first is here").Helpf(help)
		for _, end := range [...]*model.FlowNode{flow.Source, flow.Target} {
			if !reported[end] {
				reported[end] = true
				p.Reportf(&end.Element, "%s has the same flow twice", end.Mention()).Notef(flow.NameSpan, "the repeat is here").Helpf(help)
			}
		}
	}
}
