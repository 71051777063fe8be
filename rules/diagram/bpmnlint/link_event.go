package bpmnlint

import (
	"caselint/model"
	"caselint/rules"
)

var linkEvent = &rules.Rule{
	Name:     "link-event",
	Severity: rules.Error,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "A link event has no name, no partner in its scope, or a rival.",
	Why: "A link throw continues at the one link catch of the same name in the same process or subprocess. Otherwise the " +
		"token has nowhere to go.",
	Covers: []string{"bpmnlint:link-event"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <intermediateThrowEvent id="leave"><linkEventDefinition name="Billing"/></intermediateThrowEvent>
  <intermediateCatchEvent id="arrive"><linkEventDefinition name="Bill"/></intermediateCatchEvent>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <intermediateThrowEvent id="leave"><linkEventDefinition name="Billing"/></intermediateThrowEvent>
  <intermediateCatchEvent id="arrive"><linkEventDefinition name="Billing"/></intermediateCatchEvent>
</process>
`},
	Check: checkLinkEvent,
}

func checkLinkEvent(p *rules.Pass) {
	type key struct {
		scope *model.Scope
		name  string
	}
	var links []*model.FlowNode
	throws, catches := map[key]int{}, map[key]int{}
	for _, n := range p.BPMN.Nodes {
		if link := n.Event(model.LinkEvent); link != nil {
			links = append(links, n)
			if n.Kind.IsThrow() {
				throws[key{n.Scope, link.Name}]++
			} else {
				catches[key{n.Scope, link.Name}]++
			}
		}
	}
	for _, n := range links {
		switch k := (key{n.Scope, n.Event(model.LinkEvent).Name}); {
		case k.name == "":
			p.Reportf(&n.Element, "the link of %s has no name", n.Mention()).
				Helpf("give the linkEventDefinition of the throw and of its catch the same name; the events' labels do not count")
		case catches[k] == 0:
			p.Reportf(&n.Element, "%s throws the link %q, which nothing in %s catches", n.Mention(), k.name, n.Scope.Mention()).
				Helpf("add a link catch event of that name, or correct the name")
		case catches[k] > 1 && !n.Kind.IsThrow():
			p.Reportf(&n.Element, "%s is one of %d events that catch the link %q", n.Mention(), catches[k], k.name).
				Helpf("keep one catch for each link name")
		case throws[k] == 0:
			p.Reportf(&n.Element, "%s catches the link %q, which nothing in %s throws", n.Mention(), k.name, n.Scope.Mention()).
				Helpf("add a link throw event of that name, or correct the name")
		}
	}
}
