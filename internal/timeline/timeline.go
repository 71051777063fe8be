// Package timeline prints a run as a story that needs no knowledge of the model's file.
package timeline

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"caselint/internal/term"
	"caselint/model"
	"caselint/model/iso8601"
	"caselint/parse/eventlog"
	"caselint/runtime"
	"caselint/scenario"
)

// shownAlternatives is how many of the inputs that were possible a rejection lists.
const shownAlternatives = 8

// Printer prints the steps of one instance. Errors of the writer are left to whoever flushes it.
type Printer struct {
	Out    io.Writer
	Style  term.Style
	Model  *scenario.Model
	Indent string
	// Count is the number of steps so far, by which the next is numbered.
	Count int

	now         time.Time
	timersFired bool // before the event that is being printed
}

// Line prints a line at a depth. Text is made safe for a terminal before paint, which may be nil, colours it.
func (p *Printer) Line(depth int, paint func(string) string, format string, args ...any) {
	text := term.Safe(fmt.Sprintf(format, args...))
	if paint != nil {
		text = paint(text)
	}
	fmt.Fprintf(p.Out, "%s%*s%s\n", p.Indent, 2*depth, "", text)
}

const stepDepth = 3 // of what follows from an event, below its number

// Step prints an event and what came of it.
func (p *Printer) Step(step *runtime.Step) {
	p.Count++
	described := runtime.Describe(p.Model.Engine, step.Event)
	event := described
	if !step.Event.At.IsZero() {
		event += "  (" + clock(step.Event.At) + ")"
	}
	p.Line(0, p.Style.Bold, "%3d  %s", p.Count, event)
	for i := range step.Trace {
		entry := step.Trace[i]
		if i > 0 && entry.Element == step.Trace[i-1].Element && entry.Rule == step.Trace[i-1].Rule && entry.Kind == model.TraceStageWaiting {
			entry.Rule, entry.Event, entry.Values, entry.Action = "", "", nil, "" // the stage's end has just told them
		}
		if entry.Kind != model.TraceUnheard || entry.Event != described || step.Rejected == nil && step.Event.Type != model.EventAdvance {
			p.entry(step.Event, &entry)
		}
	}
	p.Trouble(stepDepth, step)
	if step.Event.Type == model.EventExpect && !step.Troubled() {
		p.Line(stepDepth, p.Style.Good, "as expected")
	}
}

func clock(at time.Time) string { return at.UTC().Format("2006-01-02 15:04:05") + " UTC" }

func (p *Printer) entry(event *model.Event, entry *model.TraceEntry) {
	if at := entry.At; !at.Equal(p.now) && !at.IsZero() && !at.Equal(iso8601.Epoch()) {
		// Time needs a word only where it is not the event's own: before and after what fell due on the way.
		if !at.Equal(event.At) || p.timersFired {
			p.Line(stepDepth, p.Style.Accent, "at %s:", clock(at))
		}
		p.now, p.timersFired = at, !at.Equal(event.At) && !event.At.IsZero()
	}
	if !worthTelling(event, entry) {
		return
	}
	var paint func(string) string
	switch entry.Kind {
	case model.TraceFaulted, model.TraceTaskFailed:
		paint = p.Style.Bad
	case model.TraceSLAAtRisk, model.TraceSLABreached, model.TraceUnheard:
		paint = p.Style.Warn
	case model.TraceTaskStarted, model.TraceFlowTaken, model.TraceNote:
		paint = p.Style.Dim
	default:
	}
	p.Line(stepDepth, paint, "%s", Narrate(p.Model.Document, entry))
}

// worthTelling leaves out what only repeats the event, and the flows that a token cannot help taking.
func worthTelling(event *model.Event, entry *model.TraceEntry) bool {
	for name := range entry.Values {
		if _, given := event.Data[name]; !given {
			return true
		}
	}
	switch named := cmp.Or(event.Task, event.Name, event.Element); entry.Kind {
	case model.TraceStarted, model.TraceFieldsSet:
		return false
	case model.TraceTaskCompleted, model.TraceEventFired:
		return named != entry.Element && named != entry.Name || entry.Note != ""
	case model.TraceFlowTaken:
		return entry.Rule != "" || entry.Note != "" || entry.Name != entry.Element && entry.Name != ""
	default:
		return true
	}
}

