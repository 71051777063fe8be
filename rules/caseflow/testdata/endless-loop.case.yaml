# The decision runs once, so its first answer stands for ever.
case: Loop
fields: {ok: bool}
stages:
  - name: Review
    required: true
    entry: [{when: CaseStarted}]
    reentry: [{when: {stageExited: Review}}] # want error case-can-get-stuck: stage "Review" is entered again and again
    tasks: [{name: Decide, once: true, writes: [ok]}, {name: File}]
    exit: [{when: {taskCompleted: File}, if: "!ok"}]
