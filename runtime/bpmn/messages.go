package bpmn

import (
	"cmp"
	"slices"
	"time"

	"caselint/model"
	"caselint/model/iso8601"
	"caselint/runtime/bpmn/net"
)

// letter is a message or a signal that is addressed by name.
type letter struct {
	kind      model.EventKind
	name, key string
	content   any
	wrote     map[string]any
	before    func()    // called once its listeners are known
	expires   time.Time // of a message that waits for a listener
}

func (l *letter) occurrence() *occurrence {
	return &occurrence{cause: l.kind.String() + " " + l.name, result: l.content, wrote: l.wrote}
}

// send delivers the messages and signals of a node, whose token is the run.
func (m *Machine) send(n *net.Node, id ref) {
	var letters []letter
	if n.Deferred {
		for e := range n.Thrown {
			if n.Event(e.Kind) != nil {
				letters = append(letters, m.address(n, id, e))
			}
		}
	}
	for _, to := range m.raceWires(n.Wires) {
		m.post(to)
	}
	for i := range letters {
		switch l := &letters[i]; {
		case m.broadcast(l, n):
		case l.expires.After(m.now):
			m.letters = append(m.letters, *l)
		default:
			m.unheard(l)
		}
	}
}

func (m *Machine) unheard(l *letter) {
	if m.tracing {
		m.note(model.TraceEntry{Kind: model.TraceUnheard, Event: l.occurrence().cause, Note: "nothing is listening for it"}, nil)
	}
}

// address reads the key, content and time to live that a Maestro node gives its message (B28).
func (m *Machine) address(n *net.Node, id ref, e *model.EventDefinition) letter {
	l := letter{kind: e.Kind, name: e.Name}
	if n.Maestro == nil || m.hold {
		return l
	}
	inputs := m.inputs(n, id)
	if item, ok := cmp.Or(inputs["ItemData"], inputs["body"]).(map[string]any); ok {
		inputs = item
	}
	l.key, l.content = keyText(inputs["Reference"]), inputs["SpecificContent"]
	text, _ := inputs["TimeToLive"].(string)
	if life, err := iso8601.ParseDuration(text); err == nil {
		l.expires = m.now.Add(life)
	}
	return l
}

func keyText(value any) string {
	if text, ok := value.(string); ok || value == nil {
		return text
	}
	return model.FormatValue(value)
}

// accepts reports whether a listener matches a letter by name and, if both have one, by key (B27).
func (m *Machine) accepts(to listener, l *letter) bool {
	for i := range to.event.Events {
		e := &to.event.Events[i]
		if e.Kind != l.kind || e.Name != l.name && (e.Subject == nil || e.Subject.ID != l.name) {
			continue
		}
		if l.key == "" || to.owner == 0 {
			return true
		}
		key := m.keyOf(to, e)
		return key == "" || key == l.key
	}
	return false
}

func (m *Machine) keyOf(l listener, e *model.EventDefinition) string {
	var source *model.Expression
	if e.Subject != nil {
		source = e.Subject.Key
	}
	if input := cmp.Or(l.event.Maestro.Input("Reference"), l.event.Maestro.ContextInput("Reference")); input != nil {
		source = &input.Value
	}
	if f := m.net.Formula(source); f != nil && f.Opaque == "" {
		return keyText(m.compute(f, l.event, l.owner, nil, "400300"))
	}
	return ""
}

