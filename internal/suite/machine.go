package suite

import (
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"caselint/internal/junit"
	"caselint/internal/term"
	"caselint/model"
	"caselint/runtime"
	"caselint/scenario"
)

func (s *suite) writeJUnit(out io.Writer) error {
	var suites []junit.Suite
	for _, t := range s.tests {
		if t.group == nil {
			suites = append(suites, junit.Suite{Name: t.path, Cases: []junit.Case{t.junitCase(t.path)}})
		}
	}
	for _, g := range s.groups {
		suite := junit.Suite{Name: g.path}
		for _, t := range g.tests {
			suite.Cases = append(suite.Cases, t.junitCase(g.path))
		}
		if s.MinCoverage > 0 && g.report != nil {
			gate := junit.Case{Name: "coverage", Class: g.path, File: g.path, Output: describeCoverage(g.report)}
			if s.fallsShort(g) {
				gate.Failure = &junit.Problem{Message: s.shortfall(g)}
			}
			suite.Cases = append(suite.Cases, gate)
		}
		suites = append(suites, suite)
	}
	return junit.Write(out, "caselint test", suites)
}

func (t *test) junitCase(class string) junit.Case {
	c := junit.Case{Name: t.name(), Class: class, File: t.path}
	switch {
	case t.err != nil:
		c.Error = &junit.Problem{Message: t.err.Error()}
	case t.failure != nil:
		var details strings.Builder
		t.printFailure(&details, term.Style{}, "")
		c.Line, c.Failure = t.line(), &junit.Problem{Message: t.failure.Err().Error(), Details: details.String()}
	}
	return c
}

type jsonTest struct {
	File    string          `json:"file"`
	Name    string          `json:"name"`
	Model   string          `json:"model,omitempty"`
	Outcome string          `json:"outcome"` // pass, fail or error
	Updated bool            `json:"updated,omitzero"`
	Line    int             `json:"line,omitzero"`
	Message string          `json:"message,omitempty"`
	Result  *runtime.Result `json:"result,omitempty"`
}

type jsonCoverage struct {
	Model   string     `json:"model"`
	Percent float64    `json:"percent"`
	Covered int        `json:"covered"`
	Total   int        `json:"total"`
	Goals   []jsonGoal `json:"goals"`
}

type jsonGoal struct {
	Kind    model.GoalKind     `json:"kind"`
	Element string             `json:"element"`
	Label   string             `json:"label"`
	State   scenario.GoalState `json:"state"`
	Line    int                `json:"line"`
	Column  int                `json:"column"`
}

func (s *suite) writeJSON(out io.Writer, passed bool) error {
	all := struct {
		Passed    bool           `json:"passed"`
		Scenarios []jsonTest     `json:"scenarios"`
		Coverage  []jsonCoverage `json:"coverage"`
	}{Passed: passed}
	for _, t := range s.tests {
		all.Scenarios = append(all.Scenarios, t.asJSON())
	}
	for _, g := range s.groups {
		if g.report == nil {
			continue
		}
		coverage := jsonCoverage{Model: g.path, Percent: g.report.Percent(), Covered: g.report.Covered, Total: g.report.Total}
		for _, goal := range g.report.Goals {
			at := g.report.Model.Source.Position(goal.Span.Start)
			coverage.Goals = append(coverage.Goals, jsonGoal{goal.Kind, goal.Element, goal.Label, goal.State, at.Line, at.Column})
		}
		all.Coverage = append(all.Coverage, coverage)
	}
	err := json.MarshalWrite(out, all, model.JSONOptions(), jsontext.WithIndent("  "))
	fmt.Fprintln(out)
	return err
}

func (t *test) asJSON() jsonTest {
	j := jsonTest{File: t.path, Name: t.name(), Outcome: "pass", Updated: t.updated}
	if t.group != nil {
		j.Model = t.group.path
	}
	switch {
	case t.err != nil:
		j.Outcome, j.Message = "error", t.err.Error()
	case t.failure != nil:
		j.Outcome, j.Line, j.Message, j.Result = "fail", t.line(), t.failure.Err().Error(), t.failure.Result
	}
	return j
}
