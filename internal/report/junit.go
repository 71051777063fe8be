package report

import (
	"fmt"
	"io"
	"strings"

	"caselint/internal/junit"
	"caselint/internal/term"
	"caselint/lint"
)

// writeJUnit makes a suite of each file and a case of each finding. A finding that does not fail the run is a case that passed.
func writeJUnit(w io.Writer, r *lint.Report, o Options) error {
	var suites []junit.Suite
	for _, file := range r.Files {
		cases := junitCases(file.Findings, o)
		if len(cases) == 0 {
			cases = []junit.Case{{Name: "no findings", Class: file.Path, File: file.Path, Output: string(file.Verdict)}}
		}
		suites = append(suites, junit.Suite{Name: file.Path, Cases: cases})
	}
	rest := junitCases(r.Others, o)
	for i, err := range r.Errors {
		rest = append(rest, junit.Case{Name: fmt.Sprintf("error %d", i+1), Class: "caselint", Error: &junit.Problem{Message: err.Error()}})
	}
	if len(rest) > 0 {
		suites = append(suites, junit.Suite{Name: "caselint", Cases: rest})
	}
	return junit.Write(w, "caselint", suites)
}

func junitCases(findings []lint.Finding, o Options) []junit.Case {
	cases, seen := make([]junit.Case, len(findings)), map[string]int{}
	for i := range findings {
		f := &findings[i]
		name := strings.TrimSpace(f.Rule + " " + term.Safe(f.Element))
		if seen[name]++; seen[name] > 1 { // CI systems show only one case of a name
			name = fmt.Sprintf("%s (%d)", name, seen[name])
		}
		text := headline(f, term.Style{}) + strings.Join(details(f), "\n")
		cases[i] = junit.Case{Name: name, Class: f.File, File: f.File, Line: f.Line}
		if o.Fails(f.Severity) {
			cases[i].Failure = &junit.Problem{Message: term.Safe(f.Message), Type: f.Severity.String(), Details: text}
		} else {
			cases[i].Output = text
		}
	}
	return cases
}
