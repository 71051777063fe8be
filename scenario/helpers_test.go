package scenario

import (
	"testing"

	"caselint/analyze"
	"caselint/internal/corpus"
	"caselint/model"
	"caselint/parse"
	"caselint/parse/eventlog"
)

func compile(t testing.TB, path, text string) *Model {
	t.Helper()
	m, err := Compile(parse.Model(path, []byte(text)), analyze.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func read(tb testing.TB, path string) string { return string(corpus.Read(tb, path)) }

const claimPath, permitPath, orderPath = "../examples/claim.case.yaml", "testdata/permit.case.yaml", "testdata/order.bpmn"

const refundPath = "../examples/refund/refund.bpmn"

func parseScenario(t testing.TB, text string) *model.Scenario {
	t.Helper()
	file := eventlog.ParseScenario("", []byte(text))
	if err := file.Err(); err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return &file.Scenario
}

// generated returns a model's generated scenarios as they are after a trip through a file.
func generated(t testing.TB, m *Model) []*model.Scenario {
	t.Helper()
	scenarios, err := m.Generate(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for i, s := range scenarios {
		scenarios[i] = parseScenario(t, string(eventlog.Format(s)))
	}
	return scenarios
}
