case: An exit waits for a selection that cannot be made
fields: {failed: bool}
stages:
  - name: Pay
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: Transfer, writes: [failed]}]
    exit: [{when: {taskCompleted: Transfer}, if: failed, action: wait-for-selection}] # want error required-stage-exit-uncaught: no stage can be selected
