// Package verify picks the verifier for a model.
package verify

import (
	"caselint/analyze"
	"caselint/analyze/bpmn"
	"caselint/analyze/cases"
	"caselint/model"
)

// Explore searches the runs of a document. It returns nil for one that is not verified: unparsable or compiled.
func Explore(doc *model.Document, options analyze.Options) analyze.Space {
	switch {
	case doc.Broken:
		return nil
	case doc.Plan != nil:
		return cases.Explore(doc.Plan, options)
	case doc.BPMN != nil && !doc.BPMN.Compiled:
		return bpmn.Explore(doc.BPMN, options)
	default:
		return nil
	}
}
