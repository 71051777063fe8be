package suppress_test

import (
	"strings"
	"testing"

	"caselint/internal/config"
	"caselint/lint"
)

// Two house rules report every task, so that what is left shows what a directive covered.
const everyTask = `house-rules:
  - {name: t, each: task, require: "false", message: m}
  - {name: e, each: element, require: "false", message: m}
`

func left(t *testing.T, name, text string) string {
	t.Helper()
	file, err := config.Parse(config.Name, []byte(everyTask))
	if err != nil {
		t.Fatal(err)
	}
	checked, err := lint.Check(t.Context(), lint.Input{Path: name, Data: []byte(text), Config: file.For(name), Quick: true})
	if err != nil {
		t.Fatal(err)
	}
	var words []string
	for _, f := range checked.Findings {
		switch f.Rule {
		case "t", "e":
			words = append(words, f.Element)
		case "stale-suppression", "invalid-suppression", "syntax":
			words = append(words, f.Rule)
		}
	}
	return strings.Join(words, " ")
}

func TestYAML(t *testing.T) {
	const plan = `<top>
case: C
stages:
  <stage>
  - name: One
    entry: [{when: CaseStarted}] <entry>
    tasks:
      <task>

      # another comment
      - name: A <a>
      - name: B
        <b>
  - name: Two
    entry: [{when: CaseStarted}]
    tasks: [{name: C}]
<end>`
	for _, test := range []struct{ slot, text, want string }{
		{"top", "# caselint-ignore t: why", ""},
		{"stage", "# caselint-ignore t: why", "C"},
		{"entry", "#caselint-ignore t: why", "C"},
		{"task", "# caselint-ignore t: why", "B C"},
		{"a", "# caselint-ignore t, unreachable-stage: it is: so", "B C"}, // a quick check cannot judge the second
		{"b", "description: 'Text. caselint-ignore t: why'", "A C"},
		{"b", "description: |\n          Text.\n          # caselint-ignore t: why", "A C"},
		{"b", "type: '# caselint-ignore t: why'", "A B C"},
		{"a", "# see caselint-ignore t: why", "A B C"},
		{"a", "# caselint-ignore t because I say so", "A invalid-suppression B C"},
		{"a", "# caselint-ignore nothing: why", "A invalid-suppression B C"},
		{"a", "# caselint-ignore", "A invalid-suppression B C"},
		{"a", "# caselint-ignore t, unknown-reference: why", "stale-suppression B C"},
	} {
		text := strings.Replace(plan, "<"+test.slot+">", test.text, 1)
		text = strings.NewReplacer("<top>", "", "<stage>", "", "<entry>", "", "<task>", "", "<a>", "", "<b>", "", "<end>", "").Replace(text)
		for _, lineEnd := range []string{"\n", "\r\n"} {
			if got := left(t, "p.case.yaml", strings.ReplaceAll(text, "\n", lineEnd)); got != test.want {
				t.Errorf("%q at %s leaves %q, want %q", test.text, test.slot, got, test.want)
			}
		}
	}
}

func TestBPMNDocumentation(t *testing.T) {
	got := left(t, "p.bpmn", `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"><process id="p">
		<task id="a"><documentation>Text.&#10;caselint-ignore e: why</documentation></task>
		<subProcess id="b"><documentation><![CDATA[caselint-ignore e: why]]></documentation><task id="inner"/></subProcess>
		<task id="c"/></process></definitions>`)
	if got != "c" {
		t.Errorf("left %q, want only c", got)
	}
}

func TestSilencingAFindingBringsOutNoOther(t *testing.T) {
	const plan = `case: C
stages:
  - {name: One, required: true, entry: [{when: CaseStarted}], tasks: [{name: A}]}
  - {name: Two, tasks: [{name: B}]} # caselint-ignore unreachable-stage: not wired yet
`
	checked, err := lint.Check(t.Context(), lint.Input{Path: "p.case.yaml", Data: []byte(plan)})
	if err != nil || len(checked.Findings) > 0 || checked.Suppressed != 1 {
		t.Errorf("got %+v, %v", checked, err)
	}
}
