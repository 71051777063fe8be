// Package junit writes results in the JUnit XML that CI systems show as tests.
package junit

import (
	"encoding/xml"
	"io"
)

// Suite is a group of cases, such as those of one file.
type Suite struct {
	Name  string `xml:"name,attr"`
	Cases []Case `xml:"testcase"`
}

// Case is one test. It passed unless it has a Failure or an Error.
type Case struct {
	Name    string   `xml:"name,attr"`
	Class   string   `xml:"classname,attr"`
	File    string   `xml:"file,attr,omitempty"`
	Line    int      `xml:"line,attr,omitempty"`
	Failure *Problem `xml:"failure"`
	Error   *Problem `xml:"error"` // it could not be run
	Output  string   `xml:"system-out,omitempty"`
}

// Problem says why a case did not pass.
type Problem struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Details string `xml:",chardata"`
}

type totals struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
}

func (t *totals) add(cases []Case) {
	for _, c := range cases {
		t.Tests++
		if c.Failure != nil {
			t.Failures++
		}
		if c.Error != nil {
			t.Errors++
		}
	}
}

// Write writes a whole report, with its totals. It holds no times, so that it is the same on every run.
func Write(w io.Writer, name string, suites []Suite) error {
	type countedSuite struct {
		Suite
		totals
	}
	report := struct {
		XMLName xml.Name `xml:"testsuites"`
		Name    string   `xml:"name,attr"`
		totals
		Suites []countedSuite `xml:"testsuite"`
	}{Name: name, Suites: make([]countedSuite, len(suites))}
	for i, suite := range suites {
		report.Suites[i].Suite = suite
		report.Suites[i].add(suite.Cases)
		report.add(suite.Cases)
	}
	data, err := xml.MarshalIndent(report, "", "  ")
	if err != nil {
		return err
	}
	_, err = w.Write(append(append([]byte(xml.Header), data...), '\n'))
	return err
}
