package scenario

import (
	"strings"
	"testing"

	"caselint/parse/eventlog"
)

func TestUpdateKeepsTheRestOfTheFile(t *testing.T) {
	const yamlEvents = "events: # why\n  - {type: complete, task: Check policy, data: {policyValid: true}}\n"
	const jsonEvents = `"events": [{"type": "complete", "task": "Check policy", "data": {"policyValid": true}}]`
	m := compile(t, claimPath, read(t, claimPath))
	for _, c := range []struct{ name, before, after string }{
		{"right already", yamlEvents + "expect: {status: open}\n", ""},
		{
			"YAML values",
			yamlEvents + "expect:\n  status: 'exited'  # note\n  stages:\n    Gone: active\n    Intake: exited\n    Lost: active\n  variables:\n    policyValid:\n    fraudScore:\n      - 1\n",
			yamlEvents + "expect:\n  status: 'open'  # note\n  stages:\n    Intake: active\n  variables:\n    policyValid: true\n    fraudScore: null\n",
		},
		{
			"mid-log",
			yamlEvents + "  - type: expect\n    tasks: {Pay: running}\n    order: [Pay, Check policy]\n",
			yamlEvents + "  - type: expect\n    tasks: {Pay: available}\n    order: [\"Check policy\"]\n",
		},
		{
			"JSON with a mark",
			"\uFEFF{\"expect\":{\"stages\":{\"A\":\"active\", \"B\":\"active\"},  \"status\":\"stuck\",\"covers\":[\"X\",\"task \\\"Check policy\\\"\"]},\r\n" + jsonEvents + "}",
			"\uFEFF{\"expect\":{\"stages\": {},  \"status\":\"open\",\"covers\": [\"task \\\"Check policy\\\"\"]},\r\n" + jsonEvents + "}",
		},
	} {
		got, err := m.Update(eventlog.ParseScenario("", []byte(c.before)))
		if err != nil || string(got) != c.after {
			t.Errorf("%s: got %v and\n%s\nwant\n%s", c.name, err, got, c.after)
		}
	}
}

func TestUpdateAddsAnExpectation(t *testing.T) {
	m := compile(t, claimPath, read(t, claimPath))
	for before, prefix := range map[string]string{
		"events:\r\n- type: start # go\r\n# end\r\n":    "events:\r\n- type: start # go\r\nexpect:\r\n  status: \"open\"\r\n",
		"expect:\nevents: []\n":                         "expect:\n  status: \"open\"\n",
		"{\n\t\"events\": []\n}":                        "{\n\t\"events\": [],\n\t\"expect\": {\n",
		`{"events": [{"type": "start"}], "expect": {}}`: `{"events": [{"type": "start"}], "expect": {` + "\n",
	} {
		got, err := m.Update(eventlog.ParseScenario("", []byte(before)))
		if err != nil || !strings.HasPrefix(string(got), prefix) || parseScenario(t, string(got)).Expect.Tasks["Check policy"] != "running" {
			t.Errorf("%q: got %v and\n%s", before, err, got)
		}
	}
}

func TestUpdateRefuses(t *testing.T) {
	m := compile(t, claimPath, read(t, claimPath))
	for text, want := range map[string]string{
		"events: [{type: complete, task: Pay}]\nexpect: {status: stuck}": "not all its events apply",
		`[{"type": "start"}]`: "bare list",
		"events: [{type: start, case: a}, {type: start, case: b}]": "several instances",
	} {
		if got, err := m.Update(eventlog.ParseScenario("", []byte(text))); got != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}
