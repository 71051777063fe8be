package caseflow_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"caselint/analyze"
	"caselint/lint"
	"caselint/model"
	"caselint/rules"
	"caselint/rules/caseflow"
	"caselint/runtime"
	"caselint/runtime/engines"
)

// check lints a plan and insists that every witness replays.
func check(t *testing.T, name, text string, config *lint.Config) *lint.File {
	t.Helper()
	file, err := lint.Check(t.Context(), lint.Input{Path: name, Data: []byte(text), Config: config})
	if err != nil {
		t.Fatal(err)
	}
	engine, err := engines.Compile(file.Document, runtime.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range file.Findings {
		if f.Witness != nil {
			if err := runtime.Play(engine, f.Witness).Err(); err != nil {
				t.Errorf("the witness of %q does not replay: %v", f.Message, err)
			}
		}
	}
	return file
}

// Each fixture marks its findings on their lines: `# want SEVERITY RULE: part of the message or of an assumption`.
// A finding of this package's default rules that is not marked fails too, with or without the reductions.
func TestFixtures(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.case.yaml")
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, noReduce := range []bool{false, true} {
			t.Run(filepath.Base(path), func(t *testing.T) {
				checkMarks(t, string(data), check(t, path, string(data), &lint.Config{NoReduce: noReduce}))
			})
		}
	}
}

func checkMarks(t *testing.T, text string, file *lint.File) {
	t.Helper()
	mark := regexp.MustCompile(`# want (\w+ [\w-]+): (.*)`)
	want := map[int][]string{}
	for i, line := range strings.Split(text, "\n") {
		if m := mark.FindStringSubmatch(line); m != nil {
			want[i+1] = m[1:]
		}
	}
	for _, f := range file.Findings {
		if !isOurs(f.Definition) {
			continue
		}
		kind, said := f.Severity.String()+" "+f.Rule, f.Message+" "+strings.Join(f.Assumes, " ")
		if w := want[f.Line]; w == nil || w[0] != kind || !strings.Contains(said, w[1]) {
			t.Errorf("line %d has %s: %s", f.Line, kind, said)
		}
		delete(want, f.Line)
	}
	for line, w := range want {
		t.Errorf("line %d lacks %s: %s", line, w[0], w[1])
	}
}

func isOurs(rule *rules.Rule) bool {
	for _, ours := range caseflow.Rules {
		if ours == rule {
			return true
		}
	}
	return false
}

func TestEachBreakOfTheExampleGivesOneErrorThatReplaysToStuck(t *testing.T) {
	data, err := os.ReadFile("../../examples/claim.case.yaml")
	if err != nil {
		t.Fatal(err)
	}
	claim := string(data)
	if file := check(t, "claim.case.yaml", claim, nil); file.Verdict != analyze.Sound || len(file.Findings) > 0 {
		t.Errorf("the example is %s, with %d findings", file.Verdict, len(file.Findings))
	}
	denied := claim[strings.Index(claim, "  - name: Denied"):strings.Index(claim, "  - name: Fraud hold")]
	for _, test := range []struct{ old, new, element, cause string }{
		{denied, "", "Assessment", "nothing takes over"},
		{denied, strings.Replace(denied, `"deny"`, `"deny" && totalAmount > 1000`, 1), "Assessment", "leaves a gap"},
		{"  - name: Review\n", "  - name: Review\n    required: true\n", "Review", "never closes the case"},
	} {
		var errors []lint.Finding
		for _, f := range check(t, "claim.case.yaml", strings.Replace(claim, test.old, test.new, 1), nil).Findings {
			if f.Severity == rules.Error {
				errors = append(errors, f)
			}
		}
		if len(errors) != 1 {
			t.Fatalf("%s: got %d errors: %+v", test.cause, len(errors), errors)
		}
		f := errors[0]
		if f.Rule != "required-stage-exit-uncaught" || f.Element != test.element || !strings.Contains(f.Message, test.cause) || f.Witness.Expect.Status != model.StatusStuck {
			t.Errorf("%s: got %s on %s, ending %s: %s", test.cause, f.Rule, f.Element, f.Witness.Expect.Status, f.Message)
		}
	}
}

