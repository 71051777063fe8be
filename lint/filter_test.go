package lint

import (
	"strings"
	"testing"

	"caselint/rules"
)

func TestWithoutSubsumed(t *testing.T) {
	// A finding is its rule, a capital for an error, then the rules that it subsumes.
	for _, test := range []struct{ name, found, want string }{
		{"a cause hides its consequence, wherever it stands", "B Ab c", "A c"},
		{"and what follows from that", "C Bc Ab", "A"},
		{"a warning does not hide an error", "ab B", "a B"},
		{"nor does it through a chain", "Ab bc C", "A C"},
		{"of a cycle, the first stays", "Ab Bc Ca", "A"},
		{"the error of a cycle stays", "ab Ba", "B"},
		{"a finding does not hide its own kind", "Aa Aa", "A A"},
	} {
		var found []*rated
		spelled := map[*rated]string{}
		for word := range strings.FieldsSeq(test.found) {
			name := strings.ToLower(word[:1])
			r := &rated{Diagnostic: &rules.Diagnostic{Rule: &rules.Rule{Name: name}}, severity: rules.Warning}
			if name != word[:1] {
				r.severity = rules.Error
			}
			for _, other := range word[1:] {
				r.Subsumes = append(r.Subsumes, rules.Key{Rule: string(other)})
			}
			found, spelled[r] = append(found, r), word[:1]
		}
		var got []string
		for _, r := range withoutSubsumed(found) {
			got = append(got, spelled[r])
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s: %q leaves %q, want %q", test.name, test.found, got, test.want)
		}
	}
}

func TestDoubtCapsTheConfiguredLevel(t *testing.T) {
	rule := &rules.Rule{Name: "r", Severity: rules.Info}
	c := checker{Input: Input{Config: &Config{Levels: map[string]rules.Severity{"r": rules.Error}}}}
	c.add([]*rules.Diagnostic{{Rule: rule}, {Rule: rule, Assumes: []string{"x"}}, {Rule: rule, AtMost: rules.Info}})
	for i, want := range []rules.Severity{rules.Error, rules.Warning, rules.Info} {
		if got := c.found[i].severity; got != want {
			t.Errorf("finding %d is %s, want %s", i, got, want)
		}
	}
}
