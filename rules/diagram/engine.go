package diagram

import (
	"caselint/model"
	"caselint/rules"
)

// warnUnlessMaestro caps a finding that Maestro's validator refuses a model for, and that only some other engines do.
func warnUnlessMaestro(p *rules.Pass, d *rules.Diagnostic) {
	if p.BPMN.Profile != model.ProfileMaestro {
		d.AtMost = rules.Warning
	}
}

// eachRunningEvent visits the event definitions of the processes that are meant for an engine.
func eachRunningEvent(p *rules.Pass, visit func(*model.FlowNode, *model.EventDefinition)) {
	for _, n := range p.BPMN.Nodes {
		if len(n.Events) > 0 && p.BPMN.Runs(n.Scope) {
			for i := range n.Events {
				visit(n, &n.Events[i])
			}
		}
	}
}
