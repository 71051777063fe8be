package suppress

import (
	"caselint/model"
	"caselint/rules"
)

// Set is the directives of one model.
type Set struct {
	all       []*directive
	byElement map[rules.Key]*directive
	byPlace   map[string]nest[*directive] // by rule
}

// Read finds a model's directives.
func Read(doc *model.Document) *Set {
	s := &Set{all: findDirectives(doc)}
	if len(s.all) == 0 {
		return s
	}
	s.byElement, s.byPlace = map[rules.Key]*directive{}, map[string]nest[*directive]{}
	byRule := map[string][]*directive{}
	for _, d := range s.all {
		if d.reason == "" {
			continue
		}
		byRule[d.rule] = append(byRule[d.rule], d)
		if d.owner.ID != "" {
			s.byElement[rules.Key{Rule: d.rule, Element: d.owner.ID}] = d
		}
	}
	for rule, directives := range byRule {
		s.byPlace[rule] = newNest(directives, func(d *directive) model.Span { return extent(doc, d.owner) })
	}
	return s
}

// Silences reports whether a directive covers the finding, and remembers that it was needed.
func (s *Set) Silences(finding *rules.Diagnostic) bool {
	d, ok := s.byElement[rules.Key{Rule: finding.Rule.Name, Element: finding.Element}]
	if !ok {
		d, ok = s.byPlace[finding.Rule.Name].innermost(finding.Span.Start)
	}
	if ok {
		d.used = true
	}
	return ok
}

// Audit reports on the directives themselves, once [Set.Silences] has seen every finding. It needs the names
// of all rules, and to know of each whether it had its full say on the file, so that its silence means something.
func (s *Set) Audit(ruleNames func() []string, conclusive func(rule string) bool) []*rules.Diagnostic {
	if len(s.all) == 0 {
		return nil
	}
	names, known := ruleNames(), map[string]bool{}
	for _, name := range names {
		known[name] = true
	}
	var found []*rules.Diagnostic
	for _, d := range s.all {
		switch {
		case !known[d.rule] || d.reason == "":
			found = append(found, reportInvalid(d, known[d.rule], names))
		case !d.used && conclusive(d.rule):
			found = append(found, reportStale(d))
		}
	}
	return found
}
