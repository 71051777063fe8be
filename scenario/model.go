// Package scenario tests models by their runs. It plays scenarios and measures their coverage,
// generates scenarios, compares two versions of a model, and explains recorded histories.
package scenario

import (
	"errors"
	"fmt"
	"path/filepath"
	"sync"

	"caselint/analyze"
	"caselint/analyze/verify"
	"caselint/lint/files"
	"caselint/model"
	"caselint/parse"
	"caselint/runtime"
	"caselint/runtime/engines"
)

// shownProblems is how many of a broken model's problems an error lists.
const shownProblems = 5

// Model is a case plan or process that is ready to run. It is safe for concurrent use.
type Model struct {
	*model.Document
	Engine runtime.Engine
	// Space verifies the model when it is first called. It returns nil for a model that is not verified.
	Space func() analyze.Space

	options analyze.Options
}

// Load reads and compiles a model. A called process that the options do not find is looked for beside it.
func Load(path string, options analyze.Options) (*Model, error) {
	data, err := files.Read(path)
	if err != nil {
		return nil, err
	}
	given, beside := options.Runtime.FindProcess, files.OnDisk(filepath.Dir(path))
	options.Runtime.FindProcess = func(id string) *model.Definitions {
		if given != nil {
			if found := given(id); found != nil {
				return found
			}
		}
		return beside.FindProcess(id)
	}
	return Compile(parse.Model(path, data), options)
}

// Compile makes a parsed model ready to run. If the model is broken, the error lists its problems.
func Compile(doc *model.Document, options analyze.Options) (*Model, error) {
	if doc.Broken {
		return nil, broken(doc)
	}
	engine, err := engines.Compile(doc, options.Runtime)
	if err != nil {
		return nil, fmt.Errorf("cannot run %s: %w", doc.Source.Path, err)
	}
	space := sync.OnceValue(func() analyze.Space { return verify.Explore(doc, options) })
	return &Model{Document: doc, Engine: engine, Space: space, options: options}, nil
}

// Values returns the values of a variable that the model's conditions tell apart.
func (m *Model) Values(variable string) []any {
	if space := m.Space(); space != nil {
		return space.Values(variable)
	}
	return nil
}

func broken(doc *model.Document) error {
	errs := []error{fmt.Errorf("cannot run %s until it is mended:", doc.Source.Path)} //nolint:revive,staticcheck // a list follows
	for _, problem := range doc.Problems[:min(len(doc.Problems), shownProblems)] {
		errs = append(errs, fmt.Errorf("%s: %s", Place(doc.Source, problem.Span), problem.Message))
	}
	if more := len(doc.Problems) - shownProblems; more > 0 {
		errs = append(errs, fmt.Errorf("and %d more, which 'caselint lint' lists", more))
	}
	return errors.Join(errs...)
}

// Place writes where a span starts, as editors read it: path:line:column.
func Place(source *model.Source, span model.Span) string {
	at := source.Position(span.Start)
	return fmt.Sprintf("%s:%d:%d", source.Path, at.Line, at.Column)
}
