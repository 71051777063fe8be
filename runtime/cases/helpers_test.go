package cases_test

import (
	"encoding/json"
	"errors"
	"maps"
	"strings"
	"testing"

	"caselint/model"
	"caselint/parse"
	"caselint/runtime"
	"caselint/runtime/cases"
)

func compile(tb testing.TB, text string) *cases.Program {
	tb.Helper()
	doc := parse.Model("plan", []byte(text))
	if doc.Broken || doc.Plan == nil {
		tb.Fatalf("the plan is broken: %+v", doc.Problems)
	}
	return cases.Compile(doc.Plan)
}

// run is a case under test.
type run struct {
	*testing.T
	runtime.Instance
	trace []model.TraceEntry
}

// play runs a script on each plan. A line of the script is one of
//
//	complete Pay paid=true     an event: its type, its subject and its data
//	{"type": "decide", …}      an event as JSON
//	! complete Pay             an event that must be rejected and change nothing
//	? status=open Pay=running  what the status, stages, tasks and fields must be
func play(t *testing.T, script string, plans ...string) (last *run) {
	t.Helper()
	for _, plan := range plans {
		format := "yaml"
		if strings.HasPrefix(plan, "{") {
			format = "maestro"
		}
		t.Run(format, func(t *testing.T) {
			last = &run{T: t}
			last.Instance = compile(t, plan).New(runtime.Observer{Trace: func(e model.TraceEntry) { last.trace = append(last.trace, e) }})
			for line := range strings.Lines(strings.TrimSpace(script)) {
				last.do(strings.TrimSpace(line))
			}
		})
	}
	return last
}

func (r *run) do(line string) {
	if wanted, ok := strings.CutPrefix(line, "? "); ok {
		r.expect(wanted)
		return
	}
	text, refused := strings.CutPrefix(line, "! ")
	before, traced := string(r.AppendKey(nil)), len(r.trace)
	err := r.Apply(r.event(text))
	var rejection *runtime.Rejection
	switch {
	case !refused && err != nil:
		r.Fatalf("%s: %v", line, err)
	case refused && !errors.As(err, &rejection):
		r.Fatalf("%s: got %v, want a rejection", line, err)
	case refused && (string(r.AppendKey(nil)) != before || len(r.trace) != traced):
		r.Fatalf("%s: the rejected event changed the case", line)
	}
}

func (r *run) event(text string) *model.Event {
	e := &model.Event{}
	if strings.HasPrefix(text, "{") {
		if err := json.Unmarshal([]byte(text), e); err != nil {
			r.Fatal(err)
		}
		return e
	}
	words := strings.Fields(text)
	e.Type = model.EventType(words[0])
	for _, word := range words[1:] {
		if name, value, ok := strings.Cut(word, "="); ok {
			if e.Data == nil {
				e.Data = map[string]any{}
			}
			e.Data[name] = valueOf(value)
			continue
		}
		subject := map[model.EventType]*string{"event": &e.Name, "select": &e.Stage, "advance": &e.By, "trigger": &e.Element}[e.Type]
		if subject == nil {
			subject = &e.Task
		}
		*subject = word
	}
	return e
}

func valueOf(text string) (value any) {
	if json.Unmarshal([]byte(text), &value) != nil {
		return text
	}
	return value
}

func (r *run) expect(wanted string) {
	s := r.Snapshot()
	got := maps.Clone(s.Variables)
	got["status"] = string(s.Status)
	for _, states := range []map[string]model.ElementState{s.Stages, s.Tasks} {
		for id, state := range states {
			got[id] = string(state)
		}
	}
	for word := range strings.FieldsSeq(wanted) {
		name, value, _ := strings.Cut(word, "=")
		if actual, known := got[name]; !known || model.FormatValue(actual) != model.FormatValue(valueOf(value)) {
			r.Errorf("? %s: %s is %s", wanted, name, model.FormatValue(actual))
		}
	}
}

