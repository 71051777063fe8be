package playback

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"caselint/internal/timeline"
	"caselint/internal/view/diagram"
	"caselint/model"
	"caselint/runtime"
)

// Run is a replay, step by step.
type Run struct {
	Frames []Frame `json:"frames"`
	// Marks is the state after the last frame.
	Marks diagram.Marks `json:"-"`
}

// Frame is one event, with what it changed.
type Frame struct {
	Event   string        `json:"event"`
	Status  model.Status  `json:"status"`
	Lines   []Line        `json:"lines,omitempty"`
	Waits   []string      `json:"waits,omitempty"`
	Trouble []string      `json:"trouble,omitempty"` // why the event was rejected, or what was not as expected
	Changes []Change      `json:"changes,omitempty"`
	Set     []Variable    `json:"set,omitempty"`
	Focus   []diagram.Key `json:"focus,omitempty"` // where to look
}

// Line is an entry of the audit trail, in words.
type Line struct {
	Text string        `json:"text"`
	Tone diagram.State `json:"tone,omitempty"`
}

// Change is the new state of an element.
type Change struct {
	Key    diagram.Key   `json:"key"`
	State  diagram.State `json:"state,omitempty"`
	Tokens int           `json:"tokens,omitzero"`
}

const (
	// A frame costs a snapshot of the whole model. The runs on one diagram share this many elements' worth of them.
	snapshotBudget = 2_000_000
	fewestFrames   = 20
	mostFrames     = 2000

	mostLines    = 60 // of a frame: the last ones
	mostWaits    = 8
	longestValue = 400 // characters
)

// Recorder records the runs of one model.
type Recorder struct {
	*follower
	doc      *model.Document
	glossary *glossary
	frames   int // of one run, at most
}

// NewRecorder returns a recorder for about that many runs.
func NewRecorder(doc *model.Document, engine runtime.Engine, d *diagram.Diagram, runs int) *Recorder {
	return &Recorder{follow(engine, d), doc, glossaryOf(doc), max(fewestFrames, min(snapshotBudget/max(1, runs*d.Len()), mostFrames))}
}

// recording is a run under way.
type recording struct {
	*Recorder
	Run
	passed    map[diagram.Key]bool // lines and events, of which a snapshot says nothing
	variables map[string]string
}

// Record replays the events of one instance. The first frame of a very long run stands for all its early events.
func (r *Recorder) Record(scenario *model.Scenario) *Run {
	rec := &recording{Recorder: r, passed: map[diagram.Key]bool{}}
	var result *runtime.Result
	var step runtime.Step
	stream := runtime.NewStream(r.follower, runtime.StreamOptions{
		Brief: true, Expect: scenario.Expect, Step: func(s *runtime.Step) { step = *s }, Emit: func(r *runtime.Result) { result = r },
	})
	events := scenario.Events
	if len(events) == 0 {
		events = []model.Event{{Type: model.EventStart}}
	}
	folded := len(events) - r.frames
	var early []string
	for i, event := range events {
		event.Case = ""
		stream.Feed(&event)
		rec.pass(step.Trace)
		if i < folded && step.Undecided == nil {
			early = append(early, trouble(&step)...)
			continue
		}
		frame := rec.frame(&step)
		if len(rec.Frames) == 0 && i > 0 {
			frame.Event = fmt.Sprintf("%d events, then: %s", i, frame.Event)
			frame.Trouble = append(early[:min(len(early), mostLines)], frame.Trouble...)
		}
		if rec.Frames = append(rec.Frames, frame); step.Undecided != nil {
			break
		}
	}
	stream.Close()
	r.glossary.explain(rec.Frames, events)
	last := &rec.Frames[len(rec.Frames)-1]
	last.Trouble = append(last.Trouble, trouble(&runtime.Step{Failed: timeline.FinalFailures(result)})...)
	return &rec.Run
}

func (r *recording) pass(trace []model.TraceEntry) {
	for _, key := range r.taken(trace) {
		r.passed[key] = true
	}
	for i := range trace {
		if trace[i].Kind == model.TraceEventFired {
			r.passed[r.key(&trace[i])] = true
		}
	}
}

