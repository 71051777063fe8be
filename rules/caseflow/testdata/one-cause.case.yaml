# The stages that follow are consequences, not findings.
case: One cause
stages:
  - {name: First, required: true, entry: [{when: CaseStarted}], tasks: [{name: A}]}
  - name: Second # want error case-can-get-stuck: the case can never close: stage "Second" has no entry rule
    required: true
    tasks: [{name: B}]
  - {name: Third, required: true, entry: [{when: {stageCompleted: Second}}], tasks: [{name: C}]}
  - {name: Extra, entry: [{when: {stageCompleted: Second}}], tasks: [{name: D}]}
