package view

import (
	"fmt"
	"io"
	"math"

	"caselint/internal/atomicfile"
	"caselint/internal/view/diagram"
	"caselint/internal/view/page"
	"caselint/model"
	"caselint/scenario"
)

// SaveCoverage shows on each model's diagram what its scenarios cover. The file's ending
// gives the format, so that a slip cannot overwrite a model or a scenario.
func SaveCoverage(path string, reports []*scenario.Report) error {
	format := formatOf(path)
	switch {
	case format == "":
		return fmt.Errorf("cannot draw the coverage in %s: the name must end in .html, .svg or .mmd", path)
	case format != HTML && len(reports) != 1:
		return fmt.Errorf("cannot draw the coverage of %d models in %s: only an .html file holds several", len(reports), path)
	}
	return atomicfile.Stream(path, func(w io.Writer) error {
		if format != HTML {
			return write(w, format, withCoverage(reports[0]))
		}
		return page.Write(w, "caselint coverage", func(yield func(*page.Model) bool) {
			for _, report := range reports {
				if !yield(withCoverage(report)) {
					return
				}
			}
		})
	})
}

func withCoverage(report *scenario.Report) *page.Model {
	m := newModel(report.Model.Document)
	m.Verdict = page.Chip{Text: fmt.Sprintf("%.0f%% covered", math.Floor(report.Percent())), Tone: page.Tone(diagram.Covered)}
	if report.Covered < report.Total {
		m.Verdict.Tone = page.Tone(diagram.Partial)
	}
	m.Summary = fmt.Sprintf("The scenarios cover %d of the %d goals that a run can reach.", report.Covered, report.Total)
	if report.Unproven {
		m.Summary += " Some of the others may be out of reach."
	}
	for _, goal := range report.Goals {
		if goal.State == scenario.Unreachable {
			continue
		}
		keys, state := goalKeys(m.Diagram, goal.Goal), diagram.Covered
		if goal.State == scenario.Missed {
			state = diagram.Missed
			line := report.Model.Source.Position(goal.Span.Start).Line
			m.Entries = append(m.Entries, page.Entry{Tone: page.Tone(state), Title: goal.Label, Label: fmt.Sprint("not covered · line ", line), Keys: keys})
		}
		for _, key := range keys {
			m.Marks.Update(key, func(mark *diagram.Mark) { mark.State = combine(mark.State, state, goal.Kind) })
		}
	}
	table := page.Table{Title: "Coverage"}
	for _, kind := range []model.GoalKind{model.GoalStage, model.GoalTask, model.GoalRule, model.GoalGuard, model.GoalFlow, model.GoalHandler} {
		if tally := report.ByKind[kind]; tally.Total > 0 {
			table.Rows = append(table.Rows, page.Row{Text: string(kind) + "s", Figure: fmt.Sprintf("%d of %d", tally.Covered, tally.Total), Share: tally.Percent() / 100})
		}
	}
	m.Tables = []page.Table{table}
	return m
}

// combine adds a goal to the state of an element. One that no run reached stays missed, though its guard was seen to be false.
func combine(sofar, goal diagram.State, kind model.GoalKind) diagram.State {
	switch {
	case sofar == "" || sofar == goal:
		return goal
	case sofar == diagram.Missed && kind == model.GoalGuard:
		return sofar
	default:
		return diagram.Partial
	}
}

func goalKeys(d *diagram.Diagram, goal model.Goal) []diagram.Key {
	switch goal.Kind {
	case model.GoalStage:
		return keysOf(d.Stage(goal.Element))
	case model.GoalRule, model.GoalGuard:
		return d.At(goal.Span)
	default:
		return keysOf(d.Element(goal.Element))
	}
}
