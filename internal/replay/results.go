package replay

import (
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
	s, encoder := &results{}, jsontext.NewEncoder(r.out, model.JSONOptions())
	s.stream = runtime.NewStream(r.Model.Engine, runtime.StreamOptions{Expect: expect, Emit: func(result *runtime.Result) {
		s.failed = s.failed || !result.Passed()
		_ = json.MarshalEncode(encoder, result) // only the writer can fail, and flushing it says so
	}})
	return s
}

func (s *results) feed(event *model.Event) { s.stream.Feed(event) }

func (*results) isQuiet() bool { return false }

func (s *results) finish() bool {
	s.stream.Close()
	return !s.failed
}
