# Guards on one field stay correlated: only x = 5 is left out, and only by the second pair.
case: Gap
fields: {x: number, y: number}
stages:
  - name: First
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: Measure, writes: [x, y]}]
    complete:
      - {when: AllRequiredTasksDone, if: y > 5}
      - {when: AllRequiredTasksDone, if: y <= 5}
  - name: High
    entry: [{when: {stageCompleted: First}, if: x > 5}] # want error case-can-get-stuck: no stage is entered when stage "First" completes: stage "High" needs `x > 5`, but x = 5
    tasks: [{name: A}]
  - name: Low
    entry: [{when: {stageCompleted: First}, if: x < 5}]
    tasks: [{name: B}]
  - name: Last
    required: true
    entry: [{when: {stageCompleted: High}}, {when: {stageCompleted: Low}}]
    tasks: [{name: C}]
