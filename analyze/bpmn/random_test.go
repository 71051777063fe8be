package bpmn_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// drawer draws a random model as a sketch: well-formed blocks, some of which it then spoils.
type drawer struct {
	*rand.Rand
	lines    []string
	count    int
	budget   int // of blocks
	maestro  bool
	tasks    []string // of the present process
	catches  []string
	inScope  []string // nodes that a stray flow may join
	features int      // a bit for each kind of block that the model may have
}

const subjects = `<error id="e1" errorCode="E1"/>
<error id="e2" errorCode="E2"/>
<escalation id="up" escalationCode="UP"/>
<signal id="s1" name="S1"/>
<signal id="s2" name="S2"/>
<message id="m1" name="M1"/>
`

func randomModel(seed uint64) string {
	d := &drawer{Rand: rand.New(rand.NewPCG(seed, 1))}
	d.maestro, d.features = d.IntN(4) == 0, d.Int()|d.Int()
	if seed%4 == 3 {
		d.scribble()
		return subjects + strings.Join(d.lines, "\n") + "\n"
	}
	d.process()
	if !d.maestro && d.IntN(3) == 0 {
		tasks, catches := d.tasks, d.catches
		d.process()
		d.wire(tasks, d.catches)
		d.wire(d.tasks, catches)
	}
	return subjects + strings.Join(d.lines, "\n") + "\n"
}

// scribble draws as a beginner might: with no blocks, and with loose ends.
func (d *drawer) scribble() {
	nodes := []string{d.name(d.oneOf("start", "start", "start", "T"))}
	for range 3 + d.IntN(8) {
		id := d.name(d.oneOf("T", "T", "T", "T", "xor", "xor", "and", "and", "or", "race", "recv", "end", "stop", "start"))
		if from := d.oneOf(nodes[max(0, len(nodes)-3):]...); d.IntN(12) > 0 && !strings.HasPrefix(id, "start") {
			d.linef("%s > %s", from, id)
		} else {
			d.linef("%s", id)
		}
		if nodes = append(nodes, id); id[0] == 'T' && d.IntN(5) == 0 {
			nodes = append(nodes, d.name("edge"))
			d.linef(`<boundaryEvent id=%q attachedToRef=%q cancelActivity="%t">%s</boundaryEvent>`, nodes[len(nodes)-1], id, d.IntN(3) > 0, d.trigger())
		}
	}
	for range d.IntN(5) {
		from, to := d.IntN(len(nodes)), d.IntN(len(nodes))
		if from > to && d.IntN(3) > 0 {
			from, to = to, from
		}
		d.linef("%s > %s", nodes[from], nodes[to])
	}
}

func (d *drawer) linef(format string, args ...any) {
	d.lines = append(d.lines, fmt.Sprintf(format, args...))
}

func (d *drawer) name(prefix string) string {
	d.count++
	return fmt.Sprint(prefix, d.count)
}

func (d *drawer) oneOf(options ...string) string { return options[d.IntN(len(options))] }

func (d *drawer) wire(senders, catches []string) {
	for _, catch := range catches {
		if len(senders) > 0 && d.IntN(3) > 0 {
			d.linef("%s ~ %s", d.oneOf(senders...), catch)
		}
	}
}

func (d *drawer) process() {
	d.tasks, d.catches, d.budget = nil, nil, 2+d.IntN(6)
	d.linef(`<process id=%q>`, d.name("process"))
	if d.maestro {
		d.linef(`<extensionElements><uipath:variables><uipath:inputOutput id="x" name="x" type="integer" default="0"/>` +
			`<uipath:inputOutput id="ok" name="ok" type="boolean"/></uipath:variables></extensionElements>`)
	}
	start := d.name("start")
	if len(d.lines) > 1 && !d.maestro && d.IntN(2) == 0 {
		d.linef(`<startEvent id=%q><messageEventDefinition/></startEvent>`, start)
		d.catches = append(d.catches, start)
	}
	d.scope(start)
	d.linef(`</process>`)
}

func (d *drawer) scope(start string) {
	outer := d.inScope
	d.inScope = nil
	d.linef("%s > %s", d.sequence(start), d.end())
	if len(d.inScope) > 1 && d.IntN(6) == 0 {
		d.linef("%s > %s", d.oneOf(d.inScope...), d.oneOf(d.inScope...))
	}
	if d.budget > 0 && d.IntN(4) == 0 {
		d.budget--
		start := d.name("on")
		d.linef(`<subProcess id=%q triggeredByEvent="true">`, d.name("handler"))
		d.linef(`<startEvent id=%q isInterrupting="%t">%s</startEvent>`, start, d.IntN(2) == 0, d.trigger())
		d.scope(start)
		d.linef(`</subProcess>`)
	}
	d.inScope = outer
}

