package view

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"caselint/internal/view/diagram"
	"caselint/internal/view/page"
	"caselint/internal/view/playback"
	"caselint/model"
	"caselint/parse/eventlog"
	"caselint/parse/history"
	"caselint/rules"
	"caselint/scenario"
)

// withLog shows a log or an execution history: one instance step by step, many as counts.
// If only is not empty, the other instances are left out.
func withLog(ctx context.Context, runnable *scenario.Model, name string, log io.Reader, only string) (*page.Model, error) {
	input, err := eventlog.Open(name, log)
	if err != nil {
		return nil, err
	}
	m := newModel(runnable.Document)
	if history.Recognize(input.Head) {
		return m, showHistory(ctx, m, runnable, name, input)
	}
	reader, err := input.Events()
	if err != nil {
		return nil, err
	}
	var first []model.Event // all the events, until a second instance turns up
	var traffic *playback.Traffic
	for ctx.Err() == nil {
		var event model.Event
		err := reader.Next(&event)
		bad, isBad := errors.AsType[*eventlog.BadLine](err)
		switch {
		case isBad:
			return nil, fmt.Errorf("%s:%d: %s", name, bad.Line, bad.Message)
		case errors.Is(err, io.EOF) && traffic != nil:
			traffic.Close()
			showTraffic(m, name, traffic)
			return m, nil
		case errors.Is(err, io.EOF) && first == nil && only != "":
			return nil, fmt.Errorf("%s has no event of the instance %q", name, only)
		case errors.Is(err, io.EOF) && first == nil && reader.Scenario.Expect == nil:
			return nil, fmt.Errorf("%s holds no events", name)
		case errors.Is(err, io.EOF):
			showRun(m, runnable, name, &model.Scenario{Name: reader.Scenario.Name, Events: first, Expect: reader.Scenario.Expect})
			return m, nil
		case err != nil:
			return nil, err
		case only != "" && event.Case != only:
		case traffic != nil:
			traffic.Feed(&event)
		case first == nil || event.Case == first[0].Case:
			first = append(first, event)
		default:
			traffic = playback.NewTraffic(runnable.Engine, m.Diagram)
			for _, earlier := range append(first, event) {
				traffic.Feed(&earlier)
			}
		}
	}
	return nil, ctx.Err()
}

// showHistory shows the run of the model that agrees with a history, as far as one does.
func showHistory(ctx context.Context, m *page.Model, runnable *scenario.Model, name string, input *eventlog.Input) error {
	data, err := input.Whole()
	if err != nil {
		return err
	}
	recorded, err := history.Parse(name, data)
	if err != nil {
		return err
	}
	explanation, err := runnable.Explain(ctx, recorded)
	if err != nil {
		return err
	}
	showRun(m, runnable, name, &model.Scenario{Events: explanation.Events})
	m.Summary += " A history has no values: these are ones that fit it."
	if !explanation.Explained {
		m.Verdict = page.Chip{Text: "not explained", Tone: page.Tone(rules.Error.String())}
		m.Summary = fmt.Sprintf("The model explains %s only up to line %d: %s", name, explanation.Line, explanation.Reason)
	}
	return nil
}

func showRun(m *page.Model, runnable *scenario.Model, name string, log *model.Scenario) {
	name = filepath.Base(name)
	run := playback.NewRecorder(runnable.Engine, m.Diagram, m.Noun, 1).Record(log)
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

// shownRows is the length of a table.
const shownRows = 12

func showTraffic(m *page.Model, name string, t *playback.Traffic) {
	m.Summary = fmt.Sprintf("%s: %d instances, %d events. The number on a line says how often it was taken.", name, t.Instances, t.Events)
	if t.Rejected > 0 {
		m.Summary += fmt.Sprintf(" Rejected events: %d.", t.Rejected)
	}
	busiest := 0
	for _, n := range t.Taken {
		busiest = max(busiest, n)
	}
	for key, n := range t.Taken {
		m.Marks.Update(key, func(mark *diagram.Mark) {
			*mark = diagram.Mark{State: diagram.Taken, Note: fmt.Sprint(n), Heat: float64(n) / float64(busiest)}
		})
	}
	row := func(text string, n int) page.Row {
		share := float64(n) / float64(t.Instances)
		return page.Row{Text: text, Figure: fmt.Sprintf("%d (%.1f%%)", n, 100*share), Share: share}
	}
	table := func(title string, tally playback.Tally) page.Table {
		rows := page.Table{Title: title}
		for _, count := range tally.Sorted()[:min(len(tally), shownRows)] {
			r := row(count.Text, count.N)
			r.Detail = fmt.Sprintf("such as --case %q", count.First)
			rows.Rows = append(rows.Rows, r)
		}
		return rows
	}
	open := page.Table{Title: "Where open instances stand"}
	for _, key := range slices.Sorted(maps.Keys(t.Here)) {
		r := row(m.Diagram.Label(key), t.Here[key])
		r.Keys = keysOf(key)
		open.Rows = append(open.Rows, r)
		addNote(m.Marks, key, fmt.Sprint(t.Here[key], " here"))
	}
	for key, n := range t.Stuck {
		addNote(m.Marks, key, fmt.Sprint(n, " stuck"))
		m.Marks.Update(key, func(mark *diagram.Mark) { mark.Severity = rules.Error.String() })
	}
	m.Tables = []page.Table{table("Outcomes", t.Outcomes), table("Stuck or faulted", t.Dead), table("Commonest paths", t.Paths), open}
	m.Tables = slices.DeleteFunc(m.Tables, func(table page.Table) bool { return table.Rows == nil })
}

func addNote(marks diagram.Marks, key diagram.Key, note string) {
	marks.Update(key, func(mark *diagram.Mark) { mark.Note = strings.TrimPrefix(mark.Note+", "+note, ", ") })
}
