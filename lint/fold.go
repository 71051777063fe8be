package lint

import (
	"slices"

	"caselint/rules"
)

// foldIntoCauses drops each finding whose cause is reported as severely, and lets that one tell what follows from it.
func foldIntoCauses(found []*rated) []*rated {
	all := slices.Clone(found)
	return slices.DeleteFunc(found, func(r *rated) bool {
		if r.FollowsFrom == (rules.Key{}) {
			return false
		}
		i := slices.IndexFunc(all, func(cause *rated) bool { return cause.key() == r.FollowsFrom && cause.severity >= r.severity })
		if i < 0 {
			return false
		}
		cause := all[i]
		if cause.Witness == nil {
			cause.Witness = r.Witness
		}
		cause.Related, cause.Subsumes = append(cause.Related, r.Related...), append(cause.Subsumes, r.Subsumes...)
		return true
	})
}
