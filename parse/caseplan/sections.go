package caseplan

import (
	"strings"

	"caselint/model"
)

// The types of node.
const (
	StageNode          = "case-management:Stage"
	ExceptionStageNode = "case-management:ExceptionStage"
	OldTriggerNode     = "case-management:Trigger"
	TriggerNode        = "uipath.case.trigger"
	StickyNoteNode     = "case-management:StickyNote"
)

// Recognises reports whether a JSON value is a Maestro case plan.
func Recognises(file *model.Node) bool {
	nodes := file.Get("nodes").Items()
	for i := range nodes {
		if kind := nodes[i].Get("type").Str(); strings.HasPrefix(kind, "case-management:") || strings.HasPrefix(kind, "uipath.case.") {
			return true
		}
	}
	return file.Get("nodes") != nil && (file.Get("root", "type").Str() == "case-management:root" ||
		file.Get("metadata", "caseIdentifier") != nil || file.Get("metadata", "caseExitRules") != nil)
}

// Sections are the parts of a file whose place depends on its generation. Any but Identity may be nil.
type Sections struct {
	Identity  *model.Node // holds id, name, description and version
	Settings  *model.Node // holds the identifier and the flags
	Deadlines *model.Node // holds the case's slaRules or sla
	Manager   *model.Node // caseManagerData
	CaseRules *model.Node
	Variables *model.Node
	Bindings  *model.Node
	Version   string
	Early     bool // the first generation, with a root object
}

// SectionsOf finds the sections of a file.
func SectionsOf(file *model.Node) Sections {
	if root := file.Get("root"); root.Is(model.ObjectNode) {
		data := root.Get("data")
		return Sections{
			Identity: root, Settings: root, Deadlines: data, Version: root.Get("version").Str(), Early: true,
			Manager:   either(root.Get("caseManagerData"), data.Get("caseManagerData")),
			CaseRules: either(root.Get("caseExitConditions"), root.Get("caseExitRules")),
			Variables: data.Get("uipath", "variables"), Bindings: data.Get("uipath", "bindings"),
		}
	}
	metadata := file.Get("metadata")
	return Sections{
		Identity: file, Settings: metadata, Deadlines: metadata, Version: file.Get("version").Str(),
		Manager: metadata.Get("caseManagerData"), CaseRules: metadata.Get("caseExitRules"),
		Variables: file.Get("variables"), Bindings: file.Get("bindings"),
	}
}

// ManagerTasks returns the tasks of the Case Manager.
func (s Sections) ManagerTasks() []*model.Node {
	var tasks []*model.Node
	for _, set := range Lists(either(s.Manager.Get("data", "tasks"), s.Manager.Get("tasks"))) {
		tasks = append(tasks, set...)
	}
	return tasks
}

// Objects returns the items of an array that are objects.
func Objects(array *model.Node) []*model.Node {
	items := array.Items()
	objects := make([]*model.Node, 0, len(items))
	for i := range items {
		if items[i].Kind == model.ObjectNode {
			objects = append(objects, &items[i])
		}
	}
	return objects
}

// Lists reads an array of arrays of objects: sets of tasks, or groups of rules. An object in place of an inner array stands alone.
func Lists(array *model.Node) [][]*model.Node {
	items := array.Items()
	lists := make([][]*model.Node, len(items))
	for i := range items {
		if lists[i] = Objects(&items[i]); items[i].Kind == model.ObjectNode {
			lists[i] = []*model.Node{&items[i]}
		}
	}
	return lists
}

// Triggers returns the nodes that start the case.
func Triggers(file *model.Node) []*model.Node {
	var triggers []*model.Node
	for _, node := range Objects(file.Get("nodes")) {
		if kind := node.Get("type").Str(); kind == TriggerNode || kind == OldTriggerNode {
			triggers = append(triggers, node)
		}
	}
	return triggers
}

// TriggerConfig returns the object that holds a trigger's serviceType, context and outputs.
func TriggerConfig(trigger *model.Node) *model.Node {
	return either(trigger.Get("data", "uipath"), trigger.Get("data", "inputs"))
}

// TaskConfig returns the object that holds a task's inputs, outputs and context.
func TaskConfig(task *model.Node) *model.Node {
	return either(task.Get("data", "uipath"), task.Get("data"))
}

// Context returns the value of the named entry in a connector's context.
func Context(config *model.Node, name string) *model.Node {
	entries := config.Get("context").Items()
	for i := range entries {
		if entries[i].Get("name").Str() == name {
			return entries[i].Get("value")
		}
	}
	return nil
}

// Placeholder is the value that marks a connector as not yet configured.
const Placeholder = "placeholder"

// either returns the first of two values that is present and not null.
func either(a, b *model.Node) *model.Node {
	if a == nil || a.Kind == model.NullNode {
		return b
	}
	return a
}
