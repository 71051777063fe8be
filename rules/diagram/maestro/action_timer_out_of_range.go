package maestro

import (
	"strconv"
	"strings"

	"caselint/rules"
)

var actionTimerOutOfRange = &rules.Rule{
	Name:     "action-timer-out-of-range",
	Severity: rules.Warning,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "The timer of a Maestro action is shorter than 15 minutes or longer than 90 days.",
	Why:      "Maestro supports only that range. The value is in minutes.",
	Covers:   []string{"B39:TASK_TIMER_OUT_OF_RANGE"},
	Bad: rules.Example{Form: rules.MaestroBPMNBody, Text: `
<process id="order">
  <userTask id="approve">
    <extensionElements>
      <uipath:activity>
        <uipath:type value="Actions.HITL"/>
        <uipath:context>
          <uipath:input name="name" value="Approval"/>
          <uipath:input name="Timer" value="5"/>
        </uipath:context>
      </uipath:activity>
    </extensionElements>
  </userTask>
</process>
`},
	Good: rules.Example{Form: rules.MaestroBPMNBody, Text: `
<process id="order">
  <userTask id="approve">
    <extensionElements>
      <uipath:activity>
        <uipath:type value="Actions.HITL"/>
        <uipath:context>
          <uipath:input name="name" value="Approval"/>
          <uipath:input name="Timer" value="60"/>
        </uipath:context>
      </uipath:activity>
    </extensionElements>
  </userTask>
</process>
`},
	Check: checkActionTimerOutOfRange,
}

func checkActionTimerOutOfRange(p *rules.Pass) {
	const shortest, longest = 15, 90 * 24 * 60
	for _, n := range maestroNodes(p) {
		timer := n.Maestro.ContextInput("Timer")
		if timer == nil || !strings.HasPrefix(strings.ToLower(typeOf(n)), "actions") {
			continue
		}
		if minutes, err := strconv.ParseFloat(strings.TrimSpace(timer.Value.Text), 64); err == nil && (minutes < shortest || minutes > longest) {
			p.ReportAtf(timer.Value.Span, n.ID, "the timer of %s is %g minutes, outside what Maestro supports", n.Mention(), minutes).
				Helpf("use from %d minutes to %d (90 days)", shortest, longest)
		}
	}
}
