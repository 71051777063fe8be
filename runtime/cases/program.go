// Package cases runs case plans. [Machine] is the one step function: replay drives it with
// the values of a log, and the verifier with every value that matters.
// The clause numbers (C1…) are those of docs/case-semantics.md.
package cases

import (
	"slices"
	"sync"

	"caselint/expr"
	"caselint/model"
)

// Program is a plan compiled to indices and listener lists. It never changes, and is the plan's runtime.Engine.
type Program struct {
	Plan *model.Plan
	// Fields are the plan's fields, then any that expressions read and the plan does not declare.
	Fields []model.Field
	// Conditions and Groups are in the order in which a round considers them (C4).
	Conditions []Condition
	Groups     []Group
	Formulas   []*Formula
	Stages     []Stage
	Tasks      []Task
	Clocks     []Clock
	SLAs       []SLA

	StartWrites []Write
	EventWrites [][]Write
	// Edits write the fields that a rule watches and nothing in the plan writes, so that only a person can.
	Edits []Write
	// Checked lists, for each field, the guards that read it and must not throw even when their rule is idle (C7).
	Checked [][]*Formula

	caseSLAs     []int
	fieldByID    map[string]int
	listeners    [][]int // groups, by signal
	layout       layout
	hasOpaque    bool
	closesItself bool // some way to close needs no input from outside

	names func() *names
	goals func() *goals
}

// Condition is a condition of the plan with its place.
type Condition struct {
	model.Placed
	Interrupts bool // C15, C16
	Groups     []int
}

// Group is one alternative of a condition: rules that must all hold (C6).
type Group struct {
	Condition *Condition
	Index     int // of the condition
	Rules     []model.Rule
	Guards    []*Formula
	Signals   []Signal // that trigger it; none if it can never fire
	Late      []Write  // written after a step in which it fired (C4)
}

// Formula is an expression of the plan, bound to its fields.
type Formula struct {
	*expr.Expr
	Index  int
	Source *model.Expression
	Owner  *model.Element
	Args   []int // the fields that Expr.Vars name
	// Unknowable is set if the expression is opaque or reads what only the vendor's engine knows.
	Unknowable bool
}

// Write is an output, with its expression compiled.
type Write struct {
	*model.Output
	Formula *Formula // nil if the value comes from outside
}

// Stage holds what a step needs of a stage beyond the model.
type Stage struct {
	*model.Stage
	Entries, Ends []int // groups
	SLAs          []int
	EndFlags      []int // fields that become true when it first ends
	OriginSet     int   // where it finds the stages to return to, or model.None
}

// Counts reports whether the case's "all required stages completed" waits for the stage (C28).
func (s *Stage) Counts() bool { return s.Required && !s.Secondary }

// Task holds what a step needs of a task beyond the model.
type Task struct {
	*model.Task
	Entries []int // groups
	SkipIf  *Formula
	Writes  []Write
	Clock   int // or model.None
}

// Compile prepares a plan to run.
func Compile(plan *model.Plan) *Program {
	p := &Program{Plan: plan, Fields: slices.Clip(plan.Fields), fieldByID: make(map[string]int, len(plan.Fields))}
	for i := range plan.Fields {
		p.fieldByID[plan.Fields[i].ID] = i
	}
	p.compileStagesAndTasks()
	p.compileStart()
	p.EventWrites = make([][]Write, len(plan.Events))
	for i := range plan.Events {
		p.EventWrites[i] = p.writes(plan.Events[i].Outputs, &plan.Events[i].Element)
	}
	p.compileClocks()
	p.compileConditions()
	p.layout = p.newLayout()
	p.compileListeners()
	p.compileEdits()
	p.names = sync.OnceValue(p.indexNames)
	p.goals = sync.OnceValue(p.listGoals)
	return p
}

// Field returns the index of the field with that id.
func (p *Program) Field(id string) (int, bool) {
	field, ok := p.fieldByID[id]
	return field, ok
}

func (p *Program) compileStagesAndTasks() {
	plan := p.Plan
	p.Stages = make([]Stage, len(plan.Stages))
	for i := range plan.Stages {
		p.Stages[i] = Stage{Stage: &plan.Stages[i], OriginSet: model.None}
	}
	for i := range plan.Fields {
		if stage := plan.Fields[i].EndOfStage; stage != model.None {
			p.Stages[stage].EndFlags = append(p.Stages[stage].EndFlags, i)
		}
	}
	p.Tasks = make([]Task, len(plan.Tasks))
	for i := range plan.Tasks {
		task := &plan.Tasks[i]
		p.Tasks[i] = Task{Task: task, Clock: model.None, SkipIf: p.formula(task.Skip, &task.Element), Writes: p.writes(task.Outputs, &task.Element)}
	}
}

func (p *Program) compileStart() {
	var outputs []model.Output
	for i := range p.Plan.Fields {
		switch field := &p.Plan.Fields[i]; {
		case field.Input:
			outputs = append(outputs, model.Output{Span: field.NameSpan, Field: i, Alias: model.None})
		case field.DefaultExpr != nil:
			outputs = append(outputs, model.Output{Span: field.DefaultExpr.Span, Field: i, Alias: model.None, Computed: field.DefaultExpr})
		}
	}
	p.StartWrites = p.writes(append(outputs, p.Plan.StartOutputs...), &p.Plan.Element)
}