// entry returns the first entry of the audit trail of that kind and element.
func (r *run) entry(t *testing.T, kind model.TraceKind, element string) model.TraceEntry {
	t.Helper()
	for _, e := range r.trace {
		if e.Kind == kind && e.Element == element {
			return e
		}
	}
	t.Fatalf("the audit trail has no %s of %q: %+v", kind, element, r.trace)
	return model.TraceEntry{}
}

// The rest builds Maestro plans. Ids and names are the same.

type object = map[string]any

func with(o object, more ...object) object {
	for _, m := range more {
		maps.Copy(o, m)
	}
	return o
}

// when builds a condition from "RULE [ID,ID…] [if JAVASCRIPT]", with " & " between the rules of its one group.
func when(text string, more ...object) object {
	var group []object
	for part := range strings.SplitSeq(text, " & ") {
		part, guard, guarded := strings.Cut(part, " if ")
		kind, ids, _ := strings.Cut(part, " ")
		rule := object{"rule": kind}
		switch {
		case kind == "wait-for-connector":
			rule["uipath"] = object{"context": []object{{"name": "connectorKey", "value": "test"}, {"name": "operation", "value": ids}}}
		case kind == "sla-status-change":
			rule["slaId"], rule["escalationId"], _ = strings.Cut(ids, ",")
		case strings.HasPrefix(kind, "selected-stage"):
			rule["selectedStageIds"] = strings.Split(ids, ",")
		case ids != "":
			rule["selectedTasksIds"] = strings.Split(ids, ",")
		}
		if guarded {
			rule["conditionExpression"] = "=js:" + guard
		}
		group = append(group, rule)
	}
	return with(object{"rules": [][]object{group}}, more...)
}

var (
	required     = object{"isRequired": true}
	optional     = object{"isRequired": false}
	secondary    = object{"stageType": "secondary"}
	interrupting = object{"isInterrupting": true}
	completing   = object{"marksStageComplete": true, "marksCaseComplete": true}
)

func entries(conditions ...object) object { return object{"entryConditions": conditions} }
func ends(conditions ...object) object    { return object{"exitConditions": conditions} }
func allDone() object                     { return when("required-tasks-completed", completing) }

// sets gives a stage its tasks, each in a set of its own.
func sets(tasks ...object) object {
	var all [][]object
	for _, t := range tasks {
		all = append(all, []object{t})
	}
	return object{"tasks": all}
}

// task builds a required task that runs in sequence.
func task(id string, more ...object) object {
	return with(with(object{"id": id, "displayName": id, "type": "rpa"}, required, entries(when("runs-sequentially"))), more...)
}

func atOnce() object { return entries(when("current-stage-entered")) }

func writes(variable, typ string) object {
	return object{"data": object{"outputs": []object{{"name": variable, "type": typ, "id": variable, "var": variable, "source": "=" + variable}}}}
}

func timer(duration string) object {
	return object{"type": "wait-for-timer", "data": object{"timerType": "timeDuration", "timeDuration": duration}}
}

// stage builds a stage that completes with its required tasks.
func stage(id, entry string, more ...object) object {
	return object{"id": id, "type": "case-management:Stage", "data": with(with(object{"label": id}, entries(when(entry)), ends(allDone())), more...)}
}

// maestro builds a plan that completes with its required stages. Metadata may also hold "variables".
func maestro(metadata object, stages ...object) string {
	metadata = with(object{"caseExitRules": []object{when("required-stages-completed", completing)}}, metadata)
	text, err := json.Marshal(object{
		"id": "plan", "name": "Plan", "version": "32.0.3", "nodes": stages, "metadata": metadata, "variables": object{"inputOutputs": metadata["variables"]},
	})
	if err != nil {
		panic(err)
	}
	return string(text)
}

// closing adds case rules to the one for the required stages.
func closing(conditions ...object) object {
	return object{"caseExitRules": append([]object{when("required-stages-completed", completing)}, conditions...)}
}

func variable(id, typ, initial string) object {
	return object{"variables": []object{{"id": id, "name": id, "type": typ, "default": initial}}}
}
