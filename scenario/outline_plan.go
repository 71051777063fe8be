package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"caselint/model"
	"caselint/model/iso8601"
)

func planOutline(plan *model.Plan) outline {
	var o outline
	root := o.add("case", "case", &plan.Element)
	root.key = "case"
	root.set("agent", plan.Agent)
	root.set("tasks exit on failure", plan.ExitsOnTaskFailure)
	root.set("uses task exit rules", plan.UsesTaskExitRules)
	root.setEnds(plan.CaseRules)
	root.setOutputs(plan, plan.StartOutputs)
	for i := range plan.Fields {
		field := &plan.Fields[i]
		p := o.add("field", "field", &field.Element)
		p.setShape(&field.Shape)
		p.set("input", field.Input)
		p.set("default", textOf(field.DefaultExpr))
		if field.Default != nil {
			p.set("default", model.FormatValue(field.Default))
		}
	}
	for i := range plan.Events {
		o.add("event", "event", &plan.Events[i].Element).setOutputs(plan, plan.Events[i].Outputs)
	}
	owners := map[int]*part{model.None: root}
	for i := range plan.Stages {
		stage := &plan.Stages[i]
		p := o.add("stage", "stage", &stage.Element)
		p.set("required", stage.Required)
		p.set("secondary", stage.Secondary)
		p.setEntries(stage.Entries)
		p.setEnds(stage.Ends)
		owners[i] = p
		for _, task := range stage.Tasks {
			o.addTask(plan, &plan.Tasks[task])
		}
	}
	for i := range plan.SLAs {
		owners[plan.SLAs[i].Stage].set("SLA", describeSLA(&plan.SLAs[i]))
	}
	return o
}

func (o *outline) addTask(plan *model.Plan, task *model.Task) {
	p := o.add("task", "task", &task.Element)
	p.set("stage", plan.Stages[task.Stage].ID)
	p.set("type", task.Type)
	p.set("required", task.Required)
	p.set("runs once", task.Once)
	p.set("skip if", textOf(task.Skip))
	p.set("emits", task.Emits)
	if task.Timer != nil {
		p.set("timer", task.Timer.Text)
	}
	p.setEntries(task.Entries)
	p.setOutputs(plan, task.Outputs)
}

func (p *part) setOutputs(plan *model.Plan, outputs []model.Output) {
	for _, output := range outputs {
		text := plan.Fields[output.Field].ID
		if from := cmp.Or(textOf(output.Computed), strings.Join(output.ResultPath, ".")); from != "" && from != text {
			text += " from " + from
		}
		p.set("writes", text)
	}
}

func (p *part) setEntries(conditions []model.Condition) {
	for i := range conditions {
		if c := &conditions[i]; c.Reentry {
			p.set("re-entry rule", describeCondition(c))
		} else {
			p.set("entry rule", describeCondition(c))
		}
	}
}

func (p *part) setEnds(conditions []model.Condition) {
	for i := range conditions {
		if c := &conditions[i]; c.Completes {
			p.set("complete rule", describeCondition(c))
		} else {
			p.set("exit rule", describeCondition(c))
		}
	}
}

// describeCondition writes a rule in the WHEN, IF and ACTION terms of the vendor's manual.
func describeCondition(c *model.Condition) string {
	var groups []string
	for _, group := range c.Groups {
		var rules []string
		for i := range group {
			rules = append(rules, describeRule(&group[i]))
		}
		groups = append(groups, strings.Join(rules, " AND "))
	}
	text := "WHEN " + strings.Join(groups, " OR ")
	if c.Action != "" && c.Action != model.ActionAdvance {
		text += " ACTION " + string(c.Action)
	}
	if c.Interrupts {
		text += ", interrupting"
	}
	return text
}

func describeRule(r *model.Rule) string {
	text := r.Spelled
	var targets []string
	// The list of required stages or tasks follows from changes that are reported where they were made.
	if r.Trigger != model.RequiredStagesCompleted && r.Trigger != model.RequiredTasksCompleted {
		for _, target := range r.Targets {
			if target.Name != "" && target.Name != r.Spelled {
				targets = append(targets, target.Name)
			}
		}
	}
	if targets = slices.Concat(targets, r.ExitReasons, r.ErrorCategories); len(targets) > 0 {
		text += "(" + strings.Join(targets, ", ") + ")"
	}
	if r.Guard != nil {
		text += " IF " + r.Guard.Text
	}
	return strings.TrimSpace(text)
}

func describeSLA(sla *model.SLA) string {
	text := "within " + iso8601.FormatDuration(sla.Within)
	for _, escalation := range sla.Escalations {
		if escalation.AtRisk {
			text += fmt.Sprintf(", at risk at %g%%", escalation.Percent)
		}
		if len(escalation.Recipients) > 0 {
			text += ", telling " + strings.Join(escalation.Recipients, " and ")
		}
	}
	if sla.Guard != nil {
		text += " IF " + sla.Guard.Text
	}
	return text
}
