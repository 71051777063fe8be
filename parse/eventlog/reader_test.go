package eventlog

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"
	"time"

	"caselint/model"
)

// readAll returns "LINE type subject" for each event, "LINE! message" for each bad line, and the error that ended reading.
func readAll(path, log string) (lines []string, err error) {
	input, err := Open(path, strings.NewReader(log))
	if err != nil {
		return nil, err
	}
	reader, err := input.Events()
	for err == nil {
		var event model.Event
		var bad *BadLine
		switch err = reader.Next(&event); {
		case err == nil:
			lines = append(lines, strings.TrimSpace(fmt.Sprint(event.Line, " ", event.Type, " ", event.Task, event.Case)))
		case errors.As(err, &bad):
			lines, err = append(lines, fmt.Sprint(bad.Line, "! ", bad.Message)), nil
		case errors.Is(err, io.EOF):
			return lines, nil
		}
	}
	return lines, err
}

func zipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return out.String()
}

const start, pay = `{"type":"start"}`, `{"type":"complete","task":"Pay"}`

func TestLayouts(t *testing.T) {
	long := `{"type":"start","note":"` + strings.Repeat("x", 3*headSize) + `"}`
	for _, c := range []struct{ name, path, log, want string }{
		{"lines", "", start + "\n\n" + pay, "1 start|3 complete Pay"},
		{"mark and CRLF", "", "\uFEFF" + start + "\r\n\uFEFF" + pay + "\r\n", "1 start|2 complete Pay"},
		{"UTF-16", "", "\xFF\xFE" + strings.Join(strings.Split(start, ""), "\x00") + "\x00", "1 start"},
		{"gzip", "", zipped(start+"\n") + zipped(pay), "1 start|2 complete Pay"},
		{"long line", "", long + "\n" + pay, "1 start|2 complete Pay"},
		{"array", "", "[\n " + start + ",\n " + pay + "\n]\n", "2 start|3 complete Pay"},
		{"array on a line", "", "[" + start + "," + pay + "]", "1 start|1 complete Pay"},
		{"brackets in strings", "", `[{"type":"complete","task":"}\\\"{]\\","data":{"a":[{}]}},` + pay + "]", `1 complete }\"{]\|1 complete Pay`},
		{"empty array", "", "[]", ""},
		{"indented objects", "", "{\n  \"type\": \"start\"\n}\n{\n  \"type\": \"pause\"\n}\n", "1 start|4 pause"},
		{"scenario", "", "{\"name\": \"n\",\n\"events\": [\n" + pay + "]}", "3 complete Pay"},
		{"scenario on a line", "", `{"expect":{"status":"open"},"events":[` + pay + "]}", "1 complete Pay"},
		{"YAML by content", "", "# note\nevents:\n  - type: start\n", "3 start"},
		{"YAML by name", "a.YML", "{events: [{type: start}]}", "1 start"},
		{"YAML list", "", "- {type: complete, task: 12}", "1 complete 12"},
		{"times", "", `{"type":"pause","at":"2030-01-02 03:04:05.5z"}` + "\n" + `{"type":"resume","at":"2030-01-02T03:04:05+0100"}`, "1 pause|2 resume"},
		{"keys of other types", "", `{"type":"pause","task":{},"events":1,"status":5,"at":null,"case":7}`, "1 pause 7"},
	} {
		got, err := readAll(c.path, c.log)
		if err != nil || strings.Join(got, "|") != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func TestABadEventLosesNoOther(t *testing.T) {
	for bad, want := range map[string]string{
		`{"type":"complete","task":"Pa`:    "",
		`{"type":"complete","data":{"a":1`: "cut off",
		`oops`:                             "not JSON",
		`42`:                               "must be an object, not a number",
		`{"task":"Pay"}`:                   `no "type"`,
		`{"type":"cmoplete"}`:              `did you mean "complete"?`,
		`{"type":"complete"}`:              `needs "task"`,
		`{"type":"complete","task":["a"]}`: `"task" must be a string, not a list`,
		`{"type":"complete","task":"a","task":"b"}`:                         `"task" is given twice`,
		`{"type":"complete","task":"a","item":0.5}`:                         "whole number",
		`{"type":"set","data":"a=1"}`:                                       "must be an object",
		`{"type":"set","data":{"a":1e999}}`:                                 "out of range",
		`{"type":"start","at":"2030-01-02T03:04:05"}`:                       "no RFC 3339 time",
		`{"type":"start","hold":"yes"}`:                                     "true or false",
		`{"type":"advance","by":"2d"}`:                                      `in "by", "2d" is not an ISO 8601 duration such as`,
		`{"type":"assume","expression":"f()"}`:                              `needs "value"`,
		`{"type":"decide","close":"done"}`:                                  "completed, exited",
		`{"type":"expect","status":"open","stage":{}}`:                      `did you mean "stages"?`,
		`{"type":"expect","stages":{"A":"running"}}`:                        "no state of a stage",
		`{"a":"` + strings.Repeat("x", MaxEventSize) + `"}`:                 "limit of 4 MiB",
		`{"a":` + strings.Repeat("[", 300) + strings.Repeat("]", 300) + `}`: "nested deeper",
	} {
		for _, log := range []string{start + "\n" + bad + "\n" + pay, "[" + start + ",\n" + bad + ",\n" + pay + "]"} {
			got, err := readAll("", log)
			if err != nil || len(got) != 3 || !strings.HasPrefix(got[1], "2! ") || !strings.Contains(got[1], want) || got[2] != "3 complete Pay" {
				t.Errorf("%.70q: got %.200q, %v; want %q", log, got, err, want)
			}
		}
	}
}

func TestABadFirstLineLosesNoOther(t *testing.T) {
	for _, bad := range []string{"starting up", "[INFO] starting", `{"type":"sta`, `{"ty`, `{"level":"info"}`, `{"type":"start",`} {
		if got, err := readAll("", bad+"\n"+pay+"\n"); err != nil || len(got) != 2 || got[1] != "2 complete Pay" {
			t.Errorf("%q: got %q, %v", bad, got, err)
		}
	}
}

func TestALogThatIsCutOffSaysSo(t *testing.T) {
	if got, _ := readAll("", "["+start+","); len(got) != 2 || !strings.Contains(got[1], "closing ]") {
		t.Errorf("array: got %q", got)
	}
	packed := zipped(start + "\n" + pay + "\n")
	if got, err := readAll("a.gz", packed[:len(packed)-4]); len(got) != 2 || err == nil || !strings.Contains(err.Error(), "cut off") {
		t.Errorf("gzip: got %q, %v", got, err)
	}
}

func TestFormsThatAreRefusedWhole(t *testing.T) {
	for log, want := range map[string]string{
		start + "\r" + pay:               "carriage return alone",
		"{\x00\"\x00":                    "UTF-16 with no byte-order mark",
		"// note\n[\n" + start + "\n]\n": "JSON has no comments",
	} {
		if _, err := readAll("a.json", log); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", log, err, want)
		}
	}
}

func TestScenarioProblemsHavePlaces(t *testing.T) {
	for text, want := range map[string]string{
		"name: x\n":                               "s.yaml:1:1: the file holds no events",
		"events: []\nexpects: {status: open}":     `s.yaml:2:1: the key "expects" is unknown; did you mean "expect"?`,
		"events: []\nstatus: open":                `s.yaml:2:1: "status" is no key of a scenario; move it under "expect"`,
		"events: []\nexpect: {status: complete}":  `s.yaml:2:18: "complete" is no status; did you mean "completed"?`,
		"events: []\nexpect: {fields: {}}":        `s.yaml:2:10: an expectation has no key "fields"`,
		"events:\n  - {type: select, stage: [A]}": `s.yaml:2:27: "stage" must be a string, not a list`,
	} {
		if err := ParseScenario("s.yaml", []byte(text)).Err(); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestFormatIsReadBack(t *testing.T) {
	tasks := map[string]model.ElementState{}
	for i := range 12 {
		tasks[fmt.Sprint("Task \"", i)] = model.Running
	}
	want := model.Scenario{
		Name: "All <keys>", Model: "../a.bpmn", Generated: "abc",
		Events: []model.Event{
			{Type: model.EventStart, At: time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC), Case: "1", Hold: true, Process: "p", Element: "e"},
			{Type: model.EventComplete, Task: "a", Item: new(0), Result: []any{1.5}, Data: map[string]any{"x": nil, "y": "", "z": map[string]any{}}},
			{Type: model.EventAssume, Expression: "f()"},
			{Type: model.EventAssume, Expression: "g()", Value: false},
			{Type: model.EventChoose, Element: "g", Flows: []string{"f"}},
			{Type: model.EventDecide, Decision: &model.Decision{Enter: []string{"A"}, Close: model.StatusExited, Escalate: true}},
			{Type: model.EventExpect, Expectation: &model.Expectation{Variables: map[string]any{"x": 1.0}}},
		},
		Expect: &model.Expectation{Status: model.StatusOpen, Tasks: tasks, Order: []string{"a", "b"}},
	}
	for i := range want.Events {
		want.Events[i].Line = 6 + i
	}
	text := Format(&want)
	if got := ParseScenario("s.json", text); got.Err() != nil || !reflect.DeepEqual(got.Scenario, want) {
		t.Errorf("read %+v, %v from\n%s", got.Scenario, got.Err(), text)
	}
}

// FuzzLog checks that any input is read to its end, and that an event which is read can be written and read again.
func FuzzLog(f *testing.F) {
	f.Add(start + "\n" + `{"type":"complete","task":"a","data":{"b":[1,"\u00e9"]},"at":"2030-01-02T03:04:05+01:00"}`)
	f.Add("[" + start + `,{"type":"expect","stages":{"A":"active"},"order":["A"]}]`)
	f.Add("events:\n  - {type: decide, enter: [A]}\nexpect: {status: open}\n")
	f.Add(zipped(pay))
	f.Fuzz(func(t *testing.T, log string) {
		if lines, _ := readAll("", log); len(lines) > len(log)+1 && !strings.HasPrefix(log, "\x1f") {
			t.Fatalf("%d records from %d bytes", len(lines), len(log))
		}
		event, err := ParseEvent(log)
		if err != nil {
			return
		}
		again, err := ParseEvent(FormatEvent(&event))
		if err == nil && FormatEvent(&again) != FormatEvent(&event) {
			t.Fatalf("%s became %s", FormatEvent(&event), FormatEvent(&again))
		}
	})
}

func BenchmarkLines(b *testing.B) {
	const line = `{"case":"claim-123456","type":"complete","task":"Check policy","data":{"policyValid":true}}` + "\n"
	input, _ := Open("", strings.NewReader(strings.Repeat(line, b.N)))
	reader, _ := input.Events()
	b.ReportAllocs()
	b.ResetTimer()
	event := new(model.Event)
	for range b.N {
		if err := reader.Next(event); err != nil {
			b.Fatal(err)
		}
	}
}
