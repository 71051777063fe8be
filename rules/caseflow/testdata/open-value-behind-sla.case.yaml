case: An SLA is progress only for the values with which the case waits for a later one
fields: {late: {type: bool, input: true}}
sla: {within: P2D}
stages:
  - name: Work
    required: true
    entry: [{when: CaseStarted}]
    sla: {within: P1D}
    tasks:
      - {name: A}
      - {name: B, entry: [{when: {slaBreached: case}, if: late}]} # want warning case-can-get-stuck: needs `late`, but late = false
    exit: [{when: {slaBreached: Work}, action: exit-case}]
