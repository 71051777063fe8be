package bpmn

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"caselint/model"
)

func fixture(tb testing.TB, name string) string {
	tb.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

func wrap(attributes, body string) string {
	return `<definitions xmlns="` + modelURI + `" ` + attributes + `>` + body + `</definitions>`
}

// clean parses a file that has no problem, and returns its nodes by id.
func clean(t *testing.T, text string) (*model.Document, map[string]*model.FlowNode) {
	t.Helper()
	doc := Parse("test.bpmn", []byte(text))
	if len(doc.Problems) > 0 {
		t.Fatalf("got %+v", doc.Problems)
	}
	checkInvariants(t, doc)
	nodes := map[string]*model.FlowNode{}
	for _, n := range doc.BPMN.Nodes {
		nodes[n.ID] = n
	}
	return doc, nodes
}

func expect(t *testing.T, facts map[string]bool) {
	t.Helper()
	for fact, holds := range facts {
		if !holds {
			t.Errorf("expected: %s", fact)
		}
	}
}

func TestStandardFile(t *testing.T) {
	doc, n := clean(t, fixture(t, "standard.xml"))
	defs, pack, diagram := doc.BPMN, n["pack"].Loop, doc.BPMN.Diagrams[0]
	process, message := defs.Processes[0], defs.MessageFlows[0]
	expect(t, map[string]bool{
		"the name is decoded and placed":  n["pay"].Name == "Prüfen & pay" && doc.Source.Slice(n["pay"].NameSpan) == "Prüfen &amp; pay",
		"the span is the whole element":   strings.HasSuffix(doc.Source.Slice(n["pay"].Span), "</serviceTask>"),
		"documentation is joined":         n["pay"].Description == "One\nTwo",
		"incoming is ignored":             len(n["pay"].Incoming) == 1 && n["pay"].Incoming[0].Source == n["start"],
		"the default flow is found":       n["decide"].Default.Target == n["end"],
		"a condition is trimmed":          n["decide"].Outgoing[0].Condition.Text == "amount < 5",
		"a blank condition is none":       n["decide"].Default.Condition == nil && n["decide"].Default.BlankCondition,
		"errors match on their code":      n["failed"].Events[0].Name == "DECLINED" && n["pay"].Boundaries[0] == n["failed"],
		"a shared definition is followed": n["start"].Events[0].Name == "Order",
		"a timer keeps its kind":          n["late"].Events[0].Timer.Kind == model.TimerCycle && !n["late"].Interrupting,
		"compensation is associated":      n["undo"].Compensator == n["refund"],
		"a body is a child scope":         n["inner"].Scope == n["pack"].Body && n["pack"].Body.Parent == process,
		"a loop names its data":           pack.Collection.Text == "items" && pack.Item == "item" && pack.Throws[0].FirstOnly,
		"a global task is called":         n["call"].Call.Task == defs.GlobalTasks[0] && defs.GlobalTasks[0].Kind == model.UserTask,
		"data has its type":               process.Data[0].Type == model.TypeInt && process.Data[0].Collection,
		"a message flow has its ends":     message.Source.Pool == defs.Pools[1] && message.Target == model.MessageEnd{Node: n["start"], Pool: process.Pool},
		"lanes nest":                      process.Lanes[0].Lanes[0].Nodes[0] == n["pay"],
		"a group has its caption":         process.Artifacts[1].Name == "Money",
		"a shape has its bounds":          diagram.Shapes[0].Item == n["pay"] && diagram.Shapes[0].Bounds == model.Bounds{X: -1.5, Y: 20, Width: 100, Height: 80},
		"a prefixed shape is marked":      diagram.Shapes[1].Item == n["end"] && diagram.Shapes[1].Prefixed && !diagram.Shapes[0].Prefixed,
		"an edge has its points":          len(diagram.Edges[0].Waypoints) == 2 && diagram.Edges[0].Label.Width == 3,
		"a shape of nothing is stale":     len(defs.Stale) == 1 && defs.Stale[0].Name == "gone",
	})
}

func TestMaestroFile(t *testing.T) {
	text := fixture(t, "maestro.xml")
	doc, n := clean(t, text)
	job, variables := n["job"].Maestro, doc.BPMN.Processes[0].Variables
	expect(t, map[string]bool{
		"the namespace gives the profile": doc.BPMN.Profile == model.ProfileMaestro && !doc.BPMN.Compiled,
		"variables have type and owner":   variables[0].Type == model.TypeList && variables[0].Owner == n["job"] && variables[0].Default == nil,
		"a default is kept as text":       variables[1].Default.Text == "0" && variables[1].Type == model.TypeInt,
		"bindings are read":               doc.BPMN.Processes[0].Bindings[0].Default == "Billing",
		"inputs come from value or text":  job.ContextInput("name").Value.Text == "=bindings.b" && job.Input("args").Value.Text == `{"a":"=vars.count"}`,
		"outputs name their variable":     job.Outputs[0].Var == "count" && job.Outputs[0].Value.Text == "=result.count",
		"the skip condition is Maestro's": job.Skip.Language == model.LanguageMaestro,
		"mappings are sorted by priority": job.ErrorMapping[0].Error.Code == "BUSY" && job.ErrorMapping[1].Priority == 2,
		"a retry lists its errors":        job.Retry.MaxCount == 3 && job.Retry.Exponential && job.Retry.Base == 2 && len(job.Retry.Errors) == 1,
		"the loop reads a collection":     n["job"].Loop.Collection.Text == "=vars.items",
		"the context names the message":   n["wait"].Events[0].Name == "Paid",
		"a timer can be an expression":    n["pause"].Events[0].TimerExpr.Language == model.LanguageMaestro,
		"a script has its text":           n["sum"].Script.Text == "return 1 < 2;" && n["sum"].Script.Format == "JavaScript",
	})
	if compiled, _ := clean(t, strings.Replace(text, "Orchestrator.StartJob", "Maestro.CaseRulesEvaluator", 1)); !compiled.BPMN.Compiled {
		t.Error("a file that evaluates case rules is a compiled plan")
	}
}

func TestLanguageOfConditions(t *testing.T) {
	const maestro, zeebe = `xmlns:u="http://uipath.org/schema/bpmn"`, `xmlns:z="http://camunda.org/schema/zeebe/1.0"`
	for _, c := range []struct {
		file, own, text string
		want            model.Language
	}{
		{"", "", "a == 1", model.LanguageJUEL},
		{"", "", "=a", model.LanguageOpaque},
		{`expressionLanguage="http://www.w3.org/1999/XPath"`, "", "a == 1", model.LanguageJUEL},
		{`expressionLanguage="http://groovy.codehaus.org/"`, "", "a == 1", model.LanguageOpaque},
		{"", `language="javascript"`, "a == 1", model.LanguageOpaque},
		{"", `language="javascript"`, "${a}", model.LanguageJUEL},
		{zeebe, "", "=a", model.LanguageFEEL},
		{zeebe, "", "#{a}", model.LanguageJUEL},
		{maestro + " " + zeebe, "", "=js:vars.a", model.LanguageMaestro},
	} {
		doc, _ := clean(t, wrap(c.file, `<process><task id="a"/><sequenceFlow sourceRef="a" targetRef="a">`+
			`<conditionExpression `+c.own+`>`+c.text+`</conditionExpression></sequenceFlow></process>`))
		if got := doc.BPMN.Flows[0].Condition.Language; got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestWaysOfSavingGiveOneModel(t *testing.T) {
	outline := func(text string) (lines string) {
		doc, _ := clean(t, text)
		for _, n := range doc.BPMN.Nodes {
			lines += fmt.Sprintln(n.Kind, n.ID, n.Name, n.Description, len(n.Incoming), len(n.Outgoing), len(n.Events))
		}
		return lines
	}
	text := fixture(t, "standard.xml")
	prefixed := regexp.MustCompile(`<(/?)([a-zA-Z]+[ />])`).ReplaceAllString(text, "<${1}m:$2")
	for name, variant := range map[string]string{
		"BOM and CRLF": "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"),
		"minified":     regexp.MustCompile(`>\s+<`).ReplaceAllString(text, "><"),
		"apostrophes":  strings.ReplaceAll(text, `"`, "'"),
		"a prefix":     strings.Replace(prefixed, "xmlns=", "xmlns:m=", 1),
		"Latin-1":      strings.NewReplacer("UTF-8", "ISO-8859-1", "ü", "\xFC").Replace(text),
	} {
		if got, want := outline(variant), outline(text); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
		}
	}
}

func TestProblems(t *testing.T) {
	process := func(body string) string { return wrap("", `<process><task id="review"/>`+body+`</process>`) }
	for _, c := range []struct {
		text, want string
		broken     bool
	}{
		{process(`<sequenceFlow id="f" sourceRef="review" targetRef="review2"/>`), `leads to "review2", but no node has that id; did you mean "review"?`, false},
		{process(`<sequenceFlow id="f" targetRef="review"/>`), `"f" starts at nothing`, false},
		{process(`<sequenceFlow id="f" sourceRef="gone" targetRef="gone"/>`), `neither end of sequence flow "f"`, false},
		{process(`<endEvent id="e"/><boundaryEvent attachedToRef="e"/>`), `"e", which is no activity`, false},
		{process(`<exclusiveGateway default="f"/><sequenceFlow id="f" sourceRef="review" targetRef="review"/>`), "which is no flow out of it", false},
		{process(`<endEvent><errorEventDefinition errorRef="x"/></endEvent>`), "no error has that id", false},
		{process(`<subProcess triggeredByEvent="yes"/>`), "not true or false", false},
		{process(`<task startQuantity="many"/>`), "not a whole number", false},
		{process(`<b:task/>`), `prefix "b" is not declared`, false},
		{process("<task name='caf\xE9'/>"), "0xE9 is not valid UTF-8", false},
		{`<?xml version="1.0" encoding="utf-16"?>` + process(""), "is not saved in it", false},
		{`<?xml version="1.0" encoding="klingon"?>` + process(""), "is not supported", true},
		{process(`<sequenceFlow sourceRef="gone" targetRef="review">`), "still open", true},
		{`<definitions/>`, "not in the namespace of BPMN 2.0", true},
		{`<html/>`, "not a BPMN file", true},
	} {
		doc := Parse("test.bpmn", []byte(c.text))
		checkInvariants(t, doc)
		if len(doc.Problems) != 1 || doc.Broken != c.broken || !strings.Contains(doc.Problems[0].Message+"; "+doc.Problems[0].Help, c.want) {
			t.Errorf("%s: broken is %v, with %+v; want %q", c.text, doc.Broken, doc.Problems, c.want)
		}
	}
}

func TestReferenceIntoAnImportIsNoProblem(t *testing.T) {
	clean(t, wrap(`xmlns:other="urn:other"`, `<import namespace="urn:other"/><process><receiveTask messageRef="other:paid"/></process>`))
}

// BenchmarkLarge reads a chain of 10,000 elements, with its diagram.
func BenchmarkLarge(b *testing.B) {
	var process, diagram strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&process, `<task id="t%d" name="Step %[1]d"><incoming>f%[1]d</incoming><outgoing>f%d</outgoing></task>`+"\n"+
			`<sequenceFlow id="f%[2]d" sourceRef="t%[1]d" targetRef="t%[3]d"/>`+"\n", i, i+1, (i+1)%5000)
		fmt.Fprintf(&diagram, `<BPMNShape bpmnElement="t%d"><Bounds x="%d" y="0" width="100" height="80"/></BPMNShape>`+"\n"+
			`<BPMNEdge bpmnElement="f%d"><waypoint x="%[2]d" y="40"/><waypoint x="%[2]d" y="40"/></BPMNEdge>`+"\n", i, 150*i, i+1)
	}
	data := []byte(wrap("", "<process>"+process.String()+`</process><BPMNDiagram xmlns="http://www.omg.org/spec/BPMN/20100524/DI">`+
		"<BPMNPlane>"+diagram.String()+"</BPMNPlane></BPMNDiagram>"))
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	for b.Loop() {
		Parse("large.bpmn", data)
	}
}
