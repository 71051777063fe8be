<?xml version="1.0" encoding="UTF-8"?>
<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:tns="urn:shop" targetNamespace="urn:shop"
    xmlns:d="http://www.omg.org/spec/BPMN/20100524/DI" xmlns:dc="http://www.omg.org/spec/DD/20100524/DC"
    xmlns:di="http://www.omg.org/spec/DD/20100524/DI">
  <collaboration id="trade">
    <participant id="shop" processRef="tns:order"/>
    <participant id="customer"/>
    <messageFlow id="places" sourceRef="customer" targetRef="start" messageRef="placed"/>
  </collaboration>
  <process id="order" isExecutable="1">
    <laneSet><lane id="office"><childLaneSet><lane id="till"><flowNodeRef> pay </flowNodeRef></lane></childLaneSet></lane></laneSet>
    <dataObject id="list" name="items" itemSubjectRef="numbers"/>
    <sequenceFlow id="f1" sourceRef="start" targetRef="pay"/>
    <startEvent id="start"><eventDefinitionRef>onOrder</eventDefinitionRef></startEvent>
    <serviceTask id="pay" name="Prüfen &amp; pay">
      <documentation>One</documentation>
      <documentation>Two</documentation>
      <incoming>f3</incoming>
      <incoming>f4</incoming>
      <dataInputAssociation id="reads"><sourceRef>list</sourceRef></dataInputAssociation>
    </serviceTask>
    <boundaryEvent id="failed" attachedToRef="pay"><errorEventDefinition errorRef="declined"/></boundaryEvent>
    <boundaryEvent id="late" attachedToRef="pay" cancelActivity="false">
      <timerEventDefinition><timeDate/><timeCycle>R3/PT1H</timeCycle></timerEventDefinition>
    </boundaryEvent>
    <association id="undoes" sourceRef="undo" targetRef="refund"/>
    <boundaryEvent id="undo" attachedToRef="pay"><compensateEventDefinition/></boundaryEvent>
    <task id="refund" isForCompensation="true"><standardLoopCharacteristics loopMaximum="2"/></task>
    <exclusiveGateway id="decide" default="f4"/>
    <subProcess id="pack">
      <multiInstanceLoopCharacteristics behavior="One" oneBehaviorEventRef="onOrder">
        <loopDataInputRef>list</loopDataInputRef>
        <inputDataItem id="each" name="item"/>
      </multiInstanceLoopCharacteristics>
      <task id="inner"/>
    </subProcess>
    <callActivity id="call" calledElement="tns:sign"/>
    <endEvent id="end"/>
    <sequenceFlow id="f2" sourceRef="pay" targetRef="decide"/>
    <sequenceFlow id="f3" sourceRef="decide" targetRef="pack">
      <conditionExpression> <![CDATA[ amount < 5 ]]> </conditionExpression>
    </sequenceFlow>
    <sequenceFlow id="f4" sourceRef="decide" targetRef="end"><conditionExpression/></sequenceFlow>
    <group id="group" categoryValueRef="money"/>
  </process>
  <message id="placed" name="Order"/>
  <messageEventDefinition id="onOrder" messageRef="placed"/>
  <error id="declined" errorCode="DECLINED"/>
  <itemDefinition id="numbers" structureRef="xsd:int" isCollection="true"/>
  <globalUserTask id="sign"/>
  <category><categoryValue id="money" value="Money"/></category>
  <d:BPMNDiagram>
    <d:BPMNPlane bpmnElement="trade">
      <d:BPMNShape bpmnElement="pay"><dc:Bounds x="-1.5" y="20.0" width="1e2" height="80"/></d:BPMNShape>
      <d:BPMNShape bpmnElement="tns:end"><dc:Bounds x="NaN" y="0" width="36" height="36"/></d:BPMNShape>
      <d:BPMNShape bpmnElement="gone"/>
      <d:BPMNEdge bpmnElement="f1">
        <di:waypoint x="0" y="0"/>
        <di:waypoint x="9" y="0"/>
        <d:BPMNLabel><dc:Bounds x="1" y="2" width="3" height="4"/></d:BPMNLabel>
      </d:BPMNEdge>
    </d:BPMNPlane>
  </d:BPMNDiagram>
</definitions>
