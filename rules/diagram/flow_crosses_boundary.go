package diagram

import (
	"caselint/model"
	"caselint/rules"
)

var flowCrossesBoundary = &rules.Rule{
	Name:     "flow-crosses-boundary",
	Severity: rules.Error,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "A sequence flow crosses the border of a pool or subprocess.",
	Why: "A token stays in its process or subprocess. Pools talk by message flows, and a subprocess is entered and left as " +
		"a whole.",
	Covers: []string{"B39:CROSSING_POOL_BOUNDARY", "B39:CROSSING_SUBPROCESS_BOUNDARY"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <subProcess id="fulfil">
    <task id="ship"/>
  </subProcess>
  <sequenceFlow id="start-ship" sourceRef="start" targetRef="ship"/>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <startEvent id="start"/>
  <subProcess id="fulfil">
    <task id="ship"/>
  </subProcess>
  <sequenceFlow id="start-fulfil" sourceRef="start" targetRef="fulfil"/>
</process>
`},
	Check: checkFlowCrossesBoundary,
}

func checkFlowCrossesBoundary(p *rules.Pass) {
	for _, flow := range p.BPMN.Flows {
		if flow.Source == nil || flow.Target == nil {
			continue
		}
		switch from, to := scopeOf(flow.Source), scopeOf(flow.Target); {
		case from.Process() != to.Process():
			p.Reportf(&flow.Element, "%s leads out of %s into %s", flow.Mention(), from.Process().Mention(), to.Process().Mention()).
				Helpf("use a message flow between pools, or lanes of one pool")
		case from != to:
			p.Reportf(&flow.Element, "%s starts in %s and ends in %s", flow.Mention(), from.Mention(), to.Mention()).
				Helpf("connect the flow to the subprocess itself, or move one of its ends")
		}
	}
}

// scopeOf is where a node's flows belong. Some tools write a boundary event elsewhere than beside its activity.
func scopeOf(n *model.FlowNode) *model.Scope {
	if n.AttachedTo != nil {
		return n.AttachedTo.Scope
	}
	return n.Scope
}
