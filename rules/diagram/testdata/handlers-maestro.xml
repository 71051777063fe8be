<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:u="http://uipath.org/schema/bpmn">
  <error id="a" errorCode="A"/>
  <error id="alsoA" errorCode="A"/>
  <error id="lowerA" errorCode="a"/>
  <error id="b" errorCode="B"/>
  <message id="m" name="Cancel"/>
  <message id="alsoM" name="Cancel"/>
  <process id="codesNotIds">
    <task id="t1"/>
    <subProcess id="h1" triggeredByEvent="true"><startEvent><errorEventDefinition errorRef="a"/></startEvent></subProcess>
    <subProcess id="h2" triggeredByEvent="true"><startEvent><errorEventDefinition errorRef="alsoA"/></startEvent></subProcess> <!-- error duplicate-error-subprocess -->
    <subProcess id="h3" triggeredByEvent="true"><startEvent><errorEventDefinition errorRef="lowerA"/></startEvent></subProcess>
    <subProcess id="nested">
      <task id="t2"/>
      <subProcess id="h4" triggeredByEvent="true"><startEvent><errorEventDefinition errorRef="b"/></startEvent></subProcess>
      <subProcess id="deeper">
        <task id="t3"/>
        <subProcess id="h5" triggeredByEvent="true"><startEvent><errorEventDefinition/></startEvent></subProcess>
        <subProcess id="h6" triggeredByEvent="true"><startEvent><errorEventDefinition/></startEvent></subProcess> <!-- error duplicate-catch-all-subprocess -->
      </subProcess>
    </subProcess>
  </process>
  <process id="perActivity">
    <task id="t4"/>
    <task id="t5"/>
    <boundaryEvent id="b1" attachedToRef="t4"><errorEventDefinition errorRef="a"/></boundaryEvent>
    <boundaryEvent id="b2" attachedToRef="t4"><errorEventDefinition errorRef="alsoA"/></boundaryEvent> <!-- error duplicate-error-boundary -->
    <boundaryEvent id="b3" attachedToRef="t4"><errorEventDefinition/></boundaryEvent>
    <boundaryEvent id="b4" attachedToRef="t4"><errorEventDefinition/></boundaryEvent> <!-- error duplicate-catch-all-boundary -->
    <boundaryEvent id="b5" attachedToRef="t5"><errorEventDefinition errorRef="a"/></boundaryEvent>
  </process>
  <process id="conflicts">
    <task id="t6"/>
    <task id="t7"/>
    <boundaryEvent id="b6" attachedToRef="t6"><errorEventDefinition errorRef="alsoA"/></boundaryEvent> <!-- error boundary-subprocess-conflict -->
    <boundaryEvent id="b7" attachedToRef="t6"><errorEventDefinition errorRef="b"/></boundaryEvent>
    <boundaryEvent id="b8" attachedToRef="t6"><errorEventDefinition/></boundaryEvent> <!-- error boundary-subprocess-conflict -->
    <subProcess id="h7" triggeredByEvent="true"><startEvent><errorEventDefinition errorRef="a"/></startEvent></subProcess>
    <subProcess id="h8" triggeredByEvent="true"><startEvent><errorEventDefinition/></startEvent></subProcess>
    <subProcess id="otherScope">
      <task id="t8"/>
      <boundaryEvent id="b9" attachedToRef="t8"><errorEventDefinition errorRef="a"/></boundaryEvent>
    </subProcess>
  </process>
  <process id="messages">
    <startEvent id="s1"><messageEventDefinition messageRef="m"/></startEvent>
    <subProcess id="h9" triggeredByEvent="true"><startEvent><messageEventDefinition messageRef="m"/></startEvent></subProcess> <!-- warning duplicate-message-start -->
    <subProcess id="listening">
      <subProcess id="h10" triggeredByEvent="true"><startEvent><messageEventDefinition messageRef="m"/></startEvent></subProcess>
      <subProcess id="h11" triggeredByEvent="true"><startEvent><messageEventDefinition messageRef="alsoM"/></startEvent></subProcess> <!-- error duplicate-message-start -->
    </subProcess>
  </process>
</definitions>