func (p *Program) writes(outputs []model.Output, owner *model.Element) []Write {
	writes := make([]Write, len(outputs))
	for i := range outputs {
		writes[i] = Write{&outputs[i], p.formula(outputs[i].Computed, owner)}
	}
	return writes
}

func (p *Program) formula(source *model.Expression, owner *model.Element) *Formula {
	if source == nil {
		return nil
	}
	f := &Formula{Expr: expr.Compile(expr.Language(source.Language), source.Text), Index: len(p.Formulas), Source: source, Owner: owner}
	f.Unknowable = f.Opaque != "" || len(f.Globals) > 0
	p.hasOpaque = p.hasOpaque || f.Unknowable
	for _, name := range f.Vars {
		field, ok := p.fieldByID[name]
		if !ok {
			field = len(p.Fields)
			p.fieldByID[name] = field
			p.Fields = append(p.Fields, model.Field{Element: model.Element{ID: name, NameSpan: source.Span}, EndOfStage: model.None})
		}
		f.Args = append(f.Args, field)
	}
	p.Formulas = append(p.Formulas, f)
	return f
}

func (p *Program) compileConditions() {
	placed := p.Plan.Conditions()
	slices.SortStableFunc(placed, func(a, b model.Placed) int {
		if a.Slot != model.SlotStageEnd || b.Slot != model.SlotStageEnd || a.Stage != b.Stage || a.Completes == b.Completes {
			return 0
		}
		if a.Completes { // exits come first (C11)
			return 1
		}
		return -1
	})
	p.Conditions = make([]Condition, len(placed))
	for i, c := range placed {
		condition := &p.Conditions[i]
		*condition = Condition{Placed: c, Interrupts: c.Slot == model.SlotStageEntry && (c.Interrupts || p.Stages[c.Stage].Secondary)}
		for _, rules := range c.Groups {
			condition.Groups = append(condition.Groups, len(p.Groups))
			p.Groups = append(p.Groups, p.group(i, rules))
		}
		switch c.Slot {
		case model.SlotStageEnd:
			p.Stages[c.Stage].Ends = append(p.Stages[c.Stage].Ends, condition.Groups...)
		case model.SlotStageEntry:
			p.Stages[c.Stage].Entries = append(p.Stages[c.Stage].Entries, condition.Groups...)
		case model.SlotTaskEntry:
			p.Tasks[c.Task].Entries = append(p.Tasks[c.Task].Entries, condition.Groups...)
		case model.SlotCase:
		}
	}
}

func (p *Program) group(condition int, rules []model.Rule) Group {
	g := Group{Condition: &p.Conditions[condition], Index: condition, Rules: rules}
	owner := p.Plan.Owner(g.Condition.Placed)
	for i := range rules {
		if guard := p.formula(rules[i].Guard, owner); guard != nil {
			g.Guards = append(g.Guards, guard)
		}
		g.Late = append(g.Late, p.writes(rules[i].Outputs, owner)...)
	}
	return g
}

// Closes reports whether the condition closes the case when it fires.
func (c *Condition) Closes() bool {
	return c.Slot == model.SlotCase || c.Action == model.ActionCompleteCase || c.Action == model.ActionExitCase
}

func (p *Program) compileListeners() {
	p.listeners = make([][]int, p.Signals())
	p.Checked = make([][]*Formula, len(p.Fields))
	for i := range p.Groups {
		g := &p.Groups[i]
		g.Signals = p.groupSignals(g)
		for _, signal := range g.Signals {
			p.listeners[signal] = append(p.listeners[signal], i)
		}
		if g.Condition.Closes() && len(g.Signals) > 0 && !slices.ContainsFunc(g.Signals, p.IsOutside) {
			p.closesItself = true
		}
		for _, guard := range g.Guards {
			if p.IsChecked(guard) {
				for _, field := range guard.Args {
					p.Checked[field] = append(p.Checked[field], guard)
				}
			}
		}
	}
}

// IsChecked reports whether a rule's guard can fault the case while its rule is idle (C7).
func (p *Program) IsChecked(guard *Formula) bool {
	return p.Plan.Traits.EagerGuards && guard.CanFail && !guard.Unknowable
}

// AllWrites yields every write that the plan makes.
func (p *Program) AllWrites(yield func(*Write) bool) {
	lists := append([][]Write{p.StartWrites, p.Edits}, p.EventWrites...)
	for i := range p.Tasks {
		lists = append(lists, p.Tasks[i].Writes)
	}
	for i := range p.Groups {
		lists = append(lists, p.Groups[i].Late)
	}
	for _, writes := range lists {
		for i := range writes {
			if !yield(&writes[i]) {
				return
			}
		}
	}
}

// Fields yields the field that is written, and its alias if it has one.
func (w *Write) Fields(yield func(int) bool) {
	if yield(w.Field) && w.Alias != model.None {
		yield(w.Alias)
	}
}

func (p *Program) compileEdits() {
	writes := make([]int, len(p.Fields))
	for w := range p.AllWrites {
		for field := range w.Fields {
			writes[field]++
		}
	}
	for i := range p.StartWrites { // a value given at the start is no change
		for field := range p.StartWrites[i].Fields {
			writes[field]--
		}
	}
	for field := range p.Fields {
		if writes[field] == 0 && len(p.Listeners(p.SignalOf(FieldChanged, field))) > 0 {
			p.Edits = append(p.Edits, Write{Output: &model.Output{Span: p.Fields[field].NameSpan, Field: field, Alias: model.None}})
		}
	}
}
