package lsp

import (
	"fmt"
	"strings"
	"testing"

	"caselint/model"
)

// withCursor puts a marked text in place of the same text without its mark.
func withCursor(text, marked string) string {
	return strings.Replace(text, strings.Replace(marked, cursor, "", 1), marked, 1)
}

func TestNavigation(t *testing.T) {
	for _, c := range []struct {
		name, text, at, hover, definition string
		references                        int
	}{
		{"a.case.yaml", plan, "stageCompleted: 受‸付", `required stage "受付"`, "受付", 1},
		{"a.case.yaml", plan, "WHEN Che‸cked", `when task "Check it" completes`, "Checked", 1},
		{"a.case.yaml", plan, "|| amo‸unt", "number", "amount", 1},
		{"a.case.yaml", plan, "  o‸k: bool", `field "ok"`, "ok", 2},
		{"caseplan.json", maestroPlan, `StageId": "Stage‸_a`, `stage "Intake"`, "Intake", 2},
		{"caseplan.json", maestroPlan, `vars.v‸1`, `field "Amount"`, "v1", 1},
		{"a.bpmn", process, `errorRef="Err‸or_1`, `code "E42"`, "Declined", 2},
		{"a.bpmn", process, `>f‸1<`, `from start event "Début" to user task "Pay"`, "f1", 1},
		{"a.bpmn", process, `targetRef="‸Task_1`, "id: Task_1", "Pay", 3},
	} {
		e := newEditor(t)
		at := e.open(c.name, withCursor(c.text, c.at))
		var (
			told       hover
			definition location
			references []location
		)
		e.ask("hover", c.name, at, &told)
		e.ask("definition", c.name, at, &definition)
		e.ask("references", c.name, at, &references)
		if got := e.marked(c.name, definition.Range); !strings.Contains(told.Contents.Value, c.hover) || got != c.definition || len(references) != c.references {
			t.Errorf("%s: hover %q, definition %q, %d references", c.at, told.Contents.Value, got, len(references))
		}
	}
}

func TestNavigationFromAScenario(t *testing.T) {
	e := newEditor(t)
	e.write("a.bpmn", process)
	at := e.open("a.scenario.json", `[{"type": "fail", "task": "P‸ay", "error": "E42"}, {"type": "expect", "tasks": {"Task_1": "failed"}}]`)
	var definition location
	var references []location
	e.ask("definition", "a.scenario.json", at, &definition)
	e.ask("references", "a.scenario.json", at, &references)
	if definition.URI != e.uri("a.bpmn") || definition.Range.Start.Line != 6 || len(references) != 5 {
		t.Errorf("definition %v, references %v", definition, references)
	}
}

func TestHoverExplainsRules(t *testing.T) {
	for name, text := range map[string]string{
		".caselint.yaml": "rules: {unknown-ref‸erence: off}",
		"a.case.yaml":    strings.Replace(plan, "Completed: 受付", "Completed: No‸where", 1),
	} {
		e := newEditor(t)
		var told hover
		if e.ask("hover", name, e.open(name, text), &told); !strings.HasPrefix(told.Contents.Value, "unknown-reference: ") {
			t.Errorf("%s: %q", name, told.Contents.Value)
		}
	}
}

func TestCompletion(t *testing.T) {
	const events = "Withdrawn|Checked|CaseStarted|StageEntered|AllRequiredTasksDone|AllRequiredStagesCompleted|Selected|Requested"
	for _, c := range []struct{ name, text, typed, want string }{
		{"b.case.yaml", plan + "    exit:\n      - when: {taskCompleted: [Send, Check i‸", "Check i", "Check it|Send"},
		{"b.case.yaml", plan + "    exit:\n      - when:\n          stageCompleted:\n          - ‸", "", "受付|Ship"},
		{"b.case.yaml", plan + "    exit:\n      - when: Wi‸", "Wi", events},
		{"b.case.yaml", plan + "    exit:\n      - WHEN ‸", "", events},
		{"b.case.yaml", plan + "    exit:\n      - WHEN Checked IF 1 < am‸", "am", "amount|ok"},
		{"b.case.yaml", plan + "    exit: [{when: Checked, if: ok && ‸}]", "", "amount|ok"},
		{"b.case.yaml", plan + "    description: ‸", "", ""},
		{"caseplan.json", withCursor(maestroPlan, `StageId": "St‸`), "St", "Stage_a|Stage_b"},
		{"caseplan.json", withCursor(maestroPlan, `vars.‸`), "", "v1"},
		{"b.bpmn", withCursor(process, `errorRef="‸`), "", "Error_1"},
		{"b.bpmn", withCursor(process, `<b:outgoing>f‸`), "f", "f1"},
		{"b.bpmn", withCursor(process, `name="P‸`), "", ""},
		{"a.scenario.json", `[{"type": "complete", "task": ‸`, "", `"Check it"|"Send"`},
		{"a.scenario.json", `[{"type": "set", "data": {"ok": true, "‸"}}]`, "", "amount|ok"},
	} {
		e := newEditor(t)
		e.write("a.case.yaml", plan)
		var items []completionItem
		e.ask("completion", c.name, e.open(c.name, c.text), &items)
		var got []string
		for _, item := range items {
			got = append(got, item.TextEdit.NewText)
			if typed := e.marked(c.name, item.TextEdit.Range); typed != c.typed {
				t.Errorf("%s replaces %q, want %q", item.Label, typed, c.typed)
			}
		}
		if got := strings.Join(got, "|"); got != c.want {
			t.Errorf("%s\ngot %s, want %s", c.text, got, c.want)
		}
	}
}

func TestOutline(t *testing.T) {
	var show func([]documentSymbol) string
	show = func(entries []documentSymbol) (text string) {
		for _, entry := range entries {
			text += fmt.Sprintf("%s(%s)", entry.Name, show(entry.Children))
		}
		return strings.ReplaceAll(text, "()", " ")
	}
	for text, want := range map[string]string{
		plan: "amount ok Withdrawn 受付(Check it(Checked ))Ship(Send )", process: "Declined p(Début Pay caught )", `{"a": 1}`: "",
	} {
		e := newEditor(t)
		var entries []documentSymbol
		if e.ask("documentSymbol", "model", e.open("model", text), &entries); show(entries) != want {
			t.Errorf("got %s, want %s", show(entries), want)
		}
	}
}

// A request that panics is answered with an error, which fails the test.
func TestHalfTypedFilesGetAnswers(t *testing.T) {
	e := newEditor(t)
	e.write("a.case.yaml", plan)
	for name, text := range map[string]string{
		"b.case.yaml": plan, "b.bpmn": process, "caseplan.json": maestroPlan,
		"a.scenario.json": `{"model": "a.case.yaml", "events": [{"type": "complete", "task": "Send"}], "expect": {"order": ["Send"]}}`,
	} {
		for end := 0; end < len(text); end += 7 {
			e.open(name, strings.ToValidUTF8(text[:end], ""))
			for _, at := range []position{rangeOf(e.sources[name], model.SpanOf(end, end)).Start, {-1, -1}, {1 << 30, 1 << 30}} {
				for _, method := range []string{"completion", "hover", "references", "codeAction", "documentSymbol"} {
					e.ask(method, name, at, nil)
				}
			}
			for _, found := range e.await(name, e.isCurrent) {
				if strings.Contains(found.Message, "internal error") {
					t.Errorf("%s: %s", text[:end], found.Message)
				}
			}
		}
	}
}
