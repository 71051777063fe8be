package scenario

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"caselint/analyze"
	"caselint/model"
	"caselint/parse"
	"caselint/runtime"
)

func eachFixture(t *testing.T, test func(*testing.T, *Model)) {
	for _, path := range []string{claimPath, permitPath, orderPath, refundPath} {
		t.Run(path, func(t *testing.T) { test(t, compile(t, path, read(t, path))) })
	}
}

func checkGenerated(t *testing.T, m *Model) {
	coverage := NewCoverage(m)
	for _, s := range generated(t, m) {
		if failure := coverage.Check(s); failure != nil {
			t.Errorf("%s: %v", s.Name, failure.Err())
		}
	}
	for _, goal := range coverage.Report().Goals {
		if goal.State == Missed {
			t.Errorf("missed %s", goal.Label)
		}
	}
}

func TestGeneratedScenariosPassAndCoverAll(t *testing.T) { eachFixture(t, checkGenerated) }

func TestGeneratedScenariosAreFewAndNamed(t *testing.T) {
	var names []string
	for _, s := range generated(t, compile(t, claimPath, read(t, claimPath))) {
		names = append(names, s.Name)
	}
	if len(names) > 7 || !slices.Contains(names, `Stage "Denied" is entered: completed`) {
		t.Errorf("got %q", names)
	}
}

// checkMutants requires the generated scenarios to notice each mutant that any scenario can.
func checkMutants(t *testing.T, m *Model) {
	scenarios, killed := generated(t, m), 0
	for name, doc := range mutants(t, m) {
		mutant, err := Compile(doc, analyze.Options{})
		if err != nil {
			continue
		}
		if slices.ContainsFunc(scenarios, func(s *model.Scenario) bool { return !runtime.Play(mutant.Engine, s).Passed() }) {
			killed++
			continue
		}
		doc.Source = &model.Source{Path: "mutant", Text: doc.Source.Text + " "}
		if c, _ := Compare(t.Context(), m, mutant, 5000); c.Scenario != nil {
			t.Errorf("no generated scenario fails with %s, which shows in %v", name, c.Differences)
		}
	}
	t.Logf("%d mutants were noticed", killed)
}

func TestGeneratedScenariosNoticeMutants(t *testing.T) { eachFixture(t, checkMutants) }

func mutants(t *testing.T, m *Model) map[string]*model.Document {
	switch m.Format {
	case model.FormatYAMLPlan:
		return yamlMutants(t, m.Source)
	case model.FormatBPMN:
		return flowMutants(m)
	default:
		return planMutants(m)
	}
}

// yamlMutants removes each rule from the text, so that defaults take its place, or gives it each other action.
func yamlMutants(t *testing.T, source *model.Source) map[string]*model.Document {
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(source.Text), &root); err != nil {
		t.Fatal(err)
	}
	all := map[string]*model.Document{}
	emit := func(format string, args ...any) {
		data, _ := yaml.Marshal(&root)
		all[fmt.Sprintf(format, args...)] = parse.Model(source.Path, data)
	}
	var visit func(n *yaml.Node)
	visit = func(n *yaml.Node) {
		for i, child := range n.Content {
			visit(child)
			if n.Kind != yaml.MappingNode || i%2 == 0 || !slices.Contains([]string{"entry", "reentry", "complete", "exit"}, n.Content[i-1].Value) {
				continue
			}
			members, rules := n.Content, child.Content
			for at, rule := range rules {
				if child.Content = slices.Delete(slices.Clone(rules), at, at+1); len(rules) == 1 {
					n.Content = slices.Delete(slices.Clone(members), i-1, i+1)
				}
				emit("the rule on line %d removed", rule.Line)
				n.Content, child.Content = members, rules
				if rule.Kind == yaml.MappingNode && !strings.HasSuffix(members[i-1].Value, "entry") {
					withEachAction(rule, func(action string) { emit("the rule on line %d set to %s", rule.Line, action) })
				}
			}
		}
	}
	visit(&root)
	return all
}

func withEachAction(rule *yaml.Node, visit func(action string)) {
	members := rule.Content
	others := slices.Clone(members)
	if at := slices.IndexFunc(others, func(n *yaml.Node) bool { return n.Value == "action" }); at >= 0 {
		others = slices.Delete(others, at, at+2)
	}
	for _, action := range []string{"advance", "wait-for-selection", "return-to-origin", "complete-case", "exit-case"} {
		rule.Content = append(slices.Clip(others), &yaml.Node{Kind: yaml.ScalarNode, Value: "action"}, &yaml.Node{Kind: yaml.ScalarNode, Value: action})
		visit(action)
	}
	rule.Content = members
}

// planMutants removes each rule of a Maestro plan.
func planMutants(m *Model) map[string]*model.Document {
	all := map[string]*model.Document{}
	for i, condition := range m.Plan.Conditions() {
		doc := parse.Model(m.Source.Path, []byte(m.Source.Text))
		doc.Plan.Conditions()[i].Groups = nil
		all[fmt.Sprintf("the rule at %s of %q removed", Place(m.Source, condition.Span), m.Plan.Owner(condition).Label())] = doc
	}
	return all
}

// flowMutants removes each flow of a process, or leads it to the target of the next one in its scope.
func flowMutants(m *Model) map[string]*model.Document {
	all, text, target := map[string]*model.Document{}, m.Source.Text, regexp.MustCompile(`targetRef="[^"]*"`)
	text = strings.Replace(text, `encoding="ISO-8859-1"`, `encoding="UTF-8"     `, 1)
	for _, scope := range m.BPMN.Scopes {
		for i, flow := range scope.Flows {
			before, after := text[:flow.Span.Start], text[flow.Span.End:]
			all["flow "+flow.ID+" removed"] = parse.Model(m.Source.Path, []byte(before+after))
			other := idOf(scope.Flows[(i+1)%len(scope.Flows)].Target)
			moved := target.ReplaceAllLiteralString(m.Source.Slice(flow.Span), `targetRef="`+other+`"`)
			all["flow "+flow.ID+" led to "+other] = parse.Model(m.Source.Path, []byte(before+moved+after))
		}
	}
	return all
}
