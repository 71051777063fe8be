// Package engines picks the runtime for a model.
package engines

import (
	"fmt"

	"caselint/model"
	"caselint/runtime"
	"caselint/runtime/bpmn"
	"caselint/runtime/cases"
)

// Compile returns the engine that runs a document. It fails for one that could not be read whole.
func Compile(doc *model.Document, options runtime.Options) (runtime.Engine, error) {
	switch {
	case doc.Broken && len(doc.Problems) > 0:
		problem := doc.Problems[0]
		at := doc.Source.Position(problem.Span.Start)
		return nil, fmt.Errorf("%s:%d:%d: %s", doc.Source.Path, at.Line, at.Column, problem.Message)
	case doc.Plan != nil && !doc.Broken:
		return cases.Compile(doc.Plan), nil
	case doc.BPMN != nil && !doc.Broken:
		return bpmn.Compile(doc.BPMN, options), nil
	default:
		return nil, fmt.Errorf("%s holds no model that can run", doc.Source.Path)
	}
}
