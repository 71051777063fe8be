package diagram

import (
	"caselint/model"
	"caselint/rules"
)

var linkNameReused = &rules.Rule{
	Name:     "link-name-reused",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.BPMN,
	Summary:  "Link catch events in different scopes of an executable process share a name.",
	Why: "BPMN matches links within a scope, but Camunda 8 wants each name once in the whole process, and readers follow " +
		"the name to the wrong place.",
	Covers: []string{"camunda-compat:link-event"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order" isExecutable="true">
  <intermediateThrowEvent id="leave"><linkEventDefinition name="Retry"/></intermediateThrowEvent>
  <intermediateCatchEvent id="arrive"><linkEventDefinition name="Retry"/></intermediateCatchEvent>
  <subProcess id="fulfil">
    <intermediateThrowEvent id="jump"><linkEventDefinition name="Retry"/></intermediateThrowEvent>
    <intermediateCatchEvent id="land"><linkEventDefinition name="Retry"/></intermediateCatchEvent>
  </subProcess>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order" isExecutable="true">
  <intermediateThrowEvent id="leave"><linkEventDefinition name="Retry"/></intermediateThrowEvent>
  <intermediateCatchEvent id="arrive"><linkEventDefinition name="Retry"/></intermediateCatchEvent>
  <subProcess id="fulfil">
    <intermediateThrowEvent id="jump"><linkEventDefinition name="Repack"/></intermediateThrowEvent>
    <intermediateCatchEvent id="land"><linkEventDefinition name="Repack"/></intermediateCatchEvent>
  </subProcess>
</process>
`},
	Check: checkLinkNameReused,
}

func checkLinkNameReused(p *rules.Pass) {
	type key struct {
		process *model.Scope
		name    string
	}
	firsts := map[key]*model.FlowNode{}
	eachRunningEvent(p, func(n *model.FlowNode, event *model.EventDefinition) {
		if event.Kind != model.LinkEvent || n.Kind.IsThrow() || event.Name == "" {
			return
		}
		k := key{n.Scope.Process(), event.Name}
		if first := firsts[k]; first == nil {
			firsts[k] = n
		} else if first.Scope != n.Scope {
			p.Reportf(&n.Element, "%s catches the link %q, a name that %s also uses", n.Mention(), event.Name, first.Scope.Mention()).
				Notef(first.NameSpan, "the other catch is here").Helpf("rename one of the two links")
		}
	})
}
