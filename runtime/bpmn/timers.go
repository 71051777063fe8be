package bpmn

import (
	"slices"
	"time"

	"caselint/model"
	"caselint/model/iso8601"
	"caselint/runtime/bpmn/net"
)

// timer is an armed timer event, or the wait before an activity's next try.
type timer struct {
	owner    ref
	place    int32
	left     int // firings, or iso8601.Endless
	due, end time.Time
	period   time.Duration
}

func (m *Machine) addTimer(t timer) {
	if t.left != 0 && (t.end.IsZero() || !t.due.After(t.end)) {
		m.own(t.owner)
		m.timers = append(m.timers, t)
	}
}

// setTimer starts the clock of a timer event (B30). One that cannot be read fires only on a trigger event.
func (m *Machine) setTimer(l listener) {
	spec := l.event.Timer
	if e := l.event.Event(model.TimerEvent); e != nil && e.TimerExpr != nil && !m.hold {
		if f := m.net.Formula(e.TimerExpr); !m.incomputable(f, l.owner) {
			var err error
			if spec, err = net.ReadTimer(e.Timer.Kind, keyText(m.compute(f, l.event, l.owner, nil, "400301"))); err != nil {
				m.incident(FaultExpression, l.event, f, "400301", "the timer of %s is wrong: %v", l.event.Title(), err)
			}
		}
	}
	if spec == nil {
		return
	}
	t := timer{owner: l.owner, place: l.event.Place, left: spec.Firings, due: spec.Date, end: spec.End, period: spec.Period}
	if t.due.IsZero() {
		t.due = m.now.Add(spec.Period)
	}
	m.addTimer(t)
}

// advance moves the clock, and fires each timer as it falls due. Ties go by the order of arming.
func (m *Machine) advance(to time.Time) {
	for len(m.timers) > 0 {
		next := 0
		for i := range m.timers {
			if m.timers[i].due.Before(m.timers[next].due) {
				next = i
			}
		}
		t := m.timers[next]
		if t.due.After(to) {
			break
		}
		if t.due.After(m.now) {
			m.now = t.due
		}
		if event := m.net.Nodes[t.place]; event.Kind.IsActivity() {
			m.tryAgain(t.owner)
		} else {
			l := listener{t.owner, event}
			m.useTimer(l)
			m.notify(l, model.TimerEvent, "", &occurrence{})
		}
		m.settle()
	}
	m.now = to
}

// useTimer uses up one firing of a listener's timer, if it has one.
func (m *Machine) useTimer(l listener) {
	at := slices.IndexFunc(m.timers, func(t timer) bool { return t.owner == l.owner && t.place == l.event.Place })
	if at < 0 {
		return
	}
	t := m.timers[at]
	m.timers = slices.Delete(m.timers, at, at+1)
	if t.left != iso8601.Endless {
		t.left--
	}
	if t.due.Before(m.now) { // a cycle that began in the past does not make up for the firings that it missed
		t.due = m.now
	}
	t.due = t.due.Add(t.period)
	m.addTimer(t)
}

// exactFirings is the longest cycle whose firings a search counts. Longer ones are taken for endless.
const exactFirings = 3

// firings returns how often a non-interrupting event can fire for one run, or iso8601.Endless.
func (m *Machine) firings(event *net.Node) int {
	limit := iso8601.Endless
	if e := event.Event(model.TimerEvent); e != nil && len(event.Events) == 1 {
		if event.Timer != nil {
			limit = event.Timer.Firings
		} else if e.Timer != nil && e.Timer.Kind != model.TimerCycle {
			limit = 1
		}
	}
	switch {
	case m.probe == nil:
		return limit
	case m.probe.has(event.Place, Rationed) && (limit == iso8601.Endless || limit > 2):
		return 2
	case limit > exactFirings:
		return iso8601.Endless
	default:
		return limit
	}
}

func (m *Machine) countFiring(l listener) {
	if limit := m.firings(l.event); limit != iso8601.Endless {
		fired := m.mark(l.event.Place, l.owner, markFired)
		fired.count = min(fired.count+1, int32(limit))
	}
}

func (m *Machine) timesFired(l listener) int {
	if fired := m.find(l.event.Place, l.owner, markFired); fired != nil {
		return int(fired.count)
	}
	return 0
}

func (m *Machine) spent(l listener) bool { return m.timesFired(l) == m.firings(l.event) }

// outrun reports whether a shorter timer, armed with this one or before it, has yet to fire.
// An event subprocess holds back only its siblings, as no run is obliged to take it.
func (m *Machine) outrun(l listener) bool {
	own := l.event.Timer
	if own == nil || !own.Date.IsZero() || len(l.event.Events) > 1 || m.timesFired(l) > 0 {
		return false
	}
	for id := l.owner; id != 0; id = m.run(id).parent {
		for _, events := range m.armed(m.run(id)) {
			for _, other := range events {
				t, rival := other.Timer, listener{id, other}
				if t == nil || !t.Date.IsZero() || t.Period >= own.Period || t.Firings == 0 || other.ParallelMultiple ||
					other.StartsHandler() && (id != l.owner || !l.event.StartsHandler()) {
					continue
				}
				if other.Host == nil && !other.StartsHandler() || other.Interrupts() || t.Firings == 1 && m.timesFired(rival) == 0 {
					return true
				}
			}
		}
	}
	return false
}

// dueIn says when a listener's timer fires, if it has one.
func (m *Machine) dueIn(l listener) (time.Duration, bool) {
	for _, t := range m.timers {
		if t.owner == l.owner && t.place == l.event.Place {
			return max(0, t.due.Sub(m.now)), true
		}
	}
	return 0, false
}
