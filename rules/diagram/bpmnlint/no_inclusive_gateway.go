package bpmnlint

import (
	"caselint/model"
	"caselint/rules"
)

var noInclusiveGateway = &rules.Rule{
	Name:     "no-inclusive-gateway",
	Severity: rules.Warning,
	Preset:   rules.All,
	Formats:  rules.BPMN,
	Summary:  "The model has an inclusive gateway.",
	Why: "When an inclusive join fires depends on tokens anywhere before it, which is hard to read off a diagram. Some " +
		"teams avoid it.",
	Covers: []string{"bpmnlint:no-inclusive-gateway"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <inclusiveGateway id="split"/>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <parallelGateway id="split"/>
</process>
`},
	Check: checkNoInclusiveGateway,
}

func checkNoInclusiveGateway(p *rules.Pass) {
	for _, n := range p.BPMN.Nodes {
		if n.Kind == model.InclusiveGateway {
			p.Reportf(&n.Element, "%s is of a kind that is hard to reason about", n.Mention()).
				Helpf("say the same with exclusive and parallel gateways")
		}
	}
}
