package lint_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"caselint/analyze"
	"caselint/lint"
	"caselint/lint/files"
	"caselint/rules"
	"caselint/rules/catalog"
	"caselint/rules/custom"
)

func stuckInput() lint.Input { return lint.Input{Path: "claim.case.yaml", Data: []byte(stuckPlan)} }

func mustCheck(t *testing.T, in lint.Input) *lint.File {
	t.Helper()
	file, err := lint.Check(t.Context(), in)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestTheVerdictDoesNotDependOnTheRules(t *testing.T) {
	in := stuckInput()
	in.Config = &lint.Config{Levels: map[string]rules.Severity{}}
	for _, name := range catalog.Names() {
		in.Config.Levels[name] = rules.Off
	}
	if file := mustCheck(t, in); file.Verdict != analyze.Unsound || len(file.Findings) != 0 {
		t.Errorf("%s, with %v", file.Verdict, file.Findings)
	}
}

func TestQuickDoesNotVerify(t *testing.T) {
	in := stuckInput()
	in.Quick = true
	file := mustCheck(t, in)
	if file.Verdict != analyze.Unchecked || file.States != 0 {
		t.Errorf("%s after %d states", file.Verdict, file.States)
	}
	for _, finding := range file.Findings {
		if finding.Definition.Verifies {
			t.Errorf("%s ran", finding.Rule)
		}
	}
}

func TestACancelledCheckGivesNoResult(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if file, err := lint.Check(ctx, stuckInput()); file != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", file, err)
	}
}

func TestAPanicLosesOnlyItsOwnFile(t *testing.T) {
	faulty := stuckInput()
	faulty.Path, faulty.Config = "faulty", &lint.Config{HouseRules: []custom.HouseRule{{Name: "has-no-condition"}}}
	report := lint.CheckAll(t.Context(), []lint.Input{stuckInput(), faulty, stuckInput()}, false)
	if len(report.Files) != 2 || len(report.Errors) != 1 ||
		!strings.HasPrefix(report.Errors[0].Error(), "cannot check faulty: internal error in caselint/rules/custom.") {
		t.Errorf("%d files, errors %v", len(report.Files), report.Errors)
	}
}

func exampleInputs() (inputs []lint.Input) {
	for _, rule := range catalog.All() {
		name, text := rule.Bad.File()
		inputs = append(inputs, lint.Input{Path: rule.Name + "/" + name, Data: []byte(text), Config: &lint.Config{Preset: rules.All}})
	}
	return inputs
}

func TestTheReportDoesNotDependOnTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := lint.CheckAll(t.Context(), exampleInputs(), false)
	runtime.GOMAXPROCS(4)
	for i, file := range lint.CheckAll(t.Context(), exampleInputs(), false).Files {
		if !reflect.DeepEqual(file, one.Files[i]) {
			t.Errorf("%s differs:\n%+v\n%+v", file.Path, file, one.Files[i])
		}
	}
}

// Only the callee's file tells of the error that the caller does not catch.
func TestCalledProcessesAreFoundInAnArchive(t *testing.T) {
	const definitions = `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL">%s</definitions>`
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, body := range map[string]string{
		"p/caller.bpmn": `<process id="caller"><startEvent id="s"/><callActivity id="call" calledElement="callee"/><endEvent id="e"/>
			<sequenceFlow id="f" sourceRef="s" targetRef="call"/><sequenceFlow id="g" sourceRef="call" targetRef="e"/></process>`,
		"p/callee.bpmn": `<error id="x" errorCode="REFUSED"/><process id="callee"><startEvent id="s"/>
			<endEvent id="e"><errorEventDefinition errorRef="x"/></endEvent><sequenceFlow id="f" sourceRef="s" targetRef="e"/></process>`,
	} {
		w, _ := archive.Create(name)
		fmt.Fprintf(w, definitions, body)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	report := lint.CheckAll(t.Context(), []lint.Input{{Path: "x.uis", Data: data.Bytes(), Config: &lint.Config{Preset: rules.All}}}, false)
	for finding := range report.Findings() {
		if finding.File == "x.uis!/p/caller.bpmn" && finding.Rule == "uncaught-error" {
			return
		}
	}
	t.Errorf("the callee's error was not seen: %+v %v", report.Files, report.Errors)
}

// FuzzCheck parses and lints any bytes with every rule, and makes the repairs.
func FuzzCheck(f *testing.F) {
	for _, in := range exampleInputs() {
		f.Add(in.Data)
	}
	config := &lint.Config{Preset: rules.All, MaxStates: 2000}
	f.Fuzz(func(t *testing.T, data []byte) {
		in := lint.Input{Path: "model", Data: data, Config: config, Folder: files.OnDisk("testdata")}
		file := mustCheck(t, in)
		repairable := false
		for _, finding := range file.Findings {
			repairable = repairable || finding.Repairable()
			if finding.Message == "" || finding.Line < 1 || finding.Column < 1 {
				t.Errorf("a malformed finding: %+v", finding)
			}
		}
		if !repairable {
			return
		}
		if _, err := lint.Mend(t.Context(), in); err != nil && strings.Contains(err.Error(), "internal error") {
			t.Error(err)
		}
	})
}
