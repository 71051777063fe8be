package cases

import (
	"time"

	"caselint/model"
	"caselint/model/iso8601"
)

// Clock is something that falls due: a timer task, or an alarm on an SLA.
// Timer tasks come first, which is their order at equal times (C30).
type Clock struct {
	Task       int // model.None for an alarm
	SLA        int // model.None for a timer task
	Escalation int // of an at-risk alarm, or model.None
	// It falls due this long after it is armed, or at Date if that is set.
	After time.Duration
	Date  time.Time
}

// AtRisk reports whether the clock is an SLA's warning, not its breach.
func (c *Clock) AtRisk() bool { return c.Escalation != model.None }

// Due returns when the clock falls due if it is armed now.
func (c *Clock) Due(now time.Time) time.Time {
	switch {
	case c.Date.IsZero():
		return now.Add(c.After)
	case c.Date.Before(now):
		return now
	default:
		return c.Date
	}
}

// SLA is an entry of the plan's SLAs with its alarms.
type SLA struct {
	*model.SLA
	Applies *Formula // nil if it always does
	Alarms  []int
}

func (p *Program) compileClocks() {
	for i := range p.Tasks {
		if clock, ok := timerClock(p.Tasks[i].Timer); ok {
			clock.Task, clock.SLA, clock.Escalation = i, model.None, model.None
			p.Tasks[i].Clock = len(p.Clocks)
			p.Clocks = append(p.Clocks, clock)
		}
	}
	p.SLAs = make([]SLA, len(p.Plan.SLAs))
	for i := range p.SLAs {
		sla := &p.Plan.SLAs[i]
		p.SLAs[i] = SLA{SLA: sla, Applies: p.formula(sla.Guard, p.slaOwner(sla))}
		if sla.Stage == model.None {
			p.caseSLAs = append(p.caseSLAs, i)
		} else {
			p.Stages[sla.Stage].SLAs = append(p.Stages[sla.Stage].SLAs, i)
		}
		if sla.Within > 0 {
			p.compileAlarms(i)
		}
	}
}

func (p *Program) compileAlarms(index int) {
	sla := &p.SLAs[index]
	add := func(escalation int, after time.Duration) {
		sla.Alarms = append(sla.Alarms, len(p.Clocks))
		p.Clocks = append(p.Clocks, Clock{Task: model.None, SLA: index, Escalation: escalation, After: after})
	}
	for i, escalation := range sla.Escalations {
		switch {
		case !escalation.AtRisk:
		case escalation.Percent <= 0 || escalation.Percent >= 100:
			add(i, sla.Within)
		default:
			add(i, time.Duration(float64(sla.Within)*escalation.Percent/100).Round(time.Millisecond))
		}
	}
	add(model.None, sla.Within)
}

func (p *Program) slaOwner(sla *model.SLA) *model.Element {
	if sla.Stage == model.None {
		return &p.Plan.Element
	}
	return &p.Stages[sla.Stage].Element
}

// timerClock reads a timer's first due time (C26). A timer that cannot be read is a task that the log completes.
func timerClock(timer *model.Timer) (Clock, bool) {
	if timer == nil {
		return Clock{}, false
	}
	switch timer.Kind {
	case model.TimerDate:
		date, err := iso8601.ParseDate(timer.Text)
		return Clock{Date: date}, err == nil
	case model.TimerCycle:
		cycle, err := iso8601.ParseCycle(timer.Text)
		return Clock{After: cycle.Period, Date: cycle.Start}, err == nil
	default:
		after, err := iso8601.ParseDuration(timer.Text)
		return Clock{After: after}, err == nil
	}
}
