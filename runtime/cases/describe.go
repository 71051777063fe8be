package cases

import (
	"fmt"
	"strings"

	"caselint/model"
)

// Quote writes an expression on one line, in backquotes, without Maestro's prefix and cut if it is long.
func Quote(f *Formula) string {
	const longest = 140
	text := []rune(bare(f.Text))
	if len(text) > longest {
		text = append(text[:longest], '…')
	}
	return "`" + string(text) + "`"
}

// bare returns an expression on one line and without its prefix, as messages quote it and as a log may name it.
func bare(text string) string {
	return strings.Join(strings.Fields(strings.TrimPrefix(text, "=js:")), " ")
}

// Kind returns what the vendor's manual calls such a condition: "exit rule".
func (c *Condition) Kind() string {
	switch {
	case c.Reentry:
		return "re-entry rule"
	case c.Slot == model.SlotStageEntry || c.Slot == model.SlotTaskEntry:
		return "entry rule"
	case c.Completes:
		return "complete rule"
	default:
		return "exit rule"
	}
}

// RuleName names a condition among those of its owner: `exit rule "Too late"`, or `exit rule 2` if it has no name.
func (p *Program) RuleName(c *Condition) string {
	if c.Name != "" {
		return fmt.Sprintf("%s %q", c.Kind(), c.Name)
	}
	if c.Implicit {
		return "default " + c.Kind()
	}
	siblings := p.Plan.CaseRules
	switch c.Slot {
	case model.SlotStageEnd:
		siblings = p.Plan.Stages[c.Stage].Ends
	case model.SlotStageEntry:
		siblings = p.Plan.Stages[c.Stage].Entries
	case model.SlotTaskEntry:
		siblings = p.Plan.Tasks[c.Task].Entries
	case model.SlotCase:
	}
	position, alike := 0, 0
	for i := range siblings {
		if s := &siblings[i]; s.Completes == c.Completes && s.Reentry == c.Reentry {
			if alike++; s == c.Condition {
				position = alike
			}
		}
	}
	if alike == 1 {
		return c.Kind()
	}
	return fmt.Sprintf("%s %d", c.Kind(), position)
}

// DescribeRule names a condition with its owner: `exit rule "Too late" of stage "Review"`.
func (p *Program) DescribeRule(c *Condition) string {
	return p.RuleName(c) + " of " + p.DescribeOwner(c)
}

// DescribeOwner names what holds a condition: `stage "Review"`.
func (p *Program) DescribeOwner(c *Condition) string {
	switch {
	case c.Task != model.None:
		return fmt.Sprintf("task %q", p.Tasks[c.Task].Label())
	case c.Stage != model.None:
		return fmt.Sprintf("stage %q", p.Stages[c.Stage].Label())
	default:
		return "the case"
	}
}

// DescribeSignal words a signal as a clause: `stage "Intake" completes`.
func (p *Program) DescribeSignal(signal Signal) string {
	kind, subject := p.Split(signal)
	switch kind {
	case CaseStarted:
		return "the case starts"
	case CaseRequested:
		return "a person asks to close the case"
	case EventArrived:
		return fmt.Sprintf("event %q arrives", p.Plan.Events[subject].Label())
	case FieldChanged:
		return fmt.Sprintf("field %s changes", p.Fields[subject].ID)
	case AlarmRang:
		return p.describeAlarm(subject)
	case TaskCompleted, TaskExited, TaskRequested:
		return fmt.Sprintf("task %q %s", p.Tasks[subject].Label(), verb(kind))
	default:
		return fmt.Sprintf("stage %q %s", p.Stages[subject].Label(), verb(kind))
	}
}

func verb(kind SignalKind) string {
	switch kind {
	case StageEntered:
		return "is entered"
	case StageCompleted, TaskCompleted:
		return "completes"
	case StageExited, TaskExited:
		return "exits"
	case StageSelected:
		return "is selected"
	default:
		return "is requested"
	}
}

func (p *Program) describeAlarm(clock int) string {
	alarm, owner := &p.Clocks[clock], "the case"
	if stage := p.SLAs[alarm.SLA].Stage; stage != model.None {
		owner = fmt.Sprintf("stage %q", p.Stages[stage].Label())
	}
	if alarm.AtRisk() {
		return "the SLA of " + owner + " is at risk"
	}
	return "the SLA of " + owner + " is breached"
}

// DescribeInput words an input as something to do: `complete "Check policy"`.
func (p *Program) DescribeInput(in Input) string {
	switch in.Kind {
	case Complete:
		return fmt.Sprintf("complete %q", p.Tasks[in.Subject].Label())
	case Fail:
		if in.Reason == UserExited {
			return fmt.Sprintf("cancel %q", p.Tasks[in.Subject].Label())
		}
		return fmt.Sprintf("fail %q", p.Tasks[in.Subject].Label())
	case Retry:
		return fmt.Sprintf("retry %q", p.Tasks[in.Subject].Label())
	case Arrive:
		return fmt.Sprintf("send event %q", p.Plan.Events[in.Subject].Label())
	case Edit:
		return "set " + p.Fields[p.Edits[in.Subject].Field].ID
	case Ring:
		return "wait until " + p.describeAlarm(in.Subject)
	case Select:
		return fmt.Sprintf("select stage %q", p.Stages[in.Subject].Label())
	case RequestStage:
		return fmt.Sprintf("request stage %q", p.Stages[in.Subject].Label())
	case RequestTask:
		return fmt.Sprintf("request task %q", p.Tasks[in.Subject].Label())
	case RequestCase:
		return "request that the case close"
	case Cancel:
		return "cancel the case"
	default:
		return "start the case"
	}
}

// eventName names, for the audit trail, the event that triggered a group: as the plan spells it, where it has a name.
func (p *Program) eventName(g *Group, signal Signal) string {
	kind, subject := p.Split(signal)
	for i := range g.Rules {
		switch r := &g.Rules[i]; {
		case kind == EventArrived:
			return p.Plan.Events[subject].Label()
		case kind == TaskCompleted && r.Spelled != "" && (r.Spelled == p.Tasks[subject].Emits || r.Trigger == model.RequiredTasksCompleted),
			kind == StageCompleted && r.Spelled != "" && r.Trigger == model.RequiredStagesCompleted,
			kind == CaseStarted && r.Spelled != "" && r.Trigger == model.CaseStarted:
			return r.Spelled
		}
	}
	return p.DescribeSignal(signal)
}
