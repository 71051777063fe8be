package lint

import (
	"slices"

	"caselint/rules"
)

// foldIntoCauses drops each finding whose cause is reported as severely, and lets that one tell what follows from it.
func foldIntoCauses(found []*rated) []*rated {
	causes := map[rules.Key]*rated{} // the most severe finding of each key that is named as a cause
	for _, r := range found {
		if r.FollowsFrom != (rules.Key{}) {
			causes[r.FollowsFrom] = nil
		}
	}
	for _, r := range found {
		if cause, named := causes[r.key()]; named && (cause == nil || r.severity > cause.severity) {
			causes[r.key()] = r
		}
	}
	return slices.DeleteFunc(found, func(r *rated) bool {
		cause := causes[r.FollowsFrom]
		if cause == nil || cause.severity < r.severity {
			return false
		}
		if cause.Witness == nil {
			cause.Witness = r.Witness
		}
		cause.Related, cause.Subsumes = append(cause.Related, r.Related...), append(cause.Subsumes, r.Subsumes...)
		return true
	})
}
