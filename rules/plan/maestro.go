package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"caselint/model"
	"caselint/parse/caseplan"
	"caselint/parse/tree"
	"caselint/rules"
)

func sections(p *rules.Pass) caseplan.Sections {
	return rules.Shared(p, func(p *rules.Pass) caseplan.Sections { return caseplan.SectionsOf(p.Plan.Raw) })
}

// The versions of the format from which Maestro's validator asks for something.
const (
	slaIDsSince          = 26
	escalationNamesSince = 27
	stageListsSince      = 30
	latestKnownVersion   = 32
)

// majorVersion is the first number of the file's version, or 0.
func majorVersion(p *rules.Pass) int {
	major, _, _ := strings.Cut(strings.TrimPrefix(sections(p).Version, "v"), ".")
	number, _ := strconv.Atoi(major)
	return number
}

// worker is a part of a Maestro plan that has inputs and outputs: a task, a trigger or a connector rule.
type worker struct {
	id, name    string // of the element that findings are about
	at          model.Span
	config      *model.Node
	task        *model.Task // nil for the other two
	isTrigger   bool
	isConnector bool
}

func workers(p *rules.Pass) []worker { return rules.Shared(p, findWorkers) }

func findWorkers(p *rules.Pass) []worker {
	var all []worker
	for _, trigger := range caseplan.Triggers(p.Plan.Raw) {
		config, id := caseplan.TriggerConfig(trigger), trigger.Get("id").Str()
		label := cmp.Or(trigger.Get("data", "display", "label").Str(), trigger.Get("data", "label").Str(), id)
		all = append(all, worker{
			id: id, name: fmt.Sprintf("trigger %q", label), at: placeOf(p, trigger, "id"), config: config, isTrigger: true,
			isConnector: config.Get("serviceType").Str() == "Intsvc.EventTrigger",
		})
	}
	for i := range p.Plan.Tasks {
		task := &p.Plan.Tasks[i]
		all = append(all, worker{
			id: task.ID, name: fmt.Sprintf("task %q", task.Label()), at: task.NameSpan, config: caseplan.TaskConfig(task.Raw), task: task,
			isConnector: slices.Contains(connectorTasks[:], task.Type),
		})
	}
	for c, rule := range liveRules(p, model.EventArrived) {
		all = append(all, worker{
			id: p.Plan.Owner(c).ID, name: "a connector rule of " + ownerOf(p, c), at: rule.Span, config: rule.Raw.Get("uipath"), isConnector: true,
		})
	}
	return all
}

// The types of task.
var (
	connectorTasks = [...]string{"execute-connector-activity", "external-agent", "external-workflow", "wait-for-connector"}
	resourceTasks  = [...]string{"action", "process", "rpa", "agent", "api-workflow", "flow-process", "function", "case-management"}
	otherTasks     = [...]string{"wait-for-timer", "business-rule", "document-extraction", "http-request", "script"}
)

// placeOf points at the value of a key. If that is missing or has no text, it points at the key or the start of the object.
func placeOf(p *rules.Pass, object *model.Node, key string) model.Span {
	switch value := object.Get(key); {
	case value == nil:
		return model.Span{Start: object.Span.Start, End: min(object.Span.Start+1, object.Span.End)}
	case value.Text == "":
		return value.KeySpan
	default:
		return tree.Content(p.Source, value)
	}
}

func isSet(value *model.Node) bool { return value != nil && value.Kind != model.NullNode }

// bindingsByID finds a binding as the engine does: the first with that id.
type bindingsByID map[string]*model.Node

func bindings(p *rules.Pass) bindingsByID {
	return rules.Shared(p, func(p *rules.Pass) bindingsByID {
		all := bindingsByID{}
		declared := caseplan.Objects(sections(p).Bindings)
		for _, w := range workers(p) {
			declared = append(declared, caseplan.Objects(w.config.Get("bindings"))...)
		}
		for _, binding := range slices.Backward(declared) {
			all[binding.Get("id").Str()] = binding
		}
		return all
	})
}

// named returns the binding that a value such as "=bindings.b1" names, and whether it is of that form.
func (b bindingsByID) named(value *model.Node) (binding *model.Node, isReference bool) {
	id, isReference := strings.CutPrefix(value.Str(), "=bindings.")
	if !isReference {
		return nil, false
	}
	return b[id], true
}

// variables returns the entries of all three lists of variables.
func variables(p *rules.Pass) []*model.Node {
	lists := sections(p).Variables
	return slices.Concat(caseplan.Objects(lists.Get("inputs")), caseplan.Objects(lists.Get("inputOutputs")), caseplan.Objects(lists.Get("outputs")))
}

// hasDefaultName reports whether a condition has a name that the designer gives, in any language: most end in a number.
func hasDefaultName(c *model.Condition) bool {
	name := strings.ToLower(strings.TrimSpace(c.Name))
	defaults := []string{
		"stage complete", "stage entered", "stage entry", "complete rule", "case complete rule", "tasks completed rule",
		"previous stage completed", "previous task in stage order is completed",
	}
	return name == "" || unicode.IsDigit(rune(name[len(name)-1])) && len(strings.Fields(name)) <= 4 || slices.Contains(defaults, name) ||
		strings.HasPrefix(name, "entry from ") // of a rule that was drawn as an edge
}
