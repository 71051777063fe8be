# One finding, though the lane can interrupt either stage.
case: Lane
events: {Withdrawn: }
stages:
  - name: First # want error required-stage-exit-uncaught: is interrupted, and stage "Withdraw" takes over but never closes the case
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: A}]
  - {name: Second, required: true, entry: [{when: {stageCompleted: First}}], tasks: [{name: B}]}
  - {name: Withdraw, secondary: true, entry: [{when: Withdrawn}], tasks: [{name: Confirm}]}
