case: Selection
stages:
  - name: Work
    entry: [{when: CaseStarted}]
    tasks: [{name: A}]
    complete: [{when: AllRequiredTasksDone, action: wait-for-selection}] # want error case-can-get-stuck: waits for a person to select the next stage
  - {name: Next, required: true, entry: [{when: {stageExited: Work}}], tasks: [{name: B}]} # want warning unreachable-stage: it waits until stage "Work" exits
