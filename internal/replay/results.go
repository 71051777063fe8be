package replay

import (
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"caselint/model"
	"caselint/runtime"
)

// results is the JSON format: a line for each instance.
type results struct {
	stream *runtime.Stream
	failed bool
}

func newResults(r *replayer, expect *model.Expectation) *results {
	s, encoder := &results{}, &resultEncoder{options: model.JSONOptions()}
	s.stream = runtime.NewStream(r.Model.Engine, runtime.StreamOptions{Expect: expect, Emit: func(result *runtime.Result) {
		s.failed = s.failed || !result.Passed()
		_, _ = r.out.Write(encoder.encode(result)) // flushing reports an error
	}})
	return s
}

func (s *results) feed(event *model.Event) { s.stream.Feed(event) }

func (*results) isQuiet() bool { return false }

func (s *results) finish() bool {
	s.stream.Close()
	return !s.failed
}

// resultEncoder writes what marshalling a result gives, several times faster: it spells
// out the states and the trace, which are nearly all of a line, and marshals the rest.
type resultEncoder struct {
	options json.Options
	line    []byte
	// The keys of the latest result, in order. They are the same in the next.
	stages, tasks []string
}

// encode returns a line that is valid until the next call.
func (e *resultEncoder) encode(r *runtime.Result) []byte {
	e.line = e.line[:0]
	e.text(`{"case":`, r.Case)
	e.text(`,"status":`, string(r.Status))
	e.states(`,"stages":`, r.Stages, &e.stages)
	e.states(`,"tasks":`, r.Tasks, &e.tasks)
	e.values(`,"variables":`, r.Variables)
	e.marshal(`,"tokens":`, r.Tokens, len(r.Tokens) > 0)
	e.marshal(`,"waits":`, r.Waits, len(r.Waits) > 0)
	if e.marshal(`,"rejected":`, r.Rejected, len(r.Rejected) > 0); len(r.Rejected) == 0 {
		e.line = append(e.line, `,"rejected":[]`...)
	}
	e.marshal(`,"failed":`, r.Failed, len(r.Failed) > 0)
	e.marshal(`,"undecided":`, r.Undecided, r.Undecided != nil)
	e.line = append(e.line, `,"trace":[`...)
	for i := range r.Trace {
		e.entry(comma(i), &r.Trace[i])
	}
	e.line = append(e.line, ']')
	e.marshal(`,"late":`, true, r.Late)
	e.line = append(e.line, "}\n"...)
	return e.line
}

func comma(index int) string { return ","[:min(index, 1)] }

func (e *resultEncoder) text(prefix, text string) {
	e.line, _ = jsontext.AppendQuote(append(e.line, prefix...), text) // it replaces what is not UTF-8
}

func (e *resultEncoder) optional(prefix, text string) {
	if text != "" {
		e.text(prefix, text)
	}
}

func (e *resultEncoder) marshal(prefix string, value any, present bool) {
	if present {
		data, _ := json.Marshal(value, e.options) // with these options it cannot fail
		e.line = append(append(e.line, prefix...), data...)
	}
}

func (e *resultEncoder) states(prefix string, states map[string]model.ElementState, keys *[]string) {
	if len(*keys) != len(states) || slices.ContainsFunc(*keys, func(key string) bool { return states[key] == "" }) {
		*keys = slices.Sorted(maps.Keys(states))
	}
	e.line = append(append(e.line, prefix...), '{')
	for i, key := range *keys {
		e.text(comma(i), key)
		e.text(":", string(states[key]))
	}
	e.line = append(e.line, '}')
}

func (e *resultEncoder) values(prefix string, values map[string]any) {
	keys := slices.AppendSeq(make([]string, 0, 16), maps.Keys(values))
	slices.Sort(keys)
	e.line = append(append(e.line, prefix...), '{')
	for i, key := range keys {
		e.text(comma(i), key)
		switch value := values[key].(type) {
		case nil:
			e.line = append(e.line, ":null"...)
		case bool:
			e.line = strconv.AppendBool(append(e.line, ':'), value)
		case string:
			e.text(":", value)
		default:
			e.marshal(":", value, true)
		}
	}
	e.line = append(e.line, '}')
}

func (e *resultEncoder) entry(prefix string, entry *model.TraceEntry) {
	e.line = strconv.AppendInt(append(append(e.line, prefix...), `{"step":`...), int64(entry.Step), 10)
	if !entry.At.IsZero() {
		e.line = append(entry.At.AppendFormat(append(e.line, `,"at":"`...), time.RFC3339Nano), '"')
	}
	e.text(`,"kind":`, string(entry.Kind))
	e.optional(`,"element":`, entry.Element)
	e.optional(`,"name":`, entry.Name)
	e.optional(`,"rule":`, entry.Rule)
	e.optional(`,"event":`, entry.Event)
	if len(entry.Values) > 0 {
		e.values(`,"values":`, entry.Values)
	}
	e.optional(`,"action":`, entry.Action)
	e.optional(`,"note":`, entry.Note)
	e.line = append(e.line, '}')
}
