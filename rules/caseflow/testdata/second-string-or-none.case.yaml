case: No string lets the case close, so the one that is blamed is not in doubt
fields: {papers: string}
stages:
  - name: Check
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: Read, writes: [papers]}]
    exit: [{when: {taskCompleted: Read}}] # want error required-stage-exit-uncaught: leaves a gap
  - {name: Chase, entry: [{when: {stageExited: Check}, if: size(papers) < 0}], tasks: [{name: Ask}]} # want warning unreachable-stage: never true
