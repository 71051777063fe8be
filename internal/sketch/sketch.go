// Package sketch lets tests draw BPMN models in a few lines.
//
// A sketch is the XML inside <definitions>, or inside its one process if it names none. A line such as
//
//	start > Review > xor >[amount > 5] Pay > end
//
// stands for sequence flows with the ids start_Review, Review_xor and so on. `>[…]` gives a flow a
// condition, and `>[default]` makes it the default of a node that the line declares. A line such as
// `Send ~ Receive` stands for a message flow. A node that no XML declares is declared where it is first
// named: by its prefix as start, end, xor, and, or, race (event-based gateway), auto (plain task), recv or
// stop (terminate), and otherwise as a user task. shorthand.go has brief ways to declare the others.
package sketch

import (
	"fmt"
	"html"
	"regexp"
	"strings"
	"testing"

	"caselint/model"
	"caselint/parse"
)

// XML returns the file that a sketch stands for. It is a Maestro file if the sketch uses the uipath prefix or a JavaScript condition.
func XML(sketch string) string {
	sketch = expand(sketch)
	d := drawing{declared: map[string]bool{}, defaults: map[string]string{}, step: regexp.MustCompile(`^ >(?:\[(.*?)\])? (\w+)`)}
	for _, id := range regexp.MustCompile(` id="(\w+)"`).FindAllStringSubmatch(sketch, -1) {
		d.declared[id[1]] = true
	}
	for _, flow := range regexp.MustCompile(`(\w+) >\[default\] (\w+)`).FindAllStringSubmatch(sketch, -1) {
		d.defaults[flow[1]] = flow[1] + "_" + flow[2]
	}
	var subjects, messages strings.Builder
	subject := regexp.MustCompile(`^<(error|message|signal|escalation) `)
	for line := range strings.Lines(sketch) {
		line = strings.TrimSpace(line)
		switch from, to, isMessage := strings.Cut(line, " ~ "); {
		case subject.MatchString(line):
			subjects.WriteString(line + "\n")
		case line == "" || line[0] == '<':
			d.body.WriteString(line + "\n")
		case isMessage:
			fmt.Fprintf(&messages, "<messageFlow id=\"%s_%s\" sourceRef=%[1]q targetRef=%[2]q/>\n", from, to)
		default:
			d.chain(line)
		}
	}
	body, namespaces := d.body.String(), ""
	if !strings.Contains(body, "<process ") {
		body = "<process id=\"process\">\n" + body + "</process>\n"
	}
	if messages.Len() > 0 {
		body += "<collaboration id=\"collaboration\">\n" + messages.String() + "</collaboration>\n"
	}
	for prefix, uri := range map[string]string{"uipath": "http://uipath.org/schema/bpmn", "zeebe": "http://camunda.org/schema/zeebe/1.0"} {
		if strings.Contains(body, prefix+":") || prefix == "uipath" && strings.Contains(body, "=js:") {
			namespaces += fmt.Sprintf(" xmlns:%s=%q", prefix, uri)
		}
	}
	return `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" id="sketch"` + namespaces + ">\n" + subjects.String() + body + "</definitions>\n"
}

// Parse reads a sketch, which must be well formed.
func Parse(tb testing.TB, sketch string) *model.Document {
	tb.Helper()
	doc := parse.Model("sketch.bpmn", []byte(XML(sketch)))
	if doc.BPMN == nil || doc.Broken {
		tb.Fatalf("the sketch cannot be read: %+v\n%s", doc.Problems, XML(sketch))
	}
	return doc
}

type drawing struct {
	body     strings.Builder
	declared map[string]bool
	defaults map[string]string
	step     *regexp.Regexp
}

func (d *drawing) chain(line string) {
	from, _, _ := strings.Cut(line, " ")
	d.declare(from)
	for rest := line[len(from):]; rest != ""; {
		step := d.step.FindStringSubmatch(rest)
		if step == nil {
			panic("sketch: cannot read " + rest)
		}
		condition, to := step[1], step[2]
		d.declare(to)
		id := from + "_" + to
		for d.declared[id] {
			id += "_"
		}
		d.declared[id] = true
		if condition != "" && condition != "default" {
			condition = "<conditionExpression>" + html.EscapeString(condition) + "</conditionExpression>"
		} else {
			condition = ""
		}
		fmt.Fprintf(&d.body, "<sequenceFlow id=%q sourceRef=%q targetRef=%q>%s</sequenceFlow>\n", id, from, to, condition)
		from, rest = to, rest[len(step[0]):]
	}
}

func (d *drawing) declare(id string) {
	if d.declared[id] {
		return
	}
	d.declared[id] = true
	tag, attributes, content := "userTask", "", ""
	for prefix, kind := range map[string]string{"start": "startEvent", "end": "endEvent", "stop": "endEvent", "xor": "exclusiveGateway",
		"and": "parallelGateway", "or": "inclusiveGateway", "race": "eventBasedGateway", "auto": "task", "recv": "receiveTask"} {
		if strings.HasPrefix(id, prefix) {
			tag = kind
		}
	}
	if strings.HasPrefix(id, "stop") {
		content = "<terminateEventDefinition/>"
	}
	if flow := d.defaults[id]; flow != "" {
		attributes = fmt.Sprintf(" default=%q", flow)
	}
	fmt.Fprintf(&d.body, "<%s id=%q%s>%s</%[1]s>\n", tag, id, attributes, content)
}
