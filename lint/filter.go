package lint

import (
	"slices"

	"caselint/rules"
	"caselint/rules/suppress"
)

// suppress marks what the model's directives and the config silence.
func (c *checker) suppress(directives *suppress.Set) {
	for _, r := range c.found {
		r.suppressed = directives.Silences(r.Diagnostic)
	}
	if len(c.Config.Suppressions) > 0 {
		c.suppressByConfig()
	}
}

// dropSuppressed comes after findings of one cause are merged, so that silencing one does not bring out another.
func (c *checker) dropSuppressed() {
	before := len(c.found)
	c.found = slices.DeleteFunc(c.found, func(r *rated) bool { return r.suppressed })
	c.suppressed = before - len(c.found)
}

func (c *checker) suppressByConfig() {
	names := map[string]string{}
	for _, element := range c.doc.Elements() {
		names[element.ID] = element.Name
	}
	used := map[Suppression]bool{}
	for _, s := range c.Config.Suppressions {
		used[*s] = false
	}
	for _, r := range c.found {
		for _, element := range [...]string{r.Element, names[r.Element], ""} {
			s := Suppression{Rule: r.Rule.Name, Element: element}
			if _, ok := used[s]; ok && !r.suppressed {
				used[s], r.suppressed = true, true
			}
		}
	}
	for _, s := range c.Config.Suppressions {
		if used[*s] || !c.conclusive(s.Rule) && c.appliesTo(s.Rule) {
			c.needed = append(c.needed, s)
		}
	}
}

// appliesTo reports whether a rule could have a finding in a file like this one.
func (c *checker) appliesTo(name string) bool {
	if c.doc.BPMN != nil && c.doc.BPMN.Compiled {
		return false
	}
	return slices.ContainsFunc(c.rules, func(r *rules.Rule) bool { return r.Name == name && r.Formats.Has(c.doc.Format) })
}

// withoutSubsumed keeps one finding for each cause. A finding is dropped only if a chain leads to it
// from one that stays, and never for a less severe one. Of two that subsume each other, the first stays.
func withoutSubsumed(found []*rated) []*rated {
	threat := map[rules.Key]rules.Severity{} // the greatest severity that subsumes a key
	for _, r := range found {
		for _, key := range r.Subsumes {
			if key != r.key() {
				threat[key] = max(threat[key], r.severity)
			}
		}
	}
	if len(threat) == 0 {
		return found
	}
	s := subsumption{byKey: map[rules.Key][]*rated{}, swept: map[rules.Key]rules.Severity{}, stays: map[*rated]bool{}}
	for _, r := range found {
		s.byKey[r.key()] = append(s.byKey[r.key()], r)
	}
	for _, r := range found {
		if r.severity > threat[r.key()] {
			s.settle(r, true)
		}
	}
	for _, r := range found { // those left are in cycles
		s.settle(r, true)
	}
	return slices.DeleteFunc(found, func(r *rated) bool { return !s.stays[r] })
}

type subsumption struct {
	byKey map[rules.Key][]*rated
	swept map[rules.Key]rules.Severity // the key's findings up to this severity are settled
	stays map[*rated]bool              // has an entry for each settled finding
}

func (s subsumption) settle(r *rated, stays bool) {
	if _, settled := s.stays[r]; settled {
		return
	}
	s.stays[r] = stays
	for _, key := range r.Subsumes {
		if key == r.key() || s.swept[key] >= r.severity {
			continue
		}
		s.swept[key] = r.severity
		for _, other := range s.byKey[key] {
			if other.severity <= r.severity {
				s.settle(other, false)
			}
		}
	}
}
