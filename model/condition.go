package model

// Condition is what the vendor's manual calls a rule: an entry, complete, exit or case rule.
// It fires when all the rules of any one group do (C6).
type Condition struct {
	Element
	Raw    *Node
	Groups [][]Rule

	Completes  bool   // of a stage's end or a case rule: the result is completed, not exited
	Action     Action // of a stage's end
	Interrupts bool   // of a stage entry, as written; entry into a secondary stage interrupts anyway (C16)
	Reentry    bool   // of a stage entry: applies only once the stage has ended before
	Implicit   bool   // a default that the file does not spell out; its spans are its owner's name
}

// Action is what follows the end of a stage.
type Action string

// The actions.
const (
	ActionAdvance          Action = "advance"
	ActionWaitForSelection Action = "wait-for-selection"
	ActionReturnToOrigin   Action = "return-to-origin"
	ActionCompleteCase     Action = "complete-case"
	ActionExitCase         Action = "exit-case"
)

// Rule is a WHEN with its IF.
type Rule struct {
	ID      string
	Span    Span // of the WHEN
	Raw     *Node
	Trigger Trigger
	Spelled string // the WHEN as the file names it: "selected-stage-exited", "PolicyCheckCompleted"
	Targets []Ref  // what the trigger names; see the constants
	Guard   *Expression

	// Misplaced means that the engine has no such rule in this slot, so it never fires (C6).
	Misplaced bool
	// Sequential marks a trigger that was derived from the order of tasks (C22).
	Sequential bool

	SLA        int // of an SLA trigger: the only entry of Plan.SLAs that it hears, or None for any of the target's
	Escalation int // of SLAAtRisk: the only escalation of that entry that it hears, or None

	ExitReasons     []string // filters of TaskExited
	ErrorCategories []string

	Outputs []Output // of a connector rule: written after the step, unseen by guards (C8)
}

// Ref is a use of a name. Index is None if nothing has that name, and the rule then never fires.
type Ref struct {
	Name  string
	Index int
	Span  Span
}

// TheCase is the [Ref.Index] by which an SLA trigger names the case itself.
const TheCase = -2

// Trigger is the kind of event that a [Rule] listens for.
type Trigger uint8

// The triggers, each with what its rule's Targets index.
const (
	TriggerUnknown          Trigger = iota // unknown or retired; never fires
	CaseStarted                            // none
	StageEntered                           // one stage, also where the file means "own stage"
	StagesCompleted                        // stages
	StagesExited                           // stages
	RequiredStagesCompleted                // the required primary stages, filled in by the parser
	TasksCompleted                         // tasks
	RequiredTasksCompleted                 // the required tasks of its stage (in a case rule, of all), filled in by the parser
	TasksExited                            // tasks
	EventArrived                           // one of Plan.Events
	FieldChanged                           // one field
	Requested                              // none: a person asks for the task or stage that owns the rule
	Selected                               // none: a person picks the stage that owns the rule
	SLAAtRisk                              // one stage, or TheCase
	SLABreached                            // one stage, or TheCase
)

// Slot says where in a plan a condition stands.
type Slot uint8

// The slots.
const (
	SlotCase Slot = iota
	SlotStageEnd
	SlotStageEntry
	SlotTaskEntry
)

// Placed is a condition with its place. Stage and Task are None where they do not apply.
type Placed struct {
	*Condition
	Slot        Slot
	Stage, Task int
}

// Conditions lists every condition of the plan: case rules, stage ends, stage entries, then task entries, each in file order.
func (p *Plan) Conditions() []Placed {
	var all []Placed
	add := func(conditions []Condition, slot Slot, stage, task int) {
		for i := range conditions {
			all = append(all, Placed{&conditions[i], slot, stage, task})
		}
	}
	add(p.CaseRules, SlotCase, None, None)
	for i := range p.Stages {
		add(p.Stages[i].Ends, SlotStageEnd, i, None)
	}
	for i := range p.Stages {
		add(p.Stages[i].Entries, SlotStageEntry, i, None)
	}
	for i := range p.Tasks {
		add(p.Tasks[i].Entries, SlotTaskEntry, p.Tasks[i].Stage, i)
	}
	return all
}

// Owner returns the task, stage or plan that holds the condition.
func (p *Plan) Owner(c Placed) *Element {
	switch {
	case c.Task != None:
		return &p.Tasks[c.Task].Element
	case c.Stage != None:
		return &p.Stages[c.Stage].Element
	default:
		return &p.Element
	}
}

// Rules yields the rules of all the condition's groups.
func (c *Condition) Rules(yield func(*Rule) bool) {
	for _, group := range c.Groups {
		for i := range group {
			if !yield(&group[i]) {
				return
			}
		}
	}
}
