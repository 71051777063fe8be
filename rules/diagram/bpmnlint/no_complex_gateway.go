package bpmnlint

import (
	"caselint/model"
	"caselint/rules"
)

var noComplexGateway = &rules.Rule{
	Name:     "no-complex-gateway",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.BPMN,
	Summary:  "The model has a complex gateway.",
	Why:      "Few engines run one, and the diagram does not show when it fires.",
	Covers:   []string{"bpmnlint:no-complex-gateway"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <complexGateway id="join"/>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <parallelGateway id="join"/>
</process>
`},
	Check: checkNoComplexGateway,
}

func checkNoComplexGateway(p *rules.Pass) {
	for _, n := range p.BPMN.Nodes {
		if n.Kind == model.ComplexGateway {
			p.Reportf(&n.Element, "%s is of a kind that few engines run", n.Mention()).
				Helpf("say the same with exclusive and parallel gateways")
		}
	}
}
