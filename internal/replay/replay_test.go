package replay

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"

	"caselint/analyze"
	"caselint/scenario"
)

// claimLog has four events for each instance, with so many of them open at a time.
func claimLog(instances, open int) []byte {
	var log bytes.Buffer
	for first := 0; first < instances; first += open {
		for _, event := range []string{
			`"type":"start","data":{"totalAmount":900}`,
			`"type":"complete","task":"Check policy","data":{"policyValid":true}`,
			`"type":"event","name":"ClaimWithdrawn"`,
			`"type":"complete","task":"Confirm withdrawal"`,
		} {
			for i := first; i < min(first+open, instances); i++ {
				fmt.Fprintf(&log, `{"case":"claim-%d",%s}`+"\n", i, event)
			}
		}
	}
	return log.Bytes()
}

func claimOptions(tb testing.TB, log []byte, out io.Writer) Options {
	m, err := scenario.Load("../../examples/claim.case.yaml", analyze.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return Options{Model: m, Log: "-", In: bytes.NewReader(log), Out: out, Err: io.Discard}
}

func TestSummaryDoesNotDependOnInterleaving(t *testing.T) {
	const instances = 6000
	late := `{"case":"claim-0","type":"start"}` + "\n" + `{"case":"claim-5999","type":"start"}` + "\n"
	var summaries [2]strings.Builder
	for i, open := range []int{1, instances} {
		if passed, err := Run(t.Context(), claimOptions(t, append(claimLog(instances, open), late...), &summaries[i])); passed || err != nil {
			t.Fatalf("passed: %v, %v", passed, err)
		}
	}
	for _, want := range []string{"6000 instances, 24002 events", "6000  100.0%  Intake > Withdrawn > (exited)", "Rejected events: 2", "rejected (line 24001)", "rejected (line 24002)"} {
		for i := range summaries {
			if !strings.Contains(summaries[i].String(), want) {
				t.Errorf("no %q in\n%s", want, &summaries[i])
			}
		}
	}
}

func BenchmarkLongLog(b *testing.B) {
	const instances = 250_000
	for _, open := range []int{1000, instances} {
		for _, format := range []string{"text", "json"} {
			b.Run(fmt.Sprint(format, "/open=", open), func(b *testing.B) {
				log := claimLog(instances, open)
				for b.Loop() {
					o := claimOptions(b, log, io.Discard)
					o.JSON = format == "json"
					if passed, err := Run(b.Context(), o); !passed {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(4*instances*b.N)/b.Elapsed().Seconds(), "events/s")
			})
		}
	}
}
