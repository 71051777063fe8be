package maestro

import (
	"strings"

	"caselint/model"
	"caselint/model/iso8601"
	"caselint/rules"
)

var timerInWeeks = &rules.Rule{
	Name:     "timer-in-weeks",
	Severity: rules.Warning,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "A timer of a Maestro process counts in weeks.",
	Why:      "ISO 8601 has the unit W, but Maestro does not support it.",
	Covers:   []string{"B39:TIMER_DURATION_WEEK_UNSUPPORTED"},
	Bad: rules.Example{Form: rules.MaestroBPMNBody, Text: `
<process id="order">
  <intermediateCatchEvent id="wait">
    <timerEventDefinition><timeDuration>P2W</timeDuration></timerEventDefinition>
  </intermediateCatchEvent>
</process>
`},
	Good: rules.Example{Form: rules.MaestroBPMNBody, Text: `
<process id="order">
  <intermediateCatchEvent id="wait">
    <timerEventDefinition><timeDuration>P14D</timeDuration></timerEventDefinition>
  </intermediateCatchEvent>
</process>
`},
	Check: checkTimerInWeeks,
}

func checkTimerInWeeks(p *rules.Pass) {
	for _, n := range maestroNodes(p) {
		event := n.Event(model.TimerEvent)
		if event == nil || event.Timer == nil || event.Timer.Kind != model.TimerDuration || !strings.Contains(event.Timer.Text, "W") {
			continue
		}
		timer := event.Timer
		duration, err := iso8601.ParseDuration(timer.Text)
		if err != nil {
			continue // an expression, or invalid-timer's to report
		}
		d := p.ReportAtf(timer.Span, n.ID, "the timer of %s counts in weeks, which Maestro does not support", n.Mention()).
			Helpf("count in days")
		// Months and years have no fixed length, so they cannot be turned into days.
		if date, _, _ := strings.Cut(timer.Text, "T"); !strings.ContainsAny(date, "YM") && p.Source.Slice(timer.Span) == timer.Text {
			days := iso8601.FormatDuration(duration)
			d.Helpf("write %s", days).Repair("Count in days", model.Edit{Span: timer.Span, NewText: days})
		}
	}
}
