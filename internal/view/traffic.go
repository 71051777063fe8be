package view

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"caselint/internal/logfile"
	"caselint/internal/view/diagram"
	"caselint/internal/view/page"
	"caselint/internal/view/playback"
	"caselint/rules"
)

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
	table := func(title string, tally *logfile.Tally) page.Table {
		table := page.Table{Title: title}
		top, others := tally.Top(shownRows)
		for _, common := range top {
			r := row(common.Text, common.Count)
			r.Detail = fmt.Sprintf("such as --case %q", common.Example)
			table.Rows = append(table.Rows, r)
		}
		if others > 0 {
			table.Rows = append(table.Rows, row("others", others))
		}
		return table
	}
	open := page.Table{Title: "Where open instances stand"}
	for _, key := range slices.Sorted(maps.Keys(t.Here)) {
		r := row(m.Diagram.Label(key), t.Here[key])
		r.Keys = keysOf(key)
		open.Rows = append(open.Rows, r)
		addNote(m.Marks, key, fmt.Sprint(t.Here[key], " here"))
	}
	for key, n := range t.StuckAt {
		addNote(m.Marks, key, fmt.Sprint(n, " stuck"))
		m.Marks.Update(key, func(mark *diagram.Mark) { mark.Severity = rules.Error.String() })
	}
	m.Tables = []page.Table{table("Outcomes", &t.Outcomes), table("Stuck or faulted", &t.Stuck), table("Commonest paths", &t.Paths), open}
	m.Tables = slices.DeleteFunc(m.Tables, func(table page.Table) bool { return table.Rows == nil })
}

func addNote(marks diagram.Marks, key diagram.Key, note string) {
	marks.Update(key, func(mark *diagram.Mark) { mark.Note = strings.TrimPrefix(mark.Note+", "+note, ", ") })
}
