package cases

import (
	"fmt"
	"slices"
	"strings"

	"caselint/expr"
	"caselint/model"
)

// Obstacle is a root cause of a case's not closing: the place to change, not what follows from it.
type Obstacle struct {
	Kind    ObstacleKind
	Element *model.Element // the stage, task or plan to change
	Stage   int            // that stage, or the task's, or model.None
	Span    model.Span
	Awaited string // what the case waits for: `stage "Review" to complete`
	Why     string // why that can never come, as a clause
	Notes   []model.Note

	Condition *Condition // the rule concerned, if there is one
	Guards    []*Formula // those that were false, if that is the cause
	Missing   *model.Ref // the name that resolves to nothing, if that is the cause
	Catcher   int        // the stage that took over after an exit, or model.None
	// Behind is what stopped the case after the catcher took over, if that was more than the exit itself.
	Behind *Obstacle
	// Blocked lists the required stages that cannot complete because of it.
	Blocked []int

	onOutside bool // the guards refused an outside event, which need never have come
}

// rank is lower for the more telling of two causes.
func (o *Obstacle) rank() ObstacleKind {
	if o.onOutside {
		return max(o.Kind, OnlyByHatch)
	}
	return o.Kind
}

// ObstacleKind sorts obstacles by their fix. What has happened in the run comes before what never could.
type ObstacleKind uint8

// The kinds of obstacle.
const (
	ExitNotTakenOver ObstacleKind = iota // a required stage exited and nothing reacts
	ExitCatcherGap                       // … and the guard of what should react was false
	ExitCatcherOpen                      // … and what took over never closes the case
	NothingToSelect                      // a stage waits for a selection, and none can be made
	DeadEnd                              // an optional stage ended, and nothing follows it
	NoOrigin                             // a stage returned to its origin, and had none
	EntryGap                             // no entry guard was true
	StageBypassed                        // a required stage lies on a branch that was not taken
	EndGap                               // no guard of a stage's ends was true
	TaskRefused                          // a task that is waited for had a false entry guard
	CaseGap                              // no guard of the case rules was true
	EndedOtherWay                        // a stage completed where its exit is awaited, or the reverse
	NoEnd                                // an active stage has no rule that ends it
	EventMissed                          // a rule's event is past, or never raised
	NoEntry                              // a stage or task has no entry rule
	DeadRule                             // a rule can never fire as it is written
	NotSelected                          // a stage is entered by a selection, and none is to come
	OnlyByHatch                          // only something that need not happen leads on
	NoCaseRule                           // nothing closes the case
	WaitingInACircle                     // stages or tasks wait for each other
	LoopWithNoWayOut                     // only the verifier can tell
)

// IsUncaughtExit reports whether the obstacle is a required stage's exit.
func (k ObstacleKind) IsUncaughtExit() bool { return k <= ExitCatcherOpen }

// Interrupted reports whether the obstacle is a required stage that another stage's entry interrupted.
func (o *Obstacle) Interrupted() bool {
	return o.Kind.IsUncaughtExit() && o.Condition != nil && o.Condition.Interrupts
}

// Obstacles says why a case that can make no more progress has not closed. There is always at least one.
func (c *Instance) Obstacles() []*Obstacle {
	d := &diagnosis{Program: c.program, instance: c, state: &c.state, history: &c.history, causes: map[Signal]*Obstacle{}}
	if exits := d.uncaughtExits(); len(exits) > 0 {
		return exits
	}
	if stage := d.state.Waiting(); stage != model.None {
		return []*Obstacle{d.nothingToSelect(stage)}
	}
	if hatch := int(d.history.hatch) - 1; hatch != model.None {
		if o := d.aftermath(hatch); o != nil && o.Stage == hatch {
			return []*Obstacle{o}
		}
	}
	if obstacles := d.whyNotClosed(); len(obstacles) > 0 {
		return obstacles
	}
	return []*Obstacle{d.about(model.None, EventMissed, "no rule that closes the case can fire any more")}
}

// diagnosis walks back from the rules that would close the case to what keeps them from firing.
type diagnosis struct {
	*Program
	instance *Instance
	state    *State
	history  *history
	causes   map[Signal]*Obstacle
}

func (d *diagnosis) about(stage int, kind ObstacleKind, format string, args ...any) *Obstacle {
	o := &Obstacle{Kind: kind, Element: &d.Plan.Element, Stage: stage, Catcher: model.None, Awaited: "a rule to close the case", Why: fmt.Sprintf(format, args...)}
	if stage != model.None {
		o.Element = &d.Stages[stage].Element
		o.Awaited = fmt.Sprintf("stage %q to complete", o.Element.Label())
	}
	o.Span = o.Element.NameSpan
	return o
}

func (d *diagnosis) aboutRule(c *Condition, span model.Span, kind ObstacleKind, format string, args ...any) *Obstacle {
	o := d.about(c.Stage, kind, format, args...)
	o.Element, o.Span, o.Condition = d.Plan.Owner(c.Placed), span, c
	return o
}

func (d *diagnosis) label(stage int) string { return d.Stages[stage].Label() }

// uncaughtExits returns an obstacle for each required stage that has exited (C28).
func (d *diagnosis) uncaughtExits() []*Obstacle {
	var exits []*Obstacle
	for stage := range d.Stages {
		past := &d.history.stages[stage]
		// What an escape hatch cut short might have closed the case, so only the hatch is to blame.
		if d.Stages[stage].Counts() && d.state.StageState(stage) == model.Exited && int(past.step) >= d.history.hatchStep {
			exits = append(exits, d.uncaughtExit(stage, past))
		}
	}
	// Stages that were only swept along by another's exit are no cause of their own.
	own := slices.DeleteFunc(slices.Clone(exits), func(o *Obstacle) bool { return d.history.stages[o.Stage].interrupted })
	if len(own) > 0 {
		return own
	}
	return exits[:min(1, len(exits))]
}

