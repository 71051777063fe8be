//go:build linux

package main

import (
	"fmt"
	"strings"
)

// process collects the nodes and flows of a BPMN process, and writes them with incoming and outgoing, which bpmnlint needs.
type process struct {
	kinds, links []string // by node
	flows        strings.Builder
	flowCount    int
}

// add appends a node with a flow from each of the sources.
func (p *process) add(kind string, sources ...int) int {
	node := len(p.kinds)
	p.kinds, p.links = append(p.kinds, kind), append(p.links, "")
	for _, source := range sources {
		p.flowCount++
		p.links[node] += fmt.Sprintf("      <bpmn:incoming>Flow_%07d</bpmn:incoming>\n", p.flowCount)
		p.links[source] += fmt.Sprintf("      <bpmn:outgoing>Flow_%07d</bpmn:outgoing>\n", p.flowCount)
		fmt.Fprintf(&p.flows, "    <bpmn:sequenceFlow id=\"Flow_%07d\" sourceRef=\"Node_%07d\" targetRef=\"Node_%07d\" />\n", p.flowCount, source, node)
	}
	return node
}

func (p *process) file(diagram string) string {
	var b strings.Builder
	b.WriteString(`<?xml version="1.0" encoding="UTF-8"?>
<bpmn:definitions xmlns:bpmn="http://www.omg.org/spec/BPMN/20100524/MODEL" id="definitions" targetNamespace="urn:bench">
  <bpmn:process id="process" isExecutable="false">
`)
	for node, kind := range p.kinds {
		fmt.Fprintf(&b, "    <bpmn:%s id=\"Node_%07d\">\n%s    </bpmn:%[1]s>\n", kind, node, p.links[node])
	}
	return b.String() + p.flows.String() + "  </bpmn:process>\n" + diagram + "</bpmn:definitions>\n"
}

// diagram puts the nodes in a row.
func (p *process) diagram() string {
	var b strings.Builder
	b.WriteString(`  <di:BPMNDiagram xmlns:di="http://www.omg.org/spec/BPMN/20100524/DI" xmlns:dc="http://www.omg.org/spec/DD/20100524/DC" id="diagram">
    <di:BPMNPlane id="plane" bpmnElement="process">
`)
	for node := range p.kinds {
		fmt.Fprintf(&b, `      <di:BPMNShape id="Shape_%07d" bpmnElement="Node_%07[1]d">
        <dc:Bounds x="%d" y="100" width="100" height="80" />
      </di:BPMNShape>
`, node, 150*node)
	}
	return b.String() + "    </di:BPMNPlane>\n  </di:BPMNDiagram>\n"
}

// blocks chains two-task blocks, exclusive and parallel in turn, each followed by a task: eleven elements for each.
func blocks(count int) *process {
	var p process
	last := p.add("startEvent")
	for i := range count {
		gateway := []string{"exclusiveGateway", "parallelGateway"}[i%2]
		split := p.add(gateway, last)
		last = p.add("task", p.add(gateway, p.add("task", split), p.add("task", split)))
	}
	p.add("endEvent", last)
	return &p
}

func branches(count, length int) string {
	var p process
	split, ends := p.add("parallelGateway", p.add("startEvent")), make([]int, count)
	for i := range ends {
		ends[i] = split
		for range length {
			ends[i] = p.add("task", ends[i])
		}
	}
	p.add("endEvent", p.add("parallelGateway", ends...))
	return p.file("")
}

const orderPlan = `case: Order
fields: {ok: bool}
stages:
  - name: Prepare
    required: true
    entry: [{when: CaseStarted}]
    reentry: [{when: {stageExited: Prepare}}]
    tasks: [{name: Pack}, {name: Check, writes: [ok], emits: Checked}]
    exit: [{name: Repack, when: Checked, if: ok == false}]
  - {name: Deliver, required: true, entry: [{when: {stageCompleted: Prepare}}], tasks: [{name: Ship}], sla: {within: P3D}}
`

// writeLog writes four events for each case of orderPlan, with so many cases open at a time.
func (b *bench) writeLog(name string, cases, open int) string {
	var log strings.Builder
	for first := 0; first < cases; first += open {
		for step, event := range []string{`"start"`, `"complete","task":"Pack"`, `"complete","task":"Check","data":{"ok":true}`, `"complete","task":"Ship"`} {
			for id := first; id < min(cases, first+open); id++ {
				fmt.Fprintf(&log, `{"case":"order-%d","at":"2030-01-01T0%d:00:00Z","type":%s}`+"\n", id, step, event)
			}
		}
	}
	return b.write(name, log.String())
}
