package maestro

import (
	"maps"

	"caselint/model"
	"caselint/rules"
)

var variableNotSet = &rules.Rule{
	Name:     "variable-not-set",
	Severity: rules.Warning,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "A variable of a Maestro subprocess is read where no earlier step has written it.",
	Why:      "It has no value there. Variables of the process itself are not checked, as they may be set from outside.",
	Covers:   []string{"B39:VARIABLE_NOT_SET"},
	Bad: rules.Example{Form: rules.MaestroBPMNBody, Text: `
<process id="order">
  <extensionElements>
    <uipath:variables>
      <uipath:inputOutput id="total" name="Total" type="number"/>
    </uipath:variables>
  </extensionElements>
  <subProcess id="price">
    <extensionElements>
      <uipath:variables>
        <uipath:inputOutput id="amount" name="Amount" type="number"/>
      </uipath:variables>
    </extensionElements>
    <task id="sum">
      <extensionElements>
        <uipath:mapping>
          <uipath:type value="BPMN.Variables"/>
          <uipath:output name="total" var="total" source="=vars.amount"/>
        </uipath:mapping>
      </extensionElements>
    </task>
  </subProcess>
</process>
`},
	Good: rules.Example{Form: rules.MaestroBPMNBody, Text: `
<process id="order">
  <extensionElements>
    <uipath:variables>
      <uipath:inputOutput id="total" name="Total" type="number"/>
    </uipath:variables>
  </extensionElements>
  <subProcess id="price">
    <extensionElements>
      <uipath:variables>
        <uipath:inputOutput id="amount" name="Amount" type="number" default="0"/>
      </uipath:variables>
    </extensionElements>
    <task id="sum">
      <extensionElements>
        <uipath:mapping>
          <uipath:type value="BPMN.Variables"/>
          <uipath:output name="total" var="total" source="=vars.amount"/>
        </uipath:mapping>
      </extensionElements>
    </task>
  </subProcess>
</process>
`},
	Check: checkVariableNotSet,
}

func checkVariableNotSet(p *rules.Pass) {
	if !isMaestro(p) {
		return
	}
	writers := writersOfLocals(p.BPMN)
	if len(writers) == 0 {
		return
	}
	search := upstream{steps: stepsPerNode * (len(p.BPMN.Nodes) + len(p.BPMN.Flows))}
	eachRead(p, func(name string) bool { return writers[name] != nil }, func(s site, name string) {
		if s.node != nil && !search.mayFind(s.node, writers[name]) {
			p.ReportAtf(s.Span, s.element().ID, "%s reads vars.%s, which no step before it writes", s.mention(), name).
				Helpf("write it in an earlier step, or give it a default")
		}
	})
}

type nodeSet map[*model.FlowNode]bool

// writersOfLocals returns, for each variable of a subprocess that starts with no value, the nodes that write it.
func writersOfLocals(defs *model.Definitions) map[string]nodeSet {
	writers, preset := map[string]nodeSet{}, map[string]bool{}
	for _, scope := range defs.Scopes {
		for i := range scope.Variables {
			v := &scope.Variables[i]
			if scope.Node == nil || v.Default != nil || v.Kind == model.VariableInput || v.Owner != nil && v.Owner.Kind == model.StartEvent {
				preset[v.ID], preset[v.Name] = true, true
			} else {
				writers[v.ID] = nodeSet{}
			}
		}
	}
	maps.DeleteFunc(writers, func(id string, _ nodeSet) bool { return preset[id] })
	for _, n := range defs.Nodes {
		if n.Maestro == nil {
			continue
		}
		for _, output := range n.Maestro.Outputs {
			// A subprocess writes whatever a node inside it does.
			for set, writer := writers[output.Var], n; set != nil && writer != nil; writer = writer.Scope.Node {
				set[writer] = true
			}
		}
	}
	return writers
}

// stepsPerNode keeps all the searches of a file linear in its size. Once they are used up, nothing more is reported.
const stepsPerNode = 256

type upstream struct{ steps int }

// mayFind reports whether a writer may have run by the time that a node is done.
func (u *upstream) mayFind(reader *model.FlowNode, writers nodeSet) bool {
	if len(writers) == 0 {
		return false
	}
	seen := nodeSet{}
	var queue []*model.FlowNode
	add := func(n *model.FlowNode) {
		if u.steps--; n != nil && !seen[n] {
			seen[n], queue = true, append(queue, n)
		}
	}
	add(reader)
	for around := reader.Scope.Node; around != nil; around = around.Scope.Node {
		if around.TriggeredByEvent || around.Kind == model.AdHocSubProcess {
			return true // it can run at any time
		}
		for _, flow := range around.Incoming {
			add(flow.Source)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		if writers[n] || n.Event(model.LinkEvent) != nil || u.steps < 0 {
			return true
		}
		add(n.AttachedTo)
		for _, flow := range n.Incoming {
			add(flow.Source)
		}
	}
	return false
}
