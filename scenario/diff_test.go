package scenario

import (
	"fmt"
	"strings"
	"testing"

	"caselint/runtime"
)

func compareEdited(t *testing.T, path, old, edited string, maxSteps int) (before, after *Model, c *Comparison) {
	t.Helper()
	text := read(t, path)
	if !strings.Contains(text, old) {
		t.Fatalf("%s has no %q", path, old)
	}
	before, after = compile(t, path, text), compile(t, path, strings.Replace(text, old, edited, 1))
	c, err := Compare(t.Context(), before, after, maxSteps)
	if err != nil {
		t.Fatal(err)
	}
	return before, after, c
}

func TestCompare(t *testing.T) {
	for _, c := range []struct {
		path, old, edited string
		change            string
		events            int // of a shortest scenario, or 0 if there is none
		difference        string
	}{
		{claimPath, "policyValid == false", "NOT policyValid", "changed Intake", 0, ""},
		{claimPath, "case: Insurance claim", "case: Insurance claim # a note", "", 0, ""},
		{claimPath, "action: exit-case", "action: complete-case", "changed Intake", 2, "{status exited completed}"},
		{claimPath, "fraudScore > 0.9", "fraudScore >= 0.9", "changed Investigation", 4, `{stage "Investigation" active exited}`},
		{claimPath, "< 500", "< 501", "changed Review", 6, `{stage "Review" active exited}`},
		{claimPath, `.status == "pass"`, `.status == "pass" AND validationResult.score > 3`, "changed Review", 6, `{stage "Review" exited active}`},
		{claimPath, "- {name: Extract details}", "", "removed Extract details", 2, `{task "Extract details" running absent}`},
		{claimPath, "name: Review\n", "name: Review\n    required: true\n", "changed Review", 9, "if the run goes on completed stuck}"},
		{claimPath, "events:", "  note: string\nevents:", "added note", 0, ""},
		{permitPath, "P10D", "P20D", "changed Examine", 3, `{task "Chase" running available}`},
		{permitPath, "action: return-to-origin", "action: advance", "changed Hearing", 3, "{status, if the run goes on completed stuck}"},
		{orderPath, "total > 500", "total > 700", "changed large", 2, `{task "Approve" running available}`},
		{orderPath, "P3D", "P4D", "changed late", 3, "{status completed open}"},
		{orderPath, `sourceRef="collect" targetRef="done"`, `sourceRef="collect" targetRef="post"`, "changed f8", 5, "{status completed open}"},
		{orderPath, `name="Post"`, `name="Send"`, "changed post", 0, ""},
	} {
		before, after, got := compareEdited(t, c.path, c.old, c.edited, 0)
		var changes []string
		for _, change := range got.Changes {
			changes = append(changes, fmt.Sprint(change.Kind, " ", change.Element.ID))
		}
		events := 0
		if got.Scenario != nil {
			events = len(got.Scenario.Events)
			if !runtime.Play(before.Engine, got.Scenario).Passed() || runtime.Play(after.Engine, got.Scenario).Passed() {
				t.Errorf("%q: the scenario does not tell the versions apart", c.edited)
			}
		}
		if strings.Join(changes, ", ") != c.change || events != c.events || !got.Complete || !strings.Contains(fmt.Sprint(got.Differences), c.difference) {
			t.Errorf("%q: got %v, %d events, %v, complete: %v", c.edited, changes, events, got.Differences, got.Complete)
		}
	}
}

func TestCompareLooksBeyondItsBoundAlongWitnesses(t *testing.T) {
	_, _, c := compareEdited(t, claimPath, "action: wait-for-selection", "action: exit-case", 40)
	if c.Complete || c.Scenario == nil || c.Scenario.Events[len(c.Scenario.Events)-1].Task != "Pay" {
		t.Errorf("got %+v", c)
	}
	if _, _, c := compareEdited(t, claimPath, "paymentFailed == true", "paymentFailed", 40); c.Complete || c.Scenario != nil || c.Inputs == 0 {
		t.Errorf("a search that was cut short says %+v", c)
	}
}

func TestChangesSeeTheOrderOfRules(t *testing.T) {
	const rework, refuse = "      - {when: Judged, if: verdict == \"rework\"}\n", "      - {when: Judged, if: verdict == \"refuse\", action: exit-case}\n"
	_, _, c := compareEdited(t, permitPath, rework+refuse, refuse+rework, 100)
	if len(c.Changes) != 1 || c.Changes[0].Details[0].Property != "exit rule in place 1" {
		t.Errorf("got %+v", c.Changes)
	}
}

func TestAChangedScriptIsNotTakenForNoChange(t *testing.T) {
	text := read(t, refundPath)
	c, err := Compare(t.Context(), compile(t, refundPath, text), compile(t, refundPath, strings.Replace(text, "price - 5", "price - 6", 1)), 0)
	if err != nil || c.Complete || !c.ScriptsDiffer {
		t.Errorf("got %+v, %v", c, err)
	}
}
