package catalog_test

import (
	"regexp"
	"slices"
	"testing"

	"caselint/rules"
	"caselint/rules/catalog"
	"caselint/rules/suppress"
)

func TestRulesAreWhole(t *testing.T) {
	kebab := regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`)
	for _, rule := range catalog.All() {
		for defect, has := range map[string]bool{
			"is not in kebab case":  !kebab.MatchString(rule.Name),
			"shares its name":       catalog.Find(rule.Name) != rule,
			"has no severity":       rule.Severity == rules.Off,
			"applies to no format":  rule.Formats == 0,
			"lacks Summary or Why":  rule.Summary == "" || rule.Why == "",
			"lacks an example":      rule.Bad.Text == "" || rule.Good.Text == "",
			"has no Check function": rule.Check == nil && !slices.Contains(suppress.Rules, rule),
		} {
			if has {
				t.Errorf("rule %q %s", rule.Name, defect)
			}
		}
	}
}
