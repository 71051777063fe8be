case: Permit
stages:
  - name: Check
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: Inspect, type: human}]
  - name: Appeal
    entry: [{when: {stageExited: Check}}]
    tasks: [{name: Hear appeal}]
