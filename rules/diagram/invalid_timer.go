package diagram

import (
	"fmt"

	"caselint/model"
	"caselint/model/iso8601"
	"caselint/rules"
)

var invalidTimer = &rules.Rule{
	Name:     "invalid-timer",
	Severity: rules.Error,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "A timer of an executable process has no time, or one that is not ISO 8601.",
	Why: "The engine refuses the model, or fails when the timer is armed. Expressions are not checked, and outside Maestro " +
		"a cycle may be a cron schedule. A malformed time is an error in Maestro and Camunda 8 files; all else is a " +
		"warning.",
	Covers: []string{"B39:TIMER_DURATION_INVALID", "camunda-compat:timer"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order" isExecutable="true">
  <intermediateCatchEvent id="wait">
    <timerEventDefinition><timeDuration>P30S</timeDuration></timerEventDefinition>
  </intermediateCatchEvent>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order" isExecutable="true">
  <intermediateCatchEvent id="wait">
    <timerEventDefinition><timeDuration>PT30S</timeDuration></timerEventDefinition>
  </intermediateCatchEvent>
</process>
`},
	Check: checkInvalidTimer,
}

func checkInvalidTimer(p *rules.Pass) {
	eachRunningEvent(p, func(n *model.FlowNode, event *model.EventDefinition) {
		switch {
		case event.Kind != model.TimerEvent || event.TimerExpr != nil:
		case event.Timer == nil && n.Maestro != nil && n.Maestro.Type != "": // a trigger whose schedule is in its context
		case event.Timer == nil:
			d := p.Reportf(&n.Element, "timer %s does not say when it fires", n.Mention()).
				Helpf("give it a timeDuration, timeDate or timeCycle")
			d.AtMost = rules.Warning
		default:
			if err := timerError(event.Timer, p.BPMN.Profile); err != nil {
				d := p.ReportAtf(event.Timer.Span, n.ID, "the timer of %s is invalid: %v", n.Mention(), err).
					Helpf("write it in ISO 8601, or as an expression")
				if kind := kindOfTime(event.Timer.Text); kind != "" {
					d.Message = fmt.Sprintf("the timer of %s has %q as its %s, but that is a %s", n.Mention(), event.Timer.Text, event.Timer.Kind, kind)
					d.Helpf("put it in a %s element", kind)
				}
				if p.BPMN.Profile == model.ProfileStandard {
					d.AtMost = rules.Warning
				}
			}
		}
	})
}

// kindOfTime returns the kind of timer for which a text is ISO 8601, or "".
func kindOfTime(text string) model.TimerKind {
	for _, kind := range [...]model.TimerKind{model.TimerDuration, model.TimerDate, model.TimerCycle} {
		if timerError(&model.Timer{Kind: kind, Text: text}, model.ProfileMaestro) == nil {
			return kind
		}
	}
	return ""
}

func timerError(timer *model.Timer, profile model.Profile) (err error) {
	switch timer.Kind {
	case model.TimerDuration:
		_, err = iso8601.ParseDuration(timer.Text)
	case model.TimerDate:
		_, err = iso8601.ParseDate(timer.Text)
	case model.TimerCycle:
		if _, err = iso8601.ParseCycle(timer.Text); err != nil && profile != model.ProfileMaestro && iso8601.IsCron(timer.Text) {
			return nil
		}
	}
	return err
}
