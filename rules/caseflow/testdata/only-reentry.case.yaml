case: A re-entry rule is no way in
stages:
  - {name: Work, required: true, entry: [{when: CaseStarted}], tasks: [{name: A}]}
  - {name: Next, required: true, reentry: [{when: {stageCompleted: Work}}], tasks: [{name: B}]} # want error case-can-get-stuck: only once the stage has ended before
