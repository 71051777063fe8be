package catalog_test

import (
	"io/fs"
	"slices"
	"testing"

	"caselint/internal/config"
	"caselint/lint"
	"caselint/lint/files"
	"caselint/rules"
	"caselint/rules/catalog"
	"caselint/runtime"
	"caselint/runtime/engines"
)

// TestExamples holds each rule to the examples that users are shown.
func TestExamples(t *testing.T) {
	for _, rule := range catalog.All() {
		t.Run(rule.Name, func(t *testing.T) {
			bad := inputOf(t, rule, rule.Bad)
			found := check(t, bad)
			if !slices.ContainsFunc(found, func(f lint.Finding) bool { return f.Rule == rule.Name }) {
				t.Errorf("the bad example has no finding of its rule, only %q", messages(found))
			}
			checkRepairs(t, rule, bad, found)
			for _, f := range check(t, inputOf(t, rule, rule.Good)) {
				if f.Rule == rule.Name || f.Severity == rules.Error {
					t.Errorf("the good example has %s %s: %s", f.Severity, f.Rule, f.Message)
				}
			}
		})
	}
}

// inputOf turns the rule on, beside the recommended ones.
func inputOf(t *testing.T, rule *rules.Rule, example rules.Example) lint.Input {
	t.Helper()
	name, text := example.File()
	file, err := config.Parse(config.Name, []byte(example.Config))
	if err != nil {
		t.Fatal(err)
	}
	in := lint.Input{Path: name, Data: []byte(text), Config: file.For(name)}
	if in.Config.Level(rule) == rules.Off {
		in.Config.Levels = map[string]rules.Severity{rule.Name: rule.Severity}
	}
	in.Folder = files.NewFolder(func() []string { return []string{example.Sibling} }, func(name string) ([]byte, error) {
		if name != example.Sibling {
			return nil, fs.ErrNotExist
		}
		return []byte(example.SiblingText), nil
	})
	return in
}

// check lints an example, and insists that each finding says what to do and that each witness replays.
func check(t *testing.T, in lint.Input) []lint.Finding {
	t.Helper()
	file, err := lint.Check(t.Context(), in)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range file.Findings {
		if f.Message == "" || f.Help == "" {
			t.Errorf("a finding of %s lacks a message or help: %q", f.Rule, f.Message)
		}
		if f.Witness == nil {
			continue
		}
		engine, err := engines.Compile(file.Document, runtime.Options{ErrorPrecedence: in.Config.ErrorPrecedence, FindProcess: in.Folder.FindProcess})
		if err == nil {
			err = runtime.Play(engine, f.Witness).Err()
		}
		if err != nil {
			t.Errorf("the witness of %s does not replay: %v", f.Rule, err)
		}
	}
	return file.Findings
}

// checkRepairs insists that --fix leaves none of the rule's findings that it says it can repair.
func checkRepairs(t *testing.T, rule *rules.Rule, in lint.Input, found []lint.Finding) {
	t.Helper()
	repairable := func(f lint.Finding) bool { return f.Rule == rule.Name && f.Repairable() }
	if !slices.ContainsFunc(found, repairable) {
		return
	}
	mended, err := lint.Mend(t.Context(), in)
	if mended == nil {
		t.Fatalf("the bad example was not repaired: %v", err)
	}
	in.Data = mended.Data
	if left := check(t, in); slices.ContainsFunc(left, repairable) {
		t.Errorf("the repair leaves %q in\n%s", messages(left), mended.After)
	}
}

func messages(findings []lint.Finding) (all []string) {
	for _, f := range findings {
		all = append(all, f.Rule+": "+f.Message)
	}
	return all
}
