<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL">
  <error id="a" errorCode="A"/>
  <error id="alsoA" errorCode="A"/>
  <error id="lowerA" errorCode="a"/>
  <error id="b" errorCode="B"/>
  <error id="codeless"/>
  <message id="m" name="Cancel"/>
  <process id="milder">
    <startEvent id="s1"><messageEventDefinition messageRef="m"/></startEvent>
    <subProcess id="h1" triggeredByEvent="true"><startEvent><messageEventDefinition messageRef="m"/></startEvent></subProcess>
    <task id="t1"/>
    <task id="t2"/>
    <boundaryEvent id="b1" attachedToRef="t1"><errorEventDefinition errorRef="a"/></boundaryEvent> <!-- warning boundary-subprocess-conflict -->
    <boundaryEvent id="b2" attachedToRef="t1"><errorEventDefinition/></boundaryEvent>
    <boundaryEvent id="b3" attachedToRef="t1"><errorEventDefinition errorRef="codeless"/></boundaryEvent> <!-- warning duplicate-catch-all-boundary -->
    <subProcess id="h2" triggeredByEvent="true"><startEvent><errorEventDefinition errorRef="a"/></startEvent></subProcess>
    <boundaryEvent id="b4" attachedToRef="t2" cancelActivity="false"><errorEventDefinition errorRef="b"/></boundaryEvent> <!-- error non-interrupting-error -->
    <subProcess id="collapsed" triggeredByEvent="true"/>
    <subProcess id="noStart" triggeredByEvent="true"><task/></subProcess> <!-- error event-subprocess-start -->
  </process>
  <process id="shadows">
    <subProcess id="absorbs">
      <task id="t3"/>
      <subProcess id="h3" triggeredByEvent="true"><startEvent><errorEventDefinition/></startEvent><task/></subProcess>
    </subProcess>
    <boundaryEvent id="b5" attachedToRef="absorbs"><errorEventDefinition errorRef="a"/></boundaryEvent> <!-- warning shadowed-handler -->
    <subProcess id="rethrows">
      <task id="t4"/>
      <subProcess id="h4" triggeredByEvent="true"><startEvent><errorEventDefinition/></startEvent><endEvent><errorEventDefinition errorRef="a"/></endEvent></subProcess>
    </subProcess>
    <boundaryEvent id="b6" attachedToRef="rethrows"><errorEventDefinition errorRef="a"/></boundaryEvent>
    <subProcess id="narrow">
      <task id="t5"/>
      <subProcess id="h5" triggeredByEvent="true"><startEvent><errorEventDefinition errorRef="a"/></startEvent></subProcess>
    </subProcess>
    <boundaryEvent id="b7" attachedToRef="narrow"><errorEventDefinition errorRef="a"/></boundaryEvent> <!-- warning shadowed-handler -->
    <boundaryEvent id="b8" attachedToRef="narrow"><errorEventDefinition errorRef="b"/></boundaryEvent>
    <boundaryEvent id="b9" attachedToRef="narrow"><errorEventDefinition/></boundaryEvent>
    <subProcess id="guarded">
      <task id="t6"/>
      <boundaryEvent id="b10" attachedToRef="t6"><errorEventDefinition/></boundaryEvent>
      <subProcess id="h6" triggeredByEvent="true"><startEvent><errorEventDefinition errorRef="b"/></startEvent></subProcess> <!-- warning shadowed-handler -->
    </subProcess>
    <subProcess id="partlyGuarded">
      <task id="t7"/>
      <task id="t8"/>
      <boundaryEvent id="b11" attachedToRef="t7"><errorEventDefinition/></boundaryEvent>
      <subProcess id="h7" triggeredByEvent="true"><startEvent><errorEventDefinition errorRef="b"/></startEvent></subProcess>
    </subProcess>
  </process>
</definitions>
