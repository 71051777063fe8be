package custom_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"caselint/internal/config"
	"caselint/lint"
)

const plan = `case: Claim
fields: {decision: {type: string, values: [approve, deny]}}
stages:
  - name: Review
    required: true
    sla: {within: P2D}
    entry: [{when: CaseStarted}]
    tasks: [{name: Decide, type: human, writes: [decision]}]
  - name: Settle
    required: true
    entry: [{when: {stageCompleted: Review}}]
    tasks:
      - {name: Pay, type: rpa, skipIf: decision == "deny"}
      - {name: Notify, type: human}
`

const process = `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"><process id="p">
	<laneSet><lane id="l" name="Clerk"><flowNodeRef>check</flowNodeRef></lane></laneSet>
	<startEvent id="start"/><userTask id="check" name="Check"/><userTask id="sign" name="Sign"/><endEvent id="end"/>
	<boundaryEvent id="late" attachedToRef="check"><timerEventDefinition/></boundaryEvent>
	<sequenceFlow id="f1" sourceRef="start" targetRef="check"/><sequenceFlow id="f2" sourceRef="check" targetRef="sign"/>
	<sequenceFlow id="f3" sourceRef="sign" targetRef="end"/><sequenceFlow id="f4" sourceRef="late" targetRef="end"/>
</process></definitions>`

// findings returns those of the rule named "mine".
func findings(t *testing.T, model, settings string) (mine []lint.Finding) {
	t.Helper()
	file, err := config.Parse(config.Name, []byte(settings))
	if err != nil {
		t.Fatal(err)
	}
	checked, err := lint.Check(t.Context(), lint.Input{Path: "model", Data: []byte(model), Config: file.For("model")})
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range checked.Findings {
		if f.Rule == "mine" {
			mine = append(mine, f)
		}
	}
	return mine
}

func TestHouseRules(t *testing.T) {
	for _, test := range []struct{ model, each, where, require, want string }{
		{plan, "task", `task.type == "human"`, "stage.hasSla", "Notify"},
		{plan, "task", "true", `"decision" in task.writes || task.skipIf != ""`, "Notify"},
		{plan, "stage", "true", "stage.slaHours == 48", "Settle"},
		{plan, "stage", "true", `stage.tasks.all(t, t.type == "human")`, "Settle"},
		{plan, "stage", "true", `stage.name.matches("^S")`, "Review"},
		{plan, "plan", "true", "size(plan.stages) > 2", "Claim"},
		{plan, "task", "true", "task.name", "Decide"}, // it cannot be evaluated, which is said once
		{plan, "flow", "true", "false", ""},
		{process, "element", `element.type == "userTask"`, `"timer" in element.boundaries && element.lane == "Clerk"`, "sign"},
		{process, "flow", `flow.source.type == "boundaryEvent"`, `flow.target.type != "endEvent"`, "f4"},
		{process, "process", "true", `process.elements.exists(e, e.type == "serviceTask")`, "p"},
	} {
		var got []string
		settings := fmt.Sprintf("house-rules: [{name: mine, message: m, each: %s, where: '%s', require: '%s'}]", test.each, test.where, test.require)
		for _, f := range findings(t, test.model, settings) {
			got = append(got, f.Element)
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s: reported %q, want %q", test.require, got, test.want)
		}
	}
}

func TestProperties(t *testing.T) {
	claim, err := os.ReadFile("../../examples/claim.case.yaml")
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		model, property, more, want string
		witness                     bool
	}{
		{plan, `never: 'tasks["Pay"] == "running" && decision == "deny"'`, "", "", false},
		{plan, `never: 'tasks["Notify"] == "running" && decision == "deny"'`, "", "error: property mine does not hold", true},
		{plan, `always: 'stages["Settle"] != "active" || stages["Review"] == "completed"'`, "", "", false},
		{plan, `always: 'tasks["Pay"] != "skipped"'`, "", "is false", true},
		{plan, `reachable: 'status == "completed"'`, "", "", false},
		{plan, `reachable: 'status == "exited"'`, "", "error: property mine does not hold: no run", false},
		{plan, `reachable: 'tasks["Pay"] == "skipped"'`, "values: {decision: [approve]}", "no run", false},
		{plan, `never: 'tasks["Pey"] == "running"'`, "", `has no task "Pey"; did you mean "Pay"?`, false},
		{plan, `never: 'verdict == "deny"'`, "", `has no variable "verdict"`, false},
		{string(claim), `never: 'status == "cancelled"'`, "limits: {max-states: 2}", "warning: property mine is not proved", false},
		{process, `never: 'tasks["Check"] == "running" && tasks["Sign"] == "running"'`, "", "", false},
		{process, `never: 'status == "completed" && tasks["Sign"] != "completed"'`, "", "does not hold", true},
	} {
		got, witness := "", false
		for _, f := range findings(t, test.model, "properties: [{name: mine, "+test.property+"}]\n"+test.more) {
			got, witness = got+f.Severity.String()+": "+f.Message, f.Witness != nil
		}
		if !strings.Contains(got, test.want) || (got == "") != (test.want == "") || witness != test.witness {
			t.Errorf("%s: got %q with witness %v, want %q", test.property, got, witness, test.want)
		}
	}
}
