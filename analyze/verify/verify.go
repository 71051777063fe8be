// Package verify picks the verifier for a model.
package verify

import (
	"caselint/analyze"
	"caselint/analyze/cases"
	"caselint/model"
)

// Explore searches the runs of a document. It returns nil for one that is not verified: unparsable or compiled.
func Explore(doc *model.Document, options analyze.Options) analyze.Space {
	if doc.Plan != nil && !doc.Broken {
		return cases.Explore(doc.Plan, options)
	}
	return nil
}
