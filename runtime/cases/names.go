package cases

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"caselint/model"
)

// names finds elements by what a log calls them: an id, or failing that a display name.
type names struct {
	stages, tasks, events, clocks map[string][]int
	emitters                      map[string][]int // tasks, by the event of their completion
	fields                        map[string]int
	sideInputs                    []Input
}

func indexBy(count int, id func(int) string, others func(int) []string) map[string][]int {
	index, isID := make(map[string][]int, count), make(map[string]bool, count)
	for i := range count {
		index[id(i)], isID[id(i)] = append(index[id(i)], i), true
	}
	for i := range count {
		for _, name := range others(i) {
			if !isID[name] && !slices.Contains(index[name], i) {
				index[name] = append(index[name], i)
			}
		}
	}
	delete(index, "")
	return index
}

func (p *Program) indexNames() *names {
	n := &names{fields: maps.Clone(p.fieldByID), sideInputs: p.SideInputs()}
	events := p.Plan.Events
	n.stages = indexBy(len(p.Stages), func(i int) string { return p.Stages[i].ID }, func(i int) []string { return []string{p.Stages[i].Name} })
	n.tasks = indexBy(len(p.Tasks), func(i int) string { return p.Tasks[i].ID }, func(i int) []string { return []string{p.Tasks[i].Name} })
	n.emitters = indexBy(len(p.Tasks), func(i int) string { return p.Tasks[i].Emits }, func(int) []string { return nil })
	n.events = indexBy(len(events), func(i int) string { return events[i].ID }, func(i int) []string { return append([]string{events[i].Name}, events[i].Aliases...) })
	n.clocks = indexBy(len(p.Clocks), p.ClockName, p.clockAliases)
	for i := range p.Fields {
		if _, taken := n.fields[p.Fields[i].Name]; !taken && p.Fields[i].Name != "" {
			n.fields[p.Fields[i].Name] = i
		}
	}
	return n
}

// ClockName returns the name by which a trigger event fires exactly this clock, if it is armed.
func (p *Program) ClockName(clock int) string {
	c := &p.Clocks[clock]
	if c.Task != model.None {
		return p.Tasks[c.Task].ID
	}
	sla, owner := &p.SLAs[c.SLA], "case"
	if sla.Stage != model.None {
		owner = p.Stages[sla.Stage].ID
	}
	if c.AtRisk() {
		return fmt.Sprintf("%s:at-risk:%g", owner, sla.Escalations[c.Escalation].Percent)
	}
	return owner + ":breached"
}

// clockAliases are looser names: those of an SLA or its owner fire its next alarm.
func (p *Program) clockAliases(clock int) []string {
	c := &p.Clocks[clock]
	if c.Task != model.None {
		return []string{p.Tasks[c.Task].Name}
	}
	sla, owners, point := &p.SLAs[c.SLA], []string{"case"}, ":breached"
	if sla.Stage != model.None {
		owners = []string{p.Stages[sla.Stage].ID, p.Stages[sla.Stage].Name}
	}
	aliases := []string{sla.ID, sla.Name}
	if c.AtRisk() {
		point = ":at-risk"
		aliases = append(aliases, sla.Escalations[c.Escalation].ID)
	}
	for _, owner := range owners {
		aliases = append(aliases, owner, owner+point)
	}
	return aliases
}

func unknown(what, name string, known []string) error {
	slices.Sort(known)
	if nearest := model.Nearest(name, known); nearest != "" {
		return reject("the plan has no %s %q; did you mean %q?", what, name, nearest)
	}
	return reject("the plan has no %s %q", what, name)
}

func (p *Program) stageNamed(name string) (int, error) {
	index := p.names().stages
	if stages := index[name]; len(stages) > 0 {
		return stages[0], nil
	}
	return model.None, unknown("stage", name, slices.Collect(maps.Keys(index)))
}

// taskNamed finds a task. Of several with one name it takes the first that prefer accepts.
func (p *Program) taskNamed(name string, prefer func(int) bool) (int, error) {
	index := p.names().tasks
	if tasks := index[name]; len(tasks) > 0 {
		return tasks[max(0, slices.IndexFunc(tasks, prefer))], nil
	}
	return model.None, unknown("task", name, slices.Collect(maps.Keys(index)))
}

func (p *Program) fieldNamed(name string) (int, bool) {
	field, ok := p.names().fields[name]
	return field, ok
}

func (p *Program) checkData(data map[string]any) error {
	var strangers []string
	for name := range data {
		if _, ok := p.fieldNamed(name); !ok {
			strangers = append(strangers, name)
		}
	}
	if strangers == nil {
		return nil
	}
	return unknown("field", slices.Min(strangers), slices.Collect(maps.Keys(p.names().fields)))
}

// StagesNamed returns the stages with that id or display name.
func (p *Program) StagesNamed(name string) []int { return p.names().stages[name] }

// TasksNamed returns the tasks with that id or display name.
func (p *Program) TasksNamed(name string) []int { return p.names().tasks[name] }

// Lookup finds a stage, task, event or field by id or display name.
func (p *Program) Lookup(name string) (*model.Element, bool) {
	n := p.names()
	var found []*model.Element
	for _, i := range n.stages[name] {
		found = append(found, &p.Stages[i].Element)
	}
	for _, i := range n.tasks[name] {
		found = append(found, &p.Tasks[i].Element)
	}
	for _, i := range n.events[name] {
		found = append(found, &p.Plan.Events[i].Element)
	}
	if i, ok := n.fields[name]; ok {
		found = append(found, &p.Fields[i].Element)
	}
	element := cmp.Or(found...)
	return element, element != nil
}
