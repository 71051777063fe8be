package diagram

import "caselint/rules"

var invalidQuantity = &rules.Rule{
	Name:     "invalid-quantity",
	Severity: rules.Warning,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "An activity needs or gives fewer than one token, or a loop has a negative maximum.",
	Why:      "BPMN wants startQuantity and completionQuantity to be at least 1 (B2). Some engines ignore both; others refuse the model.",
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order" isExecutable="true">
  <task id="ship" completionQuantity="0"/>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order" isExecutable="true">
  <task id="ship"/>
</process>
`},
	Check: checkInvalidQuantity,
}

func checkInvalidQuantity(p *rules.Pass) {
	for _, n := range p.BPMN.Nodes {
		switch {
		case n.StartQuantity < 1:
			p.Reportf(&n.Element, "%s has the startQuantity %d", n.Mention(), n.StartQuantity).Helpf("make it 1 or more, or remove it")
		case n.CompletionQuantity < 1:
			p.Reportf(&n.Element, "%s has the completionQuantity %d", n.Mention(), n.CompletionQuantity).Helpf("make it 1 or more, or remove it")
		case n.Loop != nil && n.Loop.Maximum != nil && *n.Loop.Maximum < 0:
			p.Reportf(&n.Element, "%s has the loopMaximum %d", n.Mention(), *n.Loop.Maximum).Helpf("make it 0 or more, or remove it")
		}
	}
}
