case: A stage that a person could also pick is not blamed for the dead stage before it
events: {Hurry: }
stages:
  - {name: Open, required: true, entry: [{when: CaseStarted}], tasks: [{name: Read}]}
  - {name: Check, required: true, tasks: [{name: Verify}]} # want error case-can-get-stuck: has no entry rule
  - name: Pay
    required: true
    entry: [{when: {stageCompleted: Check}}]
    reentry: [{when: Selected}]
    tasks: [{name: Transfer, emits: Sent}]
    exit: [{when: Hurry, action: wait-for-selection}]
