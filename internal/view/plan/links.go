package plan

import (
	"slices"

	"caselint/internal/view/diagram"
	"caselint/model"
)

// linkAll makes the lines of all rules that lead into a stage, out of one, or to an end of the case.
func (d *drawing) linkAll() {
	advancing := d.advancingEnds()
	d.lastRequired = d.finalStages()
	for i := range d.Stages {
		stage := &d.Stages[i]
		for j := range stage.Entries {
			entry := &stage.Entries[j]
			for k, group := range entry.Groups {
				d.linkGroup(group, link{to: i, rule: entry, alternative: k}, stage.Secondary || entry.Interrupts, advancing)
			}
		}
	}
	for i := range d.CaseRules {
		rule := &d.CaseRules[i]
		for k, group := range rule.Groups {
			d.linkGroup(group, link{to: d.add(caseEnding(rule.Completes)), rule: rule, alternative: k}, false, advancing)
		}
	}
	for i := range d.Stages {
		for j := range d.Stages[i].Ends {
			d.linkEnd(i, &d.Stages[i].Ends[j], advancing)
		}
	}
}

// cause is a stage's completion or its exit.
type cause struct {
	stage     int
	completes bool
}

// ends is the rules that give one cause and name no destination.
type ends struct {
	rules    []*model.Condition
	byWords  map[string]*model.Condition
	followed bool // some rule listens for the cause
}

func (d *drawing) advancingEnds() map[cause]*ends {
	all := map[cause]*ends{}
	for i := range d.Stages {
		for _, completes := range []bool{false, true} {
			all[cause{i, completes}] = &ends{byWords: map[string]*model.Condition{}}
		}
		for j := range d.Stages[i].Ends {
			if end := &d.Stages[i].Ends[j]; end.Action == model.ActionAdvance || end.Action == "" {
				same := all[cause{i, end.Completes}]
				same.rules = append(same.rules, end)
				same.byWords[sentence(d.conditionWords(end)...)] = end
			}
		}
	}
	return all
}

// linkGroup draws a line from each source of a group of rules that must hold together.
func (d *drawing) linkGroup(group []model.Rule, base link, interrupts bool, advancing map[cause]*ends) {
	var sources []source
	var guards []string
	for i := range group {
		sources = append(sources, d.sources(&group[i], base)...)
		guards = append(guards, guardWords(group[i].Guard)...)
	}
	for _, l := range sources {
		if len(sources) > 1 && l.label == nil {
			l.label = []string{"with the others"}
		}
		l.label = slices.Concat(l.label, guards)
		if l.from < len(d.Stages) {
			d.explain(&l, advancing)
		}
		switch {
		case interrupts:
			l.kind, l.weight, l.label = diagram.Interrupt, weightAside, append(l.label, "interrupts")
		case l.kind == diagram.Exit, l.rule.Reentry:
			l.weight = weightAside
		case l.to >= len(d.Stages) && l.rule.Completes, l.to < len(d.Stages) && d.Stages[l.to].Required:
			l.weight = weightMain
		default:
			l.weight = weightForward
		}
		if l.rule.Reentry {
			l.label = append(l.label, "re-entry")
		}
		d.links = append(d.links, l.link)
	}
}

// source is a line with what happens at its start.
type source struct {
	link
	trigger model.Trigger
}

// explain adds to a line the rule that ends its stage, if there is only one that can.
func (d *drawing) explain(l *source, advancing map[cause]*ends) {
	switch l.trigger {
	case model.StagesCompleted, model.RequiredStagesCompleted, model.StagesExited:
		exited := l.trigger == model.StagesExited
		same := advancing[cause{l.from, !exited}]
		same.followed = true
		var before []string
		if exited {
			before = []string{"on exit"}
		}
		if len(same.rules) == 1 {
			d.onLine[same.rules[0]] = true
			words := slices.DeleteFunc(d.conditionWords(same.rules[0]), func(word string) bool { return slices.Contains(l.label, word) })
			before = append(before, words...)
		}
		l.label = append(before, l.label...)
	default:
		// An entry on the very event and guard that make the stage exit takes over from it.
		if twin := advancing[cause{l.from, false}].byWords[sentence(l.label...)]; twin != nil {
			d.onLine[twin], l.kind = true, diagram.Exit
		}
	}
}

