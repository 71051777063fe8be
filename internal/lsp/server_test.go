package lsp

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"caselint/internal/corpus"
	"caselint/lint"
	"caselint/parse"
	"caselint/rules/catalog"
)

const plan = `case: Order
fields:
  amount: {type: number, input: true}
  ok: bool
events:
  Withdrawn:
stages:
  - name: 受付
    required: true
    entry: [{when: CaseStarted}]
    tasks:
      - {name: Check it, writes: [ok], emits: Checked}
    complete:
      - WHEN Checked IF ok || amount > 5 || "amount" != ""
  - name: Ship
    required: true
    entry:
      - when: {stageCompleted: 受付}
    tasks: [{name: Send}]
`

const process = `<?xml version="1.0" encoding="ISO-8859-1"?>
<b:definitions xmlns:b="http://www.omg.org/spec/BPMN/20100524/MODEL" id="d" targetNamespace="urn:example">
  <b:error id="Error_1" name="Declined" errorCode="E42"/>
  <b:process id="p">
    <b:startEvent id="start" name="Début"><b:outgoing>f1</b:outgoing></b:startEvent>
    <b:sequenceFlow id="f1" sourceRef="start" targetRef="Task_1"/>
    <b:userTask id="Task_1" name="Pay"/>
    <b:boundaryEvent id="caught" attachedToRef="Task_1"><b:errorEventDefinition errorRef="Error_1"/></b:boundaryEvent>
  </b:process>
</b:definitions>`

const maestroPlan = `{"id": "c", "name": "Order", "variables": {"inputOutputs": [{"id": "v1", "name": "Amount", "type": "number"}]}, "nodes": [
  {"id": "Stage_a", "type": "case-management:Stage", "data": {"label": "Intake", "tasks": [[{"id": "t1", "displayName": "Check", "type": "action"}]]}},
  {"id": "Stage_b", "type": "case-management:Stage", "data": {"label": "Ship", "tasks": [], "entryConditions": [{"id": "e", "rules": [[
    {"id": "r", "rule": "selected-stage-completed", "selectedStageId": "Stage_a", "conditionExpression": "=js:vars.v1 > 5"}]]}]}}]}`

func TestLifeCycle(t *testing.T) {
	e := connect(t)
	refused := func(method string, p any, code int64) {
		t.Helper()
		if failure, ok := errors.AsType[*jsonrpc2.Error](e.conn.Call(t.Context(), method, p, nil)); !ok || failure.Code != code {
			t.Errorf("%s gave %v, want code %d", method, failure, code)
		}
	}
	refused("textDocument/hover", object{}, codeServerNotInitialized)
	e.call("initialize", object{}, nil)
	refused("textDocument/rename", object{}, jsonrpc2.CodeMethodNotFound)
	refused("textDocument/hover", object{"position": "here"}, jsonrpc2.CodeInvalidParams)
	e.ask("hover", "not-open.bpmn", position{}, nil)
	e.call("shutdown", nil, nil)
	refused("textDocument/hover", object{}, jsonrpc2.CodeInvalidRequest)
	e.must(e.conn.Notify(t.Context(), "exit", nil))
	e.must(<-e.exited)

	e = newEditor(t)
	e.must(e.conn.Close())
	if err := <-e.exited; !errors.Is(err, ErrNoShutdown) {
		t.Errorf("a dropped connection gave %v", err)
	}
}

func TestDiagnosticsFollowTheBuffer(t *testing.T) {
	e := newEditor(t)
	e.open("package.json", `{"name": "half`)
	e.open("a.case.yaml", strings.ReplaceAll(plan, "\n", "\r\n"))
	if first := <-e.published; first.URI != e.uri("a.case.yaml") {
		t.Errorf("a foreign file got %+v", first)
	}
	e.replace("a.case.yaml", "stageCompleted: 受付", "taskCompleted: [Send, 𠮷野家, Check it]")
	if got := e.marked("a.case.yaml", e.awaitCode("a.case.yaml", "unknown-reference").Range); got != "𠮷野家" {
		t.Errorf("marked %q", got)
	}
	e.tell("didClose", "a.case.yaml", object{}, object{})
	e.await("a.case.yaml", isClean)
}

