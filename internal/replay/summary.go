package replay

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"

	"caselint/internal/report"
	"caselint/internal/timeline"
	"caselint/model"
	"caselint/runtime"
)

const (
	shownRows      = 10 // of each table of a summary
	shownIncidents = 20
	maxTallied     = 10_000 // different rows that a table tells apart, so that its memory is bounded
	longestRow     = 40     // elements of a path
)

// summary sums up a log of many instances.
type summary struct {
	events, instances int
	failed            bool

	outcomes, paths, stuck, breaches tally
	rejected, undecided, unexpected  incidents
	row                              []byte
}

// tally counts equal rows.
type tally struct {
	rows   map[string]*row
	others int
}

type row struct {
	text, example string // the id of an instance
	count         int
}

func (t *tally) add(text []byte, example string) {
	switch r := t.rows[string(text)]; {
	case r != nil:
		r.count++
	case len(t.rows) == maxTallied:
		t.others++
	default:
		if t.rows == nil {
			t.rows = map[string]*row{}
		}
		r = &row{string(text), example, 1}
		t.rows[r.text] = r
	}
}

// incidents counts troubled steps and keeps those that come first in the log.
type incidents struct {
	count int
	first []runtime.Step
}

func (in *incidents) add(event *model.Event, trouble runtime.Step) {
	in.count++
	at := sort.Search(len(in.first), func(i int) bool { return in.first[i].Event.Line > event.Line })
	if at < shownIncidents {
		trouble.Event = new(*event)
		in.first = slices.Insert(in.first[:min(len(in.first), shownIncidents-1)], at, trouble)
	}
}

func (s *summary) addStep(step *runtime.Step) {
	for i := range step.Trace {
		if entry := &step.Trace[i]; entry.Kind == model.TraceSLABreached {
			s.breaches.add([]byte(cmp.Or(entry.Name, entry.Element)), step.Event.Case)
		}
	}
	switch {
	case step.Rejected != nil:
		s.rejected.add(step.Event, runtime.Step{Rejected: step.Rejected})
	case step.Undecided != nil:
		s.undecided.add(step.Event, runtime.Step{Undecided: step.Undecided})
	case step.Failed != nil:
		s.unexpected.add(step.Event, runtime.Step{Failed: step.Failed})
	}
}

func (s *summary) addResult(result *runtime.Result) {
	s.failed = s.failed || !result.Passed()
	if result.Late {
		return
	}
	s.instances++
	status := string(result.Status)
	if result.Undecided != nil {
		status = "undecided"
	}
	s.row = append(s.row[:0], status...)
	s.outcomes.add(s.row, result.Case)
	s.row = s.row[:0]
	for _, name := range result.Path[:min(len(result.Path), longestRow)] {
		s.row = append(append(s.row, name...), " > "...)
	}
	if len(result.Path) > longestRow {
		s.row = append(s.row, "… > "...)
	}
	s.row = append(append(append(s.row, '('), status...), ')')
	s.paths.add(s.row, result.Case)
	if result.Status == model.StatusStuck || result.Status == model.StatusFaulted {
		where := status
		if len(result.Waits) > 0 {
			where += ", " + timeline.DescribeWait(result.Waits[0])
		}
		s.stuck.add([]byte(where), result.Case)
	}
	if failed := timeline.FinalFailures(result); len(failed) > 0 {
		s.unexpected.add(&model.Event{Type: model.EventExpect, Case: result.Case}, runtime.Step{Failed: failed})
	}
}

func (s *summary) print(p *timeline.Printer) {
	p.Line(0, p.Style.Bold, "%s, %s", report.Count(s.instances, "instance"), report.Count(s.events, "event"))
	s.printTally(p, "Outcomes", &s.outcomes)
	s.printTally(p, "Commonest paths", &s.paths)
	s.printTally(p, "Stuck or faulted", &s.stuck)
	s.printTally(p, "SLA breaches", &s.breaches)
	s.rejected.print(p, "Rejected events")
	s.undecided.print(p, "Undecided events")
	s.unexpected.print(p, "Failed expectations")
	fmt.Fprintln(p.Out)
	p.Line(0, p.Style.Dim, "Add --case ID for the timeline of one instance, or --format json for every result.")
}

func (s *summary) printTally(p *timeline.Printer, title string, t *tally) {
	if len(t.rows) == 0 {
		return
	}
	rows := slices.SortedFunc(maps.Values(t.rows), func(a, b *row) int {
		return cmp.Or(cmp.Compare(b.count, a.count), strings.Compare(a.text, b.text))
	})
	fmt.Fprintln(p.Out)
	p.Line(0, p.Style.Bold, "%s", title)
	others, width := t.others, len(fmt.Sprint(max(s.instances, rows[0].count)))
	for i, r := range rows {
		if i >= shownRows {
			others += r.count
			continue
		}
		p.Line(1, nil, "%*d  %5.1f%%  %s  [as in %s]", width, r.count, s.percent(r.count), r.text, instanceName(r.example))
	}
	if others > 0 {
		p.Line(1, nil, "%*d  %5.1f%%  others", width, others, s.percent(others))
	}
}

func (s *summary) percent(part int) float64 { return 100 * float64(part) / float64(s.instances) }

func (in *incidents) print(p *timeline.Printer, title string) {
	if in.count == 0 {
		return
	}
	fmt.Fprintln(p.Out)
	p.Line(0, p.Style.Bold, "%s: %d", title, in.count)
	for _, step := range in.first {
		p.Line(1, nil, "%s: %s", instanceName(step.Event.Case), runtime.Describe(p.Model.Engine, step.Event))
		p.Trouble(2, &step)
	}
	if more := in.count - len(in.first); more > 0 {
		p.Line(1, nil, "and %d more", more)
	}
}

func instanceName(id string) string { return cmp.Or(id, `the instance with no "case"`) }
