package plan

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"caselint/internal/view/diagram"
	"caselint/model"
	"caselint/parse"
)

func draw(t *testing.T, text string) *diagram.Sheet {
	t.Helper()
	doc := parse.Model("plan.case.yaml", []byte(text))
	if doc.Plan == nil {
		t.Fatal(doc.Problems)
	}
	return Draw(doc.Plan).Sheets[0]
}

func expectLines(t *testing.T, sheet *diagram.Sheet, want ...string) {
	t.Helper()
	var got []string
	for _, e := range sheet.Edges {
		got = append(got, strings.TrimSuffix(fmt.Sprintf("%s -%s-> %s: %s", e.From.Name, e.Kind, e.To.Name, e.Name), ": "))
	}
	if !slices.Equal(got, want) {
		t.Errorf("the lines are\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestLinesOfTheExample(t *testing.T) {
	text, err := os.ReadFile("../../../examples/claim.case.yaml")
	if err != nil {
		t.Fatal(err)
	}
	expectLines(t, draw(t, string(text)),
		"Start -flow-> Intake",
		"Intake -flow-> Investigation",
		"Investigation -flow-> Review",
		"Review -flow-> Assessment",
		`Review -exit-> Assessment: on exit, after Validate, if totalAmount < 500 AND validationResult.status == "pass"`,
		"Assessment -flow-> Settlement",
		"A person picks a stage -flow-> Settlement: re-entry",
		`Assessment -interrupt-> Denied: after Decide claim, if adjusterDecision == "deny", interrupts`,
		"Investigation -interrupt-> Fraud hold: after Score fraud, if fraudScore > 0.9, interrupts",
		"ClaimWithdrawn -interrupt-> Withdrawn: interrupts",
		"Settlement -flow-> Case completed: all required stages completed",
		"Intake -exit-> Case exited: on exit, after Check policy, if policyValid == false",
		"Settlement -exit-> A person picks a stage: on exit, after Pay, if paymentFailed == true",
		"Denied -flow-> Case completed",
		"Fraud hold -flow-> Case exited",
		"Withdrawn -flow-> Case exited",
	)
}

func TestJoinsReworkAndLooseEnds(t *testing.T) {
	sheet := draw(t, `
case: C
fields: {n: int}
stages:
  - {name: A, required: true, entry: [{when: CaseStarted}], reentry: [{when: {stageExited: C}}], tasks: [{name: a, writes: [n]}],
     exit: [{when: {taskCompleted: a}, if: n > 9}]}
  - {name: B, entry: [{when: {fieldChanged: n}}, {when: {stageCompleted: Typo}}], sla: {within: P1D}}
  - {name: C, required: true, entry: [{when: {stageCompleted: [A, B]}}], tasks: [{name: c}],
     exit: [{when: {taskCompleted: c}, if: n == 1}, {when: {taskCompleted: c}, if: n == 2}]}
  - {name: Late, secondary: true, entry: [{when: {slaBreached: B}}], complete: [{when: StageEntered, action: return-to-origin}]}
`)
	expectLines(t, sheet,
		"Start -flow-> A",
		"C -exit-> A: on exit, re-entry",
		"n changes -flow-> B",
		"Unknown: Typo -flow-> B",
		"A -flow-> C: with the others",
		"B -flow-> C: with the others",
		"B -interrupt-> Late: SLA breached, interrupts",
		"C -flow-> Case completed: all required stages completed",
		"A -exit-> Nothing follows: on exit, after a, if n > 9",
		"Late -flow-> Return to origin",
	)
	var cards []string
	for _, shape := range sheet.Shapes {
		if shape.Kind == diagram.Stage {
			var lines []string
			for _, text := range shape.Texts {
				lines = append(lines, text.Lines...)
			}
			cards = append(cards, strings.Join(lines, "|"))
		}
	}
	want := []string{"A|required stage", "B|optional stage|no tasks", "C|required stage|exits after c, if n == 1|exits after c, if n == 2", "Late|secondary stage|no tasks"}
	if !slices.Equal(cards, want) {
		t.Errorf("the cards say %q, want %q", cards, want)
	}
}

func TestFormulaDropsPrefixesButNotFromStrings(t *testing.T) {
	got := formula(&model.Expression{Language: model.LanguageMaestro, Text: `=js:!vars.a&&(vars.b.vars.c === ' vars.d' || myvars.e)`})
	if want := `!a&&(b.vars.c === ' vars.d' || myvars.e)`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
