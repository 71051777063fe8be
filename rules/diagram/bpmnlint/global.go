package bpmnlint

import (
	"caselint/model"
	"caselint/rules"
)

var global = &rules.Rule{
	Name:     "global",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.BPMN,
	Summary:  "An error, escalation, message or signal is unused, has a blank name, or shares its name.",
	Why: "Modelling tools list these by name and keep them after the last event that used them is gone. The wrong one is " +
		"then easily picked.",
	Covers: []string{"bpmnlint:global"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<message id="paid" name="Payment received"/>
<process id="order">
  <receiveTask id="wait"/>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<message id="paid" name="Payment received"/>
<process id="order">
  <receiveTask id="wait" messageRef="paid"/>
</process>
`},
	Check: checkGlobal,
}

func checkGlobal(p *rules.Pass) {
	type key struct {
		kind    model.EventKind
		name    string
		hasName bool
	}
	counts, used := map[key]int{}, usedSubjects(p.BPMN)
	for _, s := range p.BPMN.Subjects {
		counts[key{s.Kind, s.Name, s.HasName}]++
	}
	for _, s := range p.BPMN.Subjects {
		subject := model.Mention(s.Kind.String(), &s.Element)
		switch shared := counts[key{s.Kind, s.Name, s.HasName}] > 1; {
		case !used[s]:
			p.Reportf(&s.Element, "nothing uses %s", subject).Helpf("remove it")
		case s.Name == "" && (s.HasName || shared):
			p.Reportf(&s.Element, "%s has no name", subject).Helpf("name it")
		case shared:
			p.Reportf(&s.Element, "%s shares its name with another", subject).Helpf("merge them, or rename one")
		}
	}
}

func usedSubjects(defs *model.Definitions) map[*model.EventSubject]bool {
	used := map[*model.EventSubject]bool{}
	for _, flow := range defs.MessageFlows {
		used[flow.Message] = true
	}
	for _, n := range defs.Nodes {
		for _, event := range n.Events {
			used[event.Subject] = true
		}
		if n.Loop != nil {
			for _, throw := range n.Loop.Throws {
				used[throw.Event.Subject] = true
			}
		}
		if n.Maestro == nil {
			continue
		}
		for _, mapping := range n.Maestro.ErrorMapping {
			used[mapping.Error] = true
		}
		if n.Maestro.Retry != nil {
			for _, subject := range n.Maestro.Retry.Errors {
				used[subject] = true
			}
		}
	}
	return used
}
