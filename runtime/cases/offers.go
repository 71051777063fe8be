package cases

import (
	"slices"

	"caselint/model"
	"caselint/runtime"
)

// offer is a side input that can apply now.
type offer struct {
	Input
	progress bool
}

// Inputs lists the events that could apply now, progress first.
func (c *Instance) Inputs() []runtime.Input {
	p := c.program
	switch {
	case c.Closed():
		return nil
	case c.state.Phase() == Unstarted:
		return []runtime.Input{p.offer(Input{Kind: Start}, true)}
	case c.paused:
		return []runtime.Input{{Event: model.Event{Type: model.EventResume}, Label: "resume the case", Progress: true}}
	}
	var progress, hatches []runtime.Input
	for task := NextSet(c.state.Tasks, 0); task < len(p.Tasks); task = NextSet(c.state.Tasks, task+1) {
		if c.state.Tasks[task]&IsRunning != 0 {
			progress = append(progress, p.offer(Input{Kind: Complete, Subject: task}, true))
		} else if c.state.awaitsRetry(task) {
			progress = append(progress, p.offer(Input{Kind: Retry, Subject: task}, true))
		}
	}
	for _, o := range c.sideInputs() {
		if o.progress {
			progress = append(progress, p.offer(o.Input, true))
		} else {
			hatches = append(hatches, p.offer(o.Input, false))
		}
	}
	return append(progress, hatches...)
}

func (p *Program) offer(in Input, progress bool) runtime.Input {
	offered := runtime.Input{Event: p.EventOf(in), Label: p.DescribeInput(in), Progress: progress}
	writes := slices.Clip(p.WritesOf(in))
	if in.Kind == Arrive {
		for _, group := range p.Listeners(p.SignalOfInput(in)) {
			writes = append(writes, p.Groups[group].Late...)
		}
	}
	for _, w := range writes {
		if w.Formula == nil || w.Formula.Unknowable {
			offered.Writes = append(offered.Writes, p.Fields[w.Field].ID)
		}
	}
	return offered
}

// EventOf returns the log event, without data, that gives an input.
func (p *Program) EventOf(in Input) model.Event {
	switch in.Kind {
	case Complete:
		return model.Event{Type: model.EventComplete, Task: p.logName(p.names().tasks, &p.Tasks[in.Subject].Element)}
	case Fail:
		task := p.logName(p.names().tasks, &p.Tasks[in.Subject].Element)
		if in.Reason == UserExited {
			return model.Event{Type: model.EventCancel, Task: task}
		}
		return model.Event{Type: model.EventFail, Task: task, Error: in.Category}
	case Retry:
		return model.Event{Type: model.EventRetry, Task: p.logName(p.names().tasks, &p.Tasks[in.Subject].Element)}
	case Arrive:
		return model.Event{Type: model.EventNamed, Name: p.Plan.Events[in.Subject].ID}
	case Edit:
		return model.Event{Type: model.EventSet}
	case Ring:
		return model.Event{Type: model.EventTrigger, Element: p.ClockName(in.Subject)}
	case Select:
		return model.Event{Type: model.EventSelect, Stage: p.logName(p.names().stages, &p.Stages[in.Subject].Element)}
	case RequestStage:
		return model.Event{Type: model.EventRequest, Stage: p.logName(p.names().stages, &p.Stages[in.Subject].Element)}
	case RequestTask:
		return model.Event{Type: model.EventRequest, Task: p.logName(p.names().tasks, &p.Tasks[in.Subject].Element)}
	case RequestCase:
		return model.Event{Type: model.EventRequest}
	case Cancel:
		return model.Event{Type: model.EventCancel}
	default:
		return model.Event{Type: model.EventStart}
	}
}

// logName returns an element's display name, which people can read, unless that could mean another element.
func (p *Program) logName(index map[string][]int, e *model.Element) string {
	if slices.Equal(index[e.Name], index[e.ID]) {
		return e.Name
	}
	return e.ID
}

// maxTrials bounds the outcomes of unknown guards that are tried for one input.
const maxTrials = 64

// sideInputs tries each side input on a copy of the state, to see whether it can apply and whether it is progress.
func (c *Instance) sideInputs() []offer {
	p := c.program
	var offers []offer
	var t *trial
	for _, in := range p.names().sideInputs {
		if !p.Possible(&c.state, in) {
			continue
		}
		if t == nil {
			t = &trial{instance: c, state: p.NewState()}
			t.machine = Machine{Program: p, State: &t.state, World: t, Reading: c.Reading}
		}
		if applies, progress := t.try(in); applies {
			offers = append(offers, offer{in, progress})
		}
	}
	return offers
}

// trial is the [World] of a step that is only supposed. A guard on a value that the input would bring may go either way.
type trial struct {
	instance         *Instance
	machine          Machine
	state            State
	choices          runtime.Choices
	unknown, changed []int
}

func (t *trial) try(in Input) (applies, progress bool) {
	t.choices.Follow(nil)
	for range maxTrials {
		copy(t.state.Bytes, t.instance.state.Bytes)
		t.unknown, t.changed = t.unknown[:0], t.changed[:0]
		if t.machine.Step(in); !t.machine.Void() {
			applies, progress = true, t.machine.Progressed()
		}
		if progress || !t.choices.Next() {
			break
		}
	}
	return applies, progress
}

func (t *trial) Write(w *Write) error {
	for field := range w.Fields {
		t.unknown, t.changed = append(t.unknown, field), append(t.changed, field)
	}
	return nil
}

func (t *trial) Changed() []int {
	changed := t.changed
	t.changed = nil
	return changed
}

func (t *trial) Test(f *Formula) (bool, error) {
	if f.Unknowable || slices.ContainsFunc(f.Args, func(field int) bool { return slices.Contains(t.unknown, field) }) {
		return t.choices.Choose(2) == 0, nil
	}
	return f.Test(t.instance.ValuesOf(f), nil)
}

func (*trial) Raise(int)            {}
func (*trial) Check(*Formula) error { return nil }
func (*trial) Probe(*Formula) bool  { return false }
func (*trial) Note(Effect)          {}
