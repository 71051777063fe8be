package parse_test

import (
	"fmt"
	"strings"
	"testing"

	"caselint/parse"
)

func TestModelsPastALimitGetOneRefusal(t *testing.T) {
	repeat := func(format string, count int) string {
		var b strings.Builder
		for i := range count {
			fmt.Fprintf(&b, format, i)
		}
		return b.String()
	}
	const definitions = `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"><process id="p">%s</process></definitions>`
	for _, c := range []struct{ limit, path, text string }{
		{"2000 stages", "a.case.yaml", "case: A\nstages:\n" + repeat("- {name: s%d}\n", 2_001)},
		{"20000 tasks", "a.case.yaml", "case: A\nstages:\n- name: s\n  tasks:\n" + repeat("  - {name: t%d}\n", 20_001)},
		{"2000 stages", "caseplan.json", `{"nodes":[` + repeat(`{"id":"s%d","type":"case-management:Stage"},`, 2_001) + `{}]}`},
		{"200000 elements", "a.bpmn", fmt.Sprintf(definitions, strings.Repeat("<task/>", 200_000))},
		{"1000000 XML elements", "a.bpmn", fmt.Sprintf(definitions, strings.Repeat("<x/>", 1_000_000))},
	} {
		doc := parse.Model(c.path, []byte(c.text))
		if !doc.Broken || len(doc.Problems) != 1 || !strings.Contains(doc.Problems[0].Message, "limit of "+c.limit) {
			t.Errorf("%s past %s: got %+v", c.path, c.limit, doc.Problems[:min(len(doc.Problems), 2)])
		}
	}
}
