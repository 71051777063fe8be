package baseline

import (
	"os"
	"strings"
	"testing"

	"caselint/lint"
	"caselint/rules"
)

// reportOf takes files as "PATH MODEL ELEMENT…". A capital element has an error, any other a warning.
func reportOf(files ...string) *lint.Report {
	report := &lint.Report{}
	for _, spec := range files {
		words := strings.Fields(spec)
		file := &lint.File{Path: words[0], Identity: words[1]}
		for _, word := range words[2:] {
			finding := lint.Finding{Rule: "r", File: file.Path, Element: strings.ToLower(word), Severity: rules.Warning}
			if finding.Element != word {
				finding.Severity = rules.Error
			}
			file.Findings = append(file.Findings, finding)
		}
		report.Files = append(report.Files, file)
	}
	return report
}

func TestApply(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("kept", nil, 0o666); err != nil {
		t.Fatal(err)
	}
	accepted := New("baseline.json")
	accepted.Record(reportOf("kept K a b", "old/one M c", "old/two M d"))
	if err := accepted.Save(); err != nil {
		t.Fatal(err)
	}
	accepted, err := Load("baseline.json")
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		name   string
		files  []string
		left   string
		mended int
	}{
		{"reordered", []string{"kept K b a"}, "", 0},
		{"one mended, one new", []string{"kept K a x"}, "x", 1},
		{"more of a kind", []string{"kept K a a b"}, "aa", 0},
		{"graver", []string{"kept K A b"}, "a", 0},
		{"moved, with a shared identity", []string{"a/two M d", "b/one M c"}, "", 0},
		{"renamed", []string{"other M c"}, "", 0},
		{"copied", []string{"copy K a"}, "a", 0},
		{"another model", []string{"new/one N c"}, "c", 0},
	} {
		report := reportOf(test.files...)
		mended, left := accepted.Apply(report), ""
		for finding := range report.Findings() {
			left += finding.Element
		}
		if left != test.left || mended != test.mended {
			t.Errorf("%s: left %q and %d mended, want %q and %d", test.name, left, mended, test.left, test.mended)
		}
	}
	accepted.Record(reportOf("new/one M c"))
	if len(accepted.Files) != 2 || accepted.Files["kept"] == nil || accepted.Files["new/one"] == nil {
		t.Errorf("after a partial update the baseline has %v", accepted.Files)
	}
}

func TestLoad(t *testing.T) {
	t.Chdir(t.TempDir())
	for text, want := range map[string]string{
		"\ufeff" + `{"version": 1, "files": {"a": null}, "later": 1}`: "",
		`{"version": 2, "files": []}`:                                 "upgrade caselint",
		`{"stages": []}`:                                              "not a baseline",
		"{\n<<<<<<< HEAD\n":                                           "line 2: the file holds the markers of a merge conflict",
		"{\n\"version\": \"1\"}":                                      `line 2: "version" cannot be this string`,
		`<xml/>`:                                                      "not a baseline",
	} {
		if err := os.WriteFile("b", []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := Load("b"); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error = %v, want %q", text, err, want)
		}
	}
}
