<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:u="http://uipath.org/schema/bpmn">
  <error id="codeless"/> <!-- error missing-error-code -->
  <process id="order">
    <extensionElements><u:variables><u:inputOutput id="v1" name="total"/></u:variables></extensionElements>
    <task id="byIdOrName"><extensionElements><u:mapping><u:output name="v1" var="v1" source="=js:vars.v1 + vars.total + result.x"/></u:mapping></extensionElements></task>
    <task id="inString"><extensionElements><u:mapping><u:output name="v1" var="v1" source="=js:&quot;vars.gone&quot;"/><u:input name="note" value="see vars.gone"/></u:mapping></extensionElements></task>
    <task id="inJSON"><extensionElements><u:mapping><u:input name="body" type="json">{"a": ["=vars.gone"]}</u:input></u:mapping></extensionElements></task> <!-- error unknown-process-variable -->
    <task id="required"><extensionElements><u:mapping><u:input name="to" required="true"/></u:mapping></extensionElements></task> <!-- error empty-required-input -->
    <sequenceFlow id="inString-inJSON" sourceRef="inString" targetRef="inJSON"><conditionExpression>=js:result.ok</conditionExpression></sequenceFlow> <!-- error unknown-process-variable -->
    <sequenceFlow id="inJSON-required" sourceRef="inJSON" targetRef="required"><conditionExpression>=approved == true</conditionExpression></sequenceFlow> <!-- warning bare-variable-name -->
    <task id="skips"><extensionElements><u:activity skipCondition="=js:Math.abs(vars.v1) > 1"/></extensionElements></task>
    <task id="assigns"><extensionElements><u:activity skipCondition="=vars.v1 = 1"/></extensionElements></task> <!-- warning condition-assigns -->
    <sequenceFlow id="required-required" sourceRef="required" targetRef="required"/> <!-- warning invalid-connection -->
    <boundaryEvent id="empty" attachedToRef="required"><errorEventDefinition errorRef=""/></boundaryEvent> <!-- error missing-event-reference -->
    <boundaryEvent id="vague" attachedToRef="inJSON"><errorEventDefinition errorRef="codeless"/></boundaryEvent>
    <endEvent id="fail"><errorEventDefinition/></endEvent> <!-- error missing-event-reference -->
    <intermediateCatchEvent id="cron"><timerEventDefinition><timeCycle>0 0 9 * * ?</timeCycle></timerEventDefinition></intermediateCatchEvent> <!-- error invalid-timer -->
    <intermediateCatchEvent id="bound"><timerEventDefinition><timeDuration>@delay</timeDuration></timerEventDefinition></intermediateCatchEvent>
    <task id="again"><standardLoopCharacteristics/></task> <!-- warning not-run-by-maestro -->
    <subProcess id="onTimer" triggeredByEvent="true">
      <startEvent><timerEventDefinition><timeDuration>PT1H</timeDuration></timerEventDefinition></startEvent> <!-- warning not-run-by-maestro -->
    </subProcess>
    <subProcess id="price">
      <extensionElements><u:variables><u:inputOutput id="net"/></u:variables></extensionElements>
      <task id="early"><extensionElements><u:mapping><u:output name="v1" var="v1" source="=vars.net"/></u:mapping></extensionElements></task> <!-- warning variable-not-set -->
      <task id="write"><extensionElements><u:mapping><u:output name="net" var="net" source="=js:1"/></u:mapping></extensionElements></task>
      <task id="late"><extensionElements><u:mapping><u:output name="v1" var="v1" source="=vars.net"/></u:mapping></extensionElements></task>
      <sequenceFlow id="early-write" sourceRef="early" targetRef="write"/>
      <sequenceFlow id="write-late" sourceRef="write" targetRef="late"/>
    </subProcess>
    <task id="outside"><extensionElements><u:mapping><u:output name="net" var="net" source="=js:2"/></u:mapping></extensionElements></task> <!-- warning undeclared-output-variable -->
  </process>
</definitions>