func TestOlderVersionsAreNeverPublishedAfterNewer(t *testing.T) {
	e := newEditor(t)
	e.open("a.case.yaml", plan)
	for range 100 {
		e.edit("a.case.yaml", textRange{}, "#\n")
	}
	newest := 0
	e.await("a.case.yaml", func(p publishParams) bool {
		if *p.Version < newest {
			t.Errorf("version %d came after %d", *p.Version, newest)
		}
		newest = *p.Version
		return e.isCurrent(p)
	})
}

func TestQuickRulesDoNotWaitForVerification(t *testing.T) {
	e := newEditor(t)
	for range cap(e.server.slots) { // as if other files were taking long to verify
		e.server.slots <- struct{}{}
	}
	const verified = "required-stage-exit-uncaught"
	e.open("a.case.yaml", plan+"    exit: [{when: StageEntered}]\n")
	if quick := e.await("a.case.yaml", e.isCurrent); slices.ContainsFunc(quick, func(d diagnostic) bool { return d.Code == verified }) {
		t.Errorf("verification ran without a slot: %+v", quick)
	}
	<-e.server.slots
	if found := e.awaitCode("a.case.yaml", verified); !strings.Contains(found.Message, "\n1. ") || len(found.Related) == 0 {
		t.Errorf("the finding has no story: %+v", found)
	}
}

func TestConfig(t *testing.T) {
	e := newEditor(t)
	e.write(".caselint.yaml", "preset: strictest\n")
	e.open("a.bpmn", process)
	if notice := e.awaitCode("a.bpmn", "config"); len(notice.Related) != 1 || notice.Related[0].Location.URI != e.uri(".caselint.yaml") {
		t.Errorf("a bad config gave %+v", notice)
	}
	e.write(".caselint.yaml", "rules: {label-required: info}\n")
	if got := e.awaitCode("a.bpmn", "label-required").Severity; got != 3 {
		t.Errorf("severity %d", got)
	}
	e.write(".caselint.yaml", "ignore: [a.bpmn]\n")
	e.tell("didSave", "a.bpmn", object{}, object{})
	e.await("a.bpmn", isClean)

	e.open(".caselint.yaml", "rules: {no-such-rule: off}")
	if got := e.marked(".caselint.yaml", e.awaitCode(".caselint.yaml", "config").Range); got != "no-such-rule" {
		t.Errorf("marked %q", got)
	}
}

func TestScenarios(t *testing.T) {
	const start = `{"type": "start", "data": {"amount": 1}}, `
	for text, want := range map[string][2]string{
		`{"events": [{"type": "finish"}]}`:                                      {"syntax", `"finish"`},
		`{"model": "gone.bpmn", "events": []}`:                                  {"not-checked", `"gone.bpmn"`},
		`[` + start + `{"type": "complete", "task": "Send"}]`:                   {"scenario", `{"type": "complete", "task": "Send"}`},
		`[` + start + `{"type": "expect", "tasks": {"Check it": "failed"}}]`:    {"scenario", `"Check it": "failed"`},
		`{"events": [], "expect": {"stages": {"受付": "active", "X": "active"}}}`: {"scenario", `"X": "active"`},
		`{"events": [], "expect": {"status": "completed"}}`:                     {"scenario", `"completed"`},
	} {
		e := newEditor(t)
		e.write("a.case.yaml", plan)
		e.open("a.scenario.json", text)
		if got := e.marked("a.scenario.json", e.awaitCode("a.scenario.json", want[0]).Range); got != want[1] {
			t.Errorf("%s: marked %s, want %s", text, got, want[1])
		}
	}
}

func TestScenarioFollowsItsUnsavedModel(t *testing.T) {
	e := newEditor(t)
	e.write("a.case.yaml", plan)
	e.open("a.scenario.yaml", "events: []\nexpect: {tasks: {Look: running}}")
	e.awaitCode("a.scenario.yaml", "scenario")
	e.open("a.case.yaml", strings.Replace(plan, "Check it", "Look", 1))
	e.await("a.scenario.yaml", isClean)
}

func TestQuickFix(t *testing.T) {
	e := newEditor(t)
	at := e.open("a.case.yaml", strings.Replace(plan, "required", "Req‸uired", 1))
	var actions []codeAction
	if e.ask("codeAction", "a.case.yaml", at, &actions); len(actions) != 1 || !actions[0].IsPreferred {
		t.Fatalf("got %+v", actions)
	}
	for _, edit := range actions[0].Edit.Changes[e.uri("a.case.yaml")] {
		e.edit("a.case.yaml", edit.Range, edit.NewText)
	}
	if got := e.sources["a.case.yaml"].Text; got != plan {
		t.Errorf("the fix gave\n%s", got)
	}
}