func (d *diagnosis) uncaughtExit(stage int, past *stageHistory) *Obstacle {
	o := d.about(stage, ExitNotTakenOver, "required stage %q exits", d.label(stage))
	if past.endedBy != model.None {
		o.Condition = d.Groups[past.endedBy].Condition
		if past.interrupted {
			o.Why = fmt.Sprintf("required stage %q is interrupted", d.label(stage))
			o.Notes = append(o.Notes, model.Note{Span: o.Condition.NameSpan, Message: "this entry interrupts it"})
		} else {
			o.Span = o.Condition.NameSpan
		}
	}
	switch {
	case d.state.Stages[stage]&AwaitsSelection != 0:
		o.Why += ", and nothing takes over: it waits for a person to select the next stage, but no stage can be selected then"
	case past.follower != 0:
		o.Kind, o.Catcher = ExitCatcherOpen, int(past.follower)-1
		o.Why += fmt.Sprintf(", and stage %q takes over but never closes the case", d.label(o.Catcher))
		o.Notes = append(o.Notes, model.Note{Span: d.Stages[o.Catcher].NameSpan, Message: "this stage takes over"})
		if o.Behind = d.aftermath(o.Catcher); o.Behind != nil {
			o.Notes = append(o.Notes, model.Note{Span: o.Behind.Span, Message: o.Behind.Why})
		}
	case past.gap != nil:
		o.Kind, o.Guards = ExitCatcherGap, []*Formula{past.gap.guard}
		o.Why += fmt.Sprintf(", and the guard of its catcher leaves a gap: the %s needs %s", d.DescribeRule(d.Groups[past.gap.group].Condition), d.explain(past.gap))
		o.Notes = append(o.Notes, model.Note{Span: past.gap.guard.Source.Span, Message: "this guard is false for the value that made the stage exit"})
	default:
		o.Why += ", and nothing takes over"
	}
	return o
}

// explain words a refusal: "`x > 5`, but x = 3".
func (d *diagnosis) explain(r *refusal) string {
	if len(r.values) == 0 || r.guard.Unknowable {
		return Quote(r.guard) + ", which is false"
	}
	var values []string
	for _, use := range r.guard.Uses {
		name, value := use.Var, r.values[slices.Index(r.guard.Vars, use.Var)]
		for _, key := range use.Path {
			if object, ok := value.(map[string]any); ok && key != expr.Length {
				name, value = name+"."+key, object[key]
			}
		}
		text := name + " = " + model.FormatValue(value)
		if value == nil {
			text = name + " has no value"
		}
		// An object is only on the way to the property that matters, if the guard reads one.
		if _, isObject := value.(map[string]any); !slices.Contains(values, text) && (!isObject || len(r.guard.Uses) == 1) {
			values = append(values, text)
		}
	}
	if values == nil {
		return Quote(r.guard) + ", which is false"
	}
	return Quote(r.guard) + ", but " + strings.Join(values, ", ")
}

func (d *diagnosis) nothingToSelect(stage int) *Obstacle {
	o := d.about(stage, NothingToSelect, "stage %q waits for a person to select the next stage, but no stage has an entry rule for a selection that holds then", d.label(stage))
	o.Awaited = "a selection"
	for _, group := range d.Stages[stage].Ends {
		if c := d.Groups[group].Condition; c.Action == model.ActionWaitForSelection && o.Condition == nil {
			o.Condition, o.Span = c, c.NameSpan
		}
	}
	return o
}

// aftermath follows the run from a stage, through the stages that took over from each other, to where it stopped.
// It returns nil if that was at the regular end of a required stage.
func (d *diagnosis) aftermath(stage int) *Obstacle {
	for range d.Stages {
		next := int(d.history.stages[stage].follower) - 1
		if next == model.None || d.state.Stages[stage]&IsActive != 0 {
			break
		}
		stage = next
	}
	switch past := &d.history.stages[stage]; {
	case d.state.Stages[stage]&AwaitsSelection != 0:
		return d.nothingToSelect(stage)
	case d.state.Stages[stage]&IsActive != 0:
		return d.whyNotEnded(stage)
	case past.gap != nil:
		return d.gap(past.gap)
	case d.Stages[stage].Counts():
		return nil
	case past.endedBy != model.None && !past.interrupted && d.Groups[past.endedBy].Condition.Action == model.ActionReturnToOrigin:
		return d.noOrigin(stage, d.Groups[past.endedBy].Condition)
	default:
		o := d.about(stage, DeadEnd, "after stage %q ends, no stage is entered and no rule closes the case", d.label(stage))
		if past.endedBy != model.None && !past.interrupted {
			o.Condition = d.Groups[past.endedBy].Condition
		}
		return o
	}
}

func (d *diagnosis) noOrigin(stage int, c *Condition) *Obstacle {
	o := d.aboutRule(c, c.NameSpan, NoOrigin, "stage %q returns to its origin, but the case did not come there from another primary stage", d.label(stage))
	for from := range d.Stages {
		if from != stage && d.Stages[from].Secondary && int(d.history.stages[from].follower)-1 == stage {
			o.Why += fmt.Sprintf(": it came from secondary stage %q, which is never returned to", d.label(from))
			break
		}
	}
	return o
}
