package maestro

// The examples of the rules about conditions differ only in what stands between these two.
const (
	beforeCondition = `
<process id="order">
  <extensionElements>
    <uipath:variables>
      <uipath:input id="amount" name="Amount" type="number"/>
    </uipath:variables>
  </extensionElements>
  <startEvent id="start"/>
  <exclusiveGateway id="decide" default="decide-bill"/>
  <endEvent id="free"/>
  <endEvent id="bill"/>
  <sequenceFlow id="start-decide" sourceRef="start" targetRef="decide"/>
  <sequenceFlow id="decide-free" sourceRef="decide" targetRef="free">
    <conditionExpression>`
	afterCondition = `</conditionExpression>
  </sequenceFlow>
  <sequenceFlow id="decide-bill" sourceRef="decide" targetRef="bill"/>
</process>
`
)
