package maestro

import (
	"slices"

	"caselint/model"
	"caselint/rules"
)

var startRefusedByMaestro = &rules.Rule{
	Name:     "start-refused-by-maestro",
	Severity: rules.Error,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "Maestro's validator refuses the start events of a scope.",
	Why: "It allows one start event with no trigger in each process or subprocess, and starts an event subprocess only on " +
		"a timer, message, error, signal or escalation.",
	Covers: []string{"B39:MULTIPLE_BLANK_START_EVENTS", "B39:INVALID_EVENT_DEFINITION_IN_EVENT_SUBPROCESS"},
	Bad: rules.Example{Form: rules.MaestroBPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <startEvent id="other"/>
</process>
`},
	Good: rules.Example{Form: rules.MaestroBPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
</process>
`},
	Check: checkStartRefusedByMaestro,
}

func checkStartRefusedByMaestro(p *rules.Pass) {
	if !isMaestro(p) {
		return
	}
	for _, scope := range p.BPMN.Scopes {
		if blank := scope.BlankStarts(); len(blank) > 1 {
			d := p.Reportf(scope.Element, "Maestro allows one start event with no trigger, and %s has %d", scope.Mention(), len(blank)).
				Notef(blank[1].NameSpan, "the second is here").Helpf("keep one, or give the others a trigger")
			d.Subsumes = []rules.Key{{Rule: "single-blank-start-event", Element: scope.ID}}
		}
		for _, start := range scope.StartEvents() {
			if scope.IsEventSubprocess() && len(start.Events) > 0 && !startsHandler(start.Events[0].Kind) {
				d := p.Reportf(&start.Element, "Maestro does not let a %s event start %s", start.Events[0].Kind, scope.Mention()).
					Helpf("start it on an error or a message")
				d.Subsumes = []rules.Key{{Rule: notRunByMaestro.Name, Element: start.ID}, {Rule: "misplaced-event", Element: start.ID}}
			}
		}
	}
}

func startsHandler(kind model.EventKind) bool {
	return slices.Contains([]model.EventKind{model.TimerEvent, model.MessageEvent, model.ErrorEvent, model.SignalEvent, model.EscalationEvent}, kind)
}
