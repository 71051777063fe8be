package diagram

import "caselint/rules"

var duplicateElementID = &rules.Rule{
	Name:     "duplicate-element-id",
	Severity: rules.Error,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "Two elements of a BPMN file have the same id.",
	Why:      "References can reach only the first. Modelling tools drop the second, and engines refuse the file.",
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <task id="ship"/>
  <task id="ship" name="Bill"/>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <task id="ship"/>
  <task id="bill" name="Bill"/>
</process>
`},
	Check: checkDuplicateElementID,
}

func checkDuplicateElementID(p *rules.Pass) {
	for _, repeat := range p.BPMN.Repeats {
		p.Reportf(repeat.Second, "the id %q is used twice", repeat.Second.ID).
			Notef(repeat.First.NameSpan, "references go to this element").
			Helpf("give one of the two another id")
	}
}