func (d *drawer) end() string {
	if d.IntN(4) > 0 {
		return d.name("end")
	}
	return d.event("endEvent", d.oneOf(`<terminateEventDefinition/>`, `<errorEventDefinition errorRef="e1"/>`,
		`<escalationEventDefinition escalationRef="up"/>`, `<signalEventDefinition signalRef="s1"/>`))
}

func (d *drawer) event(tag, definition string) string {
	id := d.name("event")
	d.linef(`<%s id=%q>%s</%[1]s>`, tag, id, definition)
	return id
}

func (d *drawer) awaited() string {
	return d.oneOf(`<messageEventDefinition messageRef="m1"/>`, `<signalEventDefinition signalRef="s1"/>`, `<signalEventDefinition signalRef="s2"/>`,
		`<timerEventDefinition><timeDuration>PT1H</timeDuration></timerEventDefinition>`,
		`<timerEventDefinition><timeDuration>PT2H</timeDuration></timerEventDefinition>`)
}

func (d *drawer) trigger() string {
	return d.oneOf(d.awaited(), d.awaited(), d.awaited(), `<errorEventDefinition errorRef="e1"/>`, `<errorEventDefinition/>`,
		`<escalationEventDefinition escalationRef="up"/>`)
}

func (d *drawer) condition() string {
	if d.maestro {
		return "=js:" + d.oneOf("vars.x > 1", "vars.x <= 1", "vars.x < 1", "vars.ok", "!vars.ok", "lucky()")
	}
	return d.oneOf("${x > 1}", "${x <= 1}", "${x < 1}", "${ok}", "${!ok}", "${dice.roll()}")
}

// sequence draws some blocks after a node, and returns the last node.
func (d *drawer) sequence(from string) string {
	for range 1 + d.IntN(2) {
		from = d.block(from + " >")
		d.inScope = append(d.inScope, from)
	}
	return from
}

// block draws one block at the end of the start of a flow, such as "xor1 >[ok]".
func (d *drawer) block(flow string) string {
	kinds := []func(string) string{d.diamond, d.diamond, d.diamond, d.loop, d.subprocess, d.guarded, d.guarded, d.race, d.signal, d.receive, d.repeat,
		d.jump, d.undoable, d.adHoc}
	at := d.IntN(len(kinds))
	if d.budget <= 0 || d.features>>at&1 == 0 || d.IntN(6) == 0 {
		return d.task(flow)
	}
	d.budget--
	return kinds[at](flow)
}

func (d *drawer) link(flow, to string) string {
	d.linef("%s %s", flow, to)
	return to
}

func (d *drawer) task(flow string) string {
	id := d.name("T")
	if d.tasks = append(d.tasks, id); d.maestro && d.IntN(2) == 0 {
		output := d.oneOf(`var="x" source="=result.x"`, `var="ok" source="=result.ok"`, `var="x" source="=js:vars.x + 1"`, `var="ok" source="=js:true"`)
		d.linef(`<serviceTask id=%q><extensionElements><uipath:activity%s><uipath:output name="out" %s/></uipath:activity></extensionElements></serviceTask>`,
			id, d.oneOf("", "", "", ` skipCondition="=js:vars.ok"`), output)
	}
	return d.link(flow, id)
}

func (d *drawer) diamond(flow string) string {
	kind := d.oneOf("xor", "and", "and", "or")
	split, join, guarded := d.link(flow, d.name(kind)), d.name(kind), kind != "and" && d.IntN(2) == 0
	if d.IntN(7) == 0 {
		join = d.name(d.oneOf("xor", "and", "or"))
	}
	for i := range 2 + d.IntN(5)/4 {
		out := split + " >"
		if guarded && i == 0 && d.IntN(4) > 0 {
			out += "[default]"
		} else if guarded {
			out += "[" + d.condition() + "]"
		}
		last := d.block(out)
		if d.IntN(3) == 0 {
			last = d.sequence(last)
		}
		if i > 0 && d.IntN(8) == 0 {
			d.link(last+" >", d.end())
		} else {
			d.link(last+" >", join)
		}
	}
	return join
}

