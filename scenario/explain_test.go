package scenario

import (
	"strings"
	"testing"
	"time"

	"caselint/model"
	"caselint/parse/history"
	"caselint/runtime"
)

// recorded writes down a run as Maestro would: starts and ends, and no values.
func recorded(result *runtime.Result) *history.History {
	h := &history.History{Status: "running"}
	if result.Status == model.StatusCompleted || result.Status == model.StatusExited {
		h.Status = history.Completed
	}
	open := map[string][]int{}
	for i, entry := range result.Trace {
		at := time.Unix(int64(i+1), 0)
		if entry.Kind == model.TraceStageEntered || entry.Kind == model.TraceTaskStarted {
			open[entry.Element] = append(open[entry.Element], len(h.Runs))
			h.Runs = append(h.Runs, history.Run{Element: entry.Element, Status: history.InProgress, Started: at, Line: i})
		} else if runs := open[entry.Element]; entry.Kind.Ends() && len(runs) > 0 {
			run := &h.Runs[runs[0]]
			run.Ended, run.Status, open[entry.Element] = at, history.Completed, runs[1:]
			if entry.Kind == model.TraceTaskFailed || entry.Kind == model.TraceTaskCancelled {
				run.Status = history.Status(strings.TrimPrefix(string(entry.Kind), "task-"))
			}
		}
	}
	return h
}

func checkOwnRuns(t *testing.T, m *Model) {
	for _, s := range generated(t, m) {
		h := recorded(runtime.Play(m.Engine, s))
		if len(h.Runs) == 0 {
			continue
		}
		e, err := m.Explain(t.Context(), h)
		if err != nil || !e.Explained {
			t.Errorf("%s: %s (inconclusive: %v), %v", s.Name, e.Reason, e.Inconclusive, err)
		} else if result := runtime.Play(m.Engine, &model.Scenario{Events: e.Events}); len(result.Rejected) > 0 {
			t.Errorf("%s: the explanation does not replay: %v", s.Name, result.Err())
		}
	}
}

func TestAModelExplainsItsOwnRuns(t *testing.T) { eachFixture(t, checkOwnRuns) }

// historyOf reads runs such as "A B! C…": completed, failed and in progress, one after another. A stage ends in a colon.
func historyOf(status history.Status, runs string) *history.History {
	h := &history.History{Status: status}
	for i, word := range strings.Split(runs, ", ") {
		run := history.Run{Element: strings.TrimRight(word, "!…:"), Status: history.Completed, Line: i + 1}
		switch strings.TrimPrefix(word, run.Element) {
		case "!":
			run.Status = history.Failed
		case "…":
			run.Status = history.InProgress
		case ":":
			run.Type = "casestage"
		}
		h.Runs = append(h.Runs, run)
	}
	return h
}

func TestExplain(t *testing.T) {
	for _, c := range []struct {
		path   string
		status history.Status
		runs   string
		line   int
		want   string // in the reason or, if there is none, in the run
	}{
		{claimPath, history.Completed, "Intake:, CaseRulesEvaluatorNode, Check policy", 0, "policyValid = false"},
		{claimPath, history.Failed, "Intake…, Check policy!", 0, `fail "Check policy"`},
		{claimPath, "running", "Intake…, Extract details…, Check policy", 2, `task "Extract details" starts, but`},
		{claimPath, history.Completed, "Intake:, Check policy, Extract details", 3, `start stage "Investigation"`},
		{claimPath, history.Completed, "Intake:, Check policy, Appeal:", 3, `no element "Appeal"`},
		{claimPath, history.Completed, "other", 1, "none of its elements"},
		{orderPath, history.Completed, "start, price, size, approve, charge, how, collect, done", 0, `choose "How?" flow "inShop"`},
		{orderPath, history.Completed, "start, price, charge!, refused, dropped", 0, "on error DECLINED"},
		{orderPath, history.Completed, "start, price, approve…, late, dropped", 0, `trigger "Too late"`},
		{orderPath, history.Completed, "start, price, charge, post, dropped", 5, `end event "Dropped" completes, but`},
		{orderPath, history.Completed, "start, price, charge, post…", 4, "ends as completed"},
	} {
		m := compile(t, c.path, read(t, c.path))
		e, err := m.Explain(t.Context(), historyOf(c.status, c.runs))
		if err != nil {
			t.Fatal(err)
		}
		got := e.Reason
		for i := 0; e.Explained && i < len(e.Events); i++ {
			got += runtime.Describe(m.Engine, &e.Events[i]) + "; "
		}
		if e.Line != c.line || e.Inconclusive || !strings.Contains(got, c.want) {
			t.Errorf("%s: got line %d, %s (inconclusive: %v); want line %d, %s", c.runs, e.Line, got, e.Inconclusive, c.line, c.want)
		}
	}
}
