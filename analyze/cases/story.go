package cases

import (
	"fmt"
	"strconv"
	"strings"

	"caselint/analyze"
	"caselint/model"
	"caselint/runtime/cases"
)

// story tells a run in sentences. Completions that lead to nothing but the next task share one.
func (r *recorder) story(leftovers int) []analyze.Step {
	var story []analyze.Step
	var quiet []*cases.Task
	flush := func() {
		if len(quiet) > 0 {
			story = append(story, analyze.Step{Text: completions(quiet), Span: quiet[0].NameSpan})
		}
		quiet = nil
	}
	for i := range r.steps {
		step := &r.steps[i]
		results := r.results(step)
		if step.input.Kind == cases.Complete && len(results) == 0 && len(step.event.Data) == 0 {
			quiet = append(quiet, &r.program.Tasks[step.input.Subject])
			continue
		}
		flush()
		text := r.program.DescribeSignal(r.program.SignalOfInput(step.input))
		if len(step.event.Data) > 0 {
			text += " with " + model.FormatValues(step.event.Data)
		}
		if len(results) > 0 {
			text += ": " + strings.Join(results, ", ")
		}
		story = append(story, analyze.Step{Text: strings.ToUpper(text[:1]) + text[1:] + ".", Span: r.spanOf(step.input)})
	}
	flush()
	if leftovers > 0 {
		story = append(story, analyze.Step{Text: "The tasks that were still running complete, to no effect.", Span: story[len(story)-1].Span})
	}
	return story
}

func completions(tasks []*cases.Task) string {
	const mostNamed = 4
	if len(tasks) == 1 {
		return fmt.Sprintf("Task %q completes.", tasks[0].Label())
	}
	var names []string
	for _, task := range tasks[:min(len(tasks), mostNamed)] {
		names = append(names, strconv.Quote(task.Label()))
	}
	if len(tasks) > mostNamed {
		names = append(names, fmt.Sprintf("%d more", len(tasks)-mostNamed))
	}
	return fmt.Sprintf("Tasks %s and %s complete.", strings.Join(names[:len(names)-1], ", "), names[len(names)-1])
}

func (r *recorder) results(step *step) []string {
	const mostResults = 8
	p := r.program
	var results []string
	for _, e := range step.effects {
		say := func(format string) { results = append(results, fmt.Sprintf(format, p.Stages[e.Subject].Label())) }
		switch e.Kind {
		case cases.EnteredStage:
			say("%q is entered")
		case cases.CompletedStage:
			say("%q completes")
		case cases.ExitedStage:
			say("%q exits")
		case cases.BeganWaiting:
			say("%q waits for a selection")
		case cases.IgnoredEntry:
			say("the entry into %q is ignored")
		case cases.InterruptedStage:
			if e.Group != model.None && p.Groups[e.Group].Condition.Interrupts {
				say("%q is interrupted")
			}
		case cases.SkippedTask:
			results = append(results, fmt.Sprintf("task %q is skipped", p.Tasks[e.Subject].Label()))
		case cases.ClosedCase:
			results = append(results, "the case closes")
		case cases.FaultedCase:
			results = append(results, "the case faults")
		default:
		}
	}
	if len(results) > mostResults {
		results = append(results[:mostResults-2], "…", results[len(results)-1])
	}
	return results
}

func (r *recorder) spanOf(in cases.Input) model.Span {
	p := r.program
	switch in.Kind {
	case cases.Complete, cases.Fail, cases.RequestTask:
		return p.Tasks[in.Subject].NameSpan
	case cases.Select, cases.RequestStage:
		return p.Stages[in.Subject].NameSpan
	case cases.Arrive:
		return p.Plan.Events[in.Subject].NameSpan
	case cases.Edit:
		return p.Edits[in.Subject].Span
	case cases.Ring:
		return p.SLAs[p.Clocks[in.Subject].SLA].NameSpan
	default:
		return p.Plan.NameSpan
	}
}