// broadcast gives a letter to every listener that is armed now, and reports whether there was any (B27, B29).
// It has no sender if it comes from outside. Then it starts only a process that the instance has not run yet, and in a held run
// never its sender's: another run of that would be another instance.
func (m *Machine) broadcast(l *letter, sender *net.Node) bool {
	m.steps += len(m.runs) / tokensPerStep
	var hearers []listener
	for to := range m.listeners {
		if m.accepts(to, l) {
			hearers = append(hearers, to)
		}
	}
	// Those that cancel nothing come first, then the others from the innermost out.
	order := func(to listener) int {
		switch {
		case to.event.Host == nil && !to.event.StartsHandler() || !to.event.Interrupts():
			return -1 << 30
		case to.event.Host == nil:
			return -2*m.depth(to.owner) - 1
		default:
			return -2 * m.depth(to.owner)
		}
	}
	slices.SortStableFunc(hearers, func(a, b listener) int { return cmp.Compare(order(a), order(b)) })
	if l.before != nil {
		l.before()
	}
	for _, to := range hearers {
		if m.isArmed(to) {
			m.notify(to, l.kind, l.name, l.occurrence())
		}
	}
	heard := len(hearers) > 0
	for _, p := range m.net.Processes {
		if entry := m.entryFor(p, l); entry != nil && (!m.hasStarted(p) || sender != nil && (sender.Process != p || !m.hold)) {
			m.startProcess(entry, l.occurrence())
			heard = true
		}
	}
	return heard
}

// wouldStart reports whether a letter from outside would start a process.
func (m *Machine) wouldStart(l *letter) bool {
	return slices.ContainsFunc(m.net.Processes, func(p *net.Process) bool { return !m.hasStarted(p) && m.entryFor(p, l) != nil })
}

func (m *Machine) entryFor(p *net.Process, l *letter) *net.Node {
	for _, entry := range p.Entries {
		if m.accepts(listener{event: entry}, l) {
			return entry
		}
	}
	return nil
}

// takeLetters gives a new listener the messages that have waited for one.
func (m *Machine) takeLetters(to listener) {
	m.letters = slices.DeleteFunc(m.letters, func(l letter) bool { return !l.expires.After(m.now) })
	for m.isArmed(to) {
		at := slices.IndexFunc(m.letters, func(l letter) bool { return m.accepts(to, &l) })
		if at < 0 {
			return
		}
		l := m.letters[at]
		m.letters = slices.Delete(m.letters, at, at+1)
		m.notify(to, l.kind, l.name, l.occurrence())
	}
}

// post sends a message along a message flow: to the oldest run that waits for it, to a new instance, or into its buffer.
func (m *Machine) post(to *net.Node) {
	m.steps += len(m.runs) / tokensPerStep
	var oldest listener
	for l := range m.listeners {
		if l.event == to {
			oldest = l
			break
		}
	}
	switch {
	case oldest.event != nil:
		m.notify(oldest, model.MessageEvent, "", &occurrence{})
	case to.IsEntry():
		m.startProcess(to, &occurrence{})
	case !m.hold || !to.Process.Called || m.hasStarted(to.Process): // a held call does not run its callee
		m.add(to.Place, run{phase: markMail})
	}
}

// raceWires sends the messages that reach one event-based gateway together, of which it may take any. It returns the other wires.
func (m *Machine) raceWires(wires []*net.Node) []*net.Node {
	for i := 0; len(wires) > 1 && i < len(m.runs); i++ {
		r := m.runs[i]
		if r.phase != listening {
			continue
		}
		gateway := m.node(r.id)
		others := slices.DeleteFunc(slices.Clone(wires), func(to *net.Node) bool { return slices.Contains(gateway.Awaits, to) })
		if len(wires)-len(others) < 2 {
			continue
		}
		for _, to := range wires {
			if !slices.Contains(others, to) {
				m.add(to.Place, run{phase: markMail})
			}
		}
		if !m.takeWaitingMail(gateway, r.id) { // all were for one event
			m.arm(r.id)
		}
		return others
	}
	return wires
}

func (m *Machine) takeMail(event *net.Node) bool {
	mail := m.find(event.Place, 0, markMail)
	if mail != nil {
		m.remove(mail.id)
	}
	return mail != nil
}

// takeWaitingMail lets an event-based gateway take one of the messages that came before its token. Which is a free choice.
func (m *Machine) takeWaitingMail(gateway *net.Node, id ref) bool {
	var ready []*net.Flow
	for _, f := range gateway.Out {
		if f.To != nil && f.To.Wired && m.find(f.To.Place, 0, markMail) != nil {
			ready = append(ready, f)
		}
	}
	if len(ready) < 2 {
		return false
	}
	event := m.pickOne(gateway, ready).To
	m.takeMail(event)
	m.fire(listener{id, event}, &occurrence{})
	return true
}
