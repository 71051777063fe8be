package bpmn

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"caselint/model"
	"caselint/model/iso8601"
	"caselint/runtime"
	"caselint/runtime/bpmn/net"
)

// errorValue returns an error as expressions see it (B24). details may give its other fields.
func errorValue(at *net.Node, code string, details any) map[string]any {
	value := map[string]any{"code": code, "message": "", "detail": "", "category": "", "status": nil, "element": at.ID}
	given, _ := details.(map[string]any)
	for field, detail := range given {
		if field != "code" || code == "" {
			value[field] = detail
		}
	}
	return value
}

func codeOf(failure map[string]any) string { return keyText(failure["code"]) }

func describeError(code string) string {
	if code == "" {
		return "an error with no code"
	}
	return fmt.Sprintf("error %q", code)
}

// handler finds the event that catches what a run throws, searching from the inside out (B21, B23).
// With swap, the event subprocesses beside the thrower come before its own boundary events (B22).
func (m *Machine) handler(from ref, kind model.EventKind, code string, swap bool) (found listener) {
	var ownBoundary listener
	for id := from; id != 0; id = m.run(id).parent {
		r := m.run(id)
		lists := m.armed(r)
		if event := net.Match(lists[2], kind, code); event != nil {
			return listener{id, event}
		}
		if ownBoundary.event != nil && r.phase == enclosing {
			return ownBoundary
		}
		if event := net.Match(lists[1], kind, code); event != nil {
			if found = (listener{id, event}); !swap || id.place() != from.place() {
				return found
			}
			ownBoundary = found
		}
	}
	return ownBoundary
}

// throwError hands an error to its handler, which always interrupts, or faults the instance (B25).
func (m *Machine) throwError(from ref, failure map[string]any) {
	n, code := m.node(from), codeOf(failure)
	swap := m.precedence == runtime.SubprocessFirst
	caught := m.handler(from, model.ErrorEvent, code, swap)
	if other := m.handler(from, model.ErrorEvent, code, !swap); other != caught {
		otherOrder := runtime.SubprocessFirst
		if swap {
			otherOrder = runtime.Innermost
		}
		m.remark(n, fmt.Sprintf("%s catches this error; with error precedence %s, %s would", catcher(caught), otherOrder, catcher(other)))
	}
	if caught.event == nil {
		m.uncaught(from, failure)
	}
	// Every activity that the error leaves has failed, and may keep the error in a variable.
	o := &occurrence{cause: errorCause(code), failure: failure}
	for id := from; id != caught.owner || caught.event.Host != nil; {
		r := *m.run(id)
		if id != from {
			m.clear(id)
		}
		m.ended(r, model.Failed, o.cause)
		if r.phase != looping && m.node(id).Kind.IsActivity() {
			m.mapOutputs(m.node(id), id, r.parent, o)
		}
		if id == caught.owner {
			break
		}
		m.remove(id)
		id = r.parent
	}
	m.fire(caught, o)
}

func catcher(l listener) string {
	if l.event.StartsHandler() {
		return l.event.Parent.Title()
	}
	return l.event.Title()
}

func (m *Machine) uncaught(from ref, failure map[string]any) {
	n, code := m.node(from), codeOf(failure)
	message := fmt.Sprintf("nothing catches %s from %s", describeError(code), n.Title())
	if text, _ := failure["message"].(string); text != "" {
		message += ": " + text
	}
	if n.Kind.IsActivity() {
		m.ended(*m.run(from), model.Failed, errorCause(code))
		m.run(from).phase = broken
	} else if n.InMaestro {
		message += " (incident 400000)"
	}
	m.raise(Fault{Kind: FaultUncaught, Node: n, Code: code, Message: message})
}

// escalate hands an escalation to its handler, if it has one (B26).
func (m *Machine) escalate(from ref, code string) {
	if caught := m.handler(from, model.EscalationEvent, code, m.precedence == runtime.SubprocessFirst); caught.event != nil {
		m.fire(caught, &occurrence{cause: "escalation " + code})
	} else {
		m.unheard(&letter{kind: model.EscalationEvent, name: code})
	}
}

// fail handles the failure of an activity: Maestro maps it to an error and may retry, and then it is thrown (B24).
func (m *Machine) fail(id ref, failure map[string]any) {
	n, retryable := m.node(id), false
	m.tick(n)
	for i, sorts := range n.Sorts {
		if sorts != nil && !m.test(sorts, n, id, map[string]any{"error": failure, m.net.VariableID("error"): failure}, "400301") {
			continue
		}
		mapping := &n.Maestro.ErrorMapping[i]
		if retryable = mapping.Retryable; mapping.Error != nil {
			failure = errorValue(n, cmp.Or(mapping.Error.Code, mapping.Error.ID), failure)
		}
		break
	}
	// A search goes straight to the last try: those before it change nothing.
	if m.probe != nil || !m.retry(id, codeOf(failure), retryable) {
		m.throwError(id, failure)
	}
}

const firstFailureVariable = " first failure"

// retry schedules another try of a failed activity, if its policy allows one.
func (m *Machine) retry(id ref, code string, retryable bool) bool {
	n, r := m.node(id), *m.run(id)
	if n.Maestro == nil || n.Maestro.Retry == nil {
		return false
	}
	policy := n.Maestro.Retry
	listed := slices.ContainsFunc(policy.Errors, func(e *model.EventSubject) bool { return e != nil && cmp.Or(e.Code, e.ID) == code })
	if int(r.total) >= policy.MaxCount || !policy.AllErrors && !retryable && !listed {
		return false
	}
	wait, _ := iso8601.ParseDuration(policy.Backoff) // one that cannot be read is no wait
	if policy.Exponential {
		const longest = float64(100 * 365 * 24 * time.Hour)
		wait = time.Duration(min(longest, max(0, float64(wait)*math.Pow(policy.Base, float64(r.total)))))
	}
	if r.total == 0 {
		m.bind(id, firstFailureVariable, m.now)
	}
	if limit, err := iso8601.ParseDuration(policy.MaxDuration); err == nil {
		if m.now.Add(wait).Sub(m.binding(id, firstFailureVariable).value.(time.Time)) > limit {
			return false
		}
	}
	m.ended(r, model.Failed, errorCause(code))
	m.setState(n, model.Running)
	m.note(model.TraceEntry{Kind: model.TraceNote, Action: Retrying,
		Note: fmt.Sprintf("retry %d of %d after %s", r.total+1, policy.MaxCount, iso8601.FormatDuration(wait))}, n)
	waiting := m.run(id)
	waiting.phase, waiting.total = backingOff, r.total+1
	m.addTimer(timer{owner: id, place: n.Place, due: m.now.Add(wait), left: 1})
	return true
}

// Retrying is the Action of the note that says that an activity will be tried again.
const Retrying = "retrying"

// tryAgain restarts an activity after a failure. Its boundary events have stayed armed.
func (m *Machine) tryAgain(id ref) {
	n := m.node(id)
	m.tick(n)
	m.timers = slices.DeleteFunc(m.timers, func(t timer) bool { return t.owner == id && t.place == n.Place })
	if m.run(id).phase = working; n.Role == net.Listen {
		m.run(id).phase = listening
	}
	m.setState(n, model.Running)
	m.note(model.TraceEntry{Kind: model.TraceTaskStarted}, n)
	if n.Automatic && !m.hold {
		m.work(id, m.inputs(n, id))
	}
}

func errorCause(code string) string { return "error " + cmp.Or(code, "with no code") }
