<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL">
  <process id="drawing">
    <intermediateCatchEvent id="prose"><timerEventDefinition><timeDuration>two weeks</timeDuration></timerEventDefinition></intermediateCatchEvent>
    <endEvent id="e1"><errorEventDefinition/></endEvent>
    <task id="unset" startQuantity="0"/>
    <intermediateCatchEvent id="milestone"/>
    <intermediateThrowEvent id="jump"><linkEventDefinition name="on"/></intermediateThrowEvent>
    <intermediateCatchEvent id="land"><linkEventDefinition name="on"/></intermediateCatchEvent>
    <boundaryEvent id="undo" attachedToRef="unset"><compensateEventDefinition/></boundaryEvent>
    <sequenceFlow id="jump-e1" sourceRef="jump" targetRef="e1"/> <!-- warning invalid-connection -->
    <sequenceFlow id="unset-land" sourceRef="unset" targetRef="land"/> <!-- warning invalid-connection -->
    <sequenceFlow id="undo-e1" sourceRef="undo" targetRef="e1"/> <!-- warning invalid-connection -->
  </process>
  <process id="running" isExecutable="true">
    <intermediateCatchEvent id="bad"><timerEventDefinition><timeDuration>two weeks</timeDuration></timerEventDefinition></intermediateCatchEvent> <!-- warning invalid-timer -->
    <intermediateCatchEvent id="computed"><timerEventDefinition><timeDuration>${delay}</timeDuration></timerEventDefinition></intermediateCatchEvent>
    <intermediateCatchEvent id="cron"><timerEventDefinition><timeCycle>0 0 9 * * ?</timeCycle></timerEventDefinition></intermediateCatchEvent>
    <intermediateCatchEvent id="date"><timerEventDefinition><timeDate>2030-13-01</timeDate></timerEventDefinition></intermediateCatchEvent> <!-- warning invalid-timer -->
    <endEvent id="e2"><errorEventDefinition/></endEvent> <!-- warning missing-event-reference -->
    <endEvent id="e3"><cancelEventDefinition/></endEvent> <!-- warning misplaced-event -->
    <transaction id="tx"><endEvent><cancelEventDefinition/></endEvent></transaction>
    <task id="none" startQuantity="0"/> <!-- warning invalid-quantity -->
    <intermediateCatchEvent id="blank"/> <!-- warning misplaced-event -->
    <task id="x"/>
    <task id="y"/>
    <exclusiveGateway id="free"/>
    <sequenceFlow id="free-x" sourceRef="free" targetRef="x"/>
    <sequenceFlow id="free-y" sourceRef="free" targetRef="y"/>
    <exclusiveGateway id="half"/>
    <sequenceFlow id="half-x" sourceRef="half" targetRef="x"><conditionExpression>${ok}</conditionExpression></sequenceFlow>
    <sequenceFlow id="half-y" sourceRef="half" targetRef="y"/> <!-- warning missing-condition -->
    <inclusiveGateway id="always"/>
    <sequenceFlow id="always-x" sourceRef="always" targetRef="x"><conditionExpression>${ok}</conditionExpression></sequenceFlow>
    <sequenceFlow id="always-y" sourceRef="always" targetRef="y"/>
    <sequenceFlow id="x-x" sourceRef="x" targetRef="x"/>
    <sequenceFlow id="x-prose" sourceRef="x" targetRef="prose"/> <!-- error flow-crosses-boundary -->
    <sequenceFlow id="e2-y" sourceRef="e2" targetRef="y"/> <!-- warning invalid-connection -->
    <eventBasedGateway id="race"/>
    <sequenceFlow id="race-cron" sourceRef="race" targetRef="cron"/>
    <sequenceFlow id="race-y" sourceRef="race" targetRef="y"/> <!-- warning invalid-connection -->
  </process>
</definitions>
