package replay

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"caselint/internal/logfile"
	"caselint/internal/term"
	"caselint/internal/timeline"
	"caselint/model"
	"caselint/runtime"
)

const (
	shownRows      = 10 // of each table of a summary
	shownIncidents = 20
)

// summary sums up a log of many instances.
type summary struct {
	logfile.Census
	events int
	failed bool

	breaches                        logfile.Tally
	rejected, undecided, unexpected incidents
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
			s.breaches.Add([]byte(cmp.Or(entry.Name, entry.Element)), step.Event.Case)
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
	s.Add(result)
	if failed := timeline.FinalFailures(result); len(failed) > 0 && !result.Late {
		s.unexpected.add(&model.Event{Type: model.EventExpect, Case: result.Case}, runtime.Step{Failed: failed})
	}
}

func (s *summary) print(p *timeline.Printer) {
	p.Line(0, p.Style.Bold, "%s, %s", term.Count(s.Instances, "instance"), term.Count(s.events, "event"))
	s.printTally(p, "Outcomes", &s.Outcomes)
	s.printTally(p, "Commonest paths", &s.Paths)
	s.printTally(p, "Stuck or faulted", &s.Stuck)
	s.printTally(p, "SLA breaches", &s.breaches)
	s.rejected.print(p, "Rejected events")
	s.undecided.print(p, "Undecided events")
	s.unexpected.print(p, "Failed expectations")
	fmt.Fprintln(p.Out)
	p.Line(0, p.Style.Dim, "Add --case ID for the timeline of one instance, or --format json for every result.")
}

func (s *summary) printTally(p *timeline.Printer, title string, t *logfile.Tally) {
	rows, others := t.Top(shownRows)
	if len(rows) == 0 {
		return
	}
	fmt.Fprintln(p.Out)
	p.Line(0, p.Style.Bold, "%s", title)
	width := len(fmt.Sprint(max(s.Instances, rows[0].Count)))
	for _, r := range rows {
		p.Line(1, nil, "%*d  %5.1f%%  %s  [as in %s]", width, r.Count, s.percent(r.Count), r.Text, instanceName(r.Example))
	}
	if others > 0 {
		p.Line(1, nil, "%*d  %5.1f%%  others", width, others, s.percent(others))
	}
}

func (s *summary) percent(part int) float64 { return 100 * float64(part) / float64(s.Instances) }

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
