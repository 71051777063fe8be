package plan

import (
	"reflect"

	"caselint/model"
	"caselint/rules"
)

var misplacedKey = &rules.Rule{
	Name:     "misplaced-key",
	Severity: rules.Error,
	Formats:  rules.MaestroPlans,
	Summary:  "A key that steers the case stands where Maestro does not look for it.",
	Why: "Maestro ignores the key without a word. A task's flags and conditions stand beside its data, a stage's inside its data, " +
		"and a guard on the rule, not on the condition.",
	Covers: []string{"V27", "U30"},
	Bad:    rules.Example{Form: rules.MaestroPlan, Text: taskOpen + `"type": "action", "data": {"shouldRunOnlyOnce": true}` + taskClose},
	Good:   rules.Example{Form: rules.MaestroPlan, Text: taskOpen + `"type": "action", "data": {}, "shouldRunOnlyOnce": true` + taskClose},
	Check:  checkMisplacedKey,
}

// The keys that steer a case, by the object that holds them.
var (
	taskKeys  = [...]string{"skipCondition", "entryConditions", "isRequired", "shouldRunOnlyOnce"}
	stageKeys = [...]string{"entryConditions", "exitConditions", "isRequired", "stageType", "tasks", "slaRules"}
)

func checkMisplacedKey(p *rules.Pass) {
	for i := range p.Plan.Tasks {
		task := &p.Plan.Tasks[i]
		data := task.Raw.Get("data")
		for _, key := range taskKeys {
			checkPlace(p, task.ID, key, data, task.Raw, data, "inside the task's data", "beside data")
		}
		if ends := task.Raw.Get("exitConditions"); len(ends.Items()) > 0 {
			p.ReportAtf(ends.KeySpan, task.ID, "task %q has exitConditions, which are ignored: a task ends when its work does", task.Label()).
				Helpf("move them to the task's stage")
		}
	}
	for i := range p.Plan.Stages {
		stage := &p.Plan.Stages[i]
		data := stage.Raw.Get("data")
		for _, key := range stageKeys {
			checkPlace(p, stage.ID, key, stage.Raw, data, lastMember(data), "outside the stage's data", "into data")
		}
	}
	for _, c := range conditions(p) {
		var only *model.Node // with several rules, it is for the author to say which was meant
		if len(c.Groups) == 1 && len(c.Groups[0]) == 1 {
			only = c.Groups[0][0].Raw
		}
		checkPlace(p, p.Plan.Owner(c).ID, "conditionExpression", c.Raw, only, lastMember(only), "on a condition", "into the rule that it guards")
	}
	if parts := sections(p); !parts.Early {
		checkPlace(p, p.Plan.ID, "caseExitRules", p.Plan.Raw, parts.Settings, lastMember(parts.Settings), "at the top level", "into metadata")
	}
}

func lastMember(object *model.Node) *model.Node {
	if members := object.Members(); len(members) > 0 {
		return &members[len(members)-1]
	}
	return nil
}

// checkPlace reports a key that is in one object and belongs in another, after a certain member.
func checkPlace(p *rules.Pass, id, key string, wrong, right, after *model.Node, where, whither string) {
	member := wrong.Get(key)
	if !isSet(member) {
		return
	}
	d := p.ReportAtf(member.KeySpan, id, "%s is ignored %s", key, where).Helpf("move it %s", whither)
	proper := right.Get(key)
	saysNothing := member.Text == "false" || member.Text == "" && len(member.Children) == 0
	switch {
	case proper == nil && saysNothing, proper != nil && reflect.DeepEqual(proper.Value(), member.Value()):
		warning(d).Helpf("remove it").Repair("Remove "+key, removeMember(wrong, member))
	case proper != nil:
		d.Notef(proper.KeySpan, "this is the one that counts").Helpf("keep the one that is meant, in the second place")
	case after != nil:
		d.Repair("Move "+key, moveMember(p, wrong, member, after)...)
	}
}
