package plan

import (
	"strings"

	"caselint/rules"
)

var invalidActionTask = &rules.Rule{
	Name:     "invalid-action-task",
	Severity: rules.Warning,
	Formats:  rules.MaestroPlans,
	Summary:  "A human task has no title, or a recipient in the old form.",
	Why:      "Maestro's validator rejects both. A recipient is an object whose Type is 0 for a user, 1 for a group, 2 for an e-mail address or 3 for an expression.",
	Covers:   []string{"V33"},
	Bad: rules.Example{Form: rules.MaestroPlan, Text: taskOpen +
		`"type": "action", "data": {"taskTitle": "Decide", "recipient": "ann@example.com"}` + taskClose},
	Good: rules.Example{Form: rules.MaestroPlan, Text: taskOpen +
		`"type": "action", "data": {"taskTitle": "Decide", "recipient": {"Type": 2, "Value": "ann@example.com"}}` + taskClose},
	Check: checkInvalidActionTask,
}

func checkInvalidActionTask(p *rules.Pass) {
	for _, w := range workers(p) {
		if w.task == nil || w.task.Type != "action" {
			continue
		}
		if w.config.Get("name").Str() != "" && strings.TrimSpace(w.config.Get("taskTitle").Str()) == "" {
			p.ReportAtf(w.at, w.id, "%s has no title for the person who gets it", w.name).Helpf(`set "taskTitle" in its data`)
		}
		if recipient := w.config.Get("recipient"); recipient.Str() != "" {
			d := p.ReportAtf(recipient.Span, w.id, "the recipient of %s is a string", w.name).Helpf(`write {"Type": …, "Value": …}`)
			if strings.Contains(recipient.Text, "@") && recipient.Text[0] != '=' {
				d.Repair("Write the recipient as an object", replaceValue(recipient, `{"Type": 2, "Value": `+p.Source.Slice(recipient.Span)+"}"))
			}
		}
	}
}
