package cases_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"caselint/model"
	"caselint/runtime"
)

// claim is the example plan, which has all five exit patterns of the vendor's manual, in both formats.
// A Maestro stage cannot be entered on a task's event, so there the catchers wait for the exit.
func claim(t *testing.T) []string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", "..", "examples", "claim.case.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	oneWord := strings.NewReplacer("Check policy", "Check", "Extract details", "Extract", "Score fraud", "Score", "Inspect site", "Inspect", "Read documents", "Read",
		"Decide claim", "Decide", "Notify claimant", "Notify", "Send denial", "Send", "Fraud hold", "Hold", "Refer to investigators", "Refer")
	exit := func(text string, more ...object) object {
		return ends(allDone(), when("selected-tasks-completed "+text, more...))
	}
	return []string{oneWord.Replace(string(text)), maestro(
		with(closing(when("selected-stage-exited Intake"), when("selected-stage-completed Denied", completing), when("selected-stage-completed Hold")), variable("totalAmount", "double", "")),
		stage("Intake", "case-entered", required, sets(task("Check", writes("policyValid", "boolean")), task("Extract")), exit("Check if vars.policyValid === false")),
		stage("Investigation", "selected-stage-completed Intake", required, sets(task("Score", writes("fraudScore", "double")), task("Inspect", atOnce())), exit("Score if vars.fraudScore > 0.9")),
		stage("Review", "selected-stage-completed Investigation", sets(task("Validate", writes("validationResult", "object")), task("Read", atOnce())),
			exit("Validate if vars.totalAmount < 500 && vars.validationResult?.status === 'pass'")),
		stage("Assessment", "", required, entries(when("selected-stage-completed Review"), when("selected-stage-exited Review")),
			sets(task("Decide", writes("adjusterDecision", "string"))), exit("Decide if vars.adjusterDecision === 'deny'")),
		stage("Settlement", "", required, entries(when("selected-stage-completed Assessment"), when("user-selected-stage")),
			sets(task("Pay", writes("paymentFailed", "boolean")), task("Notify")), exit("Pay if vars.paymentFailed", object{"type": "wait-for-user"})),
		stage("Denied", "selected-stage-exited Assessment", secondary, sets(task("Send"))),
		stage("Hold", "selected-stage-exited Investigation", secondary, sets(task("Refer"))),
	)}
}

const (
	toInvestigation = "start totalAmount=120\ncomplete Check policyValid=true\ncomplete Extract\n"
	toAssessment    = toInvestigation + "complete Score fraudScore=0.1\ncomplete Inspect\n" + `complete Validate validationResult={"status":"pass"}` + "\n"
)

func TestPattern1AnInvalidPreconditionExitsTheCase(t *testing.T) {
	play(t, "start\ncomplete Check policyValid=false\n? status=exited Intake=exited Extract=available", claim(t)...)
}

func TestPattern2ARejectionIsCaughtByASecondaryStage(t *testing.T) {
	play(t, toAssessment+"complete Decide adjusterDecision=deny\n? Assessment=exited Denied=active Read=cancelled\ncomplete Send\n? status=completed Settlement=available", claim(t)...)
}

func TestPattern3ARiskSignalCancelsRunningWork(t *testing.T) {
	play(t, toInvestigation+"complete Score fraudScore=0.95\n? Investigation=exited Hold=active Inspect=cancelled\ncomplete Refer\n? status=exited", claim(t)...)
}

func TestPattern4AFastTrackSkipsAhead(t *testing.T) {
	play(t, toAssessment+"? Review=exited Assessment=active Read=running", claim(t)...)
}

func TestPattern5AFailedPaymentWaitsForAPerson(t *testing.T) {
	play(t, toAssessment+`complete Decide adjusterDecision=approve
		complete Pay paymentFailed=true
		? status=open Notify=available
		select Settlement
		complete Pay paymentFailed=false
		complete Notify
		? status=completed`, claim(t)...)
}

func BenchmarkInstance(b *testing.B) {
	program := compile(b, rework()[0])
	events := []model.Event{{Type: "start"}, {Type: "complete", Task: "X"}, {Type: "complete", Task: "A"}, {Type: "complete", Task: "B", Data: map[string]any{"ok": true}}}
	for b.Loop() {
		instance := program.New(runtime.Observer{})
		for i := range events {
			if err := instance.Apply(&events[i]); err != nil {
				b.Fatal(err)
			}
		}
	}
}