// Noun is what people call an instance of a model.
func Noun(doc *model.Document) string {
	if doc.BPMN != nil {
		return "process"
	}
	return "case"
}

// Narrate is [runtime.Narrate] in the words of a model's notation.
func Narrate(doc *model.Document, entry *model.TraceEntry) string {
	text := runtime.Narrate(entry)
	if rest, ok := strings.CutPrefix(text, "the instance "); ok {
		return "the " + Noun(doc) + " " + rest
	}
	return text
}

// Trouble prints why a step was rejected or undecided, or which of its expectations failed.
func (p *Printer) Trouble(depth int, step *runtime.Step) {
	if r := step.Rejected; r != nil {
		p.Line(depth, p.Style.Bad, "rejected%s: %s", onLine(r.Line), r.Reason)
		if instead := r.Instead; len(instead) > shownAlternatives {
			p.Line(depth, nil, "possible instead: %s; and %d more", strings.Join(instead[:shownAlternatives], "; "), len(instead)-shownAlternatives)
		} else if len(instead) > 0 {
			p.Line(depth, nil, "possible instead: %s", strings.Join(instead, "; "))
		}
	}
	if u := step.Undecided; u != nil {
		p.Line(depth, p.Style.Bad, "undecided%s: %s", onLine(u.Line), u.Reason)
		p.Line(depth, nil, "replay stops here; put one of these before this event:")
		for _, option := range u.Options {
			option.Case = step.Event.Case
			p.Line(depth+1, p.Style.Accent, "%s", eventlog.FormatEvent(&option))
		}
	}
	for _, m := range step.Failed {
		p.Line(depth, p.Style.Bad, "not as expected%s: %s", onLine(m.Line), m.Message)
	}
}

func onLine(line int) string {
	if line == 0 {
		return ""
	}
	return fmt.Sprintf(" (line %d)", line)
}

// State prints how an instance stands, and what it waits for.
func (p *Printer) State(s *model.Snapshot) {
	paint := p.Style.Good
	switch s.Status {
	case model.StatusStuck, model.StatusFaulted:
		paint = p.Style.Bad
	case model.StatusOpen, model.StatusAwaitingAgent, model.StatusAwaitingPerson:
		paint = p.Style.Warn
	default:
	}
	p.Line(0, paint, "The %s is %s.", Noun(p.Model.Document), s.Status)
	p.Waits(1, s.Waits)
	byState := map[model.ElementState][]string{}
	for i := 0; p.Model.Plan != nil && i < len(p.Model.Plan.Stages); i++ {
		stage := &p.Model.Plan.Stages[i]
		byState[s.Stages[stage.ID]] = append(byState[s.Stages[stage.ID]], stage.Label())
	}
	for _, state := range []model.ElementState{model.Active, model.Completed, model.Exited, model.Available} {
		if stages := byState[state]; len(stages) > 0 {
			p.Line(1, nil, "stages %s: %s", strings.Replace(string(state), "available", "not entered", 1), strings.Join(stages, ", "))
		}
	}
}

// Waits prints what an instance waits for, and why that can never come.
func (p *Printer) Waits(depth int, waits []model.Wait) {
	for _, wait := range slices.Compact(slices.Clone(waits)) {
		p.Line(depth, nil, "%s", DescribeWait(wait))
	}
}

// DescribeWait words one thing that an instance waits for.
func DescribeWait(wait model.Wait) string {
	switch {
	case wait.Never == "":
		return "waits for: " + wait.For
	case wait.For == "" || wait.For == "nothing":
		return "cannot go on: " + wait.Never
	default:
		return fmt.Sprintf("waits for %s, which can never come: %s", wait.For, wait.Never)
	}
}

// FinalFailures returns the failed expectations that belong to no step.
func FinalFailures(result *runtime.Result) []runtime.Mismatch {
	return slices.DeleteFunc(slices.Clone(result.Failed), func(m runtime.Mismatch) bool { return m.Line != 0 })
}
