package replay

import (
	"fmt"

	"caselint/internal/term"
	"caselint/internal/timeline"
	"caselint/model"
	"caselint/runtime"
)

// lookAhead is how many events are read before a log is taken to be of one instance.
const lookAhead = 1000

// story is the text format: the timeline of one instance, or the summary of many.
type story struct {
	*replayer
	expect  *model.Expectation
	stream  *runtime.Stream // made once it is known whether a timeline is wanted
	summary summary
	ahead   []model.Event // read and not yet replayed
	first   string        // the id of the first instance
	many    bool
	last    *runtime.Result
}

func (s *story) feed(event *model.Event) {
	if s.summary.events++; s.summary.events == 1 {
		s.first = event.Case
	}
	if !s.many && event.Case != s.first {
		if s.many = true; s.printer.Count > 0 {
			s.printer.Line(0, s.printer.Style.Dim, "Another instance begins on line %d, so the timeline stops here.", event.Line)
			fmt.Fprintln(s.out)
		}
	}
	if !s.many && s.summary.events <= lookAhead {
		s.ahead = append(s.ahead, *event)
		return
	}
	s.catchUp()
	s.stream.Feed(event)
}

func (s *story) catchUp() {
	if s.stream != nil {
		return
	}
	s.stream = runtime.NewStream(s.Model.Engine, runtime.StreamOptions{Expect: s.expect, Brief: true, Terse: s.many, Step: s.step, Emit: s.result})
	for i := range s.ahead {
		s.stream.Feed(&s.ahead[i])
	}
	s.ahead = nil
}

func (s *story) step(step *runtime.Step) {
	if s.summary.addStep(step); !s.many {
		s.printer.Step(step)
	}
}

func (s *story) result(result *runtime.Result) {
	s.summary.addResult(result)
	s.last = result
}

func (s *story) isQuiet() bool { return s.many }

func (s *story) finish() bool {
	s.catchUp()
	if s.many {
		s.stream.Close()
		s.summary.print(s.printer)
		return !s.summary.failed
	}
	snapshot := s.stream.Snapshot(s.first)
	s.stream.Close()
	fmt.Fprintln(s.out)
	s.printer.State(&snapshot)
	s.verdict(s.last)
	return !s.summary.failed
}

func (s *story) verdict(result *runtime.Result) {
	p := s.printer
	p.Trouble(0, &runtime.Step{Failed: timeline.FinalFailures(result)})
	switch {
	case s.summary.rejected.count > 0:
		p.Line(0, p.Style.Bad, "Rejected: %s.", term.Count(s.summary.rejected.count, "event"))
	case result.Expected && result.Passed():
		p.Line(0, p.Style.Good, "All expectations hold.")
	}
}
