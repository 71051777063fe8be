package input_test

import (
	"fmt"
	"slices"
	"testing"

	"caselint/lint"
	"caselint/rules"
)

// findings returns the severity of each finding of a rule, with the text that it marks.
func findings(t *testing.T, rule string, example rules.Example) []string {
	t.Helper()
	name, text := example.File()
	file, err := lint.Check(t.Context(), lint.Input{Path: name, Data: []byte(text), Quick: true})
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, f := range file.Findings {
		if f.Rule == rule {
			all = append(all, fmt.Sprintf("%s %s +%d", f.Severity, f.Excerpt.Marked, len(f.Related)))
		}
	}
	return all
}

func flow(form rules.Form, executable bool, condition string) rules.Example {
	return rules.Example{Form: form, Text: fmt.Sprintf(`<process id="p" isExecutable="%v"><startEvent id="a"/><endEvent id="b"/>
		<sequenceFlow id="f" sourceRef="a" targetRef="b"><conditionExpression>%s</conditionExpression></sequenceFlow></process>`, executable, condition)}
}

func yamlRules(list string) rules.Example {
	return rules.Example{Text: "case: C\nfields: {size: int}\nstages:\n  - name: S\n    entry:\n" + list}
}

func TestInvalidExpression(t *testing.T) {
	for _, c := range []struct {
		example rules.Example
		want    []string
	}{
		{flow(rules.BPMNBody, false, "if the customer has paid, really"), nil},
		{flow(rules.BPMNBody, true, "size is over (about) 10!"), nil},
		{flow(rules.BPMNBody, true, "${size > 1}"), nil},
		{flow(rules.BPMNBody, true, "${size >}"), []string{"error } +0"}},
		{flow(rules.BPMNBody, false, "${size >}"), []string{"warning } +0"}},
		{flow(rules.MaestroBPMNBody, false, "=js:vars.size > * 1"), []string{"error * +0"}},
		{yamlRules("      - {when: CaseStarted, if: \"size == \\\"é\\\" && * 1\"}"), []string{"error * +0"}},
		{yamlRules("      - >\n        WHEN CaseStarted\n        IF size > 1 AND\n          * 2\n"), []string{"error * +0"}},
	} {
		if got := findings(t, "invalid-expression", c.example); !slices.Equal(got, c.want) {
			t.Errorf("%s\ngot %q, want %q", c.example.Text, got, c.want)
		}
	}
}

func TestEachUndeclaredFieldIsReportedOnce(t *testing.T) {
	plan := yamlRules("      - {when: CaseStarted, if: size > siz}\n      - WHEN Requested IF siz > 0 AND other\n      - when: Gone\n")
	want := []string{"error siz +1", "error other +0", "error Gone +0"}
	if got := findings(t, "unknown-reference", plan); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