func (d *drawer) loop(flow string) string {
	head, tail := d.link(flow, d.name("xor")), d.name(d.oneOf("xor", "xor", "xor", "xor", "xor", "or", "and"))
	back, exit := " >", " >"
	if d.IntN(2) == 0 && !strings.HasPrefix(tail, "and") {
		back, exit = " >["+d.condition()+"]", " >[default]"
	}
	last, after := d.sequence(head), d.name("T")
	d.link(tail+exit, after)
	d.link(last+" >", tail)
	d.link(tail+back, head)
	return after
}

func (d *drawer) subprocess(flow string) string {
	id := d.name("sub")
	d.linef(`<subProcess id=%q>`, id)
	if d.IntN(6) == 0 {
		d.linef("%s", d.loopCharacteristics())
	}
	d.scope(d.name("start"))
	d.linef(`</subProcess>`)
	if d.link(flow, id); d.IntN(2) == 0 {
		return d.boundary(id)
	}
	return id
}

func (d *drawer) guarded(flow string) string { return d.boundary(d.task(flow)) }

func (d *drawer) boundary(host string) string {
	id, interrupts := d.name("edge"), d.IntN(3) > 0
	d.linef(`<boundaryEvent id=%q attachedToRef=%q cancelActivity="%t">%s</boundaryEvent>`, id, host, interrupts, d.trigger())
	last := d.block(id + " >")
	if d.IntN(2) == 0 || !interrupts && d.IntN(3) > 0 {
		d.link(last+" >", d.end())
		return host
	}
	return d.link(host+" >", d.link(last+" >", d.name(d.oneOf("xor", "xor", "or"))))
}

func (d *drawer) race(flow string) string {
	gateway, merge := d.link(flow, d.name("race")), d.name("xor")
	d.link(d.receive(gateway+" >")+" >", merge)
	return d.link(d.block(d.link(gateway+" >", d.event("intermediateCatchEvent", d.awaited()))+" >")+" >", merge)
}

func (d *drawer) signal(flow string) string {
	if d.IntN(2) == 0 {
		return d.link(flow, d.event("intermediateCatchEvent", d.awaited()))
	}
	return d.link(flow, d.event("intermediateThrowEvent", d.oneOf(`<signalEventDefinition signalRef="s1"/>`, `<escalationEventDefinition escalationRef="up"/>`)))
}

func (d *drawer) receive(flow string) string {
	d.catches = append(d.catches, d.name("recv"))
	return d.link(flow, d.catches[len(d.catches)-1])
}

func (d *drawer) loopCharacteristics() string {
	return d.oneOf(`<multiInstanceLoopCharacteristics/>`, `<multiInstanceLoopCharacteristics isSequential="true"/>`,
		`<multiInstanceLoopCharacteristics><completionCondition><![CDATA[`+d.condition()+`]]></completionCondition></multiInstanceLoopCharacteristics>`,
		`<standardLoopCharacteristics><loopCondition><![CDATA[`+d.condition()+`]]></loopCondition></standardLoopCharacteristics>`)
}

func (d *drawer) repeat(flow string) string {
	id := d.name("T")
	d.linef(`<userTask id=%q>%s</userTask>`, id, d.loopCharacteristics())
	if d.link(flow, id); d.IntN(3) == 0 {
		return d.boundary(id)
	}
	return id
}

func (d *drawer) jump(flow string) string {
	link := fmt.Sprintf(`<linkEventDefinition name=%q/>`, d.name("link"))
	d.link(flow, d.event("intermediateThrowEvent", link))
	return d.event("intermediateCatchEvent", link)
}

func (d *drawer) undoable(flow string) string {
	task := d.task(flow)
	d.linef(`<boundaryEvent id="undo%s" attachedToRef="%[1]s"><compensateEventDefinition/></boundaryEvent><userTask id="Undo%[1]s" isForCompensation="true"/>`, task)
	d.linef(`<association id=%q sourceRef="undo%s" targetRef="Undo%[2]s"/>`, d.name("link"), task)
	return d.link(d.block(task+" >")+" >", d.event("intermediateThrowEvent", `<compensateEventDefinition/>`))
}

func (d *drawer) adHoc(flow string) string {
	id := d.name("sub")
	d.linef(`<adHocSubProcess id=%q ordering=%q cancelRemainingInstances="%t"><userTask id=%q/><userTask id=%q/>`,
		id, d.oneOf("Parallel", "Sequential"), d.IntN(2) == 0, d.name("T"), d.name("T"))
	d.linef(`<completionCondition><![CDATA[%s]]></completionCondition></adHocSubProcess>`, d.condition())
	return d.link(flow, id)
}
