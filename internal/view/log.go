package view

import (
	"context"
	"fmt"
	"path/filepath"

	"caselint/internal/logfile"
	"caselint/internal/view/page"
	"caselint/internal/view/playback"
	"caselint/model"
	"caselint/rules"
	"caselint/scenario"
)

// withLog shows a log or an execution history: one instance step by step, many as counts.
// If only is not empty, the other instances are left out.
func withLog(ctx context.Context, runnable *scenario.Model, log *logfile.Log, only string) (*page.Model, error) {
	m := newModel(runnable.Document)
	if log.IsHistory {
		return m, showHistory(ctx, m, runnable, log, only)
	}
	first := log.Scenario // with all the events, until a second instance turns up
	var traffic *playback.Traffic
	err := log.Feed(ctx, only, func(event *model.Event) bool {
		if traffic == nil && first.Events != nil && event.Case != first.Events[0].Case {
			traffic = playback.NewTraffic(runnable.Engine, m.Diagram)
			for i := range first.Events {
				traffic.Feed(&first.Events[i])
			}
		}
		if traffic != nil {
			traffic.Feed(event)
		} else {
			first.Events = append(first.Events, *event)
		}
		return true
	})
	switch {
	case err != nil:
		return nil, err
	case traffic != nil:
		traffic.Close()
		showTraffic(m, filepath.Base(log.Name), traffic)
	default:
		showRun(m, runnable, log.Name, &first)
	}
	if log.Unread() != nil {
		m.Summary += " A part of the log could not be read."
	}
	return m, nil
}

// showHistory shows the run of the model that agrees with a history, as far as one does.
func showHistory(ctx context.Context, m *page.Model, runnable *scenario.Model, log *logfile.Log, only string) error {
	explanation, _, err := log.Explain(ctx, runnable, only)
	if err != nil {
		return err
	}
	showRun(m, runnable, log.Name, &model.Scenario{Events: explanation.Events})
	m.Summary += " A history has no values: these are ones that fit it."
	if !explanation.Explained {
		m.Verdict = page.Chip{Text: "not explained", Tone: page.Tone(rules.Error.String())}
		m.Summary = fmt.Sprintf("The model explains %s only up to line %d: %s", filepath.Base(log.Name), explanation.Line, explanation.Reason)
	}
	return nil
}

func showRun(m *page.Model, runnable *scenario.Model, name string, log *model.Scenario) {
	name = filepath.Base(name)
	run := playback.NewRecorder(runnable.Document, runnable.Engine, m.Diagram, 1).Record(log)
	entry := page.Entry{Tone: page.Tone(model.Active), Title: "Replay of " + name, Label: log.Name, Run: run}
	for i := range run.Frames {
		for _, trouble := range run.Frames[i].Trouble {
			entry.Tone = page.Tone(rules.Warning.String())
			entry.Related = append(entry.Related, page.Row{Text: trouble, Detail: fmt.Sprint("step ", i+1)})
		}
	}
	m.Entries = []page.Entry{entry}
	m.Summary = fmt.Sprintf("After %s, the %s is %s.", name, m.Noun, run.Frames[len(run.Frames)-1].Status)
	if len(entry.Related) > 0 {
		m.Summary += " Some events were rejected or undecided, or not as expected."
	}
}
