package diagram

import (
	"caselint/model"
	"caselint/rules"
)

var messageFlowWithinPool = &rules.Rule{
	Name:     "message-flow-within-pool",
	Severity: rules.Error,
	Preset:   rules.Recommended,
	Formats:  rules.BPMN,
	Summary:  "A message flow has both its ends in one pool.",
	Why:      "Message flows join different participants. Inside a pool, order is given by sequence flows.",
	Covers:   []string{"B39:SAME_POOL_MESSAGE_FLOW"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<collaboration id="trade">
  <participant id="shop" processRef="order"/>
  <participant id="customer"/>
  <messageFlow id="invoice" sourceRef="bill" targetRef="ship"/>
</collaboration>
<process id="order">
  <sendTask id="bill"/>
  <task id="ship"/>
  <sequenceFlow id="bill-ship" sourceRef="bill" targetRef="ship"/>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<collaboration id="trade">
  <participant id="shop" processRef="order"/>
  <participant id="customer"/>
  <messageFlow id="invoice" sourceRef="bill" targetRef="customer"/>
</collaboration>
<process id="order">
  <sendTask id="bill"/>
  <task id="ship"/>
  <sequenceFlow id="bill-ship" sourceRef="bill" targetRef="ship"/>
</process>
`},
	Check: checkMessageFlowWithinPool,
}

func checkMessageFlowWithinPool(p *rules.Pass) {
	for _, flow := range p.BPMN.MessageFlows {
		if pool := flow.Source.Pool; pool != nil && pool == flow.Target.Pool {
			p.Reportf(&flow.Element, "%s starts and ends in %s", model.Mention("message flow", &flow.Element), model.Mention("pool", &pool.Element)).
				Helpf("use a sequence flow, or lead it to another pool")
		}
	}
}
