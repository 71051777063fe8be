package suite

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"caselint/internal/term"
	"caselint/internal/timeline"
	"caselint/model"
	"caselint/runtime"
	"caselint/scenario"
)

const (
	shownMisses   = 40 // of a model, without --verbose
	shownFailures = 10 // expectations of one scenario
)

func (s *suite) writeText(out io.Writer, style term.Style, passed bool) {
	p := &timeline.Printer{Out: out, Style: style}
	for _, t := range s.tests {
		if t.group == nil {
			s.printTest(p, t)
			passed = false
		}
	}
	for _, g := range s.groups {
		for _, t := range g.tests {
			s.printTest(p, t)
		}
		s.printGroup(p, g)
	}
	for _, path := range s.untested {
		p.Line(0, style.Dim, "?     %s  [no scenarios]", path)
	}
	if passed {
		p.Line(0, style.Good, "PASS")
	} else {
		p.Line(0, style.Bad, "FAIL")
	}
}

func (s *suite) printTest(p *timeline.Printer, t *test) {
	title := t.path
	if t.name() != t.path {
		title = fmt.Sprintf("%s (%s)", t.name(), t.path)
	}
	switch {
	case t.err != nil:
		p.Line(0, p.Style.Bad, "--- ERROR: %s", title)
	case t.failure != nil:
		p.Line(0, p.Style.Bad, "--- FAIL: %s", title)
		t.printFailure(p.Out, p.Style, "    ")
	case t.updated:
		p.Line(0, p.Style.Warn, "--- UPDATED: %s", title)
	case s.Verbose:
		p.Line(0, p.Style.Good, "--- PASS: %s", title)
	}
	if t.note != "" {
		p.Line(2, p.Style.Warn, "%s", t.note)
	}
}

// line returns the line of the file at which the run departs from it.
func (t *test) line() int {
	if f := t.failure; f.Departure < len(f.Steps) && f.Steps[f.Departure].Event.Line > 0 {
		return f.Steps[f.Departure].Event.Line
	}
	if expect := t.file.Root.Get("expect"); expect != nil {
		return t.file.Source.Position(expect.KeySpan.Start).Line
	}
	return 1
}

// printFailure shows the step at which the run departs from the scenario, and what is wrong from there on.
func (t *test) printFailure(out io.Writer, style term.Style, indent string) {
	f := t.failure
	p := &timeline.Printer{Out: out, Style: style, Model: t.group.report.Model, Indent: indent, Count: f.Departure}
	trouble := slices.IndexFunc(f.Steps, func(s runtime.Step) bool { return s.Troubled() })
	if f.Departure < len(f.Steps) {
		p.Line(0, nil, "%s:%d: the run departs from the scenario at step %d", t.path, t.line(), f.Departure+1)
		p.Step(&f.Steps[f.Departure])
	} else {
		p.Line(0, nil, "%s:%d: when the events end, the run is not as expected", t.path, t.line())
	}
	if trouble > f.Departure {
		p.Count = trouble
		p.Step(&f.Steps[trouble])
	}
	if trouble >= 0 {
		return // what is wrong at the end only follows from that
	}
	for _, m := range f.Failed[:min(len(f.Failed), shownFailures)] {
		p.Line(0, style.Bad, "%s:%d: %s", t.path, t.lineOf(&m), m.Message)
	}
	if more := len(f.Failed) - shownFailures; more > 0 {
		p.Line(0, nil, "and %d more", more)
	}
	if len(f.Waits) > 0 || !f.Expected {
		p.State(&f.Snapshot)
	}
}

func (t *test) lineOf(m *runtime.Mismatch) int {
	node := t.file.Root.Get("expect", string(m.Aspect))
	if member := node.Get(m.Name); member != nil {
		node = member
	}
	return t.file.Source.Position(node.KeySpan.Start).Line
}

func (s *suite) printGroup(p *timeline.Printer, g *group) {
	verdict, paint, scenarios := "ok  ", p.Style.Good, term.Count(len(g.tests), "scenario")
	failures := g.failures()
	if failures > 0 || s.fallsShort(g) {
		verdict, paint = "FAIL", p.Style.Bad
	}
	if failures > 0 {
		scenarios = fmt.Sprintf("%d of %s failed", failures, scenarios)
	}
	if g.report == nil {
		p.Line(0, paint, "%s  %s  [cannot be run]", verdict, g.path)
		return
	}
	p.Line(0, paint, "%s  %s  %s  coverage: %s", verdict, g.path, scenarios, describeCoverage(g.report))
	if s.fallsShort(g) {
		p.Line(3, p.Style.Bad, "%s", s.shortfall(g))
	}
	if s.Verbose || s.fallsShort(g) || failures == 0 && s.Run == "" {
		printMisses(p, g.report, s.Verbose)
	}
}

func (s *suite) shortfall(g *group) string {
	return fmt.Sprintf("coverage of %s is below --min-coverage %g", percent(g.report.Tally), s.MinCoverage)
}

// percent rounds down, so that 100% means that nothing is missed.
func percent(t scenario.Tally) string { return fmt.Sprintf("%.1f%%", math.Floor(t.Percent()*10)/10) }

func describeCoverage(measured *scenario.Report) string {
	var kinds []string
	for _, kind := range []model.GoalKind{model.GoalStage, model.GoalTask, model.GoalRule, model.GoalGuard, model.GoalFlow, model.GoalHandler} {
		if tally := measured.ByKind[kind]; tally.Total > 0 {
			kinds = append(kinds, fmt.Sprintf("%ss %d/%d", kind, tally.Covered, tally.Total))
		}
	}
	if kinds == nil {
		return percent(measured.Tally)
	}
	return fmt.Sprintf("%s (%s)", percent(measured.Tally), strings.Join(kinds, ", "))
}

func printMisses(p *timeline.Printer, measured *scenario.Report, verbose bool) {
	goals := slices.Clone(measured.Goals)
	slices.SortStableFunc(goals, func(a, b scenario.Goal) int { return int(a.Span.Start - b.Span.Start) })
	missed, unreachable := 0, 0
	for _, goal := range goals {
		switch goal.State {
		case scenario.Missed:
			if missed++; verbose || missed <= shownMisses {
				p.Line(3, nil, "%s: missed: %s", scenario.Place(measured.Model.Source, goal.Span), goal.Label)
			}
		case scenario.Unreachable:
			if unreachable++; verbose {
				p.Line(3, p.Style.Dim, "%s: unreachable: %s", scenario.Place(measured.Model.Source, goal.Span), goal.Label)
			}
		case scenario.Covered:
		}
	}
	if !verbose && missed > shownMisses {
		p.Line(3, nil, "and %d more missed, which --verbose lists", missed-shownMisses)
	}
	if !verbose && unreachable > 0 {
		p.Line(3, p.Style.Dim, "not counted: %d that no run can reach, which --verbose lists", unreachable)
	}
	if measured.Unproven {
		p.Line(3, p.Style.Dim, "verification is incomplete, so some of what is missed may be unreachable")
	}
}
