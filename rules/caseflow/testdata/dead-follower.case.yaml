case: What waits for a stage that only exits is no finding of its own
stages:
  - name: Work
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: A}]
    exit: [{when: {taskCompleted: A}}] # want error required-stage-exit-uncaught: nothing takes over
  - {name: Extra, entry: [{when: {stageCompleted: Work}}], tasks: [{name: B}]}