// sources returns a line for each place that a rule's trigger comes from.
func (d *drawing) sources(rule *model.Rule, base link) []source {
	var found []source
	from := func(n int, kind diagram.EdgeKind, label ...string) {
		base.from, base.kind, base.label = n, kind, label
		found = append(found, source{base, rule.Trigger})
	}
	outside := func(glyph diagram.Glyph, name string) { from(d.add(trigger(glyph, name)), diagram.Flow) }
	switch rule.Trigger {
	case model.CaseStarted:
		from(d.shared(&d.start, diagram.Play, "Start"), diagram.Flow)
	case model.Selected:
		from(d.selectionNode(), diagram.Flow)
	case model.RequiredStagesCompleted:
		for _, stage := range d.lastRequired {
			from(stage, diagram.Flow, "all required stages completed")
		}
	case model.StagesCompleted, model.StagesExited, model.StageEntered, model.SLAAtRisk, model.SLABreached,
		model.TasksCompleted, model.RequiredTasksCompleted, model.TasksExited:
		kind := diagram.Flow
		if rule.Trigger == model.StagesExited {
			kind = diagram.Exit
		}
		for _, stage := range d.stagesOf(rule) {
			if stage < 0 {
				outside(triggerGlyph(rule), d.outsideWords(rule, stage))
			} else {
				from(stage, kind, d.whenWords(rule)...)
			}
		}
	default:
		outside(triggerGlyph(rule), d.outsideWords(rule, 0))
	}
	return found
}

// stagesOf returns, once each, the stages that a rule names or whose tasks it names. It may hold None and TheCase.
func (d *drawing) stagesOf(rule *model.Rule) []int {
	var stages []int
	for _, target := range rule.Targets {
		if namesTasks(rule) && target.Index >= 0 {
			target.Index = d.Tasks[target.Index].Stage
		}
		stages = append(stages, target.Index)
	}
	slices.Sort(stages)
	return slices.Compact(stages)
}

func namesTasks(rule *model.Rule) bool {
	return rule.Trigger == model.TasksCompleted || rule.Trigger == model.RequiredTasksCompleted || rule.Trigger == model.TasksExited
}

// finalStages returns the required stages from which a line can stand for them all: those that lead
// to no other or, if rework leaves none such, the last in the file.
func (d *drawing) finalStages() []int {
	leadsOn := make([]bool, len(d.Stages))
	var queue, final []int
	for i := range d.Stages {
		if d.Stages[i].Required && !d.Stages[i].Secondary {
			queue = append(queue, i)
		}
	}
	required := len(queue)
	for at := 0; at < len(queue); at++ {
		for _, before := range d.predecessors(queue[at]) {
			if before >= 0 && before != queue[at] && !leadsOn[before] && !d.Stages[before].Secondary {
				leadsOn[before], queue = true, append(queue, before)
			}
		}
	}
	for at, stage := range queue[:required] {
		if !leadsOn[stage] || at == required-1 && final == nil {
			final = append(final, stage)
		}
	}
	return final
}

func (d *drawing) predecessors(stage int) []int {
	var stages []int
	for i := range d.Stages[stage].Entries {
		for rule := range d.Stages[stage].Entries[i].Rules {
			if rule.Trigger == model.StagesCompleted || rule.Trigger == model.StagesExited || namesTasks(rule) {
				stages = append(stages, d.stagesOf(rule)...)
			}
		}
	}
	return stages
}

// linkEnd draws where a rule that ends a stage leads, unless the rules of others already show that.
func (d *drawing) linkEnd(stage int, end *model.Condition, advancing map[cause]*ends) {
	l := link{from: stage, rule: end, kind: diagram.Flow, label: d.conditionWords(end)}
	if !end.Completes {
		l.kind, l.label = diagram.Exit, append([]string{"on exit"}, l.label...)
	}
	switch end.Action {
	case model.ActionCompleteCase, model.ActionExitCase:
		l.to = d.add(caseEnding(end.Action == model.ActionCompleteCase))
	case model.ActionWaitForSelection:
		l.to = d.selectionNode()
	case model.ActionReturnToOrigin:
		l.to = d.add(trigger(diagram.Loop, "Return to origin"))
	default:
		if end.Completes || d.onLine[end] || advancing[cause{stage, false}].followed {
			return
		}
		l.to = d.add(looseEnd())
	}
	d.onLine[end] = true
	d.links = append(d.links, l)
}

func (d *drawing) add(n node) int {
	d.nodes = append(d.nodes, n)
	return len(d.nodes) - 1
}

// shared returns a trigger that the plan has only one of.
func (d *drawing) shared(index *int, glyph diagram.Glyph, name string) int {
	if *index == model.None {
		*index = d.add(trigger(glyph, name))
	}
	return *index
}

func (d *drawing) selectionNode() int {
	n := d.shared(&d.selection, diagram.Person, "A person picks a stage")
	// Lines both come and go on one side, so they must not share a point.
	d.nodes[n].Axis, d.nodes[n].Spread = padding, d.nodes[n].H-2*padding
	return n
}
