package parse

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"caselint/internal/corpus"
	"caselint/model"
)

const (
	smallYAML = "case: Permit\nstages:\n  - {name: Check, entry: [{when: CaseStarted}]}\n"
	smallJSON = `{"nodes": [{"id": "s", "type": "case-management:Stage", "data": {"label": "Check"}}]}`
	smallBPMN = `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"/>`
)

func utf16LE(text string) string {
	return "\xFF\xFE" + strings.Join(strings.Split(text, ""), "\x00") + "\x00"
}

func TestModelRecognisesTheFormat(t *testing.T) {
	const whole, broken, isForeign = "whole", "broken", "foreign"
	for _, c := range []struct {
		path, text string
		format     model.Format
		state      string
	}{
		{"-", smallYAML, model.FormatYAMLPlan, whole},
		{"-", smallJSON, model.FormatMaestroPlan, whole},
		{"-", "\uFEFF\n" + smallBPMN, model.FormatBPMN, whole},
		{"a.bpmn", smallJSON, model.FormatMaestroPlan, whole},
		{"caseplan.json", smallBPMN, model.FormatBPMN, whole},
		{"a.txt", utf16LE(smallYAML), model.FormatYAMLPlan, whole},
		{"a.txt", utf16LE(smallBPMN), model.FormatBPMN, whole},
		{"a.json", `{"case": "Permit", "stages": []}`, model.FormatYAMLPlan, whole},
		{"a.json", `{"id": x, ` + smallJSON[1:], model.FormatMaestroPlan, broken},
		{"a.yaml", smallYAML + "agent: [", model.FormatYAMLPlan, broken},
		{"a.yaml", smallYAML + "# caf\xE9", model.FormatYAMLPlan, broken},
		{"caseplan.json", "", model.FormatMaestroPlan, broken},
		{"caseplan.json", "[]", model.FormatMaestroPlan, broken},
		{"a.case.yml", "", model.FormatYAMLPlan, broken},
		{"a.bpmn", "text", model.FormatBPMN, broken},
		{"package.json", `{"name": "x", "nodes": []}`, model.FormatMaestroPlan, isForeign},
		{"ci.yml", "stages: [build, test]", model.FormatYAMLPlan, isForeign},
		{"pom.xml", "<project/>", model.FormatBPMN, isForeign},
	} {
		doc, state := Model(c.path, []byte(c.text)), whole
		if doc.Foreign {
			state = isForeign
		} else if doc.Broken {
			state = broken
		}
		if doc.Format != c.format || state != c.state || doc.Broken != (len(doc.Problems) > 0) {
			t.Errorf("%s %q: got a %s %s file with %v", c.path, c.text, state, doc.Format, doc.Problems)
		}
	}
}

func TestIsModelName(t *testing.T) {
	for name, want := range map[string]bool{
		"a/caseplan.json": true, "CasePlan.case": true, "x.case.yml": true, "x.bpmn20.xml": true, "x.bpmn": true,
		"mycaseplan.json": false, "case.yaml": false, "x.xml": false,
	} {
		if IsModelName(name) != want {
			t.Errorf("IsModelName(%q) is not %v", name, want)
		}
	}
}

func TestCorpusPlansAreRead(t *testing.T) {
	for _, path := range corpus.Files(t, "maestro/case", "caseplan.json") {
		doc := Model("-", corpus.Read(t, path))
		if doc.Broken || doc.Format != model.FormatMaestroPlan {
			t.Fatalf("%s: %v", path, doc.Problems)
		}
		checkPlan(t, doc)
	}
}

// checkPlan asserts what the runtime and the rules rely on: unique ids, and indices and spans in range.
func checkPlan(t *testing.T, doc *model.Document) {
	t.Helper()
	inText := func(spans ...model.Span) {
		for _, span := range spans {
			if span.Start < 0 || span.Start > span.End || int(span.End) > len(doc.Source.Text) {
				t.Fatalf("span %v lies outside the text", span)
			}
		}
	}
	for _, problem := range doc.Problems {
		inText(problem.Span)
	}
	plan := doc.Plan
	if doc.Broken || plan == nil {
		return
	}
	seen := map[string]bool{}
	for _, c := range plan.Conditions() {
		if seen[c.ID] || (c.Action != "") != (c.Slot == model.SlotCase || c.Slot == model.SlotStageEnd) {
			t.Fatalf("condition %q is repeated, or has the action %q", c.ID, c.Action)
		}
		seen[c.ID] = true
		inText(c.Span, c.NameSpan, plan.Owner(c).Span, plan.Owner(c).NameSpan)
		for rule := range c.Rules {
			inText(rule.Span)
			if rule.Guard != nil {
				inText(rule.Guard.Span)
			}
			checkTargets(t, plan, rule)
		}
	}
	for _, task := range plan.Tasks {
		for _, output := range task.Outputs {
			if output.Field < 0 || max(output.Field, output.Alias) >= len(plan.Fields) {
				t.Fatalf("task %q writes the field %d", task.ID, output.Field)
			}
		}
	}
}

func checkTargets(t *testing.T, plan *model.Plan, rule *model.Rule) {
	t.Helper()
	count, single := len(plan.Stages), true
	switch rule.Trigger {
	case model.TasksCompleted, model.RequiredTasksCompleted, model.TasksExited:
		count, single = len(plan.Tasks), false
	case model.EventArrived:
		count = len(plan.Events)
	case model.FieldChanged:
		count = len(plan.Fields)
	case model.StageEntered, model.SLAAtRisk, model.SLABreached:
	default:
		single = false
	}
	for _, target := range rule.Targets {
		if target.Index >= count {
			t.Fatalf("rule %q names %d of %d", rule.ID, target.Index, count)
		}
	}
	if single && len(rule.Targets) != 1 {
		t.Fatalf("rule %q has %d targets", rule.ID, len(rule.Targets))
	}
}

func fuzzPlans(f *testing.F, example, fixtures string) {
	f.Add(corpus.Read(f, example))
	for _, path := range loweringFixtures(f, fixtures) {
		f.Add(txtar.Parse(corpus.Read(f, path)).Files[0].Data)
	}
	f.Fuzz(func(t *testing.T, data []byte) { checkPlan(t, Model(example, data)) })
}

func FuzzYAMLPlan(f *testing.F) { fuzzPlans(f, "../examples/claim.case.yaml", "yaml-*") }

func FuzzMaestroPlan(f *testing.F) { fuzzPlans(f, "../examples/expense/caseplan.json", "maestro-*") }

func BenchmarkLargestMaestroPlan(b *testing.B) {
	data := corpus.Read(b, corpus.Path(b, "maestro/case/onboarding-d0b58e0/caseplan.json"))
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		Model("caseplan.json", data)
	}
}

func BenchmarkYAMLPlan(b *testing.B) {
	data := corpus.Read(b, "../examples/claim.case.yaml")
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		Model("claim.case.yaml", data)
	}
}