func (r *recording) frame(step *runtime.Step) Frame {
	snapshot := r.newest.Snapshot()
	frame := Frame{Event: shorten(runtime.Describe(r.Engine, step.Event)), Status: snapshot.Status, Trouble: trouble(step)}
	waits := slices.Compact(snapshot.Waits)
	for _, wait := range waits[:min(len(waits), mostWaits)] {
		frame.Waits = append(frame.Waits, timeline.DescribeWait(wait))
		if key := r.diagram.Element(wait.Element); key != 0 && isDead(snapshot.Status) {
			frame.Focus = append(frame.Focus, key)
		}
	}
	for i, entry := range slices.Backward(step.Trace) {
		if len(frame.Lines) == mostLines {
			frame.Lines = append(frame.Lines, Line{Text: fmt.Sprintf("(%d earlier entries)", i+1)})
			break
		}
		if entry.Kind == model.TraceFlowTaken && entry.Rule == "" && (entry.Name == "" || entry.Name == entry.Element) {
			continue // the diagram shows it better than its id would
		}
		frame.Lines = append(frame.Lines, Line{shorten(timeline.Narrate(r.doc, &entry)), tone(entry.Kind)})
		if key := r.key(&entry); key != 0 && frame.Focus == nil && entry.Kind != model.TraceTaskCancelled {
			frame.Focus = []diagram.Key{key}
		}
	}
	slices.Reverse(frame.Lines)
	frame.Changes, frame.Set = r.changes(&snapshot), r.set(snapshot.Variables)
	return frame
}

func (r *recording) changes(snapshot *model.Snapshot) []Change {
	before := r.Marks
	r.Marks = r.standing(snapshot)
	for key := range r.passed {
		r.Marks.Update(key, func(m *diagram.Mark) { m.State = cmp.Or(m.State, diagram.Taken) })
	}
	var changes []Change
	for _, key := range differences(before, r.Marks) {
		changes = append(changes, Change{key, r.Marks[key].State, r.Marks[key].Tokens})
	}
	return changes
}

func (r *recording) set(values map[string]any) []Variable {
	before := r.variables
	r.variables = make(map[string]string, len(values))
	for name, value := range values {
		r.variables[name] = shorten(model.FormatValue(value))
	}
	var set []Variable
	for _, name := range differences(before, r.variables) {
		set = append(set, Variable{ID: name, Value: r.variables[name]})
	}
	return set
}

// differences lists, in order, the keys whose values differ.
func differences[K cmp.Ordered, V comparable](before, after map[K]V) []K {
	differ := map[K]bool{}
	for _, side := range []map[K]V{before, after} {
		for key := range side {
			if before[key] != after[key] {
				differ[key] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(differ))
}

func isDead(status model.Status) bool {
	return status == model.StatusStuck || status == model.StatusFaulted
}

func shorten(text string) string {
	if short := fmt.Sprintf("%.*s", longestValue, text); len(short) < len(text) {
		return short + "…"
	}
	return text
}

func trouble(step *runtime.Step) []string {
	var lines []string
	if r := step.Rejected; r != nil {
		lines = append(lines, "Rejected: "+r.Reason)
	}
	if u := step.Undecided; u != nil {
		lines = append(lines, "Undecided, so the replay stops here: "+u.Reason)
	}
	for _, mismatch := range step.Failed {
		lines = append(lines, "Not as expected: "+mismatch.Message)
	}
	return lines
}

func tone(kind model.TraceKind) diagram.State {
	var state model.ElementState
	switch kind {
	case model.TraceStarted, model.TraceStageEntered, model.TraceTaskStarted:
		state = model.Active
	case model.TraceStageCompleted, model.TraceTaskCompleted, model.TraceEventFired:
		state = model.Completed
	case model.TraceStageExited:
		state = model.Exited
	case model.TraceTaskSkipped:
		state = model.Skipped
	case model.TraceTaskCancelled:
		state = model.Cancelled
	case model.TraceTaskFailed, model.TraceFaulted:
		state = model.Failed
	default:
	}
	return diagram.State(state)
}