// checkSuppressions applies the suppression of each finding, which must then be gone, with nothing new in its place.
func checkSuppressions(t *testing.T, name string, data []byte, config *lint.Config) (offered int) {
	check := func(data []byte) *lint.File {
		file, err := lint.Check(t.Context(), lint.Input{Path: name, Data: data, Config: config})
		if err != nil {
			t.Fatal(err)
		}
		return file
	}
	before := check(data)
	for _, f := range before.Findings[:min(len(before.Findings), 3)] {
		edit, owner := suppression(before.Document, &f)
		if owner == nil {
			continue
		}
		offered++
		text := before.Document.Source.Text
		after := check([]byte(byteOrderMark + text[:edit.Span.Start] + edit.NewText + text[edit.Span.End:]))
		remains := slices.ContainsFunc(after.Findings, func(g lint.Finding) bool {
			return g.Rule == f.Rule && g.Message == f.Message && g.Element == f.Element || strings.HasSuffix(g.Rule, "suppression")
		})
		if remains || after.Document.Broken || after.Suppressed == 0 {
			t.Errorf("%s: %q on %s does not suppress %s", name, edit.NewText, owner.ID, f.Rule)
		}
	}
	return offered
}

func TestSuppressionsWorkOnEveryRulesExample(t *testing.T) {
	offered := 0
	for _, rule := range catalog.All() {
		if name, text := rule.Bad.File(); rule.Bad.Text != "" && !strings.Contains(text, "caselint-ignore") {
			offered += checkSuppressions(t, name, []byte(text), &lint.Config{Preset: rule.Preset})
		}
	}
	if offered < len(catalog.All())/2 {
		t.Errorf("only %d suppressions were offered", offered)
	}
}

func TestSuppressionsWorkOnRealFiles(t *testing.T) {
	for _, path := range corpus.Files(t, "maestro", "") {
		if parse.IsModelName(path) || strings.HasSuffix(path, ".json") {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			checkSuppressions(t, path, data, &lint.Config{MaxStates: 2000})
		}
	}
}

func TestURIs(t *testing.T) {
	for _, c := range []struct {
		windows         bool
		uri, path, back string
	}{
		{false, "file:///a%20b/%E5%8F%97%23.bpmn", "/a b/受#.bpmn", ""},
		{true, "file:///C:/a%20b/x.bpmn", `C:\a b\x.bpmn`, ""},
		{true, "file:///c%3A/x.bpmn", `C:\x.bpmn`, "file:///C:/x.bpmn"},
		{true, "file://server/share/x.bpmn", `\\server\share\x.bpmn`, ""},
	} {
		style := pathStyle{c.windows}
		if path, onDisk := style.path(c.uri); path != c.path || !onDisk {
			t.Errorf("%s is %s", c.uri, path)
		}
		if uri := style.uri(c.path); uri != c.uri && uri != c.back {
			t.Errorf("%s is %s", c.path, uri)
		}
	}
	if name, onDisk := nativePaths().path("untitled:Untitled-1"); name != "Untitled-1" || onDisk {
		t.Errorf("an untitled buffer is %s, on disk %v", name, onDisk)
	}
}

// BenchmarkEditToDiagnostics types a space into each of the corpus's case plans, and waits for the first diagnostics of that version.
func BenchmarkEditToDiagnostics(b *testing.B) {
	var texts []string
	for _, path := range corpus.Files(b, "maestro/case", "") {
		if data, err := os.ReadFile(path); err == nil && parse.Model(path, data).Plan != nil {
			texts = append(texts, string(data))
		}
	}
	e := newEditor(b)
	var waits []time.Duration
	for b.Loop() {
		for _, text := range texts {
			e.open("caseplan.json", text)
			e.await("caseplan.json", e.isCurrent)
			for range 5 {
				start := time.Now()
				e.edit("caseplan.json", textRange{}, " ")
				e.await("caseplan.json", e.isCurrent)
				waits = append(waits, time.Since(start))
			}
		}
	}
	slices.Sort(waits)
	b.ReportMetric(0, "ns/op")
	for unit, percentile := range map[string]int{"p50-ms": 50, "p95-ms": 95, "max-ms": 100} {
		b.ReportMetric(waits[(len(waits)-1)*percentile/100].Seconds()*1000, unit)
	}
}
