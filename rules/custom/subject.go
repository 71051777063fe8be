package custom

import (
	"maps"

	"caselint/model"
	"caselint/rules"
)

// Subject is the kind of element that a house rule tests, and the name of the variable that holds it.
type Subject string

// The subjects: three of case plans, three of BPMN.
const (
	Plan    Subject = "plan"
	Stage   Subject = "stage"
	Task    Subject = "task"
	Process Subject = "process"
	Element Subject = "element" // an event, a gateway or an activity
	Flow    Subject = "flow"
)

// Subjects lists them all.
func Subjects() []string {
	return []string{string(Plan), string(Stage), string(Task), string(Process), string(Element), string(Flow)}
}

func (s Subject) formats() rules.Formats {
	if s == Plan || s == Stage || s == Task {
		return rules.Plans
	}
	return rules.BPMN
}

type object = map[string]any

// item is an element with the variables that a condition on it can read.
type item struct {
	element   *model.Element
	noun      string
	variables object
}

type items map[Subject][]item

func describeModel(p *rules.Pass) items {
	if p.Plan != nil {
		return describePlan(p.Plan)
	}
	return describeBPMN(p.BPMN)
}

// sample returns the variables of an empty element, which has every field.
func (s Subject) sample() object {
	if s.formats() == rules.Plans {
		return describePlan(&model.Plan{Stages: []model.Stage{{Tasks: []int{0}}}, Tasks: make([]model.Task, 1)})[s][0].variables
	}
	scope := &model.Scope{Element: &model.Element{}}
	node := &model.FlowNode{Scope: scope}
	return describeBPMN(&model.Definitions{
		Processes: []*model.Scope{scope}, Scopes: []*model.Scope{scope},
		Nodes: []*model.FlowNode{node}, Flows: []*model.SequenceFlow{{Scope: scope, Source: node, Target: node}},
	})[s][0].variables
}

// describe adds what every element has to the fields of its kind.
func describe(e *model.Element, fields object) object {
	maps.Copy(fields, object{"id": e.ID, "name": e.Name, "description": e.Description})
	return fields
}

func textOf(e *model.Expression) string {
	if e == nil {
		return ""
	}
	return e.Text
}

func describePlan(plan *model.Plan) items {
	slas := map[int]*model.SLA{} // the last entry is the one that needs no guard
	for i := range plan.SLAs {
		if sla := &plan.SLAs[i]; sla.Within > 0 {
			slas[sla.Stage] = sla
		}
	}
	withSLA := func(stage int, fields object) object {
		fields["hasSla"], fields["slaHours"] = false, 0.0
		if sla := slas[stage]; sla != nil {
			fields["hasSla"], fields["slaHours"] = true, sla.Within.Hours()
		}
		return fields
	}
	fields := make([]any, len(plan.Fields))
	for i := range plan.Fields {
		fields[i] = plan.Fields[i].Label()
	}
	stages := make([]any, len(plan.Stages))
	whole := describe(&plan.Element, withSLA(model.None, object{"agent": plan.Agent, "fields": fields, "stages": stages}))
	found := items{Plan: {{&plan.Element, "plan", object{"plan": whole}}}}
	for i := range plan.Stages {
		stage := &plan.Stages[i]
		tasks := make([]any, len(stage.Tasks))
		stages[i] = describe(&stage.Element, withSLA(i, describeStage(stage, tasks)))
		found[Stage] = append(found[Stage], item{&stage.Element, "stage", object{"plan": whole, "stage": stages[i]}})
		for j, index := range stage.Tasks {
			task := &plan.Tasks[index]
			tasks[j] = describeTask(plan, task)
			found[Task] = append(found[Task], item{&task.Element, "task", object{"plan": whole, "stage": stages[i], "task": tasks[j]}})
		}
	}
	return found
}

func describeStage(stage *model.Stage, tasks []any) object {
	exits := 0.0
	for i := range stage.Ends {
		if !stage.Ends[i].Completes {
			exits++
		}
	}
	return object{
		"required": stage.Required, "secondary": stage.Secondary, "tasks": tasks,
		"entryRules": float64(len(stage.Entries)), "exitRules": exits,
	}
}

func describeTask(plan *model.Plan, task *model.Task) object {
	writes := make([]any, len(task.Outputs))
	for i := range task.Outputs {
		writes[i] = plan.Fields[task.Outputs[i].Field].Label()
	}
	return describe(&task.Element, object{
		"type": task.Type, "required": task.Required, "once": task.Once, "writes": writes, "skipIf": textOf(task.Skip),
	})
}

func describeBPMN(definitions *model.Definitions) items {
	found := items{}
	processes := map[*model.Scope]object{}
	for _, process := range definitions.Processes {
		processes[process] = describe(process.Element, object{"executable": process.Executable, "elements": []any{}})
		found[Process] = append(found[Process], item{process.Element, "process", object{"process": processes[process]}})
	}
	lanes := map[*model.FlowNode]string{}
	for _, scope := range definitions.Scopes {
		nameLanes(lanes, scope.Lanes)
	}
	nodes := map[*model.FlowNode]object{nil: describeNode(&model.FlowNode{}, "")} // nil is the missing end of a flow
	nodes[nil]["type"] = ""
	for _, node := range definitions.Nodes {
		process := processes[node.Scope.Process()]
		nodes[node] = describeNode(node, lanes[node])
		process["elements"] = append(process["elements"].([]any), nodes[node])
		found[Element] = append(found[Element], item{&node.Element, node.Kind.Noun(), object{"process": process, "element": nodes[node]}})
	}
	for _, flow := range definitions.Flows {
		fields := describe(&flow.Element, object{
			"condition": textOf(flow.Condition), "isDefault": flow.IsDefault(), "source": nodes[flow.Source], "target": nodes[flow.Target],
		})
		found[Flow] = append(found[Flow], item{&flow.Element, "flow", object{"process": processes[flow.Scope.Process()], "flow": fields}})
	}
	return found
}

func nameLanes(names map[*model.FlowNode]string, lanes []*model.Lane) {
	for _, lane := range lanes {
		for _, node := range lane.Nodes {
			names[node] = lane.Label()
		}
		nameLanes(names, lane.Lanes)
	}
}

func describeNode(node *model.FlowNode, lane string) object {
	boundaries, maestroType := []any{}, ""
	for _, boundary := range node.Boundaries {
		boundaries = append(boundaries, eventKinds(boundary)...)
	}
	if node.Maestro != nil {
		maestroType = node.Maestro.Type
	}
	return describe(&node.Element, object{
		"type": node.Kind.String(), "maestroType": maestroType, "lane": lane,
		"incoming": float64(len(node.Incoming)), "outgoing": float64(len(node.Outgoing)), "hasDefault": node.Default != nil,
		"events": eventKinds(node), "boundaries": boundaries,
		"multiInstance": node.Loop != nil && node.Loop.MultiInstance,
		"retries":       node.Maestro != nil && node.Maestro.Retry != nil,
	})
}

func eventKinds(node *model.FlowNode) []any {
	kinds := make([]any, len(node.Events))
	for i := range node.Events {
		kinds[i] = node.Events[i].Kind.String()
	}
	return kinds
}
