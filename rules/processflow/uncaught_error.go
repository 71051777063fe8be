package processflow

import (
	"fmt"

	"caselint/rules"
)

const (
	paymentStart = `
<error id="declined" errorCode="DECLINED"/>
<error id="timeout" errorCode="TIMEOUT"/>
<process id="order">
  <startEvent id="placed"/>
  <subProcess id="pay" name="Pay">
    <startEvent id="begin"/>
    <endEvent id="refused" name="Card refused"><errorEventDefinition errorRef="declined"/></endEvent>
    <sequenceFlow id="f1" sourceRef="begin" targetRef="refused"/>
  </subProcess>
`
	paymentEnd = `
  <endEvent id="done"/>
  <sequenceFlow id="f2" sourceRef="placed" targetRef="pay"/>
  <sequenceFlow id="f3" sourceRef="pay" targetRef="done"/>
  <sequenceFlow id="f4" sourceRef="failed" targetRef="done"/>
</process>
`
)

var uncaughtError = &rules.Rule{
	Name:     "uncaught-error",
	Severity: rules.Error,
	Formats:  rules.BPMN,
	Verifies: true,
	Summary:  "A run can throw an error that no handler catches.",
	Why: "The instance faults. An error end event that is not inside an ordinary subprocess may be meant for a caller in another file, " +
		"so there the finding is a warning.",
	Bad: rules.Example{Form: rules.BPMNBody, Text: paymentStart +
		`  <boundaryEvent id="failed" attachedToRef="pay"><errorEventDefinition errorRef="timeout"/></boundaryEvent>` + paymentEnd},
	Good: rules.Example{Form: rules.BPMNBody, Text: paymentStart +
		`  <boundaryEvent id="failed" attachedToRef="pay"><errorEventDefinition errorRef="declined"/></boundaryEvent>` + paymentEnd},
	Check: checkUncaughtError,
}

func checkUncaughtError(p *rules.Pass) {
	space := spaceOf(p)
	if space == nil {
		return
	}
	for _, uncaught := range space.UncaughtErrors() {
		n, what := uncaught.Node, "an error with no code"
		if n.Process.Called { // its callers are checked in its place
			continue
		}
		if uncaught.Code != "" {
			what = fmt.Sprintf("error %q", uncaught.Code)
		}
		d := p.Reportf(&n.Element, "%s throws %s, which nothing catches, so the instance faults", n.Title(), what).Show(uncaught.Witness)
		outermost := n
		for outermost.Parent.Parent != nil {
			outermost = outermost.Parent
		}
		if outermost.Kind.IsActivity() && !outermost.IsHandler() {
			d.Helpf("catch it with an error boundary event on %s, or with an event subprocess", outermost.Title())
		} else {
			d.Helpf("catch it with an event subprocess, or use a plain end event unless a caller is meant to catch it").AtMost = rules.Warning
		}
	}
}
