package bpmnlint

import (
	"caselint/model"
	"caselint/rules"
)

var adHocSubProcess = &rules.Rule{
	Name:     "ad-hoc-sub-process",
	Severity: rules.Error,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "An ad-hoc subprocess holds a start or end event.",
	Why: "Its activities are started by choice, not by a token from a start event, so BPMN forbids both kinds of event " +
		"there and engines refuse the model.",
	Covers: []string{"bpmnlint:ad-hoc-sub-process"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <adHocSubProcess id="prepare">
    <startEvent id="start"/>
    <task id="research"/>
  </adHocSubProcess>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <adHocSubProcess id="prepare">
    <task id="research"/>
  </adHocSubProcess>
</process>
`},
	Check: checkAdHocSubProcess,
}

func checkAdHocSubProcess(p *rules.Pass) {
	for _, n := range p.BPMN.Nodes {
		if n.Scope.IsAdHoc() && (n.Kind == model.StartEvent || n.Kind == model.EndEvent) {
			p.Reportf(&n.Element, "%s is not allowed in %s", n.Mention(), n.Scope.Mention()).
				Helpf("remove the event, or make the subprocess an ordinary one")
		}
	}
}
