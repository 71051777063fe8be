case: Two exits share a catcher that never closes the case
fields: {a: bool, b: bool}
stages:
  - name: First
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: A, writes: [a]}]
    exit: [{when: {taskCompleted: A}, if: a}] # want error required-stage-exit-uncaught: "Rejected" takes over but never closes
  - name: Second
    required: true
    entry: [{when: {stageCompleted: First}}]
    tasks: [{name: B, writes: [b]}]
    exit: [{when: {taskCompleted: B}, if: b}]
  - {name: Rejected, secondary: true, entry: [{when: {stageExited: First}}, {when: {stageExited: Second}}], tasks: [{name: Tell}]}
