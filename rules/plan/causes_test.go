package plan_test

import (
	"fmt"
	"strings"
	"testing"

	"caselint/lint"
)

func TestARepeatedWrongTypeIsOneFinding(t *testing.T) {
	clean := read(t, maestroExample)
	in := lint.Input{Path: "caseplan.json", Data: []byte(strings.ReplaceAll(clean, "case-management:Stage", "case-management:stage"))}
	if found := findings(t, in); len(found) != 1 || !strings.HasPrefix(found[0], "error unknown-type") {
		t.Errorf("got %q", found)
	}
	if mended, err := lint.Mend(t.Context(), in); err != nil || mended == nil || mended.After != clean {
		t.Errorf("the repair does not restore the plan: %v", err)
	}
}

func TestTasksOfOneSet(t *testing.T) {
	task := func(id, input string) string {
		return fmt.Sprintf(`{"id": %q, "type": "rpa", "isRequired": true, "entryConditions": [{"rules": [[{"rule": "runs-sequentially"}]]}],
			"data": {"inputs": [{"name": "in", "value": %q}], "outputs": [{"id": "%[1]sOut", "var": "%[1]sOut", "source": "=out"}]}}`, id, input)
	}
	for name, test := range map[string]struct{ tasks, want string }{
		"the only set":        {"[" + task("a", "1") + "," + task("b", "1") + "]", `task "b" starts together with task "a"`},
		"parallel on purpose": {"[" + task("a", "1") + "], [" + task("b", "=vars.aOut") + "," + task("c", "=vars.aOut") + "]", ""},
		"one needs the other": {"[" + task("a", "1") + "], [" + task("b", "1") + "," + task("c", "=vars.bOut") + "]", `task "c" reads vars.bOut`},
	} {
		plan := `{"nodes": [{"id": "s", "type": "case-management:Stage", "data": {"tasks": [` + test.tasks + `]}}]}`
		got := ""
		for _, finding := range findings(t, strictly("caseplan.json", plan)) {
			if strings.Contains(finding, "sequence-runs-in-parallel") {
				got += finding
			}
		}
		if !strings.Contains(got, test.want) || (got == "") != (test.want == "") {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestABrokenGuardIsNotAlsoAWayToGetStuck(t *testing.T) {
	for text, rule := range map[string]string{"=js:vars.decision ===": "invalid-expression", "the manager says no": "expression-prefix"} {
		in := lint.Input{Path: "caseplan.json", Data: []byte(strings.Replace(read(t, maestroExample), guard, text, 1))}
		if found := strings.Join(findings(t, in), "\n"); !strings.Contains(found, "error "+rule) || strings.Contains(found, "case-can-get-stuck") {
			t.Errorf("with %s: %s", text, found)
		}
	}
}
