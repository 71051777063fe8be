package lsp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"caselint/analyze"
	"caselint/internal/config"
	"caselint/internal/lsp/symbols"
	"caselint/internal/suite"
	"caselint/lint/files"
	"caselint/model"
	"caselint/parse"
	"caselint/parse/eventlog"
	"caselint/rules"
	"caselint/runtime"
	"caselint/scenario"
)

// scenarioCode marks what running a scenario finds, as against reading it.
const scenarioCode = "scenario"

// checkScenario reads a scenario and, if it is well formed, runs it as `caselint test` does.
func (s *server) checkScenario(ctx context.Context, d *document) {
	file := eventlog.ParseScenario(d.path, d.data())
	if len(file.Problems) > 0 || !d.onDisk {
		s.publish(ctx, d, d.problems(string(model.ProblemSyntax), file.Problems))
		return
	}
	if path := suite.ModelPath(d.path, file.Scenario.Model); path != "" {
		d.dependOn(append(config.Candidates(path), path)...)
	}
	m, err := s.runnable(d, file)
	if err != nil {
		notice := failure(err)
		notice.Range = rangeOf(d.source, headOf(cmp.Or(file.Root.Get("model"), file.Root)))
		s.publish(ctx, d, []diagnostic{notice})
		return
	}
	// A result names events by their lines. Their positions serve better, as a line can hold several.
	for i := range file.Scenario.Events {
		file.Scenario.Events[i].Line = i + 1
	}
	var found []diagnostic
	if failed := firstFailure(ctx, m.Engine, &file.Scenario); failed != nil {
		found = d.failures(file, m.Engine, failed)
	}
	s.publish(ctx, d, found)
}

// firstFailure returns the result of the first instance that does not pass, or nil. It stops when the context ends.
func firstFailure(ctx context.Context, engine runtime.Engine, log *model.Scenario) (failed *runtime.Result) {
	stream := runtime.NewStream(engine, runtime.StreamOptions{Brief: true, Expect: log.Expect, Emit: func(result *runtime.Result) {
		if failed == nil && !result.Passed() {
			failed = result
		}
	}})
	events := log.Events
	if len(events) == 0 {
		events = []model.Event{{Type: model.EventStart}}
	}
	for i := 0; i < len(events) && ctx.Err() == nil; i++ {
		stream.Feed(&events[i])
	}
	stream.Close()
	return failed
}

func (s *server) runnable(d *document, file *eventlog.File) (*scenario.Model, error) {
	m, err := s.modelOf(d, file)
	if err != nil {
		return nil, err
	}
	doc := m.index().Document
	settings, err := new(config.Finder).For(doc.Source.Path)
	if err != nil {
		return nil, err
	}
	beside := files.OnDisk(filepath.Dir(doc.Source.Path))
	return scenario.Compile(doc, analyze.Options{
		Runtime: runtime.Options{ErrorPrecedence: settings.ErrorPrecedence, FindProcess: beside.FindProcess},
	})
}

// modelOf reads a scenario's model, from its buffer if it is open.
func (s *server) modelOf(d *document, file *eventlog.File) (*document, error) {
	path := suite.ModelPath(d.path, file.Scenario.Model)
	if path == "" || !d.onDisk {
		return nil, errors.New(`the scenario names no model; add "model": "PATH", from its own folder`)
	}
	if open := s.openWhere(func(other *document) bool { return s.paths.same(other.path, path) }); len(open) > 0 {
		return open[0], nil
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() { // a pipe could block for ever
		return nil, fmt.Errorf("cannot read %s: it is not a file", path)
	}
	data, err := files.Read(path)
	if err != nil {
		return nil, err
	}
	doc := parse.Model(path, data)
	return &document{
		buffer: &buffer{uri: s.paths.uri(path), path: path}, source: asOpened(doc.Source),
		index: func() *symbols.Index { return symbols.New(doc) },
	}, nil
}

// failures places what went wrong in a run. Only the first event that fails is shown, as the rest follows from it.
func (d *document) failures(file *eventlog.File, engine runtime.Engine, result *runtime.Result) []diagnostic {
	at := func(span model.Span, lines ...string) diagnostic {
		return newDiagnostic(rangeOf(d.source, span), rules.Error, scenarioCode, lines...)
	}
	event := func(position int) *model.Node {
		if position < 1 || position > len(file.EventNodes) {
			return cmp.Or(file.Root.Get("expect"), file.Root)
		}
		return file.EventNodes[position-1]
	}
	switch {
	case len(result.Rejected) > 0:
		first := result.Rejected[0]
		return []diagnostic{at(event(first.Line).Span, result.Err().Error(), labelled("Possible here", strings.Join(first.Instead, "; ")))}
	case result.Undecided != nil:
		var options []string
		for i := range result.Undecided.Options {
			options = append(options, eventlog.FormatEvent(&result.Undecided.Options[i]))
		}
		return []diagnostic{at(event(result.Undecided.Line).Span, result.Err().Error(), labelled("Put one of these before it", strings.Join(options, " or ")))}
	case len(result.Failed) == 0:
		return []diagnostic{at(headOf(event(len(file.EventNodes))), result.Err().Error())}
	}
	var found []diagnostic
	for _, mismatch := range result.Failed {
		found = append(found, at(expected(event(mismatch.Line), engine, mismatch), mismatch.Message))
	}
	return found
}

// expected finds the part of an expectation that does not hold.
func expected(expectation *model.Node, engine runtime.Engine, mismatch runtime.Mismatch) model.Span {
	aspect := expectation.Get(string(mismatch.Aspect))
	for _, member := range aspect.Members() {
		element, known := engine.Lookup(member.Key)
		isUnknown := mismatch.Element == "" && strings.Contains(mismatch.Message, model.FormatValue(member.Key))
		if isUnknown || member.Key == mismatch.Element || known && element.ID == mismatch.Element {
			return model.Span{Start: member.KeySpan.Start, End: max(member.KeySpan.End, member.Span.End)}
		}
	}
	return headOf(cmp.Or(aspect, expectation))
}

// headOf is a short place for a node: all of a scalar, and the key or first character of anything else.
func headOf(node *model.Node) model.Span {
	switch {
	case !node.Is(model.ObjectNode) && !node.Is(model.ArrayNode):
		return node.Span
	case node.Key != "":
		return node.KeySpan
	}
	return model.Span{Start: node.Span.Start, End: node.Span.Start + 1}
}
