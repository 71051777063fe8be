package handlers

import "caselint/rules"

var repeatedErrorBoundary = &rules.Rule{
	Name:     "repeated-error-boundary",
	Severity: rules.Info,
	Preset:   rules.Strict,
	Formats:  rules.BPMN,
	Summary:  "Three or more activities of one scope have a boundary event for the same error.",
	Why: "If they all react alike and end the scope, one event subprocess says so in one place, and also covers tasks that " +
		"are added later.",
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <serviceTask id="reserve"/>
  <serviceTask id="pay"/>
  <serviceTask id="ship"/>
  <boundaryEvent id="reserveFailed" attachedToRef="reserve"><errorEventDefinition/></boundaryEvent>
  <boundaryEvent id="payFailed" attachedToRef="pay"><errorEventDefinition/></boundaryEvent>
  <boundaryEvent id="shipFailed" attachedToRef="ship"><errorEventDefinition/></boundaryEvent>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <serviceTask id="reserve"/>
  <serviceTask id="pay"/>
  <serviceTask id="ship"/>
  <subProcess id="alert" triggeredByEvent="true">
    <startEvent id="alertStart"><errorEventDefinition/></startEvent>
  </subProcess>
</process>
`},
	Check: checkRepeatedErrorBoundary,
}

func checkRepeatedErrorBoundary(p *rules.Pass) {
	const many = 3
	for _, scope := range p.BPMN.Scopes {
		var all []catcher
		byCode := map[string][]catcher{}
		for _, activity := range scope.Nodes {
			for _, c := range errorBoundaries(activity) {
				if same := byCode[c.event.Name]; len(same) == 0 || same[len(same)-1].AttachedTo != activity {
					all, byCode[c.event.Name] = append(all, c), append(same, c)
				}
			}
		}
		for _, first := range all {
			same := byCode[first.event.Name]
			if len(same) < many || same[0] != first {
				continue
			}
			d := p.Reportf(&first.Element, "%d activities of %s each have a boundary event for %s", len(same), scope.Mention(), first.what()).
				Helpf("if they react alike, replace them with one event subprocess")
			for _, other := range same[1:] {
				d.Notef(other.NameSpan, "also on %s", other.AttachedTo.Mention())
			}
		}
	}
}
