package config

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"caselint/lint"
	"caselint/rules"
	"caselint/runtime"
)

func mustParse(t *testing.T, name, text string) *File {
	t.Helper()
	file, err := Parse(name, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestOverridesLayerInOrder(t *testing.T) {
	file := mustParse(t, Name, `
preset: strict
rules: {syntax: warning, stale-suppression: off}
values: {a: [1, x]}
limits: {max-states: 50}
overrides:
  - {files: legacy/, preset: recommended, rules: {syntax: info, standard-size: [info, {"bpmn:Task": {width: 2}}]}, error-precedence: subprocess-first}
  - {files: [none, "*.bpmn"], limits: {max-states: 70}}
`)
	want := &lint.Config{
		Levels:      map[string]rules.Severity{"syntax": rules.Info, "stale-suppression": rules.Off, "standard-size": rules.Info},
		RuleOptions: map[string]map[string]any{"standard-size": {"bpmn:Task": map[string]any{"width": 2.0}}},
		Values:      map[string][]any{"a": {1.0, "x"}}, ErrorPrecedence: runtime.SubprocessFirst, MaxStates: 70,
	}
	if got := file.For("legacy/old/p.bpmn"); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := file.For("p.case.yaml"); got.Preset != rules.Strict || got.Levels["syntax"] != rules.Warning || got.MaxStates != 50 {
		t.Errorf("an override leaked: %+v", got)
	}
}

func TestGlobs(t *testing.T) {
	for _, test := range []struct {
		glob, path string
		want       bool
	}{
		{"a.bpmn", "x/y/a.bpmn", true}, {"./a.bpmn", "x/a.bpmn", false}, {"/a.bpmn", "a.bpmn", true},
		{"drafts", "x/drafts/a.bpmn", true}, {"drafts", "x/drafts2/a.bpmn", false},
		{"x/*.bpmn", "x/a.bpmn", true}, {"x/*.bpmn", "y/x/a.bpmn", false},
		{"x/**", "x/y/a.bpmn", true}, {`x\y`, "x/y/a.bpmn", true}, {"*.{bpmn,json}", "caseplan.json", true},
	} {
		if got := mustParse(t, Name, "ignore: '"+test.glob+"'").ignore.match(test.path); got != test.want {
			t.Errorf("%q on %q: %v", test.glob, test.path, got)
		}
	}
}

func TestFaultsNameThePlaceAndTheFix(t *testing.T) {
	const house = "house-rules: [{name: h, message: m, each: "
	for text, want := range map[string]string{
		"rule: {}":                                         `.caselint.yaml:1:1: unknown key "rule"; did you mean "rules"?`,
		"rules:\n  sintax: off":                            `2:3: unknown rule "sintax"; did you mean "syntax"?`,
		"rules: {syntax: eror}":                            `unknown level "eror"; did you mean "error"?`,
		"rules: {syntax: }":                                `rule "syntax" has no level`,
		"rules: {syntax: [info, {n: 1}]}":                  `rule "syntax" has no options`,
		"rules: {standard-size: [info, {'bpmn:Tsk': {}}]}": `did you mean "bpmn:Task"?`,
		"rules: [syntax]":                                  `"rules" must be a mapping`,
		"preset: loose":                                    "use one of recommended, strict, all",
		"version: 2\nfuture: 1":                            "of version 2, and this caselint reads version 1; upgrade caselint",
		"limits: {max-states: 0.5}":                        "must be a whole number",
		"values: {a: b}":                                   `the values of "a" must be a list`,
		"ignore: ['[']":                                    "not a valid glob",
		"overrides: [{preset: all}]":                       `this override has no "files"`,
		"suppress: [{rule: syntax, element: A}]":           `this suppression has no "reason"`,
		"suppress: [{rule: syntax, reason: r}]":            `neither "element" nor "files"`,
		"- a":                                              "expected a mapping",
		"preset: all\npreset: all":                         "2:1",

		house + "task, require: 'task.typ == 1'}]":                 `task has no field "typ"; did you mean "type"?`,
		house + "stage, require: task.once}]":                      `a rule on each stage has no variable "task"`,
		house + "task, require: 'task.once &&'}]":                  "bad condition",
		house + "tasks, require: 'true'}]":                         `did you mean "task"?`,
		"properties: [{name: syntax, never: x}]":                   "there is already a rule",
		"properties: [{name: a b, never: x}]":                      "cannot be the name of a rule",
		"properties: [{name: p, never: x, always: y}]":             "must have one of",
		`properties: [{name: p, never: 'tasks["A"] == "active"'}]`: `tasks can never be "active"`,
	} {
		if _, err := Parse(Name, []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestBpmnlintrcSetsOnlyItsOwnRules(t *testing.T) {
	file := mustParse(t, bpmnlintName, `{"extends": ["bpmnlint:correctness", "plugin:@acme/x/all"], "moddleExtensions": {},
		"rules": {"bpmnlint/fake-join": "WARN", "link-event": 0, "standard-size": [2, {"threshold": 9}], "camunda/y": 1, "z/y": "off"}}`)
	config := file.For("a.bpmn")
	for name, want := range map[string]rules.Severity{
		"event-based-gateway": rules.Error, "fake-join": rules.Warning, "link-event": rules.Off, "no-disconnected": rules.Off, "standard-size": rules.Error,
	} {
		if got, ok := config.Levels[name]; !ok || got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
	if _, set := config.Levels["syntax"]; set || config.RuleOptions["standard-size"]["threshold"] != 9.0 {
		t.Errorf("config = %+v", config)
	}
	if len(file.notes) != 1 || !strings.HasSuffix(file.notes[0], "not run: @acme/x, camunda") {
		t.Errorf("notes = %q", file.notes)
	}
}

func TestTheTemplateIsValidWithItsExamplesTurnedOn(t *testing.T) {
	path, err := Init(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(path)
	text := regexp.MustCompile(`(?m)^# ([a-z-]+:$| )`).ReplaceAllString(string(data), "$1")
	if config := mustParse(t, Name, text).For("claim.case.yaml"); len(config.HouseRules) != 1 || len(config.Properties) != 1 || len(config.Suppressions) != 1 {
		t.Errorf("config = %+v", config)
	}
	if _, err := Init(filepath.Dir(path)); err == nil {
		t.Error("Init overwrote a config")
	}
}

func FuzzParse(f *testing.F) {
	f.Add(template, false)
	f.Add("house-rules: [{name: h, each: flow, require: flow.isDefault, message: m}]\noverrides: [{files: a, rules: {h: [1, {}]}}]", false)
	f.Add(`{"extends": "bpmnlint:all", "rules": {"a/b": [1, {}]}}`, true)
	f.Fuzz(func(t *testing.T, text string, theirs bool) {
		file, err := Parse(map[bool]string{false: Name, true: bpmnlintName}[theirs], []byte(text))
		if err != nil {
			if err.Error() == "" {
				t.Error("an error says nothing")
			}
			return
		}
		file.For("a").Rules()
	})
}
