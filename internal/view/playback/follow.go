// Package playback replays events on the runtime and says what happens in terms of a diagram's keys.
package playback

import (
	"slices"

	"caselint/internal/view/diagram"
	"caselint/model"
	"caselint/runtime"
)

// follower is an engine that tells which lines each step takes, and hands out the instances that it makes.
type follower struct {
	runtime.Engine
	diagram *diagram.Diagram
	goals   []model.Goal
	lines   map[diagram.Key]*diagram.Edge
	stageOf map[diagram.Key]diagram.Key // of each task of a plan

	newest runtime.Instance
	fired  []int // the rules of the step under way
}

func follow(engine runtime.Engine, d *diagram.Diagram) *follower {
	f := &follower{Engine: engine, diagram: d, goals: engine.Goals(), lines: map[diagram.Key]*diagram.Edge{}, stageOf: map[diagram.Key]diagram.Key{}}
	for _, sheet := range d.Sheets {
		for _, edge := range sheet.Edges {
			f.lines[edge.Key] = edge
		}
		for _, shape := range sheet.Shapes {
			if shape.Kind == diagram.Task {
				f.stageOf[shape.Key] = shape.Parent.Key
			}
		}
	}
	return f
}

func (f *follower) New(observer runtime.Observer) runtime.Instance {
	cover := observer.Cover
	observer.Cover = func(goal int) {
		if cover != nil {
			cover(goal)
		}
		if f.goals[goal].Kind == model.GoalRule {
			f.fired = append(f.fired, goal)
		}
	}
	f.newest = f.Engine.New(observer)
	return f.newest
}

// key returns the element that a trace entry is about.
func (f *follower) key(entry *model.TraceEntry) diagram.Key {
	switch entry.Kind {
	case model.TraceStageEntered, model.TraceStageCompleted, model.TraceStageExited, model.TraceStageWaiting:
		return f.diagram.Stage(entry.Element)
	default:
		return f.diagram.Element(entry.Element)
	}
}

// taken returns the lines that the step just made has taken.
func (f *follower) taken(trace []model.TraceEntry) []diagram.Key {
	var keys []diagram.Key
	for i := range trace {
		switch entry := &trace[i]; {
		case entry.Kind == model.TraceFlowTaken:
			keys = append(keys, f.key(entry))
		case entry.Rule != "" || entry.Event == "": // what follows is the work of a rule that the plan does not spell out
		case entry.Kind == model.TraceStageEntered:
			keys = append(keys, f.explaining(f.diagram.ByDefault[f.key(entry)], trace[:i])...)
		case entry.Kind == model.TraceClosed && entry.Action == string(model.StatusCompleted):
			keys = append(keys, f.diagram.ByDefault[0]...)
		}
	}
	for _, goal := range f.fired {
		keys = append(keys, f.explaining(f.diagram.At(f.goals[goal].Span), trace)...)
	}
	f.fired = f.fired[:0]
	return keys
}

// explaining picks from the lines of a rule that fired. Of several alternatives, those count that
// start at a stage in which something ended in this step or, if none does, outside the stages.
func (f *follower) explaining(keys []diagram.Key, trace []model.TraceEntry) []diagram.Key {
	keys = slices.DeleteFunc(slices.Clone(keys), func(key diagram.Key) bool { return f.lines[key] == nil })
	if len(keys) < 2 {
		return keys
	}
	ended := map[diagram.Key]model.TraceKind{}
	for i := range trace {
		if entry := &trace[i]; entry.Kind.Ends() {
			key := f.key(entry)
			ended[key] = entry.Kind
			if stage, isTask := f.stageOf[key]; isTask && ended[stage] == "" {
				ended[stage] = entry.Kind
			}
		}
	}
	for _, explains := range []func(*diagram.Edge) bool{
		func(e *diagram.Edge) bool {
			return ended[e.From.Key] != "" && (ended[e.From.Key] == model.TraceStageExited) == (e.Kind == diagram.Exit)
		},
		func(e *diagram.Edge) bool { return ended[e.From.Key] != "" },
		func(e *diagram.Edge) bool { return e.From.Kind != diagram.Stage },
	} {
		chosen := map[int]bool{}
		for _, key := range keys {
			if line := f.lines[key]; explains(line) {
				chosen[line.Alternative] = true
			}
		}
		if len(chosen) > 0 {
			return slices.DeleteFunc(keys, func(key diagram.Key) bool { return !chosen[f.lines[key].Alternative] })
		}
	}
	return keys
}

// standing returns the state and the tokens of each element that has either.
func (f *follower) standing(snapshot *model.Snapshot) diagram.Marks {
	marks := diagram.Marks{}
	set := func(states map[string]model.ElementState, key func(string) diagram.Key) {
		for id, state := range states {
			if state != model.Available {
				marks.Update(key(id), func(m *diagram.Mark) { m.State = diagram.State(state) })
			}
		}
	}
	set(snapshot.Stages, f.diagram.Stage)
	set(snapshot.Tasks, f.diagram.Element)
	for id, tokens := range snapshot.Tokens {
		marks.Update(f.diagram.Element(id), func(m *diagram.Mark) { m.Tokens = tokens })
	}
	return marks
}
