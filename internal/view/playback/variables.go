package playback

import (
	"cmp"
	"slices"

	"caselint/expr"
	"caselint/model"
)

// Variable is the new value of a variable, as JSON. The value is empty if the variable is gone.
type Variable struct {
	ID    string `json:"id"`
	Name  string `json:"name,omitempty"` // if people know it by another than its id
	Value string `json:"value"`
	Role  Role   `json:"role,omitempty"`
}

// Role says why a variable matters to a run. It is empty for one that does not.
type Role string

// The roles.
const (
	Read    Role = "read"    // by a condition of the model
	Written Role = "written" // by this run, though no condition reads it
)

// glossary is what a model says of its variables, by id.
type glossary struct {
	names    map[string]string
	read     map[string]bool
	internal map[string]bool // the engine's own records
}

func glossaryOf(doc *model.Document) *glossary {
	g := &glossary{names: map[string]string{}, read: map[string]bool{}, internal: map[string]bool{}}
	if doc.Plan != nil {
		g.addPlan(doc.Plan)
	} else {
		g.addProcesses(doc.BPMN)
	}
	bearers := map[string]int{}
	for id, name := range g.names {
		bearers[cmp.Or(name, id)]++
	}
	for id, name := range g.names {
		if name == id {
			delete(g.names, id)
		} else if name != "" && bearers[name] > 1 {
			g.names[id] = name + " (" + id + ")"
		}
	}
	return g
}

func (g *glossary) addPlan(plan *model.Plan) {
	for i := range plan.Fields {
		field := &plan.Fields[i]
		g.names[field.ID] = cmp.Or(field.Name, field.Raw.Get("name").Str()) // a task's output has its name only there
		g.internal[field.ID] = field.EndOfStage != model.None
	}
	for _, condition := range plan.Conditions() {
		for rule := range condition.Rules {
			g.addCondition(rule.Guard)
		}
	}
	for i := range plan.Tasks {
		g.addCondition(plan.Tasks[i].Skip)
	}
	for i := range plan.SLAs {
		g.addCondition(plan.SLAs[i].Guard)
	}
}

func (g *glossary) addProcesses(definitions *model.Definitions) {
	for _, scope := range definitions.Scopes {
		for i := range scope.Variables {
			g.names[scope.Variables[i].ID] = scope.Variables[i].Name
		}
	}
	for _, flow := range definitions.Flows {
		g.addCondition(flow.Condition)
	}
	for _, node := range definitions.Nodes {
		for i := range node.Events {
			g.addCondition(node.Events[i].Condition)
		}
	}
}

func (g *glossary) addCondition(condition *model.Expression) {
	if condition != nil {
		for _, id := range expr.Compile(expr.Language(condition.Language), condition.Text).Vars {
			g.read[id] = true
		}
	}
}

// explain gives the variables of a run their names and roles. What the first frame sets
// is a default, unless an event gives it.
func (g *glossary) explain(frames []Frame, events []model.Event) {
	written := map[string]bool{}
	for i := range events {
		for id := range events[i].Data {
			written[id] = true
		}
	}
	for _, frame := range frames[1:] {
		for _, v := range frame.Set {
			written[v.ID] = written[v.ID] || !g.internal[v.ID]
		}
	}
	for _, frame := range frames {
		for i := range frame.Set {
			v := &frame.Set[i]
			if v.Name = g.names[v.ID]; g.read[v.ID] {
				v.Role = Read
			} else if written[v.ID] {
				v.Role = Written
			}
		}
		slices.SortStableFunc(frame.Set, func(a, b Variable) int { return cmp.Compare(cmp.Or(a.Name, a.ID), cmp.Or(b.Name, b.ID)) })
	}
}
