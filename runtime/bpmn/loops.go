package bpmn

import (
	"math"
	"slices"
	"strconv"

	"caselint/model"
	"caselint/runtime/bpmn/net"
)

// maestroBatch is how many items Maestro runs side by side (B13).
const maestroBatch = 50

// The variables in which the engine keeps a loop's data. No model can spell their names.
const (
	itemsVariable    = " items"
	itemVariable     = " item"
	gatheredVariable = " gathered"
)

// startLoop starts a multi-instance activity (B12) or a standard loop (B14). Its items are runs of the same node inside it.
func (m *Machine) startLoop(n *net.Node, scope ref) {
	id := m.add(n.Place, run{parent: scope, phase: looping})
	m.setState(n, model.Running)
	if n.Loop.MultiInstance {
		total := m.countItems(n, id)
		m.run(id).total = total
	}
	if m.arm(id) {
		m.iterate(id)
	}
}

// itemCount is the name by which an assume event gives a multi-instance activity its number of items.
func itemCount(n *net.Node) string { return "count(" + n.ID + ")" }

func (m *Machine) countItems(n *net.Node, id ref) int32 {
	value, isAssumed := m.assumed[itemCount(n)]
	switch f := n.Count; {
	case m.probe != nil:
		value = m.tryCount(n, id)
	case isAssumed:
	case f == nil:
		value = 1.0
	case m.incomputable(f, id):
		m.askCount(n, whyUnknown(f))
	default:
		// A held run has skipped the scripts that may give it.
		if value = typed(m.compute(f, n, id, nil, "400008"), f, model.TypeList); value == nil && m.hold {
			m.askCount(n, "`"+f.Text+"` is null")
		}
	}
	count, isNumber := value.(float64)
	if items, isList := value.([]any); isList {
		count, isNumber = float64(len(items)), true
		m.bind(id, itemsVariable, items)
	}
	switch {
	case value == nil:
		m.incident(FaultExpression, n, n.Count, "400007", "the items of %s are null", n.Title())
	case !isNumber || count < 0 || count != math.Trunc(count):
		m.incident(FaultExpression, n, n.Count, "400008", "%s needs a list or a whole number of items, not %.60s", n.Title(), model.FormatValue(value))
	case count > MaxItems:
		m.incident(FaultLimit, n, nil, "", "%s has %.0f items, and caselint runs at most %d", n.Title(), count, MaxItems)
	}
	return int32(count)
}

func (m *Machine) askCount(n *net.Node, why string) {
	m.undecided([]model.Event{{Type: model.EventAssume, Expression: itemCount(n), Value: 1.0}}, "%s cannot count its items: %s", n.Title(), why)
}

// iterate starts a loop's next item, or ends the loop if it has none.
func (m *Machine) iterate(id ref) {
	n, loop := m.node(id), *m.run(id)
	m.tick(n)
	if n.Loop.MultiInstance && loop.count == loop.total || !n.Loop.MultiInstance && !m.repeats(n, loop) {
		m.endLoop(id)
		return
	}
	next := loop.count + 1
	item := run{parent: id, flags: isItem}
	switch {
	case n.Loop.MultiInstance:
		item.count = loop.count
		if !n.Loop.Sequential && next < loop.total && (!n.InMaestro || next%maestroBatch != 0) {
			m.push(iterating, n.Place, id)
		}
	case m.probe != nil && n.Loop.Maximum == nil:
		next = 1 // a search need only know that it has run
	case loop.count > 0:
		m.countRun(n, loop.parent)
	}
	m.run(id).count = next
	started := m.addActivity(n, item)
	if m.probe == nil {
		m.bindItem(n, loop, started)
	}
	m.begin(started)
}

func (m *Machine) repeats(n *net.Node, loop run) bool {
	switch {
	case n.Loop.Maximum != nil && int(loop.count) >= *n.Loop.Maximum:
		return false
	case loop.count == 0 && !n.Loop.TestBefore:
		return true
	default:
		return m.test(n.Guard, n, loop.id, map[string]any{"loopCounter": float64(loop.count)}, "400301")
	}
}

func (m *Machine) bindItem(n *net.Node, loop run, item ref) {
	var value any
	if items := m.binding(loop.id, itemsVariable); items != nil {
		value = items.value.([]any)[loop.count]
	}
	if n.InMaestro {
		m.bind(item, itemVariable, value)
		return
	}
	index := loop.count
	if m.net.File.Profile == model.ProfileZeebe {
		index++
	}
	m.bind(item, "loopCounter", float64(index))
	if n.Loop.Item != "" {
		m.bind(item, n.Loop.Item, value)
	}
}

