package history

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

const caseExport = `{"instanceId": "i1", "status": "Faulted", "elementExecutions": [
 {"elementId": "S", "elementType": "CaseStage", "elementRuns": [
  {"status": "InProgress", "startedTime": "2030-01-01T00:00:01.1234567Z", "completedTime": null},
  {"status": "Completed", "startedTime": "2030-01-01T00:00:05Z"},
  {"status": "InProgress", "startedTime": "2030-01-01T00:00:06Z"}]},
 {"elementId": "T", "elementType": "serviceTask", "completedTimeUtc": null, "elementRuns": [
  {"elementRunId": "1", "status": "InProgress", "startedTimeUtc": "2030-01-01T00:00:02Z", "incomingFlowId": "f"},
  {"elementRunId": "2", "status": "Faulted", "startedTimeUtc": "2030-01-01T00:00:03Z", "completedTimeUtc": "2030-01-01T00:00:04Z", "incomingFlowIds": ["g", "h"]}]}]}`

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		caseExport: "i1 failed|3 S completed 1-5 []|5 S inprogress 6-0 []|7 T inprogress 2-0 [f]|8 T failed 3-4 [g h]",
		"[INFO] uploading {1 file}\r\n{\r\n\"Data\": {\"FinalStatus\": \"Completed\", \"ElementExecutions\": [" +
			`{"ElementId": "A", "Status": "Completed", "StartedAt": "2030-01-01T00:00:07Z", "CompletedAt": "2030-01-01T00:00:08Z"}]}}`: " completed|3 A completed 7-8 []",
		`[{"elementId": "G", "state": "Waiting"}]`: " |1 G waiting 0-0 []",
	} {
		h, err := Parse("h.json", []byte(text))
		if err != nil || !Recognize([]byte(text)) {
			t.Fatalf("%s: not recognised, or %v", text, err)
		}
		got := fmt.Sprint(h.Instance, " ", h.Status)
		for _, run := range h.Runs {
			got += fmt.Sprintf("|%d %s %s %d-%d %v", run.Line, run.Element, run.Status, run.Started.Second(), run.Ended.Second(), run.Flows)
		}
		if got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for text, want := range map[string]string{
		`{"elementExecutions": []}`:                 "h.json:1:1: the export lists no element executions",
		`{"elementExecutions": [`:                   "h.json:1:24: the file ends in the middle",
		`{"Code": "DebugInstanceVariablesAll"}`:     "h.json:1:1: the export lists no element executions; use",
		`[{"id": "s", "traceId": "t"}]`:             "h.json:1:2: this entry has no \"elementId\"; trace spans",
		`[{"elementId": "A", "startedAt": "noon"}]`: `h.json:1:34: "startedAt" is no RFC 3339 time`,
	} {
		if _, err := Parse("h.json", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) || !Recognize([]byte(text)) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestAnEventLogIsNoHistory(t *testing.T) {
	for _, text := range []string{
		`{"type": "set", "data": {"elementExecutions": 1}}`,
		`[{"elementId": "A", "type": "start"}]`,
		`{"events": [{"data": {"elementExecutions": 1}, "type": "set"}]}`,
		`{"traceId": "1", "type": "start"}`,
	} {
		if Recognize([]byte(text)) {
			t.Errorf("took %s for a history", text)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(caseExport)
	f.Add("log\n[{\"ElementId\": \"A\"}]")
	f.Fuzz(func(t *testing.T, text string) {
		Recognize([]byte(text))
		h, err := Parse("h.json", []byte(text))
		if (h == nil) == (err == nil) {
			t.Fatalf("got %v and %v", h, err)
		}
		for i := 0; h != nil && i < len(h.Runs); i++ {
			if run := h.Runs[i]; run.Element == "" || run.Line < 1 || run.Started.Location() != time.UTC {
				t.Fatalf("malformed run %+v", run)
			}
		}
	})
}
