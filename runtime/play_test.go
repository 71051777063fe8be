package runtime_test

import (
	"fmt"
	"strings"
	"testing"

	"caselint/model"
	"caselint/parse/eventlog"
	"caselint/runtime"
)

func TestPlay(t *testing.T) {
	const large = "events:\n- {type: start, data: {amount: 80}, at: 2030-01-01T00:00:00Z}\n"
	const done = large + "- {type: complete, task: Read receipt}\n- {type: complete, task: Approve}\n"
	for text, want := range map[string]string{
		"events: []\nexpect: {stages: {Check: active}}":                             "<nil>",
		"events: [{type: expect, tasks: {Read receipt: running}}]":                  "<nil>",
		large + "- {type: expect, status: exited, at: 2030-01-04T00:00:00Z}":        "<nil>",
		done + "expect: {order: [Read receipt, Check], variables: {amount: 80.0}}":  "<nil>",
		large + "- {type: advance, by: P2D}\nexpect: {covers: [Too late]}":          "<nil>",
		large + "- {type: expect, status: stuck}\n- {type: cancel}":                 "the status is open, expected stuck",
		done + "expect: {order: [Approve, Read receipt]}":                           `"Read receipt" ended, but not after "Approve"`,
		large + "expect: {order: [Approve]}":                                        `"Approve" never ended`,
		large + "expect: {stages: {Chek: active}}":                                  `no stage "Chek"; did you mean "Check"?`,
		large + "expect: {variables: {amount: '80'}}":                               `variable amount is 80, expected "80"`,
		done + "expect: {covers: [Too late]}":                                       "does not cover Too late",
		done + "expect: {covers: [Too soon]}":                                       "the model has no Too soon",
		done + "- {type: cancel}\nexpect: {status: completed}":                      "cancel was rejected",
		large + "- {type: complete, task: Read receipt, at: 2030-01-04T00:00:00Z}":  "rejected: the case is already exited",
		"events: [{type: complete, task: Read receipt}]":                            "the run is faulted",
		"events: [{type: complete, task: Read receipt}]\nexpect: {status: faulted}": "<nil>",
	} {
		file := eventlog.ParseScenario("s.yaml", []byte(text))
		if got := fmt.Sprint(runtime.Play(expenses(), &file.Scenario).Err()); file.Err() != nil || !strings.Contains(got, want) {
			t.Errorf("%s\ngot %s (%v), want %s", text, got, file.Err(), want)
		}
	}
}

func TestARejectedEventKeepsItsLineAndTheRunGoesOn(t *testing.T) {
	result := runtime.Record(expenses(), &model.Scenario{Events: []model.Event{
		{Type: model.EventComplete, Task: "Approve", Line: 3},
		{Type: model.EventCancel},
	}})
	if len(result.Rejected) != 1 || result.Rejected[0].Line != 3 || len(result.Rejected[0].Instead) == 0 || result.Trace[0].Kind != model.TraceStarted {
		t.Errorf("got %+v", result)
	}
	if first, last := result.Steps[0].Changed.Status, result.Steps[1].Changed.Status; first != model.StatusOpen || last != model.StatusCancelled {
		t.Errorf("the snapshots are %s and %s", first, last)
	}
}
