package parse

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"caselint/internal/corpus"
	"caselint/model"
)

var update = flag.Bool("update", false, "rewrite the expected output of the fixtures")

func loweringFixtures(tb testing.TB, pattern string) []string {
	tb.Helper()
	paths, err := filepath.Glob("testdata/lowering/" + pattern)
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no fixture is named %s: %v", pattern, err)
	}
	return paths
}

// TestLowering compares each fixture's plan, written out, with the text that follows it.
func TestLowering(t *testing.T) {
	for _, path := range loweringFixtures(t, "*.txtar") {
		archive := txtar.Parse(corpus.Read(t, path))
		doc := Model(archive.Files[0].Name, archive.Files[0].Data)
		checkPlan(t, doc)
		got := dump(doc)
		if *update {
			archive.Files[1].Data = []byte(got)
			if err := os.WriteFile(path, txtar.Format(archive), 0o600); err != nil {
				t.Fatal(err)
			}
		} else if want := string(archive.Files[1].Data); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", path, got, want)
		}
	}
}

type dumper struct {
	strings.Builder
	*model.Document
}

// line writes the words that are not empty.
func (d *dumper) line(indent int, words ...string) {
	d.WriteString(strings.Repeat("  ", indent) + strings.Join(strings.Fields(strings.Join(words, " ")), " ") + "\n")
}

func when(holds bool, words ...any) string {
	if !holds {
		return ""
	}
	return fmt.Sprintln(words...)
}

func dump(doc *model.Document) string {
	d := &dumper{Document: doc}
	for _, problem := range doc.Problems {
		at := doc.Source.Position(problem.Span.Start)
		d.line(0, fmt.Sprintf("%d:%d %s: %s; %s", at.Line, at.Column, problem.Kind, problem.Message, problem.Help),
			when(len(problem.Related) > 0, "related", len(problem.Related)), when(len(problem.Edits) > 0, "repairable"))
	}
	if doc.Broken {
		return d.String()
	}
	plan := doc.Plan
	d.line(0, "case", plan.ID, when(plan.Agent, "agent"), when(plan.InferredFlow, "inferred"))
	d.outputs(1, plan.StartOutputs)
	d.conditions(1, plan.CaseRules)
	for _, field := range plan.Fields {
		d.line(0, "field", field.ID, shape(&field.Shape), when(field.Default != nil, "=", model.FormatValue(field.Default)),
			d.expression("=", field.DefaultExpr), when(field.Input, "input"), when(field.EndOfStage != model.None, "end of", field.EndOfStage))
	}
	for _, event := range plan.Events {
		d.line(0, "event", event.ID, when(len(event.Aliases) > 0, event.Aliases))
		d.outputs(1, event.Outputs)
	}
	for _, sla := range plan.SLAs {
		d.line(0, "sla", sla.ID, fmt.Sprint("of ", sla.Stage, " ", sla.Within), d.expression("if", sla.Guard))
		for _, escalation := range sla.Escalations {
			d.line(1, escalation.ID, when(escalation.AtRisk, "at", escalation.Percent))
		}
	}
	for _, stage := range plan.Stages {
		d.line(0, "stage", stage.ID, when(stage.Required, "required"), when(stage.Secondary, "secondary"))
		d.conditions(1, stage.Entries)
		d.conditions(1, stage.Ends)
		for _, index := range stage.Tasks {
			d.task(&plan.Tasks[index])
		}
	}
	return d.String()
}

func (d *dumper) task(task *model.Task) {
	d.line(1, "task", task.ID, when(task.Label() != task.ID, "named", task.Name), when(task.Required, "required"), when(task.Once, "once"), d.expression("skip", task.Skip))
	if task.Timer != nil {
		d.line(2, string(task.Timer.Kind), d.Source.Slice(task.Timer.Span))
	}
	d.conditions(2, task.Entries)
	d.outputs(2, task.Outputs)
}

// expression also shows the text that the span covers, if that is another.
func (d *dumper) expression(word string, e *model.Expression) string {
	if e == nil {
		return ""
	}
	written := d.Source.Slice(e.Span)
	return fmt.Sprintf("%s %s `%s` %s", word, e.Language, e.Text, when(written != e.Text, "written", written))
}

func shape(s *model.Shape) string {
	text := string(s.Type) + " " + when(len(s.Values) > 0, s.Values)
	if s.Min != nil {
		text += when(true, "min", *s.Min)
	}
	if s.Max != nil {
		text += when(true, "max", *s.Max)
	}
	for name, property := range s.Properties { // the fixtures have one at most
		text += "." + name + " " + shape(property)
	}
	return text
}

func (d *dumper) outputs(indent int, outputs []model.Output) {
	for _, output := range outputs {
		alias := ""
		if output.Alias != model.None {
			alias = "and " + d.Plan.Fields[output.Alias].ID
		}
		d.line(indent, "writes", d.Plan.Fields[output.Field].ID, alias, d.expression("=", output.Computed), when(output.ResultPath != nil, "from", output.ResultPath))
	}
}

func (d *dumper) conditions(indent int, conditions []model.Condition) {
	triggers := strings.Fields(`Unknown CaseStarted StageEntered StagesCompleted StagesExited RequiredStagesCompleted TasksCompleted
		RequiredTasksCompleted TasksExited EventArrived FieldChanged Requested Selected SLAAtRisk SLABreached`)
	for _, c := range conditions {
		d.line(indent, c.ID, when(c.Implicit, "implicit"), when(c.Reentry, "reentry"), when(c.Interrupts, "interrupts"), when(c.Completes, "completes"), string(c.Action))
		for _, group := range c.Groups {
			for i, rule := range group {
				var targets []int
				for _, target := range rule.Targets {
					targets = append(targets, target.Index)
				}
				d.line(indent+1, when(i > 0, "and"), triggers[rule.Trigger], when(targets != nil, targets), "as", rule.Spelled,
					when(rule.SLA != model.None, "sla", rule.SLA), when(rule.Escalation != model.None, "escalation", rule.Escalation),
					when(rule.Sequential, "sequential"), when(rule.Misplaced, "misplaced"), d.expression("if", rule.Guard))
				d.outputs(indent+2, rule.Outputs)
			}
		}
	}
}
