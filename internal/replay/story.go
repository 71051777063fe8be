package replay

import (
	"fmt"

	"caselint/internal/report"
	"caselint/internal/timeline"
	"caselint/model"
	"caselint/runtime"
)

// lookAhead is how many events are read before a log is taken to be of one instance.
const lookAhead = 1000

// story is the text format: the timeline of one instance, or the summary of many.
type story struct {
	*replayer
	stream  *runtime.Stream
	summary *summary
	ahead   []model.Event // read and not yet replayed
	first   string        // the id of the first instance
	many    bool
	last    *runtime.Result
}

func newStory(r *replayer, expect *model.Expectation) *story {
	s := &story{replayer: r, summary: &summary{}}
	s.stream = runtime.NewStream(r.Model.Engine, runtime.StreamOptions{Expect: expect, Brief: true, Emit: func(result *runtime.Result) {
		s.summary.addResult(result)
		s.last = result
	}})
	return s
}

func (s *story) feed(event *model.Event) {
	if s.summary.events == 0 && s.ahead == nil {
		s.first = event.Case
	}
	if !s.many && event.Case != s.first {
		if s.many = true; s.printer.Count > 0 {
			s.printer.Line(0, s.printer.Style.Dim, "Another instance begins on line %d, so the timeline stops here.", event.Line)
			fmt.Fprintln(s.out)
		}
	}
	if s.summary.events == 0 && !s.many && len(s.ahead) < lookAhead {
		s.ahead = append(s.ahead, *event)
		return
	}
	s.catchUp()
	s.play(event)
}

func (s *story) catchUp() {
	for i := range s.ahead {
		s.play(&s.ahead[i])
	}
	s.ahead = nil
}

func (s *story) play(event *model.Event) {
	step := s.stream.Feed(event)
	s.summary.addStep(&step)
	if !s.many && step.Event != nil {
		s.printer.Step(&step)
	}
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
		p.Line(0, p.Style.Bad, "Rejected: %s.", report.Count(s.summary.rejected.count, "event"))
	case result.Expected && result.Passed():
		p.Line(0, p.Style.Good, "All expectations hold.")
	}
}