// iterator returns what Maestro's expressions read of the items that a run lies in (B13).
func (m *Machine) iterator(id ref) map[string]any {
	var levels []map[string]any
	for ; id != 0; id = m.run(id).parent {
		if item := m.binding(id, itemVariable); item != nil {
			levels = append(levels, map[string]any{"item": item.value, "loopCounter": float64(m.run(id).count)})
		}
	}
	iterator := map[string]any{}
	for depth, level := range slices.Backward(levels) {
		iterator[strconv.Itoa(len(levels)-1-depth)] = level
		iterator["item"], iterator["loopCounter"] = level["item"], level["loopCounter"]
	}
	return iterator
}

// gather keeps an item's output until the loop ends. Each is a variable of the loop, so that keeping one costs no copy of the others.
func (m *Machine) gather(item ref) {
	n, r := m.node(item), *m.run(item)
	if f := m.net.Formula(n.Loop.OutputItem); f != nil && !m.hold {
		m.bind(r.parent, gatheredName(n.Loop.OutputCollection, r.count), m.compute(f, n, item, nil, "400301"))
	}
}

func gatheredName(target string, index int32) string {
	return gatheredVariable + strconv.Itoa(int(index)) + " " + target
}

// collect writes what a loop's items gave for a variable, in their order (B12).
func (m *Machine) collect(loop run, target string) {
	if m.probe != nil {
		m.reopen(m.net.Variable(target), loop.parent)
		return
	}
	gathered, some := make([]any, loop.total), loop.total == 0
	for i := range gathered {
		if b := m.binding(loop.id, gatheredName(target, int32(i))); b != nil {
			gathered[i], some = b.value, true
		}
	}
	if some && !m.gave(target) {
		m.write(loop.parent, target, gathered)
	}
}

func (m *Machine) itemDone(id ref) {
	n := m.node(id)
	if !n.Loop.MultiInstance {
		if m.probe != nil {
			m.reopenAll(n.Reopens, id)
		}
		m.push(iterating, n.Place, id)
		return
	}
	if n.Enough != nil || len(n.Whens) > 0 {
		counters := m.counters(id)
		if m.throwBehaviour(id, counters); m.run(id) == nil {
			return
		}
		if n.Enough != nil && m.test(n.Enough, n, id, counters, "400301") {
			m.clear(id)
			m.endLoop(id)
			return
		}
	}
	if m.occupied(id) {
		m.setState(n, model.Running)
	} else {
		m.push(iterating, n.Place, id)
	}
}

// counters returns the numbers that a completion condition can read, under the standard's names and Camunda's.
func (m *Machine) counters(id ref) map[string]any {
	loop, active := m.run(id), 0
	for _, r := range m.at(id.place()) {
		if r.parent == id && r.isToken() {
			active++
		}
	}
	counters := map[string]any{}
	for _, prefix := range [...]string{"numberOf", "nrOf"} {
		counters[prefix+"Instances"] = float64(loop.total)
		counters[prefix+"ActiveInstances"] = float64(active)
		counters[prefix+"CompletedInstances"] = float64(int(loop.count) - active)
	}
	return counters
}

// throwBehaviour throws the events that a multi-instance activity has for the end of an item.
func (m *Machine) throwBehaviour(id ref, counters map[string]any) {
	n := m.node(id)
	holder := m.add(n.Place, run{parent: id, phase: resting})
	for i := range n.Loop.Throws {
		throw := &n.Loop.Throws[i]
		switch {
		case m.run(holder) == nil:
		case throw.FirstOnly && counters["numberOfCompletedInstances"] != 1.0:
		case n.Whens[i] != nil && !m.test(n.Whens[i], n, id, counters, "400301"):
		case throw.Event.Kind == model.EscalationEvent:
			m.escalate(holder, throw.Event.Name)
		default:
			m.broadcast(&letter{kind: throw.Event.Kind, name: throw.Event.Name}, n)
		}
	}
	if m.run(holder) != nil {
		m.remove(holder)
	}
}

func (m *Machine) endLoop(id ref) {
	n, loop := m.node(id), *m.run(id)
	if n.Loop.OutputCollection != "" && !m.hold {
		m.collect(loop, n.Loop.OutputCollection)
	}
	for _, output := range n.Outputs {
		if n.Loop.MultiInstance && !output.OnError() {
			m.collect(loop, output.Target)
		}
	}
	m.remove(id)
	m.setState(n, model.Completed)
	if loop.count == 0 {
		m.remark(n, "it has nothing to repeat, so it is done at once")
	}
	m.moveOn(n, loop.parent)
}
