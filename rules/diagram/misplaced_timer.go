package diagram

import (
	"caselint/model"
	"caselint/rules"
)

var misplacedTimer = &rules.Rule{
	Name:     "misplaced-timer",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.BPMN,
	Summary:  "A timer of an executable process is of a kind that makes no sense in its place.",
	Why: "A cycle repeats only where the event can fire again, and a duration needs a moment to count from, which the " +
		"start of a process lacks. Camunda 8 refuses both.",
	Covers: []string{"camunda-compat:timer"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order" isExecutable="true">
  <intermediateCatchEvent id="wait">
    <timerEventDefinition><timeCycle>R3/PT1H</timeCycle></timerEventDefinition>
  </intermediateCatchEvent>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order" isExecutable="true">
  <intermediateCatchEvent id="wait">
    <timerEventDefinition><timeDuration>PT1H</timeDuration></timerEventDefinition>
  </intermediateCatchEvent>
</process>
`},
	Check: checkMisplacedTimer,
}

func checkMisplacedTimer(p *rules.Pass) {
	eachRunningEvent(p, func(n *model.FlowNode, event *model.EventDefinition) {
		switch startsProcess := n.Kind == model.StartEvent && n.Scope.Node == nil; {
		case event.Timer == nil:
		case event.Timer.Kind == model.TimerCycle && n.Interrupting && !startsProcess:
			p.ReportAtf(event.Timer.Span, n.ID, "%s has a cycle, but can fire only once", n.Mention()).
				Helpf("use a timeDuration, or a non-interrupting event")
		case event.Timer.Kind == model.TimerDuration && startsProcess:
			p.ReportAtf(event.Timer.Span, n.ID, "%s has a duration, but nothing to count it from", n.Mention()).
				Helpf("use a timeDate or a timeCycle")
		}
	})
}
