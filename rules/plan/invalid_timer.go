package plan

import (
	"cmp"

	"caselint/model"
	"caselint/model/iso8601"
	"caselint/rules"
)

var invalidTimer = &rules.Rule{
	Name:     "invalid-plan-timer",
	Severity: rules.Error,
	Formats:  rules.MaestroPlans,
	Summary:  "A timer task or a scheduled trigger has no time that Maestro can read.",
	Why:      `timerType names the key that holds the time, in ISO 8601. The older key "timer" passes validation but yields no timer.`,
	Covers:   []string{"U31"},
	Bad:      rules.Example{Form: rules.MaestroPlan, Text: taskOpen + `"type": "wait-for-timer", "data": {"timer": "timeDuration", "timeDuration": "P1D"}` + taskClose},
	Good:     rules.Example{Form: rules.MaestroPlan, Text: taskOpen + `"type": "wait-for-timer", "data": {"timerType": "timeDuration", "timeDuration": "P1D"}` + taskClose},
	Check:    checkInvalidTimer,
}

func checkInvalidTimer(p *rules.Pass) {
	for _, w := range workers(p) {
		service := w.config.Get("serviceType").Str()
		isTimer := w.task != nil && w.task.Type == "wait-for-timer" || w.isTrigger && (service == "timer" || service == "Intsvc.TimerTrigger")
		if !isTimer || len(w.config.Members()) == 0 {
			continue
		}
		kind, old := w.config.Get("timerType").Str(), w.config.Get("timer")
		if w.isTrigger {
			kind = cmp.Or(kind, string(model.TimerCycle))
		}
		if w.config.Get("timerType") == nil && old.Str() != "" {
			d := p.ReportAtf(old.KeySpan, w.id, `%s has the old key "timer", so it gets no timer`, w.name).
				Helpf(`write "timerType"`).Repair("Write timerType", renameKey(old, "timerType"))
			if sections(p).Early { // it was right when the file was written
				warning(d)
			}
		} else {
			checkTime(p, w, model.TimerKind(kind))
		}
	}
}

func checkTime(p *rules.Pass, w worker, kind model.TimerKind) {
	value := w.config.Get(string(kind)).Str()
	var err error
	switch kind {
	case model.TimerDuration:
		_, err = iso8601.ParseDuration(value)
	case model.TimerDate:
		_, err = iso8601.ParseDate(value)
	case model.TimerCycle:
		_, err = iso8601.ParseCycle(value)
	default:
		checkType(p, w.id, w.config, "timerType", "timer type", []string{string(model.TimerDuration), string(model.TimerDate), string(model.TimerCycle)})
		return
	}
	if value == "" {
		p.ReportAtf(w.at, w.id, "%s has no %s", w.name, kind).Helpf("set %q to an ISO 8601 value", kind)
	} else if err != nil && value[0] != '=' && !iso8601.IsCron(value) {
		p.ReportAtf(placeOf(p, w.config, string(kind)), w.id, "the %s of %s is not valid: %v", kind, w.name, err).
			Helpf("write ISO 8601: a duration such as PT45M, a date such as 2031-02-03T08:00:00Z, or a cycle such as R3/PT2H")
	}
}
