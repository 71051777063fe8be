<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:u="http://uipath.org/schema/bpmn">
  <error id="busy" errorCode="BUSY"/>
  <error id="broken" errorCode="BROKEN"/>
  <process id="order">
    <extensionElements>
      <u:variables>
        <u:input id="items" name="Items" type="array" elementId="job"/>
        <u:inputOutput id="count" name="Count" type="integer" default="0"/>
      </u:variables>
      <u:bindings><u:binding id="b" default="Billing"/></u:bindings>
    </extensionElements>
    <serviceTask id="job">
      <extensionElements>
        <u:activity skipCondition="=js:vars.count > 9">
          <u:type value="Orchestrator.StartJob"/>
          <u:context><u:input name="name" value="=bindings.b"/></u:context>
          <u:input name="args" type="json"><![CDATA[{"a":"=vars.count"}]]></u:input>
          <u:output name="count" var="count" source="=result.count"/>
        </u:activity>
        <u:retry maxRetryCount="3" retryBackoff="PT1S" retryBackoffType="exponential"><u:errorDefinition errorRef="busy"/></u:retry>
        <u:errorMapping>
          <u:error errorRef="broken" priority="2"/>
          <u:error errorRef="busy" priority="1" condition="=js:vars.error.status === 503" retryable="true"/>
        </u:errorMapping>
      </extensionElements>
      <multiInstanceLoopCharacteristics>
        <extensionElements><u:loopCharacteristics inputCollection="=vars.items" inputElement="iterator[0]"/></extensionElements>
      </multiInstanceLoopCharacteristics>
    </serviceTask>
    <intermediateCatchEvent id="wait">
      <messageEventDefinition/>
      <extensionElements>
        <u:event><u:type value="Maestro.ReceiveMessageEvent"/><u:context><u:input name="name" value="Paid"/></u:context></u:event>
      </extensionElements>
    </intermediateCatchEvent>
    <intermediateCatchEvent id="pause"><timerEventDefinition><timeDuration>=vars.count</timeDuration></timerEventDefinition></intermediateCatchEvent>
    <scriptTask id="sum" scriptFormat="JavaScript"><script>return 1 &lt; 2;</script></scriptTask>
  </process>
</definitions>