func TestAWitnessAdvancesTheClockWhereThatReproducesIt(t *testing.T) {
	file := check(t, "p.case.yaml", `
case: P
stages:
  - {name: Wait, required: true, entry: [{when: CaseStarted}], tasks: [{name: Cool off, after: P2D}]}
  - name: S
    required: true
    entry: [{when: {stageCompleted: Wait}}]
    sla: {within: P5D}
    tasks: [{name: A}]
    exit: [{when: {slaBreached: S}}]
`, nil)
	var got []string
	for _, e := range file.Findings[0].Witness.Events {
		got = append(got, strings.TrimSpace(string(e.Type)+" "+e.By))
	}
	if want := "start, advance P2D, advance P5D, complete"; strings.Join(got, ", ") != want {
		t.Errorf("the witness is %q, want %q", got, want)
	}
}

// The manual's first remedy cannot be written for the user, but the second can.
func TestACaseExitRuleIsSuggestedInBothFormats(t *testing.T) {
	const stages = "stages:\n  - {name: S, required: true, entry: [{when: CaseStarted}], tasks: [{name: A}], exit: [{when: Stop}]}\n"
	maestro := strings.Replace(raceExample(t), `,
    {"rules": [[{"rule": "selected-stage-exited", "selectedStageId": "check"}]]}`, "", 1)
	for name, text := range map[string]string{
		"new.case.yaml":   "case: P\nevents: {Stop: , Quit: }\n" + stages,
		"block.case.yaml": strings.ReplaceAll("case: P\nevents: {Stop: , Quit: }\nexit:\n  - when: Quit\n"+stages, "\n", "\r\n"),
		"flow.case.yaml":  "case: P\nevents: {Stop: , Quit: }\nexit: [{when: Quit}]\n" + stages,
		"caseplan.json":   maestro,
	} {
		suggested := false
		for _, f := range check(t, name, text, nil).Findings {
			suggested = suggested || f.Rule == "required-stage-exit-uncaught" && len(f.Fixes) == 1
		}
		if !suggested {
			t.Errorf("%s has no suggestion", name)
		}
	}
}

func raceExample(t *testing.T) string {
	t.Helper()
	for _, rule := range caseflow.Rules {
		if rule.Name == "exit-races-completion" {
			return rule.Bad.Text
		}
	}
	t.Fatal("the rule is gone")
	return ""
}

// An exit that races a completion is stuck only if the engine lets the exit win, which is not certain (C11).
func TestAnUncertainClauseMakesAWarning(t *testing.T) {
	text := strings.Replace(raceExample(t), `"selected-stage-exited"`, `"selected-stage-completed"`, 1)
	for _, f := range check(t, "caseplan.json", text, nil).Findings {
		if f.Rule == "required-stage-exit-uncaught" && f.Severity == rules.Warning && strings.Contains(strings.Join(f.Assumes, ""), "C11") {
			return
		}
	}
	t.Error("there is no warning that names C11")
}

func TestAMisspeltFieldIsTheOnlyFinding(t *testing.T) {
	const head = "case: P\nfields: {amount: int}\nstages:\n  - name: S\n    required: true\n    entry: [{when: CaseStarted}]\n    tasks: [{name: A, writes: [amount]}]\n"
	for consequence, rest := range map[string]string{
		"a fault":      "    exit: [{when: {taskCompleted: A}, if: amont > 5, action: exit-case}]",
		"a dead rule":  "    exit: [{when: {taskCompleted: A}, if: amont == 5, action: exit-case}]",
		"a stuck case": "    complete: [{when: AllRequiredTasksDone, if: amont == 5}]",
		"a dead stage": "  - {name: T, entry: [{when: {stageEntered: S}, if: amont == 5}], tasks: [{name: B}]}",
	} {
		if found := check(t, "p.case.yaml", head+rest, nil).Findings; len(found) != 1 || found[0].Rule != "unknown-reference" {
			t.Errorf("with %s behind it, got %+v", consequence, found)
		}
	}
}

func TestAMisplacedRuleIsAnErrorOnlyIfTheCaseNeedsIt(t *testing.T) {
	const head = "case: P\nstages:\n  - {name: S, required: true, entry: [{when: CaseStarted}], tasks: [{name: A}]}\n"
	for required, want := range map[string]rules.Severity{"true": rules.Error, "false": rules.Warning} {
		text := head + "  - {name: T, required: " + required + ", entry: [{when: StageEntered}], tasks: [{name: B}]}"
		if found := check(t, "p.case.yaml", text, nil).Findings; len(found) != 1 || found[0].Severity != want {
			t.Errorf("with required: %s, got %+v", required, found)
		}
	}
}
